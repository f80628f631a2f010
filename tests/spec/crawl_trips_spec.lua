-- Random crawling trips over real levels, checked against the levels' own triangles.
local real_levels = require "spec.support.real_levels"
local skitter = require "skitter"

local TRIPS, AT_ONCE = 200, 10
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
local COSINE_OF_20_DEGREES = math.cos(math.rad(20))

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
local function check(world, trip, tally)
  local agent = trip.agent
  local up, status = agent:up(), agent:move_status()
  local middle = agent:position() + up * (agent:grounded() == "floor" and 0.6 or BODY.radius)
  tally.jerks = tally.jerks + (up:dot(trip.up) < COSINE_OF_20_DEGREES and 1 or 0)
  if trip.middle and world:raycast(trip.middle, middle) then
    tally.crossings = tally.crossings + 1
  end
  trip.up, trip.middle = up, middle
  if status == "moving" and world:time() < trip.deadline then
    return false
  end
  local arrived = status == "arrived" and agent:distance_to(trip.to) < 0.6
  tally.arrived = tally.arrived + (arrived and 1 or 0)
  agent:remove()
  return true
end

for _, entry in ipairs(LEVELS) do
  describe("crawling trips on " .. entry[1], function()
    local path = real_levels.find(entry[1], pending)
    if not path then
      return
    end
    local level = assert(skitter.load_level(path, { scale = entry[2], skip = { "^flags/" } }))

    for name, mode in pairs(MODES) do
      it(("arrive in %s mode, turning smoothly, through no wall"):format(name), function()
        local world = skitter.world { level = level, seed = 5 }
        local trips, started, tally = {}, 0, { arrived = 0, jerks = 0, crossings = 0 }
        while trips[1] or started < TRIPS do
          if #trips < AT_ONCE and started < TRIPS then
            trips[#trips + 1], started = start_trip(world, mode), started + 1
          end
          world:step(1)
          for i = #trips, 1, -1 do
            if check(world, trips[i], tally) then
              table.remove(trips, i)
            end
          end
        end
        assert.same({ 0, 0 }, { tally.jerks, tally.crossings })
        assert(tally.arrived >= 0.98 * TRIPS, tally.arrived .. " arrived")
      end)
    end
  end)
end
