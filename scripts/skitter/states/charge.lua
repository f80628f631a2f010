-- Winds up facing the target, then runs straight through where it stood, however it dodges.
local ai = require "skitter.ai"

-- It sets off once it faces this near to the aim.
local AIMED_DEGREES = 10

-- Bodies this near to touching have hit.
local REACH_METRES = 0.1

---@type skitter.Hook
local function wind_up(me, state, params)
  state.aim = me:last_seen() or state.aim
  me:face(state.aim)
  local offset = (state.aim - me):flat(me:up())
  local distance = offset:length()
  local is_aimed = distance < me:radius() or me:angle_to(state.aim) <= AIMED_DEGREES
  if me.world:time() >= state.began + params.windup and is_aimed then
    local direction = distance < me:radius() and me:facing() or offset
    me:move(direction, { speed = params.speed, distance = distance + params.overshoot })
    state.charging, state.checked = true, me.world:time()
  end
  return "running"
end

---@param me skitter.Agent
---@param state table
---@param params table
local function check_for_hit(me, state, params)
  local victim, now = state.victim, me.world:time()
  if not (victim and victim:alive()) then
    return
  end
  -- Between two ticks a fast or slow-thinking charger could pass right through.
  local touching = me:radius() + victim:radius()
  local stride = params.speed * (now - state.checked)
  local reach = math.max(touching + REACH_METRES * me.world.units_per_metre, stride / 2)
  state.checked = now
  if me:distance_to(victim) <= reach then
    state.victim = nil
    me:emit("hit", { target = victim })
  end
end

return ai.state {
  name = "charge",
  params = { speed = ai.metres(8), windup = 0.25, overshoot = ai.metres(2) },
  types = { speed = "positive", windup = "amount", overshoot = "amount" },

  enter = function(me, state)
    state.victim, state.aim = me:target(), me:last_seen()
    state.began, state.charging = me.world:time(), false
    if not state.victim then
      return "failure", "no_target"
    end
    me:stop()
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    if not state.charging then
      return wind_up(me, state, params)
    end
    check_for_hit(me, state, params)
    local status = me:move_status()
    if status == "moving" then
      return "running"
    elseif status == "arrived" then
      return "success"
    end
    return "failure", "blocked"
  end,
}
