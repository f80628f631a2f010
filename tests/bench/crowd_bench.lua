-- 5,000 agents patrol halls: skitter's whole step, beside dtCrowd's moving alone.
local patrols = require "bench.support.patrols"
local peer = require "crowd_peer"

local AGENTS, SECONDS, RATE = 5000, tonumber(arg[1] or 30), 60
local WIDTH = 0.8

-- Bodies are dropped at random, and have this long to part before overlap counts.
local SETTLING_SECONDS = 2

-- Adds each pair of overlapping bodies to a tally, by sorting them into cells one body wide.
local function measure_overlap(tally, xyz_of)
  local cells = {}
  for index = 1, AGENTS do
    local x, _, z = xyz_of(index)
    local column, row = math.floor(x / WIDTH), math.floor(z / WIDTH)
    for near = 0, 8 do
      local key = (column + near % 3 - 1) * 10000 + row + math.floor(near / 3) - 1
      for _, other in ipairs(cells[key] or {}) do
        local depth = WIDTH - math.sqrt((other[1] - x) ^ 2 + (other[2] - z) ^ 2)
        if depth > 0 then
          tally.depth, tally.deepest = tally.depth + depth, math.max(tally.deepest, depth)
        end
      end
    end
    local key = column * 10000 + row
    cells[key] = cells[key] or {}
    table.insert(cells[key], { x, z })
  end
end

local level = patrols.level "halls"
local legs = patrols.legs(level, AGENTS)
local world = patrols.world(level, legs)
local agents = world:agents()

local numbers = {}
for _, leg in ipairs(legs) do
  for _, number in ipairs { leg[2].x, leg[2].y, leg[2].z, leg[1]:unpack() } do
    numbers[#numbers + 1] = number
  end
end
local crowd = peer.new(numbers, AGENTS)

local ours = { name = "skitter", seconds = 0, arrivals = 0, depth = 0, deepest = 0 }
local theirs = { name = "dtCrowd", seconds = 0, arrivals = 0, depth = 0, deepest = 0 }

local heading_for = {}
local function count_arrivals()
  for index, agent in ipairs(agents) do
    local goal = heading_for[index] or 1
    if agent:distance_to(legs[index][goal]) < WIDTH / 2 then
      heading_for[index], ours.arrivals = 3 - goal, ours.arrivals + 1
    end
  end
end

for second = 1, SECONDS do
  for _ = 1, RATE do
    local started = os.clock()
    world:step()
    ours.seconds = ours.seconds + os.clock() - started
    count_arrivals()
  end
  for _ = 1, RATE do
    local seconds, arrivals = crowd:step()
    theirs.seconds, theirs.arrivals = theirs.seconds + seconds, arrivals
  end
  if second > SETTLING_SECONDS then
    measure_overlap(ours, function(index)
      return agents[index]:xyz()
    end)
    measure_overlap(theirs, function(index)
      return crowd:xyz(index)
    end)
  end
end

print(("\n%d agents patrol halls for %d s, on %s"):format(AGENTS, SECONDS, patrols.vm))
print "              us an agent   arrivals   all overlap m   deepest m"
for _, side in ipairs { ours, theirs } do
  print(
    ("  %-10s %12.3f %10d %15.2f %11.2f"):format(
      side.name,
      1e6 * side.seconds / (AGENTS * SECONDS * RATE),
      side.arrivals,
      side.depth / (SECONDS - SETTLING_SECONDS),
      side.deepest
    )
  )
end
print(("  %.1f times faster"):format(theirs.seconds / ours.seconds))
