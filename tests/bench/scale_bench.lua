-- The cost of an agent among 50,000 on ten times halls, beside that among 5,000 on halls.
local patrols = require "bench.support.patrols"
local phases = require "bench.support.phases"

local WARM_STEPS, ROUNDS, STEPS = 600, 10, 30

local sizes = { { level = "halls", agents = 5000 }, { level = "great_halls", agents = 50000 } }
for _, size in ipairs(sizes) do
  local started = os.clock()
  local level = patrols.level(size.level)
  size.triangles = level:triangle_count()
  require("skitter").world({ level = level }):prepare()
  size.baking, size.seconds = os.clock() - started, 0
  size.world = patrols.world(level, patrols.legs(level, size.agents))
  size.world:step(WARM_STEPS)
  size.world:stats()
end
for _ = 1, ROUNDS do
  for _, size in ipairs(sizes) do
    local started = os.clock()
    size.world:step(STEPS)
    size.seconds = size.seconds + (os.clock() - started) / (ROUNDS * STEPS * size.agents)
  end
end

print(("\nPatrols at equal density, on %s"):format(patrols.vm))
for _, size in ipairs(sizes) do
  print(("  %d triangles load and bake in %.1f s"):format(size.triangles, size.baking))
  local line = "  %d agents: %.0f ns each (%s)"
  print(line:format(size.agents, 1e9 * size.seconds, phases(size.world:stats())))
end
print(("  %.2f times the cost"):format(sizes[2].seconds / sizes[1].seconds))
