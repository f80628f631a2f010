-- Moves living agents from a compiled behaviour to its edited version.
local data = require "skitter.support.data"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

local agent_reload = {}

---What a reload needs to know of the behaviour that it replaces. A save holds the same.
---@class skitter.OldBehaviour
---@field tree userdata
---@field outline table of its memory's defaults
---@field traits string a summary
---@field team? string
---@field digest? any in a save, as are the rest
---@field path? string
---@field name? string
---@field where? string
---@field captures? number

---@param compiled skitter.CompiledBehaviour
---@return skitter.OldBehaviour
function agent_reload.describe(compiled)
  return {
    tree = compiled.tree,
    outline = data.outline(compiled.memory),
    traits = data.summary(compiled.traits),
    team = compiled.traits.team,
  }
end

---@param states table
---@param new_indices table<integer, integer>
---@return table
local function renumber(states, new_indices)
  local renumbered = {}
  for index, state in pairs(states) do
    if new_indices[index] then
      renumbered[new_indices[index]] = state
    end
  end
  return renumbered
end

---@param agents skitter.Agent[]
---@param compiled skitter.CompiledBehaviour
---@param new_team boolean
local function change_traits(agents, compiled, new_team)
  local plain = {}
  for _, agent in ipairs(agents) do
    if agent:alive() and agent._overrides then
      native.set_traits(agent.world, compiled.traits, agent._overrides, new_team, { agent })
    elseif agent:alive() then
      plain[#plain + 1] = agent
    end
  end
  if plain[1] then
    native.set_traits(plain[1].world, compiled.traits, nil, new_team, plain)
  end
end

---Nothing asks Lua for memory between the core's change and the agent's.
---@param agent skitter.Agent
---@param compiled skitter.CompiledBehaviour
---@param match skitter.Match
---@param new_indices table<integer, integer>
local function change_behaviour(agent, compiled, match, new_indices)
  local states = renumber(agent[slots.STATES], new_indices)
  -- The old exits run in here, and may remove anyone.
  native.change_tree(agent, match)
  if agent:alive() then
    agent[slots.HOOKS], agent[slots.STATES] = compiled.hooks, states
    agent._compiled = compiled
    if agent._tasks then
      agent._tasks = nil
    end
  end
end

---If this runs out of memory, calling it again finishes it.
---@param agents skitter.Agent[]
---@param old skitter.OldBehaviour
---@param compiled skitter.CompiledBehaviour
function agent_reload.apply(agents, old, compiled)
  local match, new_indices = native.match(old.tree, compiled.tree)
  local new_defaults = data.summary(old.outline) ~= data.summary(data.outline(compiled.memory))

  for _, agent in ipairs(agents) do
    if agent:alive() and agent._compiled ~= compiled then
      change_behaviour(agent, compiled, match, new_indices)
    end
    if agent:alive() and new_defaults and type(agent.memory) == "table" then
      data.add_new_defaults(agent.memory, compiled.memory, old.outline)
    end
  end
  match:free()
  if old.traits ~= data.summary(compiled.traits) then
    change_traits(agents, compiled, old.team ~= compiled.traits.team)
  end
end

---Raises if the world could not have agents with this body or these senses. Bakes what they need.
---@param world skitter.World
---@param compiled skitter.CompiledBehaviour
---@param overrides (table | false)[] what each agent has laid over them
function agent_reload.check_traits(world, compiled, overrides)
  local tried = {}
  for _, own in ipairs(overrides) do
    ---@cast own any
    if not tried[own] then
      tried[own] = true
      native.try_traits(world, compiled.traits, own or nil)
    end
  end
end

return agent_reload
