-- Moves living agents from one role to its edited successor.
local data = require "skitter.support.data"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"

require("skitter.support.luajit").interpret_this_file()

local swap = {}

---What a role was, as far as moving on from it needs: a role has these, and so does a save.
---@class skitter.Past
---@field tree userdata
---@field outline table of its memory's defaults
---@field traits string a summary
---@field team? string
---@field digest? any in a save, as are the rest
---@field path? string
---@field name? string
---@field where? string
---@field captures? number

---@param role skitter.Role
---@return skitter.Past
function swap.past_of(role)
  return {
    tree = role.tree,
    outline = data.outline(role.memory),
    traits = data.summary(role.traits),
    team = role.traits.team,
  }
end

---@param states table
---@param heirs table<integer, integer>
---@return table
local function renumber(states, heirs)
  local renumbered = {}
  for index, state in pairs(states) do
    if heirs[index] then
      renumbered[heirs[index]] = state
    end
  end
  return renumbered
end

---@param agents skitter.Agent[]
---@param role skitter.Role
---@param new_team boolean
local function change_traits(agents, role, new_team)
  local plain = {}
  for _, agent in ipairs(agents) do
    if agent:alive() and agent._overrides then
      native.set_traits(agent.world, role.traits, agent._overrides, new_team, { agent })
    elseif agent:alive() then
      plain[#plain + 1] = agent
    end
  end
  if plain[1] then
    native.set_traits(plain[1].world, role.traits, nil, new_team, plain)
  end
end

---Nothing asks Lua for memory between the core's change and the agent's.
---@param agent skitter.Agent
---@param role skitter.Role
---@param match skitter.Match
---@param heirs table<integer, integer>
local function change_role(agent, role, match, heirs)
  local states = renumber(agent[slots.STATES], heirs)
  -- The old exits run in here, and may remove anyone.
  native.change_tree(agent, match)
  if agent:alive() then
    agent[slots.HOOKS], agent[slots.STATES] = role.hooks, states
    agent._role = role
    if agent._tasks then
      agent._tasks = nil
    end
  end
end

---If this runs out of memory, calling it again finishes it.
---@param agents skitter.Agent[]
---@param past skitter.Past
---@param role skitter.Role
function swap.agents(agents, past, role)
  local match, heirs = native.match(past.tree, role.tree)
  local new_defaults = data.summary(past.outline) ~= data.summary(data.outline(role.memory))

  for _, agent in ipairs(agents) do
    if agent:alive() and agent._role ~= role then
      change_role(agent, role, match, heirs)
    end
    if agent:alive() and new_defaults and type(agent.memory) == "table" then
      data.add_new_defaults(agent.memory, role.memory, past.outline)
    end
  end
  match:free()
  if past.traits ~= data.summary(role.traits) then
    change_traits(agents, role, past.team ~= role.traits.team)
  end
end

---Raises if the world could not have agents with the role's body or senses. Bakes what they need.
---@param world skitter.World
---@param role skitter.Role
---@param overrides (table | false)[] what each agent was spawned with
function swap.rehearse(world, role, overrides)
  local tried = {}
  for _, own in ipairs(overrides) do
    ---@cast own any
    if not tried[own] then
      tried[own] = true
      native.try_traits(world, role.traits, own or nil)
    end
  end
end

return swap
