-- The options that say which parts of a map are walls, pits and terrain.
local Plan = require "skitter.level.flat.plan"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local names = require "skitter.level.map.names"

---@alias skitter.MapNames string | integer | (string | integer)[]

---@class skitter.MapOptions
---By default: whatever has the property `collidable`, or is called "walls" or "collision".
---@field walls? skitter.MapNames layers, groups or IntGrid values; "Name?" may be absent
---@field pits? skitter.MapNames those that block walking, but not sight
---@field terrain? table<string, skitter.MapNames> those of each terrain
---Gives "wall", "pit", "floor" or a terrain's name; nil leaves the thing to the other options.
---@field classify? fun(thing: skitter.MapThing): string?
---@field tile_shapes? boolean use a tile's collision shapes, if any, in place of its whole picture
---@field folder? string the one that the map is in, for the files that it names
---@field units_per_metre? number default: the shorter side of a tile
---@field view? "top" | "side" default "top"
---@field one_way? skitter.MapNames in a side view, platforms that are passed from below
---@field ladders? skitter.MapNames likewise; by default, whatever is called "ladder" or "ladders"

---A tile, an IntGrid value, or an object, which has all the fields of one.
---@class skitter.MapThing
---@field layer string
---@field class string
---@field name string
---@field properties table<string, any>
---@field id integer | string a tile's in its tileset; an IntGrid value's number
---@field tileset? string a tile's

---What a part of a map answers to. A higher rank is a more exact name: a layer's, not its group's.
---@alias skitter.map.Ranks table<string, integer>

---@class skitter.map.Rules
---@field has_walls boolean whether the game has named them
---@field classifier? fun(thing: skitter.MapThing): any
---@field tile_shapes boolean
---@field units_per_metre? number
---@field view? "top" | "side"
---@field private call string
---@field private lists { kind: skitter.Barrier, names: string[] }[] the first wins a tie
local Rules = {}
Rules.__index = Rules

local KINDS = { wall = "walls", walls = "walls", pit = "pits", pits = "pits", floor = "floor" }
local USUAL_ONE_WAY = { "one_way?", "One_way?", "OneWay?", "One way?" }
local USUAL_LADDERS = { "ladder?", "ladders?", "Ladder?", "Ladders?" }

---Raises for a mistake in the options.
---@param call string
---@param options skitter.MapOptions
---@param takes_numbers? boolean
---@return skitter.map.Rules
function Rules.new(call, options, takes_numbers)
  Plan.check_size(call, "units_per_metre", options.units_per_metre)
  Plan.check_view(call, options)
  check.optional(call, "folder", options.folder, "string")
  check.optional(call, "tile_shapes", options.tile_shapes, "boolean")
  check.optional(call, "classify", options.classify, "function")
  check.optional(call, "terrain", options.terrain, "table")
  local terrain = options.terrain or {}
  for name in pairs(terrain) do
    if type(name) ~= "string" or name == "" then
      check.fail(call, 'terrain needs names, as in { mud = "Mud" }')
    elseif KINDS[name] then
      check.fail(call, 'a terrain cannot be called "%s"', name)
    end
  end

  local lists = {}
  local function add(kind, what, given)
    lists[#lists + 1] = { kind = kind, names = names.check(call, what, given, takes_numbers) or {} }
  end
  add("pits", "pits", options.pits)
  add("walls", "walls", options.walls)
  if options.view == "side" then
    add("one_way", "one_way", options.one_way or USUAL_ONE_WAY)
    add("ladder", "ladders", options.ladders or USUAL_LADDERS)
  end
  for _, name in ipairs(data.sorted_keys(terrain)) do
    add(name, "terrain." .. name, terrain[name])
  end
  return setmetatable({
    call = call,
    lists = lists,
    has_walls = options.walls ~= nil,
    classifier = options.classify,
    tile_shapes = options.tile_shapes or false,
    units_per_metre = options.units_per_metre,
    view = options.view,
  }, Rules)
end

---Refuses names that the map must have and lacks. Call it before `kind_of`.
---@param index skitter.map.Index
function Rules:look_up(index)
  for _, list in ipairs(self.lists) do
    list.names = names.find(list.names, index)
  end
end

---@param plan skitter.FloorPlan
function Rules:declare_terrains(plan)
  for _, list in ipairs(self.lists) do
    if not KINDS[list.kind] then
      plan:add_terrain(list.kind)
    end
  end
end

---By the most exact of its names that the options hold.
---@param ranks skitter.map.Ranks
---@return skitter.Barrier?
function Rules:kind_of(ranks)
  local kind, best = nil, 0
  for _, list in ipairs(self.lists) do
    for _, name in ipairs(list.names) do
      if (ranks[name] or 0) > best then
        kind, best = list.kind, ranks[name]
      end
    end
  end
  return kind
end

---Asks the game, which must have given `classify`.
---@param thing skitter.MapThing | skitter.MapObject
---@param plan skitter.FloorPlan learns of any new terrain
---@return skitter.Barrier | "floor" | nil
function Rules:classify(thing, plan)
  local answer = self.classifier(thing --[[@as skitter.MapThing]])
  if not answer or KINDS[answer] then
    return KINDS[answer]
  elseif type(answer) ~= "string" or answer == "" then
    local format = 'classify must give "wall", "pit", "floor", a terrain\'s name or nil, got %s'
    check.fail(self.call, format, check.describe(answer))
  end
  plan:add_terrain(answer)
  return answer
end

return Rules
