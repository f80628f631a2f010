-- The cost of a step with 3,000 agents spawned on one point, beside that with 300.
local skitter = require "skitter"

local ROUNDS = 5

local level = skitter.level()
level:add_box { min = { -50, -1, -50 }, max = { 50, 0, 50 } }

local function seconds_a_step(agents, steps)
  local least = math.huge
  for _ = 1, ROUNDS do
    local world = skitter.world { level = level }
    for _ = 1, agents do
      world:spawn(nil, { position = { 1, 0, 1 } })
    end
    local started = os.clock()
    world:step(steps)
    least = math.min(least, (os.clock() - started) / steps)
    world:close()
  end
  return least
end

print(("\nAgents spawned on one point, on %s"):format(jit and jit.version or _VERSION))
for _, steps in ipairs { 10, 60, 600 } do
  local few, many = seconds_a_step(300, steps), seconds_a_step(3000, steps)
  local line = "  the first %d steps: %.2f ms each for 300, %.2f ms for 3,000; %.1f times the cost"
  print(line:format(steps, 1e3 * few, 1e3 * many, many / few))
end
