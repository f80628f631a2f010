-- Random crawling trips over real levels, checked against the levels' own triangles.
local real_levels = require "spec.support.real_levels"
local seeds = require "spec.support.seeds"
local skitter = require "skitter"

local SEEDS, TRIPS, AT_ONCE = seeds(4), 50, 10
local BODY = { radius = 0.4, height = 0.8, speed = 4, crawl = true }
local LEVELS = {
  { "recast/dungeon.obj", 1 },
  { "recast/nav_test.obj", 1 },
  { "pandora/pandora.obj", 1 / 8 },
  { "trenchfold/level.obj", 1 / 32 },
}
local MODES = {
  surface = { crawl = { mode = "surface" }, surface = "any" },
  lift = { crawl = { mode = "lift", chance = 1 } },
}
local COSINE_OF_A_STEP = math.cos(math.rad(360 / 60))

local function start_trip(world, mode)
  local from = world:random_point { body = BODY }
  local to = world:random_point { body = BODY, near = from, radius = 30, surface = mode.surface }
  local path = to and world:find_path(from, to, { body = BODY, crawl = mode.crawl })
  if not path then
    return start_trip(world, mode)
  end
  local agent = assert(world:spawn(nil, { position = from, body = BODY }))
  assert(agent:go_to(to, { crawl = mode.crawl }))
  local deadline = world:time() + 3 * path.length / BODY.speed + 20
  return { agent = agent, from = from, to = to, deadline = deadline, up = agent:up() }
end

-- Gives whether the trip is over.
local function check(world, trip, faults)
  local agent = trip.agent
  local up, status = agent:up(), agent:move_status()
  local middle = agent:position() + up * (agent:grounded() == "floor" and 0.6 or BODY.radius)
  local is_over = status ~= "moving" or world:time() >= trip.deadline
  local fault = nil
  if up:dot(trip.up) < COSINE_OF_A_STEP then
    fault = "a jerk"
  elseif trip.middle and world:raycast(trip.middle, middle) then
    fault = "through a wall"
  elseif is_over and (status ~= "arrived" or agent:distance_to(trip.to) >= 0.6) then
    fault = "it ends " .. status
  end
  if fault then
    local places = { tostring(agent:position()), tostring(trip.from), tostring(trip.to) }
    table.insert(faults, ("%s at %s, from %s to %s"):format(fault, places[1], places[2], places[3]))
  end
  trip.up, trip.middle = up, middle
  if is_over then
    agent:remove()
  end
  return is_over
end

local function run_trips(world, mode)
  local trips, started, faults = {}, 0, {}
  while trips[1] or started < TRIPS do
    if #trips < AT_ONCE and started < TRIPS then
      trips[#trips + 1], started = start_trip(world, mode), started + 1
    end
    world:step(1)
    for i = #trips, 1, -1 do
      if check(world, trips[i], faults) then
        table.remove(trips, i)
      end
    end
  end
  return faults
end

for _, entry in ipairs(LEVELS) do
  describe("crawling trips on " .. entry[1], function()
    local path = real_levels.find(entry[1], pending)
    if not path then
      return
    end
    local level = assert(skitter.load_level(path, { scale = entry[2], skip = { "^flags/" } }))

    for name, mode in pairs(MODES) do
      it(("all arrive in %s mode, turning smoothly, through no wall"):format(name), function()
        for seed = 1, SEEDS do
          local world = skitter.world { level = level, seed = seed }
          assert.same({}, run_trips(world, mode), "with the seed " .. seed)
        end
      end)
    end
  end)
end
