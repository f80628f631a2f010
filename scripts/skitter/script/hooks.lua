-- Makes the functions that the C walker calls for each node. See bindings/script/hooks.c.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local slots = require "skitter.support.slots"
local task = require "skitter.script.task"

local STATES = slots.STATES

local hooks = {
  -- An agent's hooks are one array, with these entries for each node.
  TEST = 1,
  NUMBER = 2,
  ENTER = 3,
  TICK = 4,
  EXIT = 5,
  RELOAD = 6,
  PARAMS = 7,
}

local OUTCOMES = { [2] = "success", [3] = "failure", [4] = "halted" }

---@param node integer counted from 1
---@param entry integer
---@return integer
function hooks.index(node, entry)
  return (node - 1) * hooks.PARAMS + entry
end

---Gives a hook that answers with the id of the chosen entity, or 0.
---@param choose fun(me: skitter.Agent, known: skitter.Known[]): any
---@return fun(me: skitter.Agent): integer
function hooks.of_chooser(choose)
  return function(me)
    local all = me:known()
    local chosen = all[1] and choose(me, all)
    if not chosen or not me:alive() then
      return 0
    end
    for _, known in ipairs(type(chosen) == "table" and me:known() or {}) do
      if known.entity == chosen or known.entity == chosen.entity then
        return known.entity.id
      end
    end
    local info = debug.getinfo(choose, "S")
    local text = "%s:%d: it returned %s, not nil or one of those that the agent knows of"
    error(text:format(info.short_src, info.linedefined, check.describe(chosen)), 0)
  end
end

---@param params table
---@param units_per_metre number
---@return table fixed
---@return string[] computed the names of those that are functions of the agent
function hooks.split_params(params, units_per_metre)
  local fixed, computed = {}, {}
  for _, name in ipairs(data.sorted_keys(params)) do
    local value = params[name]
    if type(value) == "function" then
      computed[#computed + 1] = name
    else
      fixed[name] = data.in_units(value, units_per_metre)
    end
  end
  return fixed, computed
end

---An agent's `states` table holds each state's own table at its node's index. At minus the index it
---holds the parameters worked out on entry, or false if that failed and the state never began.
---@param node skitter.Node
---@param index integer
---@param units_per_metre number
---@return table
local function state_hooks(node, index, units_per_metre)
  local definition = node.definition
  local fixed, computed = hooks.split_params(node.params, units_per_metre)

  local function work_out_params(me)
    local params = data.assign({}, fixed)
    for _, name in ipairs(computed) do
      params[name] = data.in_units(node.params[name](me), units_per_metre)
      node.check(name, params[name])
    end
    return params
  end

  local function begin(me, hook)
    local states, params = me[STATES], fixed
    if computed[1] then
      params = work_out_params(me)
      states[-index] = params
    end
    states[index] = states[index] or {}
    if hook then
      return hook(me, states[index], params)
    end
  end

  local function enter(me)
    if computed[1] then
      me[STATES][-index] = false
    end
    return begin(me, definition.enter)
  end

  local function reload(me)
    return begin(me, definition.reload)
  end

  local function exit(me, outcome)
    local states, params = me[STATES], fixed
    if computed[1] then
      params, states[-index] = states[-index], nil
    end
    -- It is being halted between a reload and its next tick.
    if params == nil then
      local worked, result = pcall(work_out_params, me)
      params = worked and result or fixed
    end
    if params and definition.exit then
      definition.exit(me, states[index], params, OUTCOMES[outcome])
    end
  end

  return {
    [hooks.ENTER] = enter,
    [hooks.TICK] = definition.tick,
    [hooks.EXIT] = exit,
    [hooks.RELOAD] = reload,
    [hooks.PARAMS] = computed[1] ~= nil or fixed,
  }
end

---A node's entries, by the numbers above.
---@param node skitter.Node
---@param index integer
---@param units_per_metre number
---@return table
function hooks.of(node, index, units_per_metre)
  if node.kind == "state" then
    return state_hooks(node, index, units_per_metre)
  elseif node.kind == "task" then
    local tick, exit = task.hooks(node.task, index)
    return { [hooks.TICK] = tick, [hooks.EXIT] = exit, [hooks.PARAMS] = {} }
  end
  return {
    [hooks.TEST] = node.condition,
    [hooks.NUMBER] = type(node.number) == "function" and node.number or nil,
    [hooks.TICK] = node.action,
    [hooks.EXIT] = node.clean_up and function(me, outcome)
      node.clean_up(me, OUTCOMES[outcome])
    end,
  }
end

return hooks
