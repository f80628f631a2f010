-- The memory that an agent takes, beside dtCrowd's, and what a steady step allocates.
local patrols = require "bench.support.patrols"
local peer = require "crowd_peer"
local skitter = require "skitter"

local AGENTS, WARM_STEPS, STEPS = 10000, 1800, 600

local function lua_bytes()
  collectgarbage()
  collectgarbage()
  return 1024 * collectgarbage "count"
end

-- Lua 5.4 takes its memory from the C library, headers and all; LuaJIT has a heap of its own.
local function all_bytes()
  local in_lua = lua_bytes()
  return peer.heap_bytes() + (jit and in_lua or 0)
end

local level = patrols.level "halls"
local legs = patrols.legs(level, AGENTS)
local world = skitter.world { level = level }

local empty = all_bytes()
patrols.spawn(world, legs)
local spawned, lua_spawned = all_bytes(), lua_bytes()
world:step(WARM_STEPS)
local running, lua_running = all_bytes(), lua_bytes()
local paths_aside = spawned - empty + lua_running - lua_spawned

collectgarbage "stop"
world:step(60)
local before = collectgarbage "count"
world:step(STEPS)
local garbage = 1024 * (collectgarbage "count" - before)
collectgarbage "restart"

-- The same agents, with no route of their own in `memory` and in the state's parameters.
local one_route = patrols.behaviour_on(legs[1])
local other_world = skitter.world { level = level }
local other_empty = all_bytes()
for _, leg in ipairs(legs) do
  other_world:spawn(one_route, { position = leg[2] })
end
local other_spawned, other_lua_spawned = all_bytes(), lua_bytes()
other_world:step(60)
local on_one_route = other_spawned - other_empty + lua_bytes() - other_lua_spawned

local numbers = {}
for i = 0, 6 * AGENTS - 1 do
  numbers[i + 1] = select(i % 3 + 1, legs[math.floor(i / 6) + 1][i % 6 < 3 and 2 or 1]:unpack())
end
peer.new(numbers, 1)
local without_peer = all_bytes()
local crowd = peer.new(numbers, AGENTS)
local peer_bytes = all_bytes() - without_peer
crowd:step()

print(
  ("\nBytes an agent, Lua side included, among %d that patrol halls, on %s"):format(
    AGENTS,
    patrols.vm
  )
)
for _, row in ipairs {
  { "skitter, one route for all, paths aside", on_one_route },
  { "skitter, a route each, paths aside", paths_aside },
  { "skitter, a route each, with paths", running - empty },
  { "dtCrowd, with corridors", peer_bytes },
} do
  print(("  %-40s %6.0f"):format(row[1], row[2] / AGENTS))
end
print(("  Lua garbage in %d steps: %.0f bytes"):format(STEPS, garbage))
