-- Carries an entity from one world into another. It is made of calls that a rewind records.
local attachments = require "skitter.world.attachments"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"

---@class skitter.Entity
---@field _identity? table shared by the handles that one entity has had in all worlds

---@class skitter.World
---@field _by_identity table<table, skitter.Entity> the latest handle here, alive or not
local World = native.types.world

---Puts `replace(handle)` for each entity and fixture in a memory, be it a key or a value.
---@param memory any
---@param replace fun(handle: any): any
local function replace_handles(memory, replace)
  local tables, seen = {}, {}
  local function visit(value)
    if entities.is(value) or getmetatable(value) == native.types.fixture then
      return replace(value)
    elseif data.is_copyable(value) and not seen[value] then
      seen[value], tables[#tables + 1] = true, value
    end
    return value
  end
  visit(memory)
  for _, each in ipairs(tables) do
    for _, key in ipairs(data.sorted_keys(each)) do
      local new_key, value = key, visit(each[key])
      if not data.is_copyable(key) then
        new_key = visit(key)
      end
      if not rawequal(new_key, key) then
        each[key] = nil
      end
      if new_key ~= nil then
        each[new_key] = value
      end
    end
  end
end

---@param old skitter.Entity
---@param new skitter.Entity
local function share_identity(old, new)
  old._identity = old._identity or {}
  new._identity = old._identity
  old.world._by_identity[old._identity], new.world._by_identity[old._identity] = old, new
end

---What stands in a world for another world's entity: its own handle, if it has come, and until then
---one that has been removed, which scripts and saves can cope with.
---@param world skitter.World
---@param other skitter.Entity
---@return skitter.Entity
local function counterpart(world, other)
  local known = other._identity and world._by_identity[other._identity]
  if not known then
    local is_agent = getmetatable(other) == native.types.agent
    known = is_agent and assert(world:spawn(nil, { body = { driver = "fixed" } }))
      or world:add_target()
    known:remove()
    share_identity(other, known)
  end
  return known
end

---@param entity any
---@param memory any
local function set_memory(entity, memory)
  entity.memory = memory
end

---Those who remember an entity from before it left, or before it came, now have it back.
---@param absent skitter.Entity
---@param present skitter.Entity
local function renew_memories(absent, present)
  for _, agent in ipairs(present.world:agents()) do
    replace_handles(agent.memory, function(handle)
      return handle == absent and present or handle
    end)
  end
end

---@param world skitter.World
---@param action function
---@param ... any
local function perform(world, action, ...)
  if world._rewind then
    world._rewind:perform(action, ...)
  else
    action(...)
  end
end

---@param world skitter.World
---@param old skitter.Agent
---@param options table
---@return skitter.Agent?
---@return string? reason
---@return string? message
local function spawn_like(world, old, options)
  local own, compiled = old._overrides or {}, old._compiled
  if compiled and compiled.path then
    world._scripts:share(old.world._scripts.by_path[compiled.path])
  end
  local new, reason, message = world:spawn(compiled and (compiled.path or compiled.behaviour), {
    position = options.position or old:position(),
    facing = options.facing or old:facing(),
    body = own.body,
    senses = own.senses,
    team = own.team,
  })
  if new then
    new:set_team(old:team())
    new:set_time_scale(old:time_scale())
  end
  return new, reason, message
end

---@param world skitter.World
---@param old any
local function check_adoptable(world, old)
  if not entities.is(old) then
    check.fail("adopt", "first comes an agent or a target, got %s", check.describe(old))
  elseif world._closed or old.world._closed then
    check.fail("adopt", "%s world is closed", world._closed and "the" or "the entity's")
  elseif not old:alive() then
    check.fail("adopt", "entity %s has been removed", old.id)
  elseif old.world == world then
    check.fail("adopt", "%s is in this world already; teleport it", tostring(old))
  end
  for _, each in ipairs { world, old.world } do
    if native.in_hook(each) or each._rewind and each._rewind._busy then
      check.fail("adopt", "cannot adopt inside a hook or a performed function; do it between steps")
    end
  end
end

---@class skitter.AdoptOptions
---@field position? skitter.Point default: where it is
---@field facing? skitter.Point an agent's; default: as it is

---Takes an agent or a target out of its world and into this one, and gives its new handle. Gives
---`nil, "off_mesh", message` far from any floor, and then nothing has changed.
---@generic T: skitter.Entity
---@param entity T
---@param options? skitter.AdoptOptions
---@return T?
---@return string? reason
---@return string? message
function World:adopt(entity, options, ...)
  check.method("adopt", self, World, ...)
  options = check.options("adopt", options, { "position", "facing" })
  for _, name in ipairs { "position", "facing" } do
    if options[name] ~= nil and not pcall(native.check_point, options[name]) then
      check.fail("adopt", "%s must be a point, got %s", name, check.describe(options[name]))
    end
  end
  local old = entity --[[@as any]]
  check_adoptable(self, old)
  for _, each in ipairs { self, old.world } do
    if each._rewind and each._rewind:replaying() then
      return nil, "replaying", "a rewind is replaying one of the two worlds"
    end
  end

  local new, reason, message
  if getmetatable(old) == native.types.agent then
    new, reason, message = spawn_like(self, old, options)
  else
    local position = options.position or old:position()
    local radius, height, team = old:radius(), old:height(), old:team()
    new = self:add_target { position = position, radius = radius, height = height, team = team }
  end
  if not new then
    return nil, reason, message
  end
  ---@cast new any

  -- Exits may tidy its memory, and undo what their states did to its body and senses.
  local before = data.assign({}, old._overrides or {})
  new:set_visibility((old:visibility()))
  old:remove()
  local after = old._overrides or {}
  if after.body ~= before.body then
    new:set_body(after.body)
  end
  if after.senses ~= before.senses then
    new:set_senses(after.senses)
  end

  local absent = old._identity and self._by_identity[old._identity]
  share_identity(old, new)
  local memory = data.copy(old.memory)
  replace_handles(memory, function(handle)
    if handle.world == self then
      return handle
    end
    return entities.is(handle) and counterpart(self, handle) or nil
  end)
  perform(self, set_memory, new, memory)
  if absent then
    perform(self, renew_memories, absent, new)
  end
  new.user = old.user
  attachments.hand_over(old, new)
  return new
end

methods.declare(World, "unrecorded", { "adopt" })
