-- Gathers the Lua side's share of a save or a hash: memory, state tables, messages and behaviours.
local agent_reload = require "skitter.reload.agents"
local data = require "skitter.support.data"
local events = require "skitter.world.events"
local fixtures = require "skitter.world.fixtures"
local messages = require "skitter.world.messages"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"
local task_store = require "skitter.save.tasks.store"
local unsavable = require "skitter.save.unsavable"

local write = {}

---The parameters that running states worked out on entry, by node. The fixed ones are the script's.
---@param agent skitter.Agent
---@return table?
local function computed_params(agent)
  local by_node
  for index, params in pairs(agent[slots.STATES]) do
    if index < 0 and params then
      by_node = by_node or {}
      by_node[-index] = {}
      for name, value in pairs(agent._compiled.nodes[-index].params) do
        if type(value) == "function" then
          by_node[-index][name] = params[name]
        end
      end
    end
  end
  return by_node
end

---@param entity any
---@param step integer
---@return table
local function record_of(entity, step)
  local record = { entity = entity, memory = entity.memory, mail = messages.to_saved(entity, step) }
  if entity._compiled then
    record.states, record.params = {}, computed_params(entity)
    for index, state in pairs(entity[slots.STATES]) do
      record.states[index] = index > 0 and state or nil
    end
  end
  return record
end

---@param world skitter.World
---@return table[] in id order
local function gather(world)
  local _, step = world:time()
  local records = {}
  for i, id in ipairs(data.sorted_keys(world[slots.ENTITIES])) do
    records[i] = record_of(world[slots.ENTITIES][id], step)
  end
  return records
end

---@param world skitter.World
---@return string
function write.hash(world)
  return native.hash(world, gather(world))
end

---@param world skitter.World
---@param without_events? boolean
---@return string
function write.save(world, without_events)
  -- In the format, `roles` lists the behaviours and a record's `role` is an index in that list.
  local records, behaviours, numbers = gather(world), {}, {}
  for _, record in ipairs(records) do
    local compiled = record.entity._compiled
    if compiled and not numbers[compiled] then
      local old = agent_reload.describe(compiled)
      old.tree, old.digest, old.path = nil, compiled.digest, compiled.path
      old.name = compiled.behaviour.name
      if not compiled.path then
        old.where, old.captures = compiled.nodes[1].where, compiled.behaviour._captures
      end
      behaviours[#behaviours + 1], numbers[compiled] = old, #behaviours + 1
    end
    record.role, record.overrides = numbers[compiled], record.entity._overrides
  end

  local saved = { records = records, roles = behaviours, fixture_names = fixtures.names(world) }
  saved.events = not without_events and events.to_saved(world) or nil
  saved.tasks = task_store.to_saved(world, saved)
  local bytes, detail, what = native.save(world, saved, without_events)

  -- What cannot be saved is named by its way from a record.
  saved.events, saved.tasks = nil, nil
  if not bytes then
    unsavable.refuse(saved, detail, what)
  elseif detail then
    unsavable.check_depth(saved)
  end
  return bytes --[[@as string]]
end

return write
