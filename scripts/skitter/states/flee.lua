-- Runs from a point, an entity or the target until it is far enough away.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- Straight runs to try first, as angles from directly away.
local ANGLES, SIDE_VIEW_ANGLES = { 0, 30, -30, 60, -60 }, { 0 }

-- Then routes to this many points on a ring round the threat, and to a few at random.
local RING_POINTS, RING_SCALE, RANDOM_POINTS = 24, 1.2, 4

-- A route that loses more than this share of the agent's head start goes past the threat.
local MOST_LOST = 0.85

local ON_FOOT, AS_NEAR_ON_FOOT = { crawl = false }, { crawl = false, closest = true }

local CHECK_SECONDS = 0.1

-- It runs this many metres more than it must, so as not to be braking when it gets there.
local MARGIN_METRES = 1

---@param me skitter.Agent
---@param threat skitter.Vec
---@return skitter.Vec
local function way_from(me, threat)
  local offset = (me:position() - threat):flat(me:up())
  return offset:length() > me:radius() / 10 and offset:normalized() or me:facing()
end

---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@return skitter.Vec?
local function straight_escape(me, threat, distance)
  local here, up = me:position(), me:up()
  local offset, away = (here - threat):flat(up), way_from(me, threat)
  for _, degrees in ipairs(me.world.view == "side" and SIDE_VIEW_ANGLES or ANGLES) do
    local angle = math.rad(degrees)
    local cos, sin = skitter.math.cos(angle), skitter.math.sin(angle)
    local ahead, aside = offset:length() * cos, offset:length() * sin
    local run =
      math.max(math.sqrt(math.max(distance * distance - aside * aside, 0)) - ahead, me:radius())
    local goal = here + (away * cos + up:cross(away) * sin) * run
    if me:can_follow(skitter.spline { here, goal }) then
      return goal
    end
  end
end

---The ring's points come from directly away round to behind the threat, left and right by turns.
---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@param index integer
---@return skitter.Vec?
local function candidate(me, threat, distance, index)
  if index > RING_POINTS then
    return (me.world:random_point { near = me, radius = 2 * distance })
  end
  local side = index % 2 == 0 and 1 or -1
  local angle = side * math.floor(index / 2) * 2 * math.pi / RING_POINTS
  local away = way_from(me, threat)
  local centre, aside = me:position() + (threat - me:position()):flat(me:up()), me:up():cross(away)
  if me.world.view == "side" then
    centre, aside = threat, me:up()
  end
  local way = away * skitter.math.cos(angle) + aside * skitter.math.sin(angle)
  return centre + way * (RING_SCALE * distance)
end

---@param me skitter.Agent
---@param threat skitter.Vec
---@param place skitter.Vec
---@return number
local function walk_from_threat(me, threat, place)
  local path = me.world:find_path(threat, place, ON_FOOT)
  return path and path.length or place:distance(threat)
end

---A place that is far enough, or failing that the longest walk for the threat; never by way of it.
---Judging by routes lets the agent go round a bend that at first brings it nearer.
---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@return skitter.Vec?
local function floor_refuge(me, threat, distance)
  local start = me.world:nearest(me)
  if not start then
    return nil
  end
  local head_start = walk_from_threat(me, threat, start)
  local safest, safest_score = nil, -math.huge
  local farthest, farthest_walk = nil, head_start + me:radius()
  for index = 1, RING_POINTS + RANDOM_POINTS do
    local point = candidate(me, threat, distance, index)
    local path = point and me.world:find_path(start, point, AS_NEAR_ON_FOOT)
    if path then
      local place = path[#path].position
      local walk = walk_from_threat(me, threat, place)
      local lead = walk - path.length
      -- With nothing to spare, it could arrive a hair short and choose the same place for ever.
      local is_safe = place:distance(threat) >= distance + me:radius() / 4
      local is_open = lead > -MOST_LOST * head_start - me:radius() / 4
      if is_safe and lead >= 0 and path.length <= 2 * distance then
        return place
      elseif is_open and is_safe and lead - path.length / 4 > safest_score then
        safest, safest_score = place, lead - path.length / 4
      elseif is_open and walk > farthest_walk then
        farthest, farthest_walk = place, walk
      end
    end
  end
  return safest or farthest
end

---A place on that kind of surface, farther from the threat than the agent is.
---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@param surface string
---@return skitter.Vec?
local function surface_refuge(me, threat, distance, surface)
  local is_far_enough = { from = threat, min = distance }
  local is_farther =
    { from = threat, min = math.min(me:distance_to(threat) + me:radius(), distance) }
  local query = { around = me, radius = 1.5 * distance, surface = surface, reachable_from = me }
  query.distance, query.prefer = is_far_enough, { near = me, far_from = threat }
  local spot = me.world:query(query)[1]
  query.distance, query.weights = is_farther, { near = 0.25 }
  spot = spot or me.world:query(query)[1]
  return spot and spot.position
end

---@param me skitter.Agent
---@param state table
---@param params table
---@return skitter.Vec
local function locate_threat(me, state, params)
  local from = params.from
  if from and not (skitter.is_entity(from) and not from:alive()) then
    state.threat = skitter.vec(from)
  elseif not from then
    state.threat = me:last_seen() or state.threat
  end
  state.threat = state.threat or me:position()
  return state.threat
end

---Where there is no such surface to be had, distance alone will do.
---@param me skitter.Agent
---@param state table
---@param params table
---@return boolean
local function is_where_it_should_be(me, state, params)
  local wanted = state.has_surface and params.surface
  return not wanted
    or wanted == "any"
    or me:grounded() == wanted
    or (state.refuge ~= nil and me:move_status() == "arrived")
end

return ai.state {
  name = "flee",
  params = { distance = ai.metres(10) },
  types = {
    from = "point",
    speed = "amount",
    distance = "amount",
    surface = { "floor", "wall", "ceiling", "any" },
  },

  enter = function(_, state)
    state.threat, state.refuge, state.has_surface = nil, nil, true
  end,

  reload = function(_, state)
    state.refuge = nil
  end,

  tick = function(me, state, params)
    local threat = locate_threat(me, state, params)
    if me:distance_to(threat) >= params.distance and is_where_it_should_be(me, state, params) then
      return "success"
    end

    local is_cut_off = state.refuge
      and state.refuge:distance(threat) < me:distance_to(state.refuge) / 2
    if not state.refuge or is_cut_off or me:move_status() ~= "moving" then
      local distance = params.distance + MARGIN_METRES * me.world.units_per_metre
      local refuge = params.surface and surface_refuge(me, threat, distance, params.surface)
      local straight = not refuge and straight_escape(me, threat, distance)
      state.refuge, state.has_surface =
        refuge or straight or floor_refuge(me, threat, params.distance), refuge ~= nil
      -- A straight run may end up or down a slope, where its level goal is not near the floor.
      if straight and not me:go_to(straight, { speed = params.speed }) then
        state.refuge = floor_refuge(me, threat, params.distance)
      end
      if not (state.refuge and me:go_to(state.refuge, { speed = params.speed })) then
        return "failure", "cornered"
      end
    end
    return me:sleep(CHECK_SECONDS, "move")
  end,
}
