-- world:find_path for a crawler, over about 30 m between any surfaces, as a game in Lua asks for
-- it. crawl_routes_bench.c has the peer.
local patrols = require "bench.support.patrols"
local skitter = require "skitter"

local TRIPS, SHORTEST, LONGEST, PLAYS = 1000, 25, 35, 3
local SEED = tonumber(arg[1] or os.time() % 100000)
local OPTIONS = { body = { crawl = true } }

local function draw_trips(world)
  local trips, body = {}, OPTIONS.body
  while #trips < TRIPS do
    local from = world:random_point { body = body, surface = "any" }
    local to = world:random_point { body = body, surface = "any", near = from, radius = LONGEST }
    local path = to and world:find_path(from, to, OPTIONS)
    if path and path.length >= SHORTEST and path.length <= LONGEST then
      trips[#trips + 1] = { from = from, to = to, seconds = math.huge }
    end
  end
  return trips
end

print(("\nCrawling routes of 25 to 35 m on %s, seed %d"):format(patrols.vm, SEED))
print "level        mean ms   median      99%   corners"
patrols.each_level(function(name, level)
  local trips = draw_trips(skitter.world { level = level, seed = SEED })
  local corners, total = 0, 0
  for _ = 1, PLAYS do
    local world = skitter.world { level = level }
    for _, trip in ipairs(trips) do
      local started = os.clock()
      local path = world:find_path(trip.from, trip.to, OPTIONS)
      trip.seconds = math.min(trip.seconds, os.clock() - started)
      corners = corners + #path / (PLAYS * TRIPS)
    end
  end
  local times = {}
  for i, trip in ipairs(trips) do
    times[i], total = 1e3 * trip.seconds, total + 1e3 * trip.seconds
  end
  table.sort(times)
  local row = "%-10s %9.3f %8.3f %8.3f %9.0f"
  print(row:format(name, total / TRIPS, times[TRIPS / 2], times[TRIPS * 0.99], corners))
end)
