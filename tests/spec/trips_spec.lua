-- Random trips over real levels, checked against the levels' own triangles.
local real_levels = require "spec.support.real_levels"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

local CROWD, ALONE, CHECK_STEPS = 200, 25, 3
local WIDTH, CLIMB = 0.8, 0.5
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

local function draw_trips(world, body, count)
  local trips = {}
  while #trips < count do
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

local function is_within(position, goal, reach)
  local x, z = position.x - goal.x, position.z - goal.z
  return x * x + z * z < reach * reach and math.abs(position.y - goal.y) <= reach + CLIMB
end

---On the goal, or, if another body leaves no room there, at most one body farther off.
local function is_at(world, agent, goal)
  for _, other in ipairs(world:agents()) do
    if other ~= agent and is_within(other:position(), goal, WIDTH) then
      return is_within(agent:position(), goal, 2 * WIDTH)
    end
  end
  return is_within(agent:position(), goal, 0.15)
end

local function describe_fault(walker, what)
  return ("%s at %s, from %s to %s"):format(
    what,
    tostring(walker.agent:position()),
    tostring(walker.trip.from),
    tostring(walker.trip.to)
  )
end

-- Those who have arrived stay, and the rest must get past them.
local function run_together(world, trips, body, faults)
  local walkers, longest = {}, 0
  for i, trip in ipairs(trips) do
    local agent = assert(world:spawn(nil, { position = trip.from, body = body }))
    assert(agent:go_to(trip.to))
    walkers[i] = { agent = agent, trip = trip, was = agent:position() }
    longest = math.max(longest, trip.length)
  end
  -- Where crowds meet in a passage, each side may wait 40 s for its turn.
  local deadline = world:time() + 3 * longest / body.speed + 90
  while walkers[1] and world:time() < deadline do
    world:step((body.speed > 5 or body.jump) and 1 or CHECK_STEPS)
    for i = #walkers, 1, -1 do
      local walker = walkers[i]
      local here, status = walker.agent:position(), walker.agent:move_status()
      if crosses_a_wall(world, walker.was, here) then
        faults[#faults + 1] = describe_fault(walker, "through a wall")
      end
      walker.was = here
      if status ~= "moving" then
        if status ~= "arrived" or not is_at(world, walker.agent, walker.trip.to) then
          faults[#faults + 1] = describe_fault(walker, status)
        end
        table.remove(walkers, i)
      end
    end
  end
  for _, walker in ipairs(walkers) do
    faults[#faults + 1] = describe_fault(walker, "out of time")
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
      local body = case[2]
      local function check_seeds(count, run)
        local faults = {}
        for seed = 1, count do
          local world, found = skitter.world { level = level, seed = seed }, {}
          run(world, found)
          for _, fault in ipairs(found) do
            faults[#faults + 1] = ("seed %d: %s"):format(seed, fault)
          end
        end
        assert(#faults == 0, table.concat(faults, "\n"))
      end

      it(("all arrive %s, one at a time, through no wall"):format(case[1]), function()
        check_seeds(seeds(4), function(world, faults)
          for _, trip in ipairs(draw_trips(world, body, ALONE)) do
            run_together(world, { trip }, body, faults)
          end
        end)
      end)

      it(("all arrive %s, %d at a time, through no wall"):format(case[1], CROWD), function()
        check_seeds(seeds(2), function(world, faults)
          run_together(world, draw_trips(world, body, CROWD), body, faults)
        end)
      end)
    end
  end)
end
