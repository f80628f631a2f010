-- Two yards below a terrace. The ladder and the teleporter's pads are only looks: the scene adds
-- the links. x runs east and z south.
local Map = require "playground.levels.map"
local skitter = require "skitter"

local PAINTS, HEIGHT = Map.PAINTS, 3
local PORTAL = { 0.45, 0.85, 1, glow = 1 }

---@param map playground.Map
local function terrace(map)
  map:block(PAINTS.wall, { -12, -0.6, -9 }, { 12, HEIGHT - 0.2, -3 })
  map:block(PAINTS.floor, { -12, HEIGHT - 0.2, -9 }, { 12, HEIGHT, -3 })
  map.shape:paint(PAINTS.rock):box({ -11.8, -8, -8.8 }, { 11.8, -0.6, -2.8 })
  map.shape
    :paint(PAINTS.stone)
    :box({ -12.05, HEIGHT - 0.25, -3.3 }, { 12.05, HEIGHT + 0.02, -2.94 })
  map:block(PAINTS.wall, { -12, HEIGHT, -9 }, { 12, HEIGHT + 0.7, -8.5 })
  for x = -12, 11, 23 / 12 do
    map:block(PAINTS.wall, { x, HEIGHT + 0.7, -9 }, { x + 1, HEIGHT + 1.3, -8.5 })
  end
  for _, x in ipairs { -8.5, -0.8, 7 } do
    map.shape:paint(PAINTS.cloth):box({ x - 0.6, 0.7, -3 }, { x + 0.6, 2.6, -2.96 })
    map.shape:paint(PAINTS.gold):box({ x - 0.6, 0.9, -3 }, { x + 0.6, 1.05, -2.95 })
  end
  map:brazier(-11, -4, HEIGHT)
  map:brazier(2, -3.8, HEIGHT)
end

---With a doorway, and a gap at its far end for when the door is locked.
---@param map playground.Map
local function yard_wall(map)
  for _, span in ipairs { { -3, -0.2 }, { 2.2, 6 } } do
    map:block(PAINTS.wall, { 1.75, 0, span[1] }, { 2.25, 1.3, span[2] })
    map:block(PAINTS.stone, { 1.68, 1.3, span[1] }, { 2.32, 1.45, span[2] })
  end
  for _, z in ipairs { -0.2, 1.8 } do
    map:block(PAINTS.stone, { 1.7, 0, z }, { 2.3, 2.3, z + 0.4 })
  end
  map:block(PAINTS.stone, { 1.62, 2.3, -0.35 }, { 2.38, 2.6, 2.35 })
  map:flame(2, 1.75, 5.7)
end

---@param shape playground.Shape
---@param x number
local function ladder(shape, x)
  shape:paint(PAINTS.gold)
  for _, rail in ipairs { x - 0.4, x + 0.4 } do
    shape:tube({ rail, 0, -2.85 }, { rail, HEIGHT + 0.8, -2.85 }, { 0.06 })
  end
  for rung = 1, 8 do
    shape:tube({ x - 0.4, 0.37 * rung, -2.85 }, { x + 0.4, 0.37 * rung, -2.85 }, { 0.04 })
  end
end

---@param shape playground.Shape
---@param x number
---@param y number
---@param z number
local function pad(shape, x, y, z)
  shape:paint(PAINTS.iron):tube({ x, y, z }, { x, y + 0.03, z }, { 1.2 }, { sides = 24 })
  shape:paint(PORTAL):ring({ x, y + 0.04, z }, 0.85, 1.05)
  shape:ring({ x, y + 0.04, z }, 0.35, 0.5)
end

---@return playground.Map
return function()
  local map = Map.new(skitter.level())
  map:ground { -12, -3, 12, 8.5 }
  terrace(map)
  yard_wall(map)
  ladder(map.shape, -4)
  pad(map.shape, 9, HEIGHT, -6)
  pad(map.shape, 9, 0, 4.5)
  map:tree(-11, -2)
  map:crate(11, -2.1, 1.2)
  map:crate(9.7, -2.3, 0.9)
  map:brazier(-11.2, 7.7)
  return map:finish()
end
