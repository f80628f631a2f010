-- Stays between two distances from the target, with a line of fire, and strafes.
local ai = require "skitter.ai"

local CHECK_SECONDS = 0.2

-- In metres: the usual `min`, a sidestep, and how far the target moves before a place is stale.
local USUAL_MIN, SIDESTEP, STALE = 5, 2.5, 1.5

-- How many of the best places to try a shot from.
local TRIES = 6

---@param me skitter.Agent
---@param params table
---@return number min
---@return number max
local function band_of(me, params)
  local min = params.min or math.min(USUAL_MIN * me.world.units_per_metre, (params.max or 1e9) / 2)
  local max = params.max or (2 * math.max(min, me:radius()))
  if min > max then
    error(("keep_distance: min (%g) is more than max (%g)"):format(min, max), 0)
  end
  return min, max
end

---@param me skitter.Agent
---@param spot skitter.Spot
---@param target skitter.Entity
---@param radius number
---@return boolean
local function has_shot_from(me, spot, target, radius)
  local eye = spot.position + (me:eye() - me:position())
  local middle = target:position() - me.world.gravity:normalized() * (target:height() / 2)
  local hit = me.world:raycast(eye, middle, { radius = radius, entities = true })
  return not hit or hit.entity == target or hit.entity == me
end

---@param me skitter.Agent
---@param params table
---@param target skitter.Entity
---@param near skitter.Point
---@return skitter.Vec?
local function find_place(me, params, target, near)
  local min, max = band_of(me, params)
  local mark = not me:sees_target() and me:last_seen() or target
  local margin = (max - min) / 6
  local spots = me.world:query {
    around = mark,
    radius = max,
    spacing = math.max(math.min(max / 8, max - min), max / 16),
    distance = { from = mark, min = min + margin, max = max - margin },
    visible_from = mark,
    reachable_from = me,
    prefer = { near = near },
    count = TRIES,
  }
  for _, spot in ipairs(spots) do
    if mark ~= target or has_shot_from(me, spot, target, params.radius) then
      return spot.position
    end
  end
end

---@param me skitter.Agent
---@param target skitter.Entity
---@return skitter.Vec
local function to_one_side(me, target)
  local line = (target:position() - me):flat(me:up()):normalized()
  local side = me.world.view == "side" and line or me:up():cross(line)
  return me:position() + side * (SIDESTEP * me.world.units_per_metre * (2 * me:random(0, 1) - 1))
end

return ai.state {
  name = "keep_distance",
  params = { strafe = 2, radius = ai.metres(0.1) },
  types = {
    min = "amount",
    max = "positive",
    strafe = "interval",
    radius = "amount",
    speed = "amount",
  },

  tick = function(me, state, params)
    local target, mark = me:target(), me:last_seen()
    if not (target and mark) then
      return "failure", "no_target"
    end
    me:watch(me:sees_target() and target or mark)

    local now, min, max = me:time(), band_of(me, params)
    local is_stale = not state.mark or mark:distance(state.mark) > STALE * me.world.units_per_metre
    if me:move_status() == "moving" and not is_stale then
      return me:sleep(CHECK_SECONDS, "move")
    end

    local distance = me:distance_to(mark)
    local is_placed = distance >= min
      and distance <= max
      and me:sees_target()
      and me:can_shoot(target, { radius = params.radius })
    local pause = params.strafe == true and 2 or params.strafe or math.huge
    state.strafe_at = state.strafe_at or now + pause * (0.5 + me:random())
    if is_placed and now < state.strafe_at then
      return me:sleep(CHECK_SECONDS)
    elseif not me.world:can_query() then
      return "running"
    end

    local place = find_place(me, params, target, is_placed and to_one_side(me, target) or me)
    state.mark, state.strafe_at = mark, nil
    me:claim(place)
    if place then
      me:go_to(place, { speed = params.speed })
    elseif not is_placed and (distance > max or not me:sees_target()) then
      me:go_to(mark, { speed = params.speed, stop_distance = min, closest = true })
    end
    return me:sleep(CHECK_SECONDS)
  end,
}
