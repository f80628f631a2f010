-- Restores a save: checks its Lua data, has the core go back, and brings the Lua side into line.
local agent_reload = require "skitter.reload.agents"
local allowed_scripts = require "skitter.save.allowed_scripts"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local events = require "skitter.world.events"
local find_behaviour = require "skitter.save.find_behaviour"
local fixtures = require "skitter.world.fixtures"
local hooks = require "skitter.script.hooks"
local messages = require "skitter.world.messages"
local native = require "skitter.loader.native"
local pieces = require "skitter.world.pieces"
local slots = require "skitter.support.slots"
local task_restore = require "skitter.save.tasks.restore"
local validate = require "skitter.save.validate"

local restore = {}

---Finds or makes handles for what a save names, without yet bringing any to life.
---@param world skitter.World
---@param found_fixtures table<integer, skitter.Fixture> to fill in
---@return fun(id: integer, kind: string, detail: any): table? see bindings/serialize/values.h
local function resolver(world, found_fixtures)
  local found = {}
  return function(id, kind, detail)
    if kind == "obstacle" or kind == "area" or kind == "link" or kind == "piece" then
      found_fixtures[id] = found_fixtures[id] or fixtures.handle_for(world, id, kind, detail or nil)
      return found_fixtures[id]
    elseif (kind ~= "agent" and kind ~= "target") or type(detail) ~= "boolean" then
      return nil
    end
    local key = detail and id or -id
    if not found[key] then
      local known = world[slots.ENTITIES][id] or world._removed[id]
      local fits = getmetatable(known) == native.types[kind] and found[-key] ~= known
      found[key] = fits and known or entities.new(world, id, kind)
    end
    return found[key]
  end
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
    old.compiled = find_behaviour(world, old)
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
    agent[slots.STATES][-index] = data.assign(params, computed)
  end
end

---Brings the Lua side into line with a core that has just been restored.
---@param world skitter.World
---@param saved table
---@param decoded table<integer, skitter.Fixture>
---@param levels skitter.Level[]
local function follow_core(world, saved, decoded, levels)
  for _, id in ipairs(data.sorted_keys(world[slots.ENTITIES])) do
    -- Noted first, so that no handle is lost if memory runs out.
    world._removed[id] = world[slots.ENTITIES][id]
    entities.unregister(world, id)
  end
  world._events = events.from_saved(saved.events)
  world._scripts:drop_unfinished_reloads()
  fixtures.revive(world, saved.fixture_names, decoded)
  pieces.revive(world, levels)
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
---@param levels? skitter.Level[] for its pieces
---@return true?
---@return string? message
function restore.from_bytes(world, bytes, allowed, levels)
  local decoded = {}
  local saved, message = native.read_save(world, bytes, resolver(world, decoded))
  if not saved then
    return nil, message or "the save is damaged: it has no Lua data"
  end
  ---@cast saved table
  local prepared, reason = pcall(prepare, world, saved, allowed)
  if not prepared then
    return nil, "the save cannot be restored: " .. tostring(reason)
  end
  local progress = { bytes = bytes, levels = pieces.levels(world, levels) }
  local restored, refusal =
    native.restore(world, bytes, expected_entities(saved.records), progress.levels)
  if not restored then
    return nil, refusal
  end

  world._half_restored = progress
  follow_core(world, saved, decoded, progress.levels)
  world._half_restored = false

  -- Files that were edited since this world last looked are picked up too.
  world._scripts:reload()
  return true
end

---Makes a restore again, if Lua ran out of memory when the core had already gone back.
---@param world skitter.World
function restore.finish(world)
  local progress = world._half_restored
  if progress then
    local restored, message = restore.from_bytes(world, progress.bytes, nil, progress.levels)
    if not restored then
      check.fail("restore", "%s", message)
    end
  end
end

return restore
