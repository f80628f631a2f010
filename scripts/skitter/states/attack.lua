-- Closes in on the target, winds up, and strikes. It emits "windup", and then "hit" or "missed".
local ai = require "skitter.ai"

-- With no `range`, the gap between the two bodies that a blow covers.
local REACH_METRES = 1

local CHECK_SECONDS = 0.1

---@param me skitter.Agent
---@param target skitter.Entity
---@param params table
---@return number
local function range_to(me, target, params)
  return params.range or me:radius() + target:radius() + REACH_METRES * me.world.units_per_metre
end

---@param me skitter.Agent
---@param target skitter.Entity
---@return boolean
local function is_walled_off(me, target)
  local crawler = target --[[@as skitter.Agent]]
  local up = crawler.up and crawler:up() or -me.world.gravity:normalized()
  return me.world:raycast(me:eye(), target:position() + up * (target:height() / 2)) ~= nil
end

---@type skitter.Hook
local function close_in(me, state, params)
  local target = me:target()
  if not target then
    return "failure", "no_target"
  end
  local range, is_open =
    range_to(me, target, params), me:sees_target() and not is_walled_off(me, target)
  if is_open and me:distance_to(target) <= range then
    state.victim, state.strike_at = target, me:time() + params.windup
    me:stop()
    me:watch(target)
    me:emit("windup", { target = target })
    return me:sleep(params.windup)
  end

  local status = state.ordered and me:move_status()
  if status == "stuck" or status == "unreachable" then
    return "failure", status
  elseif status == "arrived" and me:falls_short() then
    return "failure", "unreachable"
  end
  local goal = me:sees_target() and target or me:last_seen() or target
  local order =
    { speed = params.speed, stop_distance = is_open and 0.9 * range or 0, closest = true }
  state.ordered = true
  if not me:go_to(goal, order) then
    return "failure", "unreachable"
  end
  return me:sleep(CHECK_SECONDS, "move", "sight")
end

return ai.state {
  name = "attack",
  params = { windup = 0.4, recover = 0.6 },
  types = { range = "amount", windup = "amount", recover = "amount", speed = "amount" },

  enter = function(_, state)
    state.ordered, state.victim, state.strike_at, state.rest_until = false, nil, nil, nil
  end,

  tick = function(me, state, params)
    local now, victim = me:time(), state.victim
    if not state.strike_at then
      return close_in(me, state, params)
    elseif not state.rest_until and now >= state.strike_at then
      local hits = victim:alive()
        and me:distance_to(victim) <= range_to(me, victim, params)
        and not is_walled_off(me, victim)
      me:emit(hits and "hit" or "missed", { target = victim })
      state.rest_until = now + params.recover
    end
    local due = state.rest_until or state.strike_at
    return now >= due and "success" or me:sleep(due - now)
  end,
}
