-- world:find_path across halls beside Detour; then with links and costs, and on ten times the area.
-- SEED chooses the levels and the trips. No trip is made twice in one world.
local detour = require "paths_peer"
local skitter = require "skitter"

local SEED = tonumber(os.getenv "SEED" or 11)
local ROUNDS, TRIPS = 5, 1000
local LINKS, AREAS = 50, 50
local LEAPER = { jump = { height = 1.2, distance = 3, sprint_distance = 6 }, drop = 4 }

local function write_halls(rooms)
  local path = ("%s/tests/bench/halls_%d_%d.obj"):format(os.getenv "SKITTER_BUILD", rooms, SEED)
  assert(os.execute(("lua5.4 tests/bench/halls.lua %d %d > '%s'"):format(rooms, SEED, path)))
  return path
end

local function on_the_ground(world)
  while true do
    local point = world:random_point()
    if point.y < 0.5 then
      return point
    end
  end
end

local function add_links(world, duration)
  for _ = 1, LINKS do
    local from, to = on_the_ground(world), on_the_ground(world)
    assert(world:add_link { from = from, to = to, both_ways = true, duration = duration })
  end
end

local function add_cheap_areas(world)
  for _ = 1, AREAS do
    local at = on_the_ground(world)
    world:add_area { min = { at.x - 5, -1, at.z - 5 }, max = { at.x + 5, 2, at.z + 5 }, cost = 0.5 }
  end
end

local cases = {}

local function add_case(name, level, options, furnish)
  local world = skitter.world { level = level, seed = SEED }
  world:prepare(options and options.body)
  if furnish then
    furnish(world)
  end
  local case = { name = name, level = level }
  function case.route(from, to)
    local path = world:find_path(from, to, options)
    return path and path.length
  end
  case.route(on_the_ground(world), on_the_ground(world)) -- bakes what has been added
  cases[#cases + 1] = case
  return case
end

local path = write_halls(40)
local halls = assert(skitter.load_level(path))
detour.open(path)
os.remove(path)
path = write_halls(127)
local great_halls = assert(skitter.load_level(path))
os.remove(path)

local peer = { name = "Detour", level = halls }
function peer.route(from, to)
  return detour.route(from.x, from.y, from.z, to.x, to.y, to.z)
end
cases[1] = peer
local plain = add_case("halls", halls)
add_case("a leaper", halls, { body = LEAPER })
add_case("50 long links", halls, nil, add_links)
add_case("and 50 cheap areas", halls, nil, function(world)
  add_links(world)
  add_cheap_areas(world)
end)
add_case("50 teleporters, 50 areas", halls, nil, function(world)
  add_links(world, 0)
  add_cheap_areas(world)
end)
add_case("ten times halls", great_halls)

-- A world of its own tells which trips can be made, well before any of them is timed. The ends are
-- kept as numbers meanwhile, or they would lie scattered through the garbage of its paths.
local function draw_trips(level)
  local world, numbers = skitter.world { level = level, seed = SEED + 1 }, {}
  local hub
  repeat
    hub = on_the_ground(world)
  until world:find_path(hub, on_the_ground(world))
  while #numbers < 6 * ROUNDS * TRIPS do
    local point, last = on_the_ground(world), #numbers
    if world:find_path(hub, point) then
      numbers[last + 1], numbers[last + 2], numbers[last + 3] = point.x, point.y, point.z
    end
  end
  world:close()
  collectgarbage()
  local points = {}
  for i = 1, #numbers, 3 do
    points[#points + 1] = { x = numbers[i], y = numbers[i + 1], z = numbers[i + 2] }
  end
  return points
end

local ends = { [halls] = draw_trips(halls), [great_halls] = draw_trips(great_halls) }
for _, case in ipairs(cases) do
  case.seconds, case.metres = 0, 0
end
-- The cases take turns, so that a busy machine slows them all alike.
for round = 0, ROUNDS - 1 do
  for _, case in ipairs(cases) do
    local points, started = ends[case.level], os.clock()
    for trip = round * TRIPS + 1, (round + 1) * TRIPS do
      case.metres = case.metres + assert(case.route(points[2 * trip - 1], points[2 * trip]))
    end
    case.seconds = case.seconds + os.clock() - started
  end
end

local count = ROUNDS * TRIPS
print(
  ("\nworld:find_path on %s: %d trips, seed %d"):format(jit and "LuaJIT" or _VERSION, count, SEED)
)
print(("  %-26s%8s%10s%14s"):format("", "us", "metres", "times halls"))
for _, case in ipairs(cases) do
  local cost = case.seconds / plain.seconds
  local line = "  %-26s%8.1f%10.2f%14.2f"
  print(line:format(case.name, 1e6 * case.seconds / count, case.metres / count, cost))
end
