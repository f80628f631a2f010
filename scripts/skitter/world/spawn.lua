-- The methods of worlds that make agents and targets.
local behaviours = require "skitter.ai.behaviour"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

---@class skitter.World
local World = native.types.world

---@class skitter.SpawnOptions
---@field position? skitter.Point default: the origin
---@field facing? skitter.Point default +x
---@field memory? table copied, and laid over the behaviour's defaults
---@field body? skitter.Body laid over the behaviour's
---@field senses? skitter.Senses likewise
---@field team? string

---Gives `nil, "off_mesh", message` far from any floor, and `nil, message` for a faulty file.
---@param source? string | skitter.Behaviour nil for an agent that takes orders from the game
---@param options? skitter.SpawnOptions
---@return skitter.Agent?
---@return string? reason
---@return string? message
function World:spawn(source, options, ...)
  check.method("spawn", self, World, ...)
  if source ~= nil and type(source) ~= "string" and not behaviours.is(source) then
    local found = check.describe(source)
    check.fail(
      "spawn",
      "first comes a file's path, an ai.behaviour or nil, then the options; got %s",
      found
    )
  end
  options = check.without_loader_data(options)
  check.optional("spawn", "options", options, "table")
  check.optional("spawn", "memory", options and options.memory, "table")
  if options and entities.is(options.memory) then
    check.fail("spawn", "memory must be a table of fields, as in { leader = entity }")
  end

  local compiled, message
  if source ~= nil then
    compiled, message = self._scripts:get_compiled(source)
    if not compiled then
      return nil, message
    end
  end

  -- The handle is made first, so that an error cannot leave half an agent.
  local agent = entities.new(self, 0, "agent")
  agent.memory = compiled and data.copy(compiled.memory) or {}
  data.copy_into(agent.memory, options and options.memory or {}, self.units_per_metre)
  if compiled then
    agent._compiled, agent[slots.HOOKS], agent[slots.STATES] = compiled, compiled.hooks, {}
  end
  local own = data.assign({}, options or {})
  own.body = data.copy(own.body, self.units_per_metre)
  own.senses = data.copy(own.senses, self.units_per_metre)
  if own.body or own.senses or own.team then
    agent._overrides = { body = own.body, senses = own.senses, team = own.team }
  end
  local id, reason, detail =
    native.spawn(self, compiled and compiled.traits, own, compiled and compiled.tree)
  if not id then
    return nil, reason, detail
  end
  entities.register_new(self, agent, id)
  return agent
end

---An entity that the game moves and agents sense.
---@param options? { position: skitter.Point?, radius: number?, height: number?, team: string? }
---@return skitter.Target
function World:add_target(options, ...)
  check.method("add_target", self, World, ...)
  local target = entities.new(self, 0, "target")
  entities.register_new(self, target, native.add_target(self, options))
  return target
end

methods.declare(World, "recorded", { "spawn", "add_target" })
