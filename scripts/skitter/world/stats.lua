-- world:stats()
local check = require "skitter.support.check"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

---@class skitter.World
local World = native.types.world

---Times are wall-clock seconds a step, on average.
---@class skitter.Stats
---@field steps integer how many steps the figures cover
---@field agents integer
---@field step number
---@field longest_step number
---@field phases { rebuild: number, sense: number, think: number, plan: number, move: number }
---@field behaviours table<string, { agents: integer, seconds: number }> thinking, by name

---@param world skitter.World
---@return integer agents
---@return table<skitter.CompiledBehaviour, integer> by_behaviour
local function count_agents(world)
  local agents, by_behaviour = 0, {}
  for _, entity in pairs(world[slots.ENTITIES]) do
    agents = agents + (getmetatable(entity) == native.types.agent and 1 or 0)
    local compiled = entity._compiled
    if compiled then
      by_behaviour[compiled] = (by_behaviour[compiled] or 0) + 1
    end
  end
  return agents, by_behaviour
end

---Where the time has gone since the last call.
---@return skitter.Stats
function World:stats(...)
  check.method("stats", self, World, ...)
  local steps, longest, phases, by_digest = native.stats(self)
  local per_step = 1 / math.max(steps, 1)
  local step = 0
  for name, seconds in pairs(phases) do
    phases[name] = seconds * per_step
    step = step + phases[name]
  end

  -- Behaviours of the very same shape and source are timed as one, and share that by head.
  local agents, by_behaviour = count_agents(self)
  local heads = {}
  for compiled, count in pairs(by_behaviour) do
    heads[compiled.digest] = (heads[compiled.digest] or 0) + count
  end
  local behaviours = {}
  for compiled, count in pairs(by_behaviour) do
    local entry = behaviours[compiled.name] or { agents = 0, seconds = 0 }
    local seconds = (by_digest[compiled.digest] or 0) * per_step
    entry.agents = entry.agents + count
    entry.seconds = entry.seconds + seconds * count / heads[compiled.digest]
    behaviours[compiled.name] = entry
  end
  return {
    steps = steps,
    agents = agents,
    step = step,
    longest_step = longest,
    phases = phases,
    behaviours = behaviours,
  }
end

methods.declare(World, "unrecorded", { "stats" })
