-- Goes to where something was last seen or heard, and then to where it could have got to since:
-- hidden places first, and none that a friend has taken.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- With no `radius`, the ground to search grows from this many metres, by this many a second.
local FIRST_METRES, SPREAD, MOST_METRES = 5, 4, 60

-- The gaze sweeps as it walks, and all the way round at each place.
local WALKING_DEGREES, SWEEP_SECONDS, LOOK_SECONDS = 140, 1.6, 1.2

-- It draws this many places, and compares the routes to the best few.
local PLACES_DRAWN, ROUTES_COMPARED = 16, 4

-- A place has been searched if it is in view of one within this many metres that has been visited.
local VIEW_METRES, MOST_VISITS = 7, 32

-- How much a place loses for its distance from the clue, and gains for lying the way that it went.
local FROM_CLUE, ONWARD = 0.3, 0.4

---@alias skitter.SearchVisit { position: skitter.Vec, time: number, overhead: boolean? }

---@param me skitter.Agent
---@return skitter.Vec
---@return number age
local function freshest_clue(me)
  local seen, seen_age = me:last_seen()
  local heard, heard_age = me:last_heard()
  if seen and not (heard and heard_age < seen_age) then
    return seen, seen_age or 0
  end
  return heard or me:position(), heard_age or 0
end

---@param me skitter.Agent
---@return skitter.Vec
local function way_it_went(me)
  for _, known in ipairs(me:known()) do
    if known.entity == me:target() then
      return known.velocity:normalized()
    end
  end
  return skitter.vec()
end

---Where it and its friends have been, or are going, since the clue.
---@param me skitter.Agent
---@param state table
---@return skitter.SearchVisit[]
local function list_visits(me, state)
  local world, team, visits = me.world, me:team(), {}
  for _, other in ipairs(world:agents()) do
    local own = other.memory and other.memory.searched
    local counts = own and (other == me or world:attitude(team, other:team()) == "friendly")
    for _, visit in ipairs(counts and own or {}) do
      visits[#visits + 1] = visit.time >= state.clue_time and visit or nil
    end
  end
  return visits
end

---@param me skitter.Agent
---@param visit skitter.SearchVisit
local function note_visit(me, visit)
  local visits = me.memory.searched or {}
  me.memory.searched = visits
  table.insert(visits, visit)
  if #visits > MOST_VISITS then
    table.remove(visits, 1)
  end
end

---How near it is to being searched already: 0 if it is hidden from every visit, and up to 1.
---@param me skitter.Agent
---@param place skitter.SearchVisit
---@param visits skitter.SearchVisit[]
---@return number
local function coverage(me, place, visits)
  local world, most = me.world, 0
  local view = math.min(VIEW_METRES * world.units_per_metre, me:senses().sight.range)
  local lift = world.gravity:normalized() * (me:height() / (place.overhead and 2 or -2))
  for _, visit in ipairs(visits) do
    local share = 1 - visit.position:distance(place.position) / view
    local could_see = share > most and visit.overhead == place.overhead
    if could_see and not world:raycast(visit.position + lift, place.position + lift) then
      most = share
    end
  end
  return most
end

---@param me skitter.Agent
---@param state table
---@param params table
---@return table[] places in no order
local function draw_places(me, state, params)
  local world, metre, now = me.world, me.world.units_per_metre, me.world:time()
  local metres = math.min(FIRST_METRES + SPREAD * (now - state.clue_time), MOST_METRES)
  local radius, crawls = params.radius or metres * metre, me:body().crawl
  local visits, places = list_visits(me, state), {}
  table.insert(visits, { position = me:position() })
  for i = 1, PLACES_DRAWN do
    local overhead = crawls and i % 2 == 0 or nil
    local query = { near = state.centre, radius = radius, surface = overhead and "ceiling" }
    local position = world:random_point(query)
    if not position and not overhead then
      query.near = me
      position = world:random_point(query)
    end
    if position then
      local place, offset =
        { position = position, time = now, overhead = overhead }, position - state.centre
      local covered = coverage(me, place, visits)
      local price = (covered > 0 and (1 + covered) * 4 * MOST_METRES * metre or 0)
        + FROM_CLUE * offset:length()
        - ONWARD * offset:dot(state.way)
      table.insert(
        places,
        { visit = place, price = price, guess = price + me:distance_to(position) }
      )
    end
  end
  return places
end

---@param me skitter.Agent
---@param state table
---@param params table
local function try_another_place(me, state, params)
  local places, best, least = draw_places(me, state, params), nil, math.huge
  for _ = 1, math.min(ROUTES_COMPARED, #places) do
    local index = 1
    for i, place in ipairs(places) do
      index = place.guess < places[index].guess and i or index
    end
    local place = table.remove(places, index)
    local path = place.guess < least and me.world:find_path(me, place.visit.position)
    if path and place.price + path.length < least then
      best, least = place.visit, place.price + path.length
    end
  end
  state.look_until = nil
  if best and me:go_to(best.position, { speed = params.speed }) then
    note_visit(me, best)
  end
  me:sweep_gaze(WALKING_DEGREES, SWEEP_SECONDS)
end

return ai.state {
  name = "search",
  params = { duration = 8 },
  types = { around = "point", speed = "amount", radius = "range", duration = "limit" },

  enter = function(me, state, params)
    local clue, age = freshest_clue(me)
    state.began, state.look_until = me:time(), nil
    state.centre = params.around and skitter.vec(params.around) or clue
    state.clue_time, state.way = me.world:time() - (params.around and 0 or age), way_it_went(me)

    -- One look at the clue itself is enough.
    local first = { position = state.centre, time = me.world:time() }
    for _, visit in ipairs(list_visits(me, state)) do
      if visit.position:distance(state.centre) < me.world.units_per_metre then
        return try_another_place(me, state, params)
      end
    end
    note_visit(me, first)
    me:sweep_gaze(WALKING_DEGREES, SWEEP_SECONDS)
    me:go_to(state.centre, { speed = params.speed, closest = true })
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    local now = me:time()
    local left = state.began + params.duration - now
    if me:sees_target() then
      return "success"
    elseif left <= 0 then
      return "failure", "timeout"
    end

    if state.look_until and now >= state.look_until then
      try_another_place(me, state, params)
    end
    if me:move_status() == "moving" then
      return me:sleep(left, "move", "sight")
    elseif not state.look_until then
      state.look_until = now + LOOK_SECONDS
      me:sweep_gaze(360, SWEEP_SECONDS)
    end
    return me:sleep(left, state.look_until - now, "sight")
  end,
}
