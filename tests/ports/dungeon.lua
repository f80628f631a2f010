-- A real level, with stairs and uneven walls.
local skitter = require "skitter"

local dungeon = { name = "dungeon", expected = "floor wall air launch seen patrol charge chase" }

local ENEMIES = {
  "scripts/enemies/ghoul.lua",
  "scripts/enemies/leaper.lua",
  "scripts/enemies/swarm.lua",
}

local PLAYER, FIRST_ENEMY, COUNT = 1, 2, 12

function dungeon.level()
  return assert(skitter.load_level "../shared/levels/recast/dungeon.obj")
end

function dungeon.populate(world)
  world:add_target { position = world:random_point() }
  for i = 1, COUNT do
    assert(world:spawn(ENEMIES[i % #ENEMIES + 1], { position = world:random_point() }))
  end
end

-- The player turns up in front of each enemy in turn.
function dungeon.direct(world, step)
  if step % 150 == 0 then
    local enemy = world:entity(FIRST_ENEMY + math.floor(step / 150) % COUNT)
    world:entity(PLAYER):teleport(assert(world:nearest(enemy:position() + enemy:facing() * 6)))
  end
end

return dungeon
