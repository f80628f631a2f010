-- A 2D level in pixels, from a Tiled map whose shapes are turned and curved.
local skitter = require "skitter"

local maths = skitter.math

local flat = { name = "flat", expected = "floor seen patrol chase charge retreat_on_spline" }

local CROSSED = { { x = 0, y = 0 }, { x = 70, y = 45 }, { x = 65, y = -5 }, { x = 5, y = 50 } }

local WALLS = {
  { id = 1, x = 100, y = 60, width = 130, height = 14, rotation = 23.5 },
  { id = 2, x = 330, y = 90, width = 80, height = 40, rotation = -61, ellipse = true },
  { id = 3, x = 90, y = 330, width = 90, height = 24, rotation = 200, capsule = true },
  { id = 4, x = 300, y = 330, rotation = 17, polygon = CROSSED },
}

local STARTS = {
  { id = 5, x = 40, y = 40, rotation = 33, point = true },
  { id = 6, x = 440, y = 200, rotation = 170, point = true },
  { id = 7, x = 200, y = 430, rotation = -80, point = true },
  { id = 8, x = 60, y = 200, rotation = 5, point = true },
}

local MAP = {
  orientation = "orthogonal",
  width = 30,
  height = 30,
  tilewidth = 16,
  tileheight = 16,
  tilesets = {},
  layers = {
    { type = "objectgroup", name = "Walls", objects = WALLS },
    { type = "objectgroup", name = "Starts", objects = STARTS },
  },
}

function flat.level()
  return assert(skitter.tiled_level(MAP, { walls = "Walls" }))
end

function flat.populate(world)
  world:add_target { position = { 240, 240 } }
  for _, start in ipairs(assert(skitter.tiled_objects(MAP, "Starts"))) do
    for _, script in ipairs { "scripts/enemies/ghoul.lua", "scripts/enemies/guard.lua" } do
      assert(world:spawn(script, { position = start.position, facing = start.facing }))
    end
  end
end

function flat.direct(world, step)
  local angle = step / 130
  world:entity(1):set_position { 240 + 90 * maths.cos(angle), 230 + 70 * maths.sin(angle) }
end

return flat
