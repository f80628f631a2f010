-- The tables that stand for a world's entities. Each entity has one, so `==` compares them.
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

local entities = {}

---A handle that is not yet alive.
---@param world skitter.World
---@param id integer
---@param kind "agent" | "target"
---@return any
function entities.new(world, id, kind)
  local entity = { world[slots.CORE], -id, false, false, id = id, world = world }
  return setmetatable(entity, native.types[kind])
end

---@param world skitter.World
---@param entity skitter.Entity
---@param id integer
function entities.register(world, entity, id)
  entity[slots.ID] = id
  world[slots.ENTITIES][id] = entity
  world._removed[id] = nil
end

---Gives a new handle to the entity that the core has just made. If Lua has no memory left for that,
---the entity is taken out again.
---@param world skitter.World
---@param entity skitter.Entity
---@param id integer
function entities.register_new(world, entity, id)
  entity.id, entity[slots.ID] = id, id
  local registered, message = pcall(entities.register, world, entity, id)
  if not registered then
    entity:remove()
    error(message, 0)
  end
end

---Kills a handle, but remembers it while anyone holds it, for events and for restores.
---@param world skitter.World
---@param id integer
function entities.unregister(world, id)
  local entity = world[slots.ENTITIES][id]
  entity[slots.ID], entity[slots.HOOKS], entity[slots.STATES] = -id, false, false
  world[slots.ENTITIES][id] = nil

  -- These come last, since they can run out of memory.
  world._removed[id] = entity
  entity._tasks, entity._messages = nil, nil
end

---The handle for an id, alive or not; nil for 0.
---@param world skitter.World
---@param id integer
---@param kind "agent" | "target" should it have to be made anew
---@return any
function entities.handle_for(world, id, kind)
  if id == 0 then
    return nil
  end
  local entity = world[slots.ENTITIES][id] or world._removed[id]
  if not entity then
    entity = entities.new(world, id, kind)
    entity.memory = {}
    world._removed[id] = entity
  end
  return entity
end

---Whether a value is an agent or a target, alive or not.
---@param value any
---@return boolean
function entities.is(value)
  local metatable = getmetatable(value)
  return metatable == native.types.agent or metatable == native.types.target
end

return entities
