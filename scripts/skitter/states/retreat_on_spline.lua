-- Runs on and curves round until it faces the target again, as a bull does after a charge.
-- From the side there is no room for a curve, so it backs off along its platform and turns.
-- A flier climbs as it goes.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- In metres: the default turn radius, which grows with the distance to the target; the straight
-- run that ends the curve; and the gap to keep from the target.
local LEAST_RADIUS, MOST_RADIUS, RADIUS_PER_DISTANCE = 1.5, 8, 0.3
local RUN_OUT, CLEARANCE = 1.5, 0.5

-- Where a curve does not fit, these shares of the radius are tried in turn.
local TIGHTER = { 1, 0.6, 0.35 }

-- A short platform is backed along by as many of these parts of the way as fit.
local BACKING_PARTS = 8

-- It aims again when the target has moved this many metres, unless it already heads that way.
local MOVED, ON_COURSE_DEGREES = 0.5, 10
local FACING_DEGREES = 1

-- Where an unseen target is changes only if the game tells of it, so that is seldom asked.
local RECALL_SECONDS = 0.25

-- A flier climbs by the first of these shares of the turn's radius that is clear, along a curve
-- through this many points.
local CLIMBS, CLIMB_POINTS = { 1, 0.4 }, 12

-- Reused, so that looking makes no garbage.
local cone = {}

---@param me skitter.Agent
---@param state table
---@param radius number
---@param side "left" | "right"
---@return skitter.Spline?
local function curve(me, state, radius, side)
  local from, up = me:position(), me:up()
  local to = from + (state.aim - from):flat(up)
  local turn =
    { from = from, facing = me:facing(), to = to, up = up, turn_radius = radius, side = side }
  turn.stop_distance = from:distance(to) + 2 * radius
  local bend = skitter.turn_spline(turn)
  local room = bend and bend:at(bend.length):distance(to)
  if not room or room < state.clearance then
    return nil
  end
  turn.stop_distance = math.max(state.clearance, room - RUN_OUT * me.world.units_per_metre)
  return (skitter.turn_spline(turn))
end

---@param me skitter.Agent
---@param state table
---@param params table
---@return number
local function turn_radius(me, state, params)
  local metre = me.world.units_per_metre
  local by_distance = LEAST_RADIUS * metre + RADIUS_PER_DISTANCE * me:distance_to(state.aim)
  return params.turn_radius or math.min(by_distance, MOST_RADIUS * metre)
end

---Straight away from the target, by as much as a turn would take, if the platform is that long.
---@param me skitter.Agent
---@param state table
---@param params table
local function back_off(me, state, params)
  local here = me:position()
  local offset = (here - state.aim):flat(me:up())
  local away = offset:length() > me:radius() / 10 and offset:normalized() or me:facing()
  local whole = 2 * turn_radius(me, state, params)
  away = me:flying() and (away + me:up() * 0.6):normalized() or away
  state.leg, state.length = 0, 0
  me:stop()
  for parts = BACKING_PARTS, 1, -1 do
    local distance = whole * parts / BACKING_PARTS
    if me:can_follow(skitter.spline { here, here + away * distance }) then
      state.leg, state.length = distance, distance
      me:move(away, { speed = params.speed, distance = distance })
      return
    end
  end
end

---A level curve that is clear, made to rise if the body flies and there is room above.
---@param me skitter.Agent
---@param state table
---@param level skitter.Spline
---@param radius number
---@return skitter.Spline
local function climbing(me, state, level, radius)
  local up = me:up()
  local height = (me:position() - state.aim):dot(up)
  for _, share in ipairs(me:flying() and height < radius and CLIMBS or {}) do
    local points = {}
    for i = 0, CLIMB_POINTS do
      local way = i / CLIMB_POINTS
      points[i + 1] = level:at(level.length * way) + up * ((radius - height) * share * way)
    end
    local spline = skitter.spline(points)
    if me:can_follow(spline) then
      return spline
    end
  end
  return level
end

---The shorter side first, then the other, then both again but tighter.
---@param me skitter.Agent
---@param state table
---@param params table
---@return skitter.Spline?
local function find_clear_curve(me, state, params)
  local radius = turn_radius(me, state, params)
  for _, share in ipairs(TIGHTER) do
    local first, second =
      curve(me, state, radius * share, "left"), curve(me, state, radius * share, "right")
    if not first or (second and second.length < first.length) then
      first, second = second, first
    end
    if first and me:can_follow(first) then
      return climbing(me, state, first, radius)
    elseif second and me:can_follow(second) then
      return climbing(me, state, second, radius)
    end
  end
end

---The first leg of a plain path, and the length of the whole. It is followed as a curve is, so
---that the heading never jumps.
---@param me skitter.Agent
---@param state table
---@return skitter.Spline?
---@return number?
local function plain_leg(me, state)
  local path, here = me.world:find_path(me, state.aim), me:position()
  local length = path and path.length - state.clearance - RUN_OUT * me.world.units_per_metre
  local shortest = me:radius() / 2
  if not path or length < shortest then
    return nil
  end
  local index = 2
  while path[index + 1] and here:distance(path[index].position) < shortest do
    index = index + 1
  end
  local to = path[index].position
  local inward = (to - here):normalized()
  if here:distance(to) >= length or not path[index + 1] then
    to = here + inward * length
  else
    local outward = (path[index + 1].position - to):normalized()
    to = to + (inward - outward):normalized() * (me:radius() / 4)
  end
  return skitter.spline { here, to }, length
end

---@param me skitter.Agent
---@param state table
---@param params table
---@param spline? skitter.Spline nil for a plain path
local function set_course(me, state, params, spline)
  state.covered = state.covered + state.leg * me:progress()
  state.on_curve = spline ~= nil
  local length = spline and spline.length
  if not spline then
    spline, length = plain_leg(me, state)
  end
  state.leg, state.length = spline and spline.length or 0, length or 0
  if spline then
    me:follow(spline, { speed = params.speed, spacing = params.spacing })
  else
    me:stop()
  end
end

---@param me skitter.Agent
---@param state table
---@param params table
---@return boolean
local function spots_target(me, state, params)
  local whole = state.covered + state.length
  local way = whole > 0 and (state.covered + state.leg * me:progress()) / whole or 0
  cone.fov = params.fov
  return params.look_after < 1
    and way >= params.look_after
    and state.quarry:alive()
    and me:can_see(state.quarry, cone)
end

---@param me skitter.Agent
---@param seen any an entity or a vec
---@param aim skitter.Vec
---@return boolean
local function has_moved(me, seen, aim)
  local distance = skitter.is_entity(seen) and seen:distance_to(aim) or seen:distance(aim)
  return distance > MOVED * me.world.units_per_metre
end

---@param me skitter.Agent
---@param state table
---@param params table
local function follow_target(me, state, params)
  local quarry, now = state.quarry, me:time()
  if me:target() ~= quarry or (not me:sees_target() and now < state.recall_at) then
    return
  end
  state.recall_at = now + RECALL_SECONDS
  local seen = me:sees_target() and quarry or me:last_seen() or state.aim
  if me:move_status() ~= "moving" then
    state.aim = skitter.vec(seen)
  elseif me:angle_to(seen) > ON_COURSE_DEGREES and has_moved(me, seen, state.aim) then
    -- The new curve leaves along the present facing, so there is no kink.
    state.aim = skitter.vec(seen)
    set_course(me, state, params, find_clear_curve(me, state, params))
  end
end

---Whether to try a plain path. Blocked twice on one spot, it is pinned and gives up.
---@param me skitter.Agent
---@param state table
---@return boolean
local function needs_plain_leg(me, state)
  if not state.on_curve then
    return me:move_status() == "arrived"
  elseif me:move_status() ~= "blocked" then
    return false
  end
  local before = state.blocked_at
  state.blocked_at = me:position()
  return not before or me:distance_to(before) > me:radius()
end

return ai.state {
  name = "retreat_on_spline",
  params = { look_after = 0.25 },
  types = {
    speed = "amount",
    turn_radius = "positive",
    spacing = "positive",
    look_after = "fraction",
    fov = "angle",
  },

  enter = function(me, state, params)
    state.quarry, state.aim = me:target(), me:last_seen()
    if not state.quarry then
      return "failure", "no_target"
    end
    state.clearance = me:radius() + state.quarry:radius() + CLEARANCE * me.world.units_per_metre
    state.covered, state.leg, state.recall_at, state.blocked_at = 0, 0, 0, nil
    if me.world.view == "side" then
      back_off(me, state, params)
    else
      set_course(me, state, params, find_clear_curve(me, state, params))
    end
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    if spots_target(me, state, params) then
      -- The target is at the edge of the cone, and would slip out of it as the body coasts on.
      me:face(state.quarry)
      return "success"
    end
    if me.world.view == "side" then
      state.aim = me:target() == state.quarry and me:last_seen() or state.aim
    else
      follow_target(me, state, params)
      if needs_plain_leg(me, state) then
        set_course(me, state, params, nil)
      end
    end
    if me:move_status() == "moving" then
      return "running"
    end
    me:face(state.aim)
    local is_beneath = (state.aim - me):flat(me:up()):length() < me:radius() / 10
    return (is_beneath or me:angle_to(state.aim) <= FACING_DEGREES) and "success" or "running"
  end,
}
