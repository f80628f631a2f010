-- What a 2D level was made from, and the objects and tiles that were drawn on that map.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local names = require "skitter.level.map.names"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

---@class skitter.LevelSource
---@field objects fun(layers?: string[]): skitter.MapObject[] may raise a refusal
---@field tiles fun(layers?: string[]): skitter.MapTile[] likewise
---@field additions { method: string, options: table }[] what the game has added to the level
---@field path? string if `load_level` read it
---@field options? skitter.LoadLevelOptions that it was given
---@field files? skitter.map.File[] the map, then its tilesets, templates or rooms
local Source = {}

-- A source hangs from its level. In a weak table, LuaJIT would never collect one whose `classify`
-- can reach the level.
local get_attached = rawget(debug, "getuservalue") or rawget(debug, "getfenv")
local attach = rawget(debug, "setuservalue") or rawget(debug, "setfenv")

local sources = {}

local HAS_NO_FEET = { point = true, polygon = true, polyline = true }

---From the side, a position is the middle of the feet. That goes for the objects referred to, too.
---@param values table
---@param seen table<table, boolean>
---@return table values
local function stand(values, seen)
  seen[values] = true
  if values.shape and values.position and values.max and not HAS_NO_FEET[values.shape] then
    values.position.y = values.max.y
  end
  for _, value in pairs(values) do
    if type(value) == "table" and not seen[value] and not getmetatable(value) then
      stand(value, seen)
    end
  end
  return values
end

---@param level skitter.Level
---@param objects fun(layers?: string[]): skitter.MapObject[]
---@param tiles fun(layers?: string[]): skitter.MapTile[]
---@param view? "top" | "side"
---@return skitter.Level
function sources.attach(level, objects, tiles, view)
  local function standing(layers)
    return stand(objects(layers), {})
  end
  local source = { objects = view == "side" and standing or objects, tiles = tiles, additions = {} }
  attach(level, setmetatable(source, Source))
  return level
end

---@param level skitter.Level
---@return skitter.LevelSource? source nil unless it was made from a map of Tiled's or LDtk's
function sources.of(level)
  local source = get_attached(level)
  return getmetatable(source) == Source and source or nil
end

---Adds to a map that has been loaded again what the game added to it before.
---@param source skitter.LevelSource
---@param level skitter.Level
function sources.repeat_additions(source, level)
  for _, addition in ipairs(source.additions) do
    level[addition.method](level, addition.options)
  end
end

local Level = native.types.level

for _, method in ipairs { "add_box", "add_mesh" } do
  local add = Level[method]
  Level[method] = function(level, ...)
    add(level, ...)
    local source = sources.of(level)
    if source then
      table.insert(source.additions, { method = method, options = data.copy((...)) })
    end
    return level
  end
end

for _, call in ipairs { "objects", "tiles" } do
  Level[call] = function(level, layers, ...)
    check.method(call, level, Level, ...)
    layers = names.check(call, "layers", layers)
    local source = sources.of(level)
    if not source then
      check.fail(call, "only a level that was made from a Tiled or LDtk map has %s", call)
    end
    ---@cast source skitter.LevelSource
    local found, cause = refusal.catch(function()
      return source[call](layers)
    end)
    if not found then
      return nil, source.path and ("%s: %s"):format(source.path, cause) or cause
    end
    return found
  end
end

return sources
