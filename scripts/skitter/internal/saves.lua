-- The Lua side's share of saves and hashes: memory, state tables, mail, and who runs which script.
local behaviours = require "skitter.ai.behaviour"
local check = require "skitter.internal.check"
local data = require "skitter.internal.data"
local entities = require "skitter.internal.entities"
local events = require "skitter.internal.events"
local fixtures = require "skitter.internal.fixtures"
local hooks = require "skitter.internal.hooks"
local native = require "skitter.internal.native"
local save_form = require "skitter.internal.save_form"
local save_scripts = require "skitter.internal.save_scripts"
local slots = require "skitter.internal.slots"
local swap = require "skitter.internal.swap"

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
      for name, value in pairs(agent._role.nodes[-index].params) do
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
  local record = { entity = entity, memory = entity.memory }
  if entity._mail and entity._mail.step > step then
    record.mail = { step = entity._mail.step, messages = entity._mail.messages }
  end
  if entity._role then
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

---Words a path such as { "records", 3, "memory", "weapon", "fire" }.
---@param records table[]
---@param keys any[]
---@return string
local function describe_path(records, keys)
  local entity, field, first = records[keys[2]].entity, keys[3], 4
  local text = field
  if field == "states" or field == "params" then
    local part = field == "states" and "state" or "params"
    text, first = ("in '%s', %s"):format(entity._role.nodes[keys[4]].name, part), 5
  elseif field == "mail" then
    text, first = "messages", 5
  end
  for i = first, #keys do
    local key = keys[i]
    local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$"
    text = text .. (is_name and "." .. key or ("[%s]"):format(tostring(key)))
  end
  return ("%s: %s"):format(entity, text)
end

---@param world skitter.World
---@return string
function saves.save(world)
  local records, roles, numbers = gather(world), {}, {}
  for _, record in ipairs(records) do
    local role = record.entity._role
    if role and not numbers[role] then
      local past = swap.past_of(role)
      past.tree, past.digest, past.path = nil, role.digest, role.path
      past.name, past.where = role.behaviour.name, not role.path and role.nodes[1].where or nil
      roles[#roles + 1], numbers[role] = past, #roles + 1
    end
    record.role, record.overrides = numbers[role], record.entity._overrides
  end

  local bytes, keys, what =
    native.save(world, { records = records, roles = roles, fixture_names = fixtures.names(world) })
  if not bytes then
    local place = describe_path(records, keys)
    check.fail(
      "save",
      "%s is %s, which cannot be saved; keep such things in agent.user",
      place,
      what
    )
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
      local known = world[slots.ENTITIES][id] or world._departed[id]
      local fits = getmetatable(known) == native.types[kind] and found[-key] ~= known
      found[key] = fits and known or entities.new(world, id, kind)
    end
    return found[key]
  end
end

---Today's role for a saved one that has no file: the one that its agents still have, or else the
---newest with its name and tree, or else the newest with its name.
---@param world skitter.World
---@param past table
---@return skitter.Role?
local function find_unfiled_role(world, past)
  local present = past.agents[1]._role
  if present and not present.path and present.digest == past.digest then
    return present
  end
  local candidates, alike = behaviours.named(past.name), nil
  for _, behaviour in ipairs(candidates) do
    local role = world._scripts:role_for(behaviour)
    if role and role.digest == past.digest then
      if role.nodes[1].where == past.where then
        return role
      end
      alike = alike or role
    end
  end
  return alike or (past.name and candidates[1] and world._scripts:role_for(candidates[1]))
end

---@param world skitter.World
---@param past table
---@return skitter.Role
local function find_role(world, past)
  local role, message
  if past.path then
    role, message = world._scripts:role_for(past.path)
  else
    role = find_unfiled_role(world, past)
    message = ("it needs the behaviour '%s', which has no file; define that first"):format(
      past.name or "unnamed"
    )
  end
  return role or error(message, 0)
end

---Checks the saved data's form, and finds every role. Raises on any fault, having changed nothing.
---@param world skitter.World
---@param saved table
---@param allowed? string[]
local function prepare(world, saved, allowed)
  save_form.check(saved)
  for _, past in ipairs(saved.roles) do
    local objection = past.path and save_scripts.objection(world._scripts, past.path, allowed)
    if objection then
      error(objection, 0)
    end
    past.agents, past.overrides = {}, {}
  end
  for _, record in ipairs(saved.records) do
    if record.role then
      local past = saved.roles[record.role]
      table.insert(past.agents, record.entity)
      table.insert(past.overrides, record.overrides or false)
    end
  end
  for _, past in ipairs(saved.roles) do
    past.role = find_role(world, past)
    if past.traits ~= data.summary(past.role.traits) then
      swap.rehearse(world, past.role, past.overrides)
    end
  end
  for _, record in ipairs(saved.records) do
    local past = record.role and saved.roles[record.role]
    if past and past.digest == past.role.digest then
      save_form.check_params(record.params, past.role)
    end
  end
end

---What the core's part of the save must hold. See bindings/save.c.
---@param records table[]
---@return integer[]
local function roll_of(records)
  local roll = {}
  for i, record in ipairs(records) do
    local is_agent = getmetatable(record.entity) == native.types.agent
    roll[2 * i - 1] = math.abs(record.entity[slots.ID])
    roll[2 * i] = is_agent and (record.role or 0) or -1
  end
  return roll
end

---@param world skitter.World
---@param record table
local function revive(world, record)
  local entity = record.entity
  entities.enlist(world, entity, math.abs(entity[slots.ID]))
  entity.memory, entity._overrides, entity._mail = record.memory, record.overrides, record.mail
  if record.mail then
    record.mail.count = #data.sorted_keys(record.mail.messages)
  end

  -- With no hooks for now: a state that the script no longer has leaves without its exit.
  entity._role = nil
  if record.role then
    entity[slots.HOOKS], entity[slots.STATES] = {}, record.states
  end
end

---@param record table
local function restore_params(record)
  local agent = record.entity
  for index, computed in pairs(record.params or {}) do
    local params = hooks.split_params(agent._role.nodes[index].params, agent.world.units_per_metre)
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
    world._departed[id] = world[slots.ENTITIES][id]
    entities.retire(world, id)
  end
  world._events = events.new_store()
  world._scripts:drop_unfinished_swaps()
  fixtures.revive(world, saved.fixture_names)
  for _, record in ipairs(saved.records) do
    revive(world, record)
  end
  for _, past in ipairs(saved.roles) do
    past.tree = native.tree_of(past.agents[1])
    swap.agents(past.agents, past, past.role)
  end
  for _, record in ipairs(saved.records) do
    if record.role and saved.roles[record.role].digest == record.entity._role.digest then
      restore_params(record)
    end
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
  local restored, fault = native.restore(world, bytes, roll_of(saved.records))
  if not restored then
    return nil, fault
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
