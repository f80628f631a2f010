-- Runs from a point, an entity or the target until it is far enough away.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- Straight runs to try first, as angles from directly away; then this many places at random.
local ANGLES = { 0, 30, -30, 60, -60 }
local RANDOM_TRIES = 12

local CHECK_SECONDS = 0.1

-- It runs this many metres more than it must, so as not to be braking when it gets there.
local MARGIN_METRES = 1

---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@return skitter.Vec?
local function straight_escape(me, threat, distance)
  local here, up = me:position(), me:up()
  local offset = (here - threat):flat(up)
  local away = offset:length() > me:radius() / 10 and offset:normalized() or me:facing()
  for _, degrees in ipairs(ANGLES) do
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

---A reachable place farther from the threat than the agent is, and not by way of the threat.
---@param me skitter.Agent
---@param threat skitter.Vec
---@param distance number
---@param surface? string
---@return skitter.Vec?
local function best_refuge(me, threat, distance, surface)
  local best, best_score = nil, -math.huge
  local at_least = math.min(me:distance_to(threat) + me:radius(), distance)
  for _ = 1, RANDOM_TRIES do
    local place = me.world:random_point { near = me, radius = 1.5 * distance, surface = surface }
    local safety = place and place:distance(threat) or 0
    local score = place and math.min(safety, distance) + (safety - me:distance_to(place)) / 2 or 0
    if safety > at_least and score > best_score then
      best, best_score = place, score
    end
  end
  return best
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
      local refuge = params.surface and best_refuge(me, threat, distance, params.surface)
      local straight = not refuge and straight_escape(me, threat, distance)
      state.refuge, state.has_surface =
        refuge or straight or best_refuge(me, threat, distance), refuge ~= nil
      -- A straight run may end up or down a slope, where its level goal is not near the floor.
      if straight and not me:go_to(straight, { speed = params.speed }) then
        state.refuge = best_refuge(me, threat, distance)
      end
      if not (state.refuge and me:go_to(state.refuge, { speed = params.speed })) then
        return "failure", "cornered"
      end
    end
    return me:sleep(CHECK_SECONDS, "move")
  end,
}
