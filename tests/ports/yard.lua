-- Every way of moving and every stock state, among slopes, slanting walls, a door and mud.
local skitter = require "skitter"

local maths, vec = skitter.math, skitter.vec

local yard = {
  name = "yard",
  expected = [[
    floor wall ceiling air jump launch landed crouch bumped seen heard hit
    patrol wander look_around look_at chase charge retreat_on_spline crawl search flee follow_ghost
  ]],
}

local PLAYER, HURT_GHOUL, ATHLETE, FIRST_RIVAL = 1, 2, 3, 4
local LEDGE, BEYOND_TUNNEL = { 11, 1, -13 }, { -15, 0, -15 }

local ENEMIES = {
  "scripts/enemies/ghoul.lua",
  "scripts/enemies/guard.lua",
  "scripts/enemies/sentry.lua",
  "scripts/enemies/leaper.lua",
  "scripts/enemies/stalker.lua",
  "scripts/enemies/swarm.lua",
  "tests/spec/support/rambler.lua",
}

-- A box on the ground, turned about the vertical.
local function add_slanting_wall(level, middle, length, angle)
  local along = vec(maths.cos(angle), 0, maths.sin(angle)) * (length / 2)
  local across = along:normalized():cross { 0, 1, 0 } * 0.4
  local corners = { -along - across, -along + across, along + across, along - across }
  local vertices, indices = {}, { 5, 6, 7, 5, 7, 8 }
  for i, corner in ipairs(corners) do
    local following = i % 4 + 1
    vertices[i], vertices[i + 4] = corner + middle, corner + middle + { 0, 3, 0 }
    for _, index in ipairs { i, following, following + 4, i, following + 4, i + 4 } do
      indices[#indices + 1] = index
    end
  end
  level:add_mesh { vertices = vertices, indices = indices }
end

function yard.level()
  local level = skitter.level()
  level:add_box { min = { -18, -1, -18 }, max = { 18, 0, 18 } }
  level:add_box { min = { -18, 0, -0.5 }, max = { -2, 3, 0.5 } }
  level:add_box { min = { -12, 3, -6 }, max = { -2, 3.5, 6 } }
  level:add_box { min = { 4, 0, -15 }, max = { 7, 1, -10 } }
  level:add_box { min = { 9, 0, -15 }, max = { 13, 1, -10 } }
  level:add_box { min = { -18, 1.3, -18 }, max = { -12, 2.5, -12 } }
  level:add_mesh {
    vertices = { { 8, 0, 4 }, { 7, 0, 9 }, { 15, 2.3, 11 }, { 16, 1.9, 5 } },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
  add_slanting_wall(level, { 6, 0, -3 }, 7, 0.6)
  add_slanting_wall(level, { -4, 0, 13 }, 6, 2.2)
  return level
end

-- A banked oval, above everyone's heads.
local function record_lap()
  local recorder = skitter.recorder { rate = 30 }
  for frame = 0, 400 do
    local angle = 2 * math.pi * frame / 400
    local position = { 14 * maths.cos(angle), 7 + maths.sin(2 * angle), 9 * maths.sin(angle) }
    local heading, bank = -(angle + math.pi / 2) / 2, 0.2 * maths.sin(angle)
    recorder:add(frame / 50, position, {
      maths.cos(heading) * maths.sin(bank),
      maths.sin(heading) * maths.cos(bank),
      -maths.sin(heading) * maths.sin(bank),
      maths.cos(heading) * maths.cos(bank),
    })
  end
  return recorder:finish()
end

function yard.populate(world)
  world:add_target { position = { 0, 0, 5 } }
  assert(world:spawn(ENEMIES[1], { position = { 3, 0, 8 } }))
  local athlete =
    { jump = { height = 1.2, distance = 3, sprint_distance = 6 }, drop = 4, crouch = 1 }
  assert(world:spawn(nil, { position = { 2, 0, -8 }, body = athlete }))
  local lap = record_lap()
  for i = 1, 3 do
    assert(world:spawn("scripts/playground/scenes/behaviours/rival.lua", {
      position = lap:sample(0.4 * i),
      body = { driver = "fixed" },
      memory = { lap = lap, start = 0.4 * i, rate = 1.3 - 0.15 * i, react = i > 1 },
    }))
  end
  for i = 1, 2 * #ENEMIES do
    assert(world:spawn(ENEMIES[i % #ENEMIES + 1], { position = world:random_point() }))
  end
  world:add_area { min = { -1, -1, 2 }, max = { 4, 2, 7 }, name = "mud", cost = 4 }
end

function yard.ghost(world)
  return world:entity(FIRST_RIVAL).memory.lap
end

local function swing_door(world)
  for _, fixture in ipairs(world:fixtures()) do
    if fixture.kind == "obstacle" then
      return fixture:remove()
    end
  end
  world:add_obstacle { min = { -2, 0, -0.5 }, max = { 3, 3, 0.5 } }
end

-- Hot enough for LuaJIT to compile, so that a fused multiply and add would show in the hash.
local function integrate(velocity)
  local position = vec(0.1, 0.2, 0.3)
  for _ = 1, 300 do
    position = position * 0.99 + velocity:cross(position) * 0.01 + velocity * 0.017
  end
  return position
end

function yard.direct(world, step)
  local player = world:entity(PLAYER)
  player:set_position { 9 * maths.sin(step / 150), 0, 3 + 8 * maths.cos(step / 110) }
  if step % 200 == 50 then
    world:noise { position = player, radius = 15, source = player }
    player.memory = { sum = integrate(player:velocity()), turn = world:entity(ATHLETE):rotation() }
  elseif step % 330 == 100 then
    swing_door(world)
    world:entity(HURT_GHOUL):push { 4, 3, 0 }
    world:entity(FIRST_RIVAL):push { 1, 2, 3 }
  elseif step % 700 == 0 then
    world:entity(ATHLETE):go_to(step % 1400 == 0 and LEDGE or BEYOND_TUNNEL, { speed = 5 })
    world:entity(HURT_GHOUL).memory.hp = step % 1400 == 0 and 100 or 5
  end
end

return yard
