-- The Lua side's share of saves and hashes: memory, state tables, messages, and behaviours.
local behaviours = require "skitter.ai.behaviour"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local events = require "skitter.world.events"
local fixtures = require "skitter.world.fixtures"
local hooks = require "skitter.script.hooks"
local messages = require "skitter.world.messages"
local native = require "skitter.loader.native"
local validate = require "skitter.save.validate"
local allowed_scripts = require "skitter.save.allowed_scripts"
local slots = require "skitter.support.slots"
local agent_reload = require "skitter.reload.agents"
local task_restore = require "skitter.save.tasks.restore"
local task_store = require "skitter.save.tasks.store"
local unsavable = require "skitter.save.unsavable"

local saves = {}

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
function saves.hash(world)
  return native.hash(world, gather(world))
end

---@param world skitter.World
---@param without_events? boolean
---@return string
function saves.save(world, without_events)
  local records, roles, numbers = gather(world), {}, {}
  for _, record in ipairs(records) do
    local compiled = record.entity._compiled
    if compiled and not numbers[compiled] then
      local old = agent_reload.describe(compiled)
      old.tree, old.digest, old.path = nil, compiled.digest, compiled.path
      old.name = compiled.behaviour.name
      if not compiled.path then
        old.where, old.captures = compiled.nodes[1].where, compiled.behaviour._captures
      end
      roles[#roles + 1], numbers[compiled] = old, #roles + 1
    end
    record.role, record.overrides = numbers[compiled], record.entity._overrides
  end

  local saved = { records = records, roles = roles, fixture_names = fixtures.names(world) }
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

---Finds or makes handles for the entities that a save names, without yet bringing any to life.
---@param world skitter.World
---@return fun(id: integer, kind: "agent" | "target", alive: boolean): skitter.Entity
local function resolver(world)
  local found = {}
  return function(id, kind, alive)
    local key = alive and id or -id
    if not found[key] then
      local known = world[slots.ENTITIES][id] or world._removed[id]
      local fits = getmetatable(known) == native.types[kind] and found[-key] ~= known
      found[key] = fits and known or entities.new(world, id, kind)
    end
    return found[key]
  end
end

local IDENTICAL = 4

---0 for another tree. Otherwise what it captured counts for more than where it was written.
---@param compiled skitter.CompiledBehaviour
---@param old table
---@return integer
local function similarity(compiled, old)
  if compiled.digest ~= old.digest then
    return 0
  end
  local by_captures = compiled.behaviour._captures == old.captures and 2 or 0
  return 1 + by_captures + (compiled.nodes[1].where == old.where and 1 or 0)
end

---For a saved behaviour that has no file: the one that its agents still have, or else the newest of
---its name that is most like it.
---@param world skitter.World
---@param old table
---@return skitter.CompiledBehaviour?
local function find_without_file(world, old)
  local present = old.agents[1]._compiled
  local present_similarity = present and not present.path and similarity(present, old) or 0
  if present_similarity == IDENTICAL then
    return present
  end
  local candidates, best, most = behaviours.named(old.name), nil, 0
  for _, behaviour in ipairs(candidates) do
    local compiled = world._scripts:get_compiled(behaviour)
    local found = compiled and similarity(compiled, old) or 0
    if found == IDENTICAL then
      return compiled
    elseif found > most then
      best, most = compiled, found
    end
  end
  if present_similarity > 0 and present_similarity >= most then
    return present
  end
  return best or (old.name and candidates[1] and world._scripts:get_compiled(candidates[1]))
end

---@param world skitter.World
---@param old table
---@return skitter.CompiledBehaviour
local function find(world, old)
  local compiled, message
  if old.path then
    compiled, message = world._scripts:get_compiled(old.path)
  else
    compiled = find_without_file(world, old)
    message = ("it needs the behaviour '%s', which has no file; define that first"):format(
      old.name or "unnamed"
    )
  end
  return compiled or error(message, 0)
end

---Checks the saved data's form, and finds every behaviour. If it raises, nothing has changed.
---@param world skitter.World
---@param saved table
---@param allowed? string[]
local function prepare(world, saved, allowed)
  validate.check(saved)
  for _, old in ipairs(saved.roles) do
    local objection = old.path and allowed_scripts.objection(world._scripts, old.path, allowed)
    if objection then
      error(objection, 0)
    end
    old.agents, old.overrides = {}, {}
  end
  for _, record in ipairs(saved.records) do
    if record.role then
      local old = saved.roles[record.role]
      table.insert(old.agents, record.entity)
      table.insert(old.overrides, record.overrides or false)
    end
  end
  for _, old in ipairs(saved.roles) do
    old.compiled = find(world, old)
    if old.traits ~= data.summary(old.compiled.traits) then
      agent_reload.check_traits(world, old.compiled, old.overrides)
    end
  end
  for _, record in ipairs(saved.records) do
    local old = record.role and saved.roles[record.role]
    if old and old.digest == old.compiled.digest then
      validate.check_params(record.params, old.compiled)
    end
  end
end

---What the core's part of the save must hold. See bindings/serialize/save.c.
---@param records table[]
---@return integer[]
local function expected_entities(records)
  local expected = {}
  for i, record in ipairs(records) do
    local is_agent = getmetatable(record.entity) == native.types.agent
    expected[2 * i - 1] = math.abs(record.entity[slots.ID])
    expected[2 * i] = is_agent and (record.role or 0) or -1
  end
  return expected
end

---@param world skitter.World
---@param record table
local function revive(world, record)
  local entity = record.entity
  entities.register(world, entity, math.abs(entity[slots.ID]))
  entity.memory, entity._overrides = record.memory, record.overrides
  entity._messages = messages.from_saved(record.mail)

  -- With no hooks for now: a state that the script no longer has leaves without its exit.
  entity._compiled = nil
  if record.role then
    entity[slots.HOOKS], entity[slots.STATES] = {}, record.states
  end
end

---@param record table
local function restore_params(record)
  local agent = record.entity
  for index, computed in pairs(record.params or {}) do
    local params =
      hooks.split_params(agent._compiled.nodes[index].params, agent.world.units_per_metre)
    for name, value in pairs(computed) do
      params[name] = value
    end
    agent[slots.STATES][-index] = params
  end
end

---Brings the Lua side into line with a core that has just been restored.
---@param world skitter.World
---@param saved table
local function follow_core(world, saved)
  for _, id in ipairs(data.sorted_keys(world[slots.ENTITIES])) do
    -- Noted first, so that no handle is lost if memory runs out.
    world._removed[id] = world[slots.ENTITIES][id]
    entities.unregister(world, id)
  end
  world._events = events.from_saved(saved.events)
  world._scripts:drop_unfinished_reloads()
  fixtures.revive(world, saved.fixture_names)
  for _, record in ipairs(saved.records) do
    revive(world, record)
  end
  for _, old in ipairs(saved.roles) do
    old.tree = native.tree_of(old.agents[1])
    agent_reload.apply(old.agents, old, old.compiled)
  end
  local is_unchanged = {}
  for _, record in ipairs(saved.records) do
    if record.role and saved.roles[record.role].digest == record.entity._compiled.digest then
      is_unchanged[record.entity] = true
      restore_params(record)
    end
  end
  if saved.tasks then
    task_restore.adopt(world, saved.tasks, is_unchanged)
  end
end

---@param world skitter.World
---@param bytes string
---@param allowed? string[] the files and folders that behaviours may come from
---@return true?
---@return string? message
function saves.restore(world, bytes, allowed)
  local saved, message = native.read_save(world, bytes, resolver(world))
  if not saved then
    return nil, message or "the save is damaged: it has no Lua data"
  end
  ---@cast saved table
  local prepared, reason = pcall(prepare, world, saved, allowed)
  if not prepared then
    return nil, "the save cannot be restored: " .. tostring(reason)
  end
  local restored, refusal = native.restore(world, bytes, expected_entities(saved.records))
  if not restored then
    return nil, refusal
  end

  world._half_restored = bytes
  follow_core(world, saved)
  world._half_restored = false

  -- Files that were edited since this world last looked are picked up too.
  world._scripts:reload()
  return true
end

---Makes a restore again, if Lua ran out of memory when the core had already gone back.
---@param world skitter.World
function saves.finish_restore(world)
  if world._half_restored then
    local restored, message = saves.restore(world, world._half_restored)
    if not restored then
      check.fail("restore", "%s", message)
    end
  end
end

return saves
