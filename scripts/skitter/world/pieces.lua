-- Pieces: levels that are placed in a running world. Their handles are fixtures.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local fixtures = require "skitter.world.fixtures"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"
local sources = require "skitter.level.sources"

---@class skitter.Fixture
local Fixture = fixtures.Fixture

---@class skitter.World
local World = native.types.world

local pieces = {}

---@param call string
---@param fixture any
---@param ... any
local function check_piece(call, fixture, ...)
  fixtures.check_alive(call, fixture, ...)
  if fixture.kind ~= "piece" then
    check.fail(call, "%s is not a piece", tostring(fixture))
  end
end

---@class skitter.PieceOptions
---@field position? skitter.Point of the level's origin; default: the first stop, or the origin
---@field angle? number in degrees, by the right hand about the up axis; default 0
---@field stops? skitter.Point[] the positions at which a lift or a ferry rests
---@field name? string by which a save asks for the level; default: its file

---Places a level in the world, where it joins whatever it meets.
---@param level skitter.Level
---@param options? skitter.PieceOptions
---@return skitter.Fixture
function World:add_piece(level, options, ...)
  check.no_options("add_piece", ...)
  local source = getmetatable(level) == native.types.level and sources.of(level)
  local name = type(options) == "table" and options.name or source and source.path or nil
  local id = native.add_piece(self, level, options, name)
  local piece = fixtures.register_new(self, id, "piece", name)
  self._piece_levels[id] = level
  native.describe_space(self)
  return piece
end

---Puts a piece somewhere else, with the agents that are on it. It may be called on every frame.
---@param position skitter.Point
---@param angle? number default: as it is
function Fixture:set_pose(position, angle, ...)
  check_piece("set_pose", self, ...)
  native.set_pose(self.world, self.id, position, angle)
end

---A piece's position and angle.
---@return skitter.Vec
---@return number
function Fixture:pose(...)
  check_piece("pose", self, ...)
  local position, angle = native.pose(self.world, self.id)
  return position, angle
end

---The number of the stop at which a piece rests, or nil.
---@return integer?
function Fixture:stop(...)
  check_piece("stop", self, ...)
  local _, _, stop = native.pose(self.world, self.id)
  return stop > 0 and stop or nil
end

---The level that a piece is of.
---@return skitter.Level
function Fixture:level(...)
  check_piece("level", self, ...)
  return self.world._piece_levels[self.id]
end

methods.declare(World, "recorded", { "add_piece" })
methods.declare(Fixture, "recorded", { "set_pose" })
methods.declare(Fixture, "unrecorded", { "pose", "stop", "level" })

---The levels of a world's pieces, each once, after any others that are given.
---@param world skitter.World
---@param others? skitter.Level[]
---@return skitter.Level[]
function pieces.levels(world, others)
  local list, is_listed = {}, {}
  local function add(level)
    list[#list + 1] = not is_listed[level] and level or nil
    is_listed[level] = true
  end
  for _, level in ipairs(others or {}) do
    add(level)
  end
  for _, id in ipairs(data.sorted_keys(world._piece_levels)) do
    add(world._piece_levels[id])
  end
  return list
end

---After a restore, finds each piece's level among those that it was given.
---@param world skitter.World
---@param levels skitter.Level[]
function pieces.revive(world, levels)
  local found = {}
  for id, fixture in pairs(world[slots.FIXTURES]) do
    for _, level in ipairs(fixture.kind == "piece" and levels or {}) do
      found[id] = found[id] or native.has_level(world, id, level) and level or nil
    end
    found[id] = found[id] or fixture.kind == "piece" and world.level or nil
  end
  world._piece_levels = found
  native.describe_space(world)
end

return pieces
