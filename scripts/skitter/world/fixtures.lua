-- Handles for a world's obstacles, areas, links by hand and pieces.
local check = require "skitter.support.check"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

---@class skitter.Fixture
---@field id integer the same after a restore
---@field kind "obstacle" | "area" | "link" | "piece"
---@field name? string an area's, or a piece's
---@field link_kind? string a link's `kind`
---@field world skitter.World
local Fixture = native.types.fixture
Fixture.__noun = "an obstacle, an area, a link or a piece"

---Whether it has not been removed.
---@return boolean
function Fixture:alive(...)
  check.method("alive", self, Fixture, ...)
  return self.world[slots.FIXTURES][self.id] == self
end

---@param call string
---@param fixture any
---@param ... any
local function check_alive(call, fixture, ...)
  check.method(call, fixture, Fixture, ...)
  if not fixture:alive() then
    check.fail(call, "%s has been removed", tostring(fixture))
  end
end

---Shifts an obstacle, a piece, or an area that affects sight.
---@param offset skitter.Point
function Fixture:move(offset, ...)
  check_alive("move", self, ...)
  local move = self.kind == "piece" and native.move_piece or native.move
  move(self.world, self.id, offset)
end

---Turns an obstacle about its middle.
---@param angle number in degrees, by the right hand about the up axis
function Fixture:set_angle(angle, ...)
  check_alive("set_angle", self, ...)
  native.set_angle(self.world, self.id, angle)
end

function Fixture:remove(...)
  check_alive("remove", self, ...)
  native.remove(self.world, self.id)
  self.world[slots.FIXTURES][self.id], self.world._piece_levels[self.id] = nil, nil
end

---A box's least and greatest corners, before any turn; a piece's bounds; or a link's two ends.
---@return skitter.Vec
---@return skitter.Vec
function Fixture:points(...)
  check_alive("points", self, ...)
  return native.points(self.world, self.id)
end

methods.declare(Fixture, "recorded", { "move", "set_angle", "remove" })
methods.declare(Fixture, "unrecorded", { "alive", "points" })

function Fixture:__tostring()
  return ("%s %s"):format(self.link_kind or self.kind, self.name or self.id)
end

local fixtures = { Fixture = Fixture, check_alive = check_alive }

---The handle that the game may hold for a fixture, alive or not, or else a new one.
---@param world skitter.World
---@param id integer
---@param kind string
---@param name? string an area's name, or a link's kind
---@return skitter.Fixture
function fixtures.handle_for(world, id, kind, name)
  local key = kind == "link" and "link_kind" or "name"
  local known = world._known_fixtures[id]
  if known and known.kind == kind and known[key] == name then
    return known
  end
  return setmetatable({ world = world, id = id, kind = kind, [key] = name }, Fixture)
end

---@param world skitter.World
---@param fixture skitter.Fixture
---@return skitter.Fixture
local function register(world, fixture)
  world._known_fixtures[fixture.id] = fixture
  world[slots.FIXTURES][fixture.id] = fixture
  return fixture
end

---Registers a new handle, and takes the fixture out again if Lua has no memory left for its handle.
---@param world skitter.World
---@param id integer
---@param kind string
---@param name? string
---@return skitter.Fixture
function fixtures.register_new(world, id, kind, name)
  local registered, result = pcall(function()
    world._known_fixtures[id] = nil -- after a restore, an id may be used again
    return register(world, fixtures.handle_for(world, id, kind, name))
  end)
  if not registered then
    native.remove(world, id)
    error(result, 0)
  end
  return result
end

---For the handles in a save's Lua data, which are made before the core is restored.
---@param world skitter.World
---@return table<integer, string>
function fixtures.names(world)
  local names = {}
  for id, fixture in pairs(world[slots.FIXTURES]) do
    names[id] = fixture.name
  end
  return names
end

---After a restore, brings back the handles that the game still holds and makes the rest.
---@param world skitter.World
---@param names table<integer, string>
---@param decoded table<integer, skitter.Fixture> those that the save's Lua data holds
function fixtures.revive(world, names, decoded)
  for id, fixture in pairs(decoded) do
    world._known_fixtures[id] = fixture
  end
  world[slots.FIXTURES] = {}
  for _, view in ipairs(native.fixtures(world)) do
    local name = view.link_kind or names[view.id]
    -- The core's part of a format 1 save has no names.
    if view.kind == "area" and name and name ~= "" and not view.name then
      native.name_area(world, view.id, name)
    end
    register(world, fixtures.handle_for(world, view.id, view.kind, name))
  end
end

---@class skitter.World
local World = native.types.world

---@class skitter.ObstacleOptions
---@field min skitter.Point
---@field max skitter.Point
---@field angle? number its turn about its middle, in degrees, by the right hand about the up axis
---@field muffle? number the length that it adds to a sound's way through it; else it stops that

---A solid box, such as a door. It blocks rays and steering at once, and routes a few steps later.
---@param options skitter.ObstacleOptions
---@return skitter.Fixture
function World:add_obstacle(options, ...)
  check.no_options("add_obstacle", ...)
  return fixtures.register_new(self, native.add_obstacle(self, options), "obstacle")
end

---@class skitter.AreaOptions
---@field min skitter.Point
---@field max skitter.Point
---@field name? string makes it terrain, for bodies' `costs`
---@field cost? number of crossing it, against 1 for plain floor
---@field blocked? boolean
---@field moves? skitter.Move[] the only ones allowed in or through it
---@field visibility? number scales that of whoever is in it, as a shadow does
---@field blocks_sight? boolean as smoke does
---@field water? boolean whether it is a body of water, whose surface is its top

---Marks a volume as dear, cheap, blocked, open to some moves only, dark or smoky.
---@param options skitter.AreaOptions
---@return skitter.Fixture
function World:add_area(options, ...)
  check.no_options("add_area", ...)
  local id = native.add_area(self, options)
  return fixtures.register_new(self, id, "area", options.name)
end

---@class skitter.LinkOptions
---@field from skitter.Point
---@field to skitter.Point
---@field move? skitter.Move default "walk"
---@field both_ways? boolean
---@field kind? string such as "ladder"; only bodies whose `links` list it use the link
---@field duration? number seconds for a crossing; 0 teleports; default: by the agent's speed
---@field cost? number a factor on its length, or on 3 m for each second of `duration`; default 1
---@field capacity? integer the most agents on it at once; default any number
---@field manual? boolean whether an agent waits on it for `finish_link`

---A link by hand, of any length. Gives `nil, "off_mesh", message` if an end is far from any floor.
---@param options skitter.LinkOptions
---@return skitter.Fixture?
---@return string? reason
---@return string? message
function World:add_link(options, ...)
  check.no_options("add_link", ...)
  local id, reason, message = native.add_link(self, options)
  if not id then
    return nil, reason, message
  end
  return fixtures.register_new(self, id, "link", options.kind)
end

---The obstacle, area, link or piece with that id, or nil.
---@param id integer
---@return skitter.Fixture?
function World:fixture(id, ...)
  check.method("fixture", self, World, ...)
  check.type("fixture", "id", id, "number")
  return self[slots.FIXTURES][id]
end

---All obstacles, areas, links by hand and pieces, in id order.
---@return skitter.Fixture[]
function World:fixtures(...)
  check.no_options("fixtures", ...)
  local list = {}
  for i, view in ipairs(native.fixtures(self)) do
    list[i] = self[slots.FIXTURES][view.id]
  end
  return list
end

methods.declare(World, "recorded", { "add_obstacle", "add_area", "add_link" })
methods.declare(World, "unrecorded", { "fixture", "fixtures" })

return fixtures
