-- The cost of a step with 2,000 fliers in flocks, whose leaders wander among pillars.
local ai = require "skitter.ai"
local skitter = require "skitter"

local FLIERS, STEPS, ROUNDS = 2000, 120, 5
local BODY = { fly = true, radius = 0.25, speed = 5 }

local level = skitter.level()
level:add_box { min = { -100, -1, -100 }, max = { 100, 0, 100 } }
for x = -90, 90, 20 do
  for z = -90, 90, 20 do
    level:add_box { min = { x - 1, 0, z - 1 }, max = { x + 1, 20, z + 1 } }
  end
end

local function seconds_a_step(flock_size)
  local world = skitter.world { level = level }
  local wanderer = ai.behaviour { tree = ai.wander { radius = 30, pause = 0, speed = 3 } }
  for _ = 1, FLIERS / flock_size do
    local home = assert(world:random_point { body = BODY })
    local leader = assert(world:spawn(wanderer, { position = home, body = BODY }))
    local member = ai.behaviour { tree = ai.flock { with = leader }, body = BODY }
    for _ = 2, flock_size do
      world:spawn(member, { position = world:random_point { near = leader, radius = 6 } })
    end
  end
  world:step(STEPS)
  local least = math.huge
  for _ = 1, ROUNDS do
    local started = os.clock()
    world:step(STEPS)
    least = math.min(least, (os.clock() - started) / STEPS)
  end
  world:close()
  return least
end

print(("\n2,000 fliers, on %s"):format(jit and jit.version or _VERSION))
for _, size in ipairs { 20, 100 } do
  print(
    ("  in flocks of %d: %.2f us each a step"):format(size, 1e6 * seconds_a_step(size) / FLIERS)
  )
end
