-- A guard's tree on 10,000 agents, beside the same logic as plain if/else, which calls nothing.
local ai = require "skitter.ai"
local phases = require "bench.support.phases"
local skitter = require "skitter"

local AGENTS, ROUNDS, TICKS = 10000, 15, 60
local FLIPS = AGENTS / 100
local PATROL_TICKS, REST_TICKS = 120, 60

local function hp_low(me)
  return me.memory.hp < 20
end
local function sees(me)
  return me.memory.sees
end
local function in_range(me)
  return me.memory.distance < 2
end

local function counter(key)
  return function(me)
    local memory = me.memory
    memory[key] = memory[key] + 1
  end
end
local flee, attack, chase = counter "fled", counter "attacked", counter "chased"

local function restart(me)
  me.memory.ticks = 0
end

local function lasting(ticks)
  return function(me)
    local memory = me.memory
    memory.ticks = memory.ticks + 1
    return memory.ticks < ticks and "running" or "success"
  end
end
local patrol, rest = lasting(PATROL_TICKS), lasting(REST_TICKS)

local guard = ai.behaviour {
  name = "guard",
  tree = ai.priority {
    ai.sequence { hp_low, ai.action(flee) },
    ai.sequence { sees, in_range, ai.action(attack) },
    ai.sequence { sees, ai.action(chase) },
    ai.sequence {
      ai.state { name = "patrol", enter = restart, tick = patrol } {},
      ai.state { name = "rest", enter = restart, tick = rest } {},
    },
  },
}

local function by_hand(me)
  local memory, doing = me.memory, me.doing
  me.doing = false
  if memory.hp < 20 then
    memory.fled = memory.fled + 1
  elseif memory.sees and memory.distance < 2 then
    memory.attacked = memory.attacked + 1
  elseif memory.sees then
    memory.chased = memory.chased + 1
  else
    memory.ticks = doing and memory.ticks + 1 or 1
    doing = doing or "patrol"
    if doing == "patrol" and memory.ticks >= PATROL_TICKS then
      memory.ticks, me.doing = 1, "rest"
    elseif doing == "patrol" or memory.ticks < REST_TICKS then
      me.doing = doing
    end
  end
end

local function memory_for(index)
  local hp, distance = index % 50 == 0 and 10 or 100, index % 7
  return {
    hp = hp,
    distance = distance,
    sees = false,
    ticks = 0,
    fled = 0,
    attacked = 0,
    chased = 0,
  }
end

local world = skitter.world {}
local ours = { agents = {}, seed = 1, seconds = math.huge }
local theirs = { agents = {}, seed = 1, seconds = math.huge }
for index = 1, AGENTS do
  local position = { index % 100 * 3, 0, math.floor(index / 100) * 3 }
  ours.agents[index] = world:spawn(guard, { position = position, memory = memory_for(index) })
end
for index = 1, AGENTS do
  theirs.agents[index] = { memory = memory_for(index), doing = false }
end

function ours.tick()
  world:step()
end

function theirs.tick()
  local agents = theirs.agents
  for index = 1, AGENTS do
    by_hand(agents[index])
  end
end

for _ = 1, ROUNDS do
  for _, side in ipairs { ours, theirs } do
    local started = os.clock()
    for _ = 1, TICKS do
      for _ = 1, FLIPS do
        side.seed = side.seed * 16807 % 2147483647
        local memory = side.agents[side.seed % AGENTS + 1].memory
        memory.sees = not memory.sees
      end
      side.tick()
    end
    side.seconds = math.min(side.seconds, (os.clock() - started) / (TICKS * AGENTS))
  end
end

for index, agent in ipairs(ours.agents) do
  for key, value in pairs(theirs.agents[index].memory) do
    assert(agent.memory[key] == value, ("agent %d differs in %s"):format(index, key))
  end
end

print(
  ("\nThe guard tree on %d agents, on %s; best of %d"):format(
    AGENTS,
    jit and "LuaJIT" or _VERSION,
    ROUNDS
  )
)
print(
  ("  the whole step  %4.0f ns an agent (%s)"):format(1e9 * ours.seconds, phases(world:stats()))
)
print(("  if/else         %4.0f ns"):format(1e9 * theirs.seconds))
print(("  %.1f times the cost, with the same memories"):format(ours.seconds / theirs.seconds))
