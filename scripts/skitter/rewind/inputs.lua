-- What a game did to its world between two steps, in a form that can be done again.
--
-- A batch is one flat array, since a game may report a thousand positions a step. Each input is
-- the function that replays it, which gives the index of the next, and then that function's data.
-- All of it is gathered before any is written: gathering can raise, or run a metamethod or a
-- finalizer that adds an input of its own.
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local fixtures = require "skitter.world.fixtures"
local slots = require "skitter.support.slots"
local native = require "skitter.loader.native"

local unpack = table.unpack or unpack

-- Rough costs in memory.
local SLOT_BYTES, CALL_BYTES = jit and 12 or 24, 400

---@class skitter.Batch
---@field [integer] any
---@field used integer slots that hold whole inputs
---@field bytes integer

local inputs = {}

---@return skitter.Batch
function inputs.new_batch()
  return { used = 0, bytes = CALL_BYTES }
end

---@param value any
---@return any x
---@return any y
---@return any z
local function named_coordinates(value)
  local x, y = value.x, value.y
  if type(value) == "table" then
    return x, y, value.z
  end
  -- A cdata raises on a field that it lacks.
  local has_z, z = pcall(function()
    return value.z
  end)
  return x, y, has_z and z or nil
end

---Copies points and options, which a game is free to use again for something else.
---@param value any
---@return any
local function copy_argument(value)
  local kind = type(value)
  if (kind ~= "table" and kind ~= "cdata" and kind ~= "userdata") or entities.is(value) then
    return value
  end
  local readable, x, y, z = pcall(named_coordinates, value)
  if readable and type(x) == "number" and type(y) == "number" then
    return { x = x, y = y, z = z }
  elseif kind ~= "table" or (getmetatable(value) and type(rawget(value, 1)) ~= "number") then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = key == "memory" and data.copy(item) or copy_argument(item)
  end
  return copy
end

---What a behaviour made has a new handle each time that it is made again.
---@param value any
---@return any
local function present_handle(value)
  if not rawget(value, "world") then
    return value -- no handle, whatever its metatable
  elseif entities.is(value) and not value:alive() then
    return value.world:entity(value.id) or value
  elseif getmetatable(value) == fixtures.Fixture and not value:alive() then
    return value.world:fixture(value.id) or value
  end
  return value
end

---@param copy table
---@param seen table<table, boolean>
local function renew_handles(copy, seen)
  seen[copy] = true
  for key, value in pairs(copy) do
    if type(value) == "table" and getmetatable(value) then
      copy[key] = present_handle(value)
    elseif type(value) == "table" and not seen[value] then
      renew_handles(value, seen)
    end
  end
end

---Puts the handle that the game was given, with its `user`, in the place of the one just made.
---@param held any
---@param made any
local function revive(held, made)
  local world = made.world
  if held:alive() then
    return
  elseif entities.is(made) then
    entities.register(world, data.assign(held, made), made.id)
  else
    held.id = made.id
    world[slots.FIXTURES][made.id], world._known_fixtures[made.id] = held, held
  end
end

---A call may fail this time, as when new code has removed its subject. That is no error.
---@param batch skitter.Batch
---@param at integer
---@return integer
local function replay_call(batch, at)
  local method, held = batch[at + 1], batch[at + 3]
  local arguments = data.copy(batch[at + 2])
  renew_handles(arguments, {})
  local worked, made = pcall(method, unpack(arguments, 1, arguments.n))
  if worked and made and held then
    revive(held, made)
  end
  return at + 4
end

local position, velocity = {}, {}

---@param batch skitter.Batch
---@param at integer
---@return integer
local function replay_report(batch, at)
  local method, entity = batch[at + 1], present_handle(batch[at + 2])
  position[1], position[2], position[3] = batch[at + 3], batch[at + 4], batch[at + 5]
  velocity[1], velocity[2], velocity[3] = batch[at + 6], batch[at + 7], batch[at + 8]
  pcall(method, entity, position, velocity[1] and velocity or nil)
  return at + 9
end

---@param point any one that the world has accepted
---@return number|false x
---@return number|false y
---@return number|false z
local function coordinates_of(point)
  if point == nil then
    return false, false, false
  elseif type(point) == "table" and type(rawget(point, 1)) == "number" then
    return point[1], point[2], point[3] or 0
  end
  local vec = getmetatable(point) == native.types.vec and point or native.vec(point)
  return vec.x, vec.y, vec.z
end

---@param batch skitter.Batch
---@param method function `set_position`
---@param entity skitter.Entity
---@param point skitter.Point
---@param speed? skitter.Point
function inputs.add_report(batch, method, entity, point, speed)
  local x, y, z = coordinates_of(point)
  local speed_x, speed_y, speed_z = coordinates_of(speed)
  local at = batch.used + 1
  batch[at], batch[at + 1], batch[at + 2] = replay_report, method, entity
  batch[at + 3], batch[at + 4], batch[at + 5] = x, y, z
  batch[at + 6], batch[at + 7], batch[at + 8] = speed_x, speed_y, speed_z
  batch.used, batch.bytes = at + 8, batch.bytes + 9 * SLOT_BYTES
end

---@param batch skitter.Batch
---@param held table|false the handle that the call gave
---@param method function
---@param ... any
local function append_call(batch, held, method, ...)
  local arguments = data.copy({ n = select("#", ...), ... })
  local at = batch.used + 1
  batch[at], batch[at + 1], batch[at + 2], batch[at + 3] = replay_call, method, arguments, held
  batch.used, batch.bytes = at + 3, batch.bytes + CALL_BYTES
end

---Tables among the arguments are copied.
---@param batch skitter.Batch
---@param method function
---@param ... any
function inputs.add_call(batch, method, ...)
  append_call(batch, false, method, ...)
end

---For a method whose arguments are points and options.
---@param batch skitter.Batch
---@param result any what the call gave
---@param method function
---@param subject any
---@param ... any
function inputs.add_order(batch, result, method, subject, ...)
  local count, copies = select("#", ...), { ... }
  for i = 1, count do
    copies[i] = copy_argument(copies[i])
  end
  local held = (entities.is(result) or getmetatable(result) == fixtures.Fixture) and result
  append_call(batch, held, method, subject, unpack(copies, 1, count))
end

---@param batch? skitter.Batch
function inputs.replay(batch)
  local at = 1
  while batch and at <= batch.used do
    at = batch[at](batch, at)
  end
end

return inputs
