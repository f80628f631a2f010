-- The whole step of 10,000 patrolling agents, on two threads beside one.
local patrols = require "bench.support.patrols"
local peer = require "crowd_peer"
local phases = require "bench.support.phases"

local AGENTS, WARM_STEPS, ROUNDS, STEPS = 10000, 600, 20, 60

local level = patrols.level "halls"
local legs = patrols.legs(level, AGENTS)
local worlds = { patrols.world(level, legs, 1), patrols.world(level, legs, 2) }
local times = { {}, {} }
for _, world in ipairs(worlds) do
  world:step(WARM_STEPS)
  world:stats()
end
for round = 1, ROUNDS do
  for threads, world in ipairs(worlds) do
    local started = peer.wall_seconds()
    world:step(STEPS)
    times[threads][round] = (peer.wall_seconds() - started) / STEPS
  end
end
assert(worlds[1]:hash() == worlds[2]:hash(), "the two runs have come out differently")

print(("\n%d agents patrol halls, on %s; median of %d rounds"):format(AGENTS, patrols.vm, ROUNDS))
local medians = {}
for threads, world in ipairs(worlds) do
  table.sort(times[threads])
  medians[threads] = times[threads][ROUNDS / 2]
  local line = "  threads = %d: %.2f ms a step; ns an agent: %s"
  print(line:format(threads, 1e3 * medians[threads], phases(world:stats())))
end
print(("  %.2f times faster, with the same hash"):format(medians[1] / medians[2]))
