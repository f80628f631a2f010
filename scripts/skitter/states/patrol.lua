-- Walks a route for ever, and takes it up again where it left off.
local ai = require "skitter.ai"

-- With no route, it picks this many places within this many metres.
local ROUND_POINTS, ROUND_METRES = 4, 10

-- On a spline, how far off still counts as on it, and how much to skip where it is blocked.
local ON_CURVE_METRES, SKIP_METRES = 1, 2

-- With no pause, it tells each move of this many points after it, so as not to brake for nothing.
-- On a spline they are this many metres apart.
local ONWARD_POINTS, ONWARD_METRES = 16, 0.5

-- Reused, so that a crowd on patrol makes no garbage.
local order, stretch, onward, cursor = {}, {}, {}, {}
local lap_starts = setmetatable({}, { __mode = "k" })

---@param me skitter.Agent
---@return skitter.Vec[]
local function pick_round(me)
  local points = {}
  for _ = 1, ROUND_POINTS do
    local radius = ROUND_METRES * me.world.units_per_metre
    points[#points + 1] = me.world:random_point { near = me, radius = radius }
  end
  return points
end

---From the side: to one end of its platform and back, or round the outline that it crawls on. It
---sets out the way that it faces.
---@param me skitter.Agent
---@return skitter.Vec[]
---@return integer first
local function pace_platform(me)
  local platform, points = me:platform() or {}, {}
  local is_outline, count = me:body().crawl, #platform
  local here, first, nearest = me:position(), 1, math.huge
  for i = 1, platform.closed and count - 1 or math.max(2 * count - 2, count) do
    local index = i <= count and i or 2 * count - i
    points[#points + 1] = (is_outline or index == 1 or index == count) and platform[index].position
      or nil
  end
  for i, point in ipairs(points) do
    local last = points[i - 1] or points[#points]
    local detour = here:distance(last) + here:distance(point) - last:distance(point)
    detour = detour + ((point - last):dot(me:facing()) > 0 and 0 or me:radius())
    if detour < nearest then
      first, nearest = i, detour
    end
  end
  return points, first
end

---@param state table
---@param params table
---@param count integer
local function next_point(state, params, count)
  local following = state.index + state.direction
  if params.order == "back_and_forth" and (following < 1 or following > count) then
    state.direction = -state.direction
  end
  state.index = (state.index + state.direction - 1) % count + 1
end

---@param state table
---@param params table
---@param points skitter.Point[]
---@return skitter.Point[]
local function points_after(state, params, points)
  cursor.index, cursor.direction = state.index, state.direction
  for i = 1, ONWARD_POINTS do
    next_point(cursor, params, #points)
    onward[i] = points[cursor.index]
  end
  return onward
end

---@param me skitter.Agent
---@param spline skitter.Spline
---@return skitter.Point[]
local function start_of_lap(me, spline)
  local metre = me.world.units_per_metre
  local start = lap_starts[spline]
  if not start or start.metre ~= metre then
    start = { metre = metre }
    for i = 1, ONWARD_POINTS do
      start[i] = spline:at(i * ONWARD_METRES * metre)
    end
    lap_starts[spline] = start
  end
  return start
end

---Heads for the current point, or else the next one that can be reached.
---@type skitter.Hook
local function head_for_point(me, state, params)
  local is_fresh = not params.route and not (state.round and state.round[1])
  local paces = not params.route and me.world.view == "side"
  if is_fresh and paces then
    state.round, state.index = pace_platform(me)
  elseif is_fresh then
    state.round = pick_round(me)
  end
  local points = params.route or state.round
  state.index = math.max(1, math.min(state.index or 1, #points))
  order.speed = params.speed
  for _ = 1, 2 * #points do
    order.onward = params.pause == 0 and points_after(state, params, points) or nil
    if me:go_to(points[state.index], order) then
      return me:sleep "move"
    end
    next_point(state, params, #points)
  end
  state.round = nil
  if paces and not is_fresh then
    return head_for_point(me, state, params) -- it has fallen to another platform
  end
  return "failure", "unreachable"
end

---@param me skitter.Agent
---@param state table
---@param spline skitter.Spline
local function skip_on(me, state, spline)
  local skip = state.direction * SKIP_METRES * me.world.units_per_metre
  -- Unlike `%`, this gives the same bits on every Lua.
  local along = math.fmod(state.along + skip, spline.length)
  state.along = along < 0 and along + spline.length or along
end

---Walks to the place on the spline that is due, or else to the next that can be reached.
---@type skitter.Hook
local function head_for_curve(me, state, params)
  local spline = params.route
  order.speed, order.onward = params.speed, nil
  for _ = 0, spline.length / (SKIP_METRES * me.world.units_per_metre) do
    if me:go_to((spline:at(state.along)), order) then
      return me:sleep "move"
    end
    skip_on(me, state, spline)
  end
  state.along = nil
  return "failure", "unreachable"
end

---Joins the spline, if need be, and then follows it to its end.
---@type skitter.Hook
local function head_along_curve(me, state, params)
  local spline = params.route
  state.along = state.along or spline:closest(me)
  state.on_curve = state.joined
    or me:distance_to((spline:at(state.along))) < ON_CURVE_METRES * me.world.units_per_metre
  state.joined = nil
  if not state.on_curve then
    return head_for_curve(me, state, params)
  end
  stretch.speed, stretch.from = params.speed, state.along
  stretch.to = state.direction > 0 and spline.length or 0
  local laps = spline.closed and params.pause == 0 and params.order == "loop"
  stretch.onward = laps and start_of_lap(me, spline) or nil
  me:follow(spline, stretch)
  return me:sleep "move"
end

---Gives whether an end of the spline has been reached.
---@param me skitter.Agent
---@param state table
---@param params table
---@return boolean
local function end_curve_leg(me, state, params)
  local spline = params.route
  if me:move_status() ~= "arrived" then
    state.along = state.on_curve and spline:closest(me) or state.along
    skip_on(me, state, spline)
  elseif not state.on_curve then
    state.joined = true
  else
    state.direction = params.order == "back_and_forth" and -state.direction or 1
    state.along = state.direction > 0 and 0 or spline.length
    state.joined = spline.closed or params.order == "back_and_forth"
    return true
  end
  return false
end

---@type skitter.Hook
local function set_off(me, state, params)
  state.pause_until = false
  state.direction = params.order == "back_and_forth" and state.direction or 1
  local is_spline = params.route and params.route.length
  return (is_spline and head_along_curve or head_for_point)(me, state, params)
end

---@type skitter.Hook
local function resume(me, state, params)
  if state.along then
    state.along, state.joined = nil, nil
  end
  return set_off(me, state, params)
end

return ai.state {
  name = "patrol",
  params = { pause = 0, order = "loop" },
  types = {
    route = "route",
    speed = "amount",
    pause = "limit",
    order = { "loop", "back_and_forth" },
  },

  enter = resume,

  reload = function(me, state, params)
    if not state.pause_until then
      return resume(me, state, params)
    end
  end,

  tick = function(me, state, params)
    local status, now = me:move_status(), me:time()
    if status == "moving" then
      return me:sleep "move"
    elseif not state.pause_until then
      -- The game has stopped or teleported the agent.
      if status == "idle" then
        return resume(me, state, params)
      end
      local pauses = status == "arrived"
      if params.route and params.route.length then
        pauses = end_curve_leg(me, state, params)
      else
        next_point(state, params, #(params.route or state.round))
      end
      state.pause_until = now + (pauses and params.pause or 0)
    end
    if now < state.pause_until then
      return me:sleep(state.pause_until - now)
    end
    return set_off(me, state, params)
  end,
}
