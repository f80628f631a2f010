-- A scene that uses every stock state. As a program it prints hashes, for comparing processes:
--   skirmish.lua play STEPS | skirmish.lua resume SAVE_FILE STEPS
local skitter = require "skitter"

local skirmish = {}

local ENEMIES = {
  "scripts/enemies/ghoul.lua",
  "scripts/enemies/guard.lua",
  "scripts/enemies/sentry.lua",
  "scripts/enemies/leaper.lua",
  "tests/spec/support/rambler.lua",
  "scripts/enemies/stalker.lua",
  "scripts/enemies/swarm.lua",
}

function skirmish.level()
  local level = skitter.level()
  level:add_box { min = { -20, -1, -20 }, max = { 20, 0, 20 } }
  level:add_box { min = { -20, 0, -0.5 }, max = { -2, 3, 0.5 } }
  level:add_box { min = { 4, 0, -12 }, max = { 7, 1, -6 } }
  level:add_box { min = { -12, 3, -6 }, max = { -2, 3.5, 6 } }
  level:add_mesh {
    vertices = { { 8, 0, 4 }, { 8, 0, 9 }, { 16, 2, 9 }, { 16, 2, 4 } },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
  return level
end

function skirmish.new(options)
  options = options or {}
  options.level, options.seed = skirmish.level(), 11
  local world = skitter.world(options)
  world:add_target { position = { 0, 0, 5 } }
  for i = 1, options.threads and 300 or 15 do
    assert(world:spawn(ENEMIES[i % #ENEMIES + 1], { position = world:random_point() }))
  end
  return world
end

-- The game's part depends on the step alone, so it goes on the same after a restore.
function skirmish.play(world, steps)
  local player = world:entity(1)
  for _ = 1, steps do
    local _, step = world:time()
    player:set_position { 9 * math.sin(step / 150), 0, 3 + 8 * math.cos(step / 110) }
    if step % 200 == 50 then
      world:noise { position = player, radius = 15, source = player }
    elseif step == 400 then
      world:entity(8).memory.hp = 5
    elseif step % 330 == 100 then
      world:entity(3):push { 4, 3, 0 }
      world:add_obstacle { min = { step / 100, 0, -3 }, max = { step / 100 + 1, 2, 3 } }
    end
    world:step(1)
  end
  return world:hash()
end

if ... == "play" then
  io.write(skirmish.play(skirmish.new(), tonumber(arg[2])))
elseif ... == "resume" then
  local world = skitter.world { level = skirmish.level() }
  assert(world:restore(assert(io.open(arg[2], "rb")):read "*a"))
  io.write(skirmish.play(world, tonumber(arg[3])))
end

return skirmish
