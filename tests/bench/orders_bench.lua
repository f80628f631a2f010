-- 1,000 agents on halls are ordered at once, each to a point of its own, beside dtCrowd.
local patrols = require "bench.support.patrols"
local peer = require "crowd_peer"
local skitter = require "skitter"

local AGENTS, RATE, SECONDS, ROUNDS = 1000, 60, 10, 3
local GOAL_SECONDS, TIMED_SECONDS = 0.5, 2

-- A body turns to its way first, which can take half a second, and walks once it goes this fast.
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

-- Logs at each step how many have yet to walk, to get a whole route, and to get any way.
local function watch(side)
  local log, standing = {}, {}
  for index = 1, AGENTS do
    standing[index] = skitter.vec(side.xyz(index))
  end
  for step = 1, SECONDS * RATE do
    side.step()
    local entry = { standing = 0 }
    for index, before in pairs(standing) do
      local now = skitter.vec(side.xyz(index))
      local walks = (now - before):length() * RATE > WALKING_SPEED
      standing[index] = not walks and now or nil
      entry.standing = entry.standing + (walks and 0 or 1)
    end
    entry.unrouted, entry.aimless = side.waiting()
    log[step] = entry
  end
  return log
end

local function start_skitter()
  local world, agents, unrouted = skitter.world { level = level }, {}, {}
  for index, trip in ipairs(trips) do
    agents[index] = assert(world:spawn(nil, { position = trip.from }))
  end
  -- Bodies that were dropped on one another part first.
  world:step(RATE)
  for index, trip in ipairs(trips) do
    assert(agents[index]:go_to(trip.to))
    unrouted[index] = agents[index]
  end

  local side = {}
  function side.step()
    world:step()
  end
  function side.xyz(index)
    return agents[index]:xyz()
  end
  function side.waiting()
    local count, aimless = 0, 0
    for index, agent in pairs(unrouted) do
      local path = agent:path()
      local is_whole = path and (path[#path].position - trips[index].to):length() < 0.01
      if is_whole or agent:move_status() == "arrived" then
        unrouted[index] = nil
      else
        count, aimless = count + 1, aimless + (path and 0 or 1)
      end
    end
    return count, aimless
  end
  return side
end

local function start_dtcrowd()
  local numbers = {}
  for _, trip in ipairs(trips) do
    for _, number in ipairs { trip.from.x, trip.from.y, trip.from.z, trip.to:unpack() } do
      numbers[#numbers + 1] = number
    end
  end
  local crowd = peer.new(numbers, AGENTS, true)

  local side = {}
  function side.step()
    crowd:step()
  end
  function side.xyz(index)
    return crowd:xyz(index)
  end
  -- dtCrowd gives everyone a first guess in its first step.
  function side.waiting()
    return crowd:waiting(), 0
  end
  return side
end

local function time_until_none(log, key)
  for step, entry in ipairs(log) do
    if entry[key] == 0 then
      return ("%.2f"):format(step / RATE)
    end
  end
  return "over " .. SECONDS
end

-- Timed apart from the watching, which would empty the processor's caches. Rounds do the same work,
-- so each step's least time is the one that nothing else disturbed.
local function longest_step(start, rounds)
  local times = {}
  for _ = 1, rounds do
    local side = start()
    collectgarbage()
    for step = 1, TIMED_SECONDS * RATE do
      local started = os.clock()
      side.step()
      times[step] = math.min(times[step] or math.huge, os.clock() - started)
    end
  end
  table.sort(times)
  return times[#times]
end

local function measure(start)
  local log = watch(start())
  return {
    time_until_none(log, "aimless"),
    AGENTS - log[GOAL_SECONDS * RATE].standing,
    time_until_none(log, "standing"),
    time_until_none(log, "unrouted"),
    log[#log].unrouted,
    ("%.2f"):format(1e3 * longest_step(start, ROUNDS)),
  }
end

local ours, theirs = measure(start_skitter), measure(start_dtcrowd)
print(("\n%d agents are ordered across halls at once, on %s"):format(AGENTS, patrols.vm))
print(("  %-32s %8s %8s"):format("", "skitter", "dtCrowd"))
for row, name in ipairs {
  "all under way, s",
  "turned and walking at 0.5 s",
  "all walking, s",
  "all routes whole, s",
  "waiting for a route at 10 s",
  "longest step, ms",
} do
  print(("  %-32s %8s %8s"):format(name, ours[row], theirs[row]))
end
