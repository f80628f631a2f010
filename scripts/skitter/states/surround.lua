-- Takes one of the places round the target, which it shares out with all who surround the same one.
-- Each works out the same plan, and finds the others by their claims.
local ai = require "skitter.ai"
local skitter = require "skitter"

local NAME, CHECK_SECONDS = "surround", 0.3

-- Bearings tried on a ring, and rings tried: those for whom one has no room take the next.
local BEARINGS, RINGS = 24, 4

-- In radii: between neighbours on a ring, and between rings.
local ELBOW_ROOM = 2.6

-- It goes round the ring by turns of at most this, and not through the middle.
local LONGEST_TURN = math.rad(50)

local TAU = 2 * math.pi

---@param from number
---@param to number
---@return number radians from -pi to pi
local function turn_between(from, to)
  return (to - from + math.pi) % TAU - math.pi
end

---@param me skitter.Agent
---@return skitter.Vec the direction of a quarter turn from +x, which in a side view has no length
local function across(me)
  local axis = me.world.gravity:normalized():cross { 1, 0, 0 }
  return me.world.view == "side" and axis * 0 or axis
end

---@param me skitter.Agent
---@param offset skitter.Vec
---@return number
local function bearing_of(me, offset)
  return skitter.math.atan2(offset:dot(across(me)), offset.x) % TAU
end

---@param me skitter.Agent
---@param centre skitter.Vec
---@param bearing number
---@param distance number
---@return skitter.Vec
local function on_ring(me, centre, bearing, distance)
  local way = across(me) * skitter.math.sin(bearing) + { skitter.math.cos(bearing), 0, 0 }
  return centre + way * distance
end

---The places on a ring, in order round it, each moved in from any wall.
---@param me skitter.Agent
---@param centre skitter.Vec
---@param distance number
---@return { position: skitter.Vec, bearing: number }[]
local function places_on(me, centre, distance)
  local points, count = {}, me.world.view == "side" and 2 or BEARINGS
  for i = 1, count do
    points[i] = on_ring(me, centre, (i - 1) * TAU / count, distance)
  end
  local spots = me.world:query {
    points = points,
    distance = { from = centre, min = 0.7 * distance, max = 1.3 * distance },
    visible_from = centre,
    reachable_from = me,
    ignore_claims = true,
    count = count,
  }
  local places = {}
  for i, spot in ipairs(spots) do
    places[i] = { position = spot.position, bearing = bearing_of(me, spot.position - centre) }
  end
  return places
end

---How many stand round a ring without touching.
---@param me skitter.Agent
---@param places { position: skitter.Vec }[]
---@return integer
local function room_in(me, places)
  local count, last = 0, nil
  for _, place in ipairs(places) do
    if not last or place.position:distance(last) >= ELBOW_ROOM * me:radius() then
      count, last = count + 1, place.position
    end
  end
  return count
end

---@param items table[] each with an agent
---@param key string
local function sort_by(items, key)
  table.sort(items, function(a, b)
    return a[key] < b[key] or (a[key] == b[key] and a.agent.id < b.agent.id)
  end)
end

---Nearest first. Once all have places, those give the `order` in which they are to stand round the
---target, so that nobody is overtaken on the way.
---@param me skitter.Agent
---@param centre skitter.Vec
---@param reach number
---@return { agent: skitter.Agent, bearing: number, order: number, distance: number }[]
local function list_squad(me, centre, reach)
  local squad, all_have_places = {}, true
  for _, claim in ipairs(me.world:claims { near = centre, radius = reach }) do
    local agent = claim.agent
    if agent == me or (agent:target() == me:target() and agent:in_state(NAME)) then
      local offset = agent:position() - centre
      squad[#squad + 1] = {
        agent = agent,
        bearing = bearing_of(me, offset),
        order = bearing_of(me, claim.position - centre),
        distance = offset:length(),
      }
      all_have_places = all_have_places and claim.radius > 0
    end
  end
  for _, member in ipairs(squad) do
    member.order = all_have_places and member.order or member.bearing
  end
  sort_by(squad, "distance")
  return squad
end

---Spreads the members evenly over the places, in their order round the target, so that no
---paths cross. Of the ways to do that, it takes the one with the least walking.
---@param me skitter.Agent
---@param members table[]
---@param places table[]
---@return table? place its own, if it is a member
local function share_out(me, members, places)
  sort_by(members, "order")
  local least, own = math.huge, nil
  for first = 0, #places - 1 do
    local total, mine = 0, nil
    for i, member in ipairs(members) do
      local place = places[(first + math.floor((i - 1) * #places / #members)) % #places + 1]
      local turn = turn_between(member.bearing, place.bearing)
      total, mine = total + turn * turn, member.agent == me and place or mine
    end
    if total < least then
      least, own = total, mine
    end
  end
  return own
end

---@param me skitter.Agent
---@param centre skitter.Vec
---@param distance number
---@return table? place
local function find_place(me, centre, distance)
  local gap = ELBOW_ROOM * me:radius()
  local squad, taken = list_squad(me, centre, 2 * (distance + RINGS * gap)), 0
  for ring = 0, RINGS - 1 do
    local places, members = places_on(me, centre, distance + ring * gap), {}
    for i = 1, math.min(room_in(me, places), #squad - taken) do
      members[i] = squad[taken + i]
    end
    taken = taken + #members
    local own = share_out(me, members, places)
    if own then
      return own
    end
  end
end

---@param me skitter.Agent
---@param centre skitter.Vec
---@param place table
---@return skitter.Vec
local function next_stop(me, centre, place)
  local bearing, distance = bearing_of(me, me:position() - centre), centre:distance(place.position)
  local turn = turn_between(bearing, place.bearing)
  if math.abs(turn) <= LONGEST_TURN or me.world.view == "side" then
    return place.position
  end

  -- Those with farther to go swing wider, and so pass outside the others.
  local wide = distance + ELBOW_ROOM * me:radius() * math.abs(turn) / (2 * LONGEST_TURN)
  local stop = on_ring(me, centre, bearing + (turn > 0 and 1 or -1) * LONGEST_TURN, wide)
  local spot = me.world:query({ points = { stop }, visible_from = centre, ignore_claims = true })[1]
  return spot and spot.position:distance(stop) < distance / 2 and spot.position or place.position
end

return ai.state {
  name = NAME,
  params = { distance = ai.metres(3) },
  types = { distance = "positive", speed = "amount" },

  -- The others are to know of it before anyone plans.
  enter = function(me, state)
    state.centre = nil
    me:claim(me:last_seen(), 0)
    return me:sleep(0.02)
  end,

  tick = function(me, state, params)
    local target, centre = me:target(), me:last_seen()
    if not (target and centre) then
      return "failure", "no_target"
    elseif not me.world:can_query() then
      return "running"
    end
    me:watch(me:sees_target() and target or centre)
    if not state.centre or centre:distance(state.centre) > params.distance then
      me:claim(centre, 0)
    end
    local place = find_place(me, centre, params.distance)
    state.centre = place and centre
    if not place then
      local outside = params.distance + RINGS * ELBOW_ROOM * me:radius()
      me:go_to(centre, { speed = params.speed, stop_distance = outside, closest = true })
      return me:sleep(CHECK_SECONDS)
    end

    me:claim(place.position)
    local is_there = me:move_status() ~= "moving" and me:distance_to(place.position) < me:radius()
    if not is_there then
      me:go_to(next_stop(me, centre, place), { speed = params.speed })
    end
    return me:sleep(CHECK_SECONDS)
  end,
}
