-- Random trips over real levels, checked against the levels' own triangles.
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"

local TRIPS, CHECK_STEPS = 200, 3
local LEVELS = {
  { "recast/dungeon.obj", 1 },
  { "recast/nav_test.obj", 1 },
  { "pandora/pandora.obj", 1 / 8 },
  { "trenchfold/level.obj", 1 / 32 },
}
local BODIES = {
  { "walking", { speed = 3 } },
  { "at 12 m/s", { speed = 12, acceleration = 40 } },
  {
    "leaping",
    { speed = 3, jump = { height = 1.2, distance = 3, sprint_distance = 6 }, drop = 4 },
  },
}

local function draw_trips(world, body)
  local trips = {}
  while #trips < TRIPS do
    local from = world:random_point { body = body }
    local to = world:random_point { near = from, body = body }
    if from:distance(to) > 2 then
      trips[#trips + 1] =
        { from = from, to = to, length = world:find_path(from, to, { body = body }).length }
    end
  end
  return trips
end

-- Rays meet triangles and know nothing of the mesh. This one runs above any step.
local function crosses_a_wall(world, from, to)
  local chest = skitter.vec(0, 1.1, 0)
  return from ~= to and world:raycast(from + chest, to + chest) ~= nil
end

---On the goal, or beside another who stands on it.
local function is_at(world, agent, goal)
  for _, other in ipairs(world:agents()) do
    if other:distance_to(goal) < (other == agent and 0.15 or 0.5) then
      return agent:distance_to(other) < 1
    end
  end
  return false
end

-- Those who have arrived stay, and the rest must get past them.
local function run_together(world, trips, body, tally)
  local walkers, longest = {}, 0
  for i, trip in ipairs(trips) do
    local agent = assert(world:spawn(nil, { position = trip.from, body = body }))
    assert(agent:go_to(trip.to))
    walkers[i] = { agent = agent, trip = trip, was = agent:position() }
    longest = math.max(longest, trip.length)
  end
  local deadline = world:time() + 3 * longest / body.speed + 30
  while walkers[1] and world:time() < deadline do
    world:step((body.speed > 5 or body.jump) and 1 or CHECK_STEPS)
    for i = #walkers, 1, -1 do
      local walker = walkers[i]
      local here, status = walker.agent:position(), walker.agent:move_status()
      tally.crossings = tally.crossings + (crosses_a_wall(world, walker.was, here) and 1 or 0)
      walker.was = here
      if status ~= "moving" then
        local arrived = status == "arrived" and is_at(world, walker.agent, walker.trip.to)
        tally.arrived = tally.arrived + (arrived and 1 or 0)
        table.remove(walkers, i)
      end
    end
  end
  for _, agent in ipairs(world:agents()) do
    agent:remove()
  end
end

for _, entry in ipairs(LEVELS) do
  describe("trips on " .. entry[1], function()
    local path = real_levels.find(entry[1], pending)
    if not path then
      return
    end
    local level = assert(skitter.load_level(path, { scale = entry[2], skip = { "^flags/" } }))

    for _, case in ipairs(BODIES) do
      for _, group in ipairs { 1, TRIPS } do
        it(("arrive %s, %d at a time, through no wall"):format(case[1], group), function()
          local world = skitter.world { level = level, seed = 11 }
          local trips, tally = draw_trips(world, case[2]), { arrived = 0, crossings = 0 }
          for first = 1, TRIPS, group do
            local some = {}
            for i = 1, group do
              some[i] = trips[first + i - 1]
            end
            run_together(world, some, case[2], tally)
          end
          assert.equal(0, tally.crossings)
          assert.equal(TRIPS, tally.arrived)
        end)
      end
    end
  end)
end
