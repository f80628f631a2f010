-- 1,000 agents on halls are ordered at once, each to a point of its own, beside dtCrowd.
local patrols = require "bench.support.patrols"
local peer = require "crowd_peer"
local skitter = require "skitter"

local AGENTS, RATE, SECONDS, ROUNDS = 1000, 60, 10, 3
local GOAL_SECONDS = 0.5

-- An agent is under way once it has gained ground along a course, and goes this fast.
local WALKING_SPEED = 0.5

local level = patrols.level "halls"

local function draw_trips()
  local world, trips = skitter.world { level = level, seed = 1 }, {}
  while #trips < AGENTS do
    local from = world:random_point()
    if from.y < 0.5 then
      trips[#trips + 1] = { from = from, to = world:random_point { near = from } }
    end
  end
  world:close()
  return trips
end

local trips = draw_trips()

-- Each side gives a function that steps, and one that counts who has not set off.
local function start_skitter()
  local world, waiting = skitter.world { level = level }, {}
  for index, trip in ipairs(trips) do
    waiting[index] = assert(world:spawn(nil, { position = trip.from }))
  end
  -- Bodies that were dropped on one another part first.
  world:step(RATE)
  for index, trip in ipairs(trips) do
    assert(waiting[index]:go_to(trip.to))
  end

  local function step()
    world:step()
  end
  local function count_waiting()
    local count = 0
    for index, agent in pairs(waiting) do
      assert(agent:move_status() == "moving" or agent:move_status() == "arrived")
      if agent:progress() > 0 and agent:velocity():length() > WALKING_SPEED then
        waiting[index] = nil
      else
        count = count + 1
      end
    end
    return count
  end
  return step, count_waiting
end

local function start_dtcrowd()
  local numbers = {}
  for _, trip in ipairs(trips) do
    for _, number in ipairs { trip.from.x, trip.from.y, trip.from.z, trip.to:unpack() } do
      numbers[#numbers + 1] = number
    end
  end
  local crowd = peer.new(numbers, AGENTS, true)

  local function step()
    crowd:step()
  end
  local function count_waiting()
    return crowd:waiting()
  end
  return step, count_waiting
end

-- Rounds do the same work, so each step's least time is the one that nothing else disturbed.
local function measure(name, start, rounds)
  local times, waiting = {}, {}
  for _ = 1, rounds do
    local step, count_waiting = start()
    collectgarbage()
    for index = 1, SECONDS * RATE do
      local started = os.clock()
      step()
      times[index] = math.min(times[index] or math.huge, os.clock() - started)
      waiting[index] = count_waiting()
    end
  end

  local longest, all_off = 0, nil
  for index, seconds in ipairs(times) do
    longest = math.max(longest, seconds)
    all_off = all_off or (waiting[index] == 0 and ("%.2f"):format(index / RATE)) or nil
  end
  print(
    ("  %-8s %16s %18d %17d %17.2f"):format(
      name,
      all_off or ("over " .. SECONDS),
      waiting[GOAL_SECONDS * RATE],
      waiting[#waiting],
      1e3 * longest
    )
  )
end

print(("\n%d agents are ordered across halls at once, on %s"):format(AGENTS, patrols.vm))
print "            all under way s   waiting at 0.5 s   waiting at 10 s   longest step ms"
measure("skitter", start_skitter, ROUNDS)
measure("dtCrowd", start_dtcrowd, 1)
