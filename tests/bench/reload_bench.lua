-- One reload under 1,000 running ghouls, beside removing them all and spawning them again.
local skitter = require "skitter"

local AGENTS, ROUNDS = 1000, 25

local source = assert(io.open "scripts/enemies/ghoul.lua"):read "*a"
local path = os.tmpname()

local EDITS = {
  { "a state's parameter", "pause = 1", "pause = 1.%d" },
  {
    "a new branch",
    "ai.priority {",
    "ai.priority { ai.sequence { ai.target_within(0.%d), ai.wait(1) },",
  },
  {
    "the body and a new memory",
    "speed = m%(3%) },(.-)hp = 100",
    "speed = m(3.%d) },%%1hp = 100, new_%d = 1",
  },
}

local function save(text)
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
end

local function median_milliseconds(prepare, work)
  local times = {}
  for round = 1, ROUNDS do
    prepare(round)
    local started = os.clock()
    work()
    times[round] = 1000 * (os.clock() - started)
  end
  table.sort(times)
  return times[math.ceil(ROUNDS / 2)]
end

local level = skitter.level()
level:add_box { min = { -60, -1, -60 }, max = { 60, 0, 60 } }
local world = skitter.world { level = level }
save(source)

local function respawn()
  for _, agent in ipairs(world:agents()) do
    agent:remove()
  end
  for _ = 1, AGENTS do
    assert(world:spawn(path, { position = world:random_point() }))
  end
end

local respawning = median_milliseconds(function()
  world:step(5)
end, respawn)

print(
  ("\nReloading under %d agents on %s, median of %d"):format(
    AGENTS,
    jit and "LuaJIT" or _VERSION,
    ROUNDS
  )
)
print(("%-28s %10s %12s"):format("edit", "reload ms", "respawn ms"))
for _, edit in ipairs(EDITS) do
  local reloading = median_milliseconds(function(round)
    local edited, count = source:gsub(edit[2], edit[3]:format(round, round), 1)
    assert(count == 1, "the ghoul has changed, and this edit no longer applies")
    save(edited)
    world:step(5)
  end, function()
    assert(world:reload())
  end)
  print(("%-28s %10.2f %12.2f"):format(edit[1], reloading, respawning))
end
os.remove(path)
