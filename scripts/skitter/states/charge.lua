-- Winds up facing the target, then runs straight through where it stood, however it dodges.
-- For a flier that is a dive.
local ai = require "skitter.ai"

-- It sets off once it faces this near to the aim.
local AIMED_DEGREES = 10

-- Bodies this near to touching have hit.
local REACH_METRES = 0.1

local LEVEL_RAYS = 8

---@type skitter.Hook
local function wind_up(me, state, params)
  state.aim = me:last_seen() or state.aim
  me:face(state.aim)
  if me:time() < state.began + params.windup then
    return "running"
  end
  local offset = (state.aim - me):flat(me:up())
  local distance = offset:length()
  if distance < me:radius() or me:angle_to(state.aim) <= AIMED_DEGREES then
    if state.rise then
      offset = state.aim + me:up() * state.rise - me:position()
      distance = offset:length()
    end
    local direction = distance < me:radius() and me:facing() or offset
    me:move(direction, { speed = params.speed, distance = distance + params.overshoot })
    state.charging, state.trail = true, me:position()
  end
  return "running"
end

---Where it was nearest to the victim since it was at `trail`. Between two ticks a fast or
---slow-thinking charger could pass right through.
---@param me skitter.Agent
---@param victim skitter.Entity
---@param trail skitter.Vec
---@return number distance
---@return number share of the way from `trail`
local function closest_pass(me, victim, trail)
  local before, now, stride =
    victim:distance_to(trail), victim:distance_to(me), me:distance_to(trail)
  local along = stride > 0 and (before * before - now * now + stride * stride) / (2 * stride) or 0
  if along > 0 and along < stride then
    return math.sqrt(math.max(before * before - along * along, 0)), along / stride
  end
  return now, 1
end

---The same for a flier, which may pass at any height of the victim's.
---@param me skitter.Agent
---@param victim skitter.Entity
---@param trail skitter.Vec
---@return number distance
---@return number share of the way from `trail`
local function closest_swoop(me, victim, trail)
  local up, stride = me:up(), me:position() - trail
  local height = (me:position() - victim:position()):dot(up)
  local tallest = math.max(victim:height() - me:height(), 0)
  local offset = victim:position() + up * math.max(math.min(height, tallest), 0) - trail
  local along = stride:length() > 0 and offset:dot(stride) / stride:dot(stride) or 1
  local share = math.max(math.min(along, 1), 0)
  return offset:distance(stride * share), share
end

---Whether anything solid, on any layer, is between the victim and the charger when at `feet`.
---@param me skitter.Agent
---@param feet skitter.Vec
---@param victim skitter.Entity
---@return boolean
local function is_shielded(me, feet, victim)
  local world, up, other = me.world, me:up(), victim:position()
  if world:raycast(feet + up * (me:height() / 2), other + up * (victim:height() / 2)) then
    return true
  end

  -- A gate or a fence need not be at the height of their middles.
  local rise = (other - feet):dot(up)
  local low = math.max(rise, 0) + me:body().climb
  local high = math.min(me:height(), rise + victim:height())
  for ray = 1, low < high and LEVEL_RAYS or 0 do
    local height = low + (high - low) * (ray - 0.75) / LEVEL_RAYS
    if world:raycast(feet + up * height, other + up * (height - rise)) then
      return true
    end
  end
  return false
end

---@param me skitter.Agent
---@param state table
local function check_for_hit(me, state)
  local victim, trail = state.victim, state.trail
  if not (victim and victim:alive()) then
    return
  end
  local reach = me:radius() + victim:radius() + REACH_METRES * me.world.units_per_metre
  local distance, share = closest_pass(me, victim, trail)
  if state.rise then
    distance, share = closest_swoop(me, victim, trail)
  end
  if distance <= reach and not is_shielded(me, trail + (me:position() - trail) * share, victim) then
    state.victim = nil
    me:emit("hit", { target = victim })
  end
  trail.x, trail.y, trail.z = me:xyz()
end

return ai.state {
  name = "charge",
  params = { speed = ai.metres(8), windup = 0.25, overshoot = ai.metres(2) },
  types = { speed = "positive", windup = "amount", overshoot = "limit" },

  enter = function(me, state)
    state.victim, state.aim = me:target(), me:last_seen()
    state.began, state.charging = me:time(), false
    if not state.victim then
      return "failure", "no_target"
    end
    -- A flier dives at the middle of its victim.
    state.rise = me:flying() and math.max(state.victim:height() / 2 - me:radius(), 0) or nil
    me:stop()
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    if not state.charging then
      return wind_up(me, state, params)
    end
    check_for_hit(me, state)
    local status = me:move_status()
    if status == "moving" then
      return "running"
    elseif status == "arrived" then
      return "success"
    end
    return "failure", "blocked"
  end,
}
