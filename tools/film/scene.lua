-- A spider goes up the wall of a crypt and across its beams, and drops on the player.
local Batch = require "playground.render.batch"
local Map = require "playground.levels.map"
local ai = require "skitter.ai"
local skitter = require "skitter"

local PAINTS, vec = Map.PAINTS, skitter.vec
local WEST, EAST, BACK, FRONT, TOP = -4.2, 4.4, -2.6, 2, 4.2
local LANE, PLAYER_X = 0.3, 2.4

local function crypt()
  local map = Map.new(skitter.level())
  map.depths, map.is_lit_steadily = -3, true
  map:block(PAINTS.dark_floor, { WEST - 3, -3, BACK }, { EAST + 3, 0, FRONT + 6 })
  map:block(PAINTS.rock, { WEST - 3, 0, BACK - 1 }, { EAST + 3, TOP, BACK })
  map:block(PAINTS.rock, { WEST - 3, 0, BACK }, { WEST, TOP, FRONT + 1 })
  map:block(PAINTS.rock, { EAST, 0, BACK }, { EAST + 3, TOP, FRONT + 1 })
  map:solid(function(shape)
    local west, east, front = WEST - 3, EAST + 3, FRONT + 6
    shape:paint(PAINTS.floor)
    shape:face {
      vec(west, TOP, BACK),
      vec(east, TOP, BACK),
      vec(east, TOP, front),
      vec(west, TOP, front),
    }
  end)
  map:block(PAINTS.wood, { -1.3, TOP - 0.45, BACK }, { -0.7, TOP, FRONT + 1 })
  map:block(PAINTS.stone, { -2.4, 0, -0.9 }, { -1.5, 0.5, 1.5 })
  for _, x in ipairs { -2.6, 0.6 } do
    map.shape:paint(PAINTS.stone):box({ x - 0.6, 1.2, BACK }, { x + 0.6, 3.4, BACK + 0.05 })
    for _, left in ipairs { x - 0.45, x + 0.04 } do
      map.shape:paint(PAINTS.window):box({ left, 1.4, BACK }, { left + 0.41, 3.2, BACK + 0.07 })
    end
  end
  map:brazier(3.5, -0.9)
  map:flame(-1, 2.1, BACK + 0.25)
  table.insert(map.lamps, { -2, 2, 3, 6 })
  return map:finish()
end

local function hunt(me)
  local stops = { { WEST, 2.2, LANE }, { -2.6, TOP, LANE }, { 1.2, TOP, LANE } }
  me:wait(0.4)
  for i, stop in ipairs(stops) do
    me:go_to(stop, { speed = i < 3 and 3 or 2.4, onward = { stops[i + 1] } })
    me:wait_move()
  end
  me:set_senses { sight = { range = 10 } }
  me:wait(0.6)
  me:launch { PLAYER_X - 0.5, 0, LANE }
  me:wait_move()
  me:emit("hit", { target = me:target() })
  me:face { PLAYER_X + 2, 0, LANE }
  me:wait(10)
end

local spider = ai.behaviour {
  body = { radius = 0.35, height = 0.7, crawl = true, legs = { count = 8, reach = 1.5 } },
  senses = { sight = { range = 0, fov = 360 } },
  tree = ai.task(hunt),
}

local centipede = ai.behaviour {
  body = {
    radius = 0.17,
    height = 0.34,
    speed = 1.1,
    crawl = true,
    segments = { count = 12, spacing = 0.23, legs = { reach = 0.42 } },
  },
  senses = { sight = false },
  tree = ai.task(function(me)
    local stops = { { 1.7, 1, BACK }, { 2.1, 2.4, BACK }, { 3.2, 3.3, BACK }, { EAST, 3, 2.8 } }
    for i, stop in ipairs(stops) do
      me:go_to(stop, { onward = { stops[i + 1] } })
      me:wait_move()
    end
  end),
}

-- The player warms themself at the fire, and is thrown back by the blow.
local function new_player(session)
  local player = { model = "player", is_steered = false, resume = function() end }
  local x, speed, facing = PLAYER_X, 0, vec(1, 0, -0.6)
  player.entity = session.world:add_target { position = { x, 0, LANE } }
  function player.update(_, dt)
    if session.ripples[1] and facing.x > 0 then
      speed, facing = 7, vec(-1, 0, 0.2)
    end
    x, speed = x + speed * dt, speed * math.exp(-5 * dt)
    player.entity:set_position { x, 0, LANE }
  end
  function player.pose(_, pose)
    pose[1], pose[2], pose[3] = player.entity:xyz()
    Batch.turn(pose, facing.x, facing.z)
  end
  return player
end

return {
  title = "Film",
  seconds = 9.4,
  overlays = {},
  shot = { yaw = 0, pitch = 2, distance = 8.2, centre = vec(0, 2.05, LANE), follow = 0 },
  map = crypt,
  populate = function(session)
    local options = { position = { -0.1, 0, LANE }, facing = { -1, 0, 0 } }
    session.spawner:spawn(spider, options, "stalker")
    session.spawner:spawn(centipede, { position = { 1, 0, BACK + 0.6 } }, "centipede")
    return new_player(session)
  end,
}
