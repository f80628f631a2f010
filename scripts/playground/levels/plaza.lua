-- A square with room for a crowd.
local Map = require "playground.levels.map"
local skitter = require "skitter"

local PAINTS, HALF = Map.PAINTS, 32

---@return playground.Map
return function()
  local map = Map.new(skitter.level())
  map:ground { -HALF, -HALF, HALF, HALF }
  for _, edge in ipairs { -HALF, HALF - 0.6 } do
    map:block(PAINTS.wall, { -HALF, 0, edge }, { HALF, 1, edge + 0.6 })
    map:block(PAINTS.wall, { edge, 0, 0.6 - HALF }, { edge + 0.6, 1, HALF - 0.6 })
  end

  map:solid(function(shape)
    shape:paint(PAINTS.stone):tube({ 0, 0, 0 }, { 0, 0.8, 0 }, { 4.5 }, { sides = 16 })
  end)
  map.shape:paint(PAINTS.cloth):ring({ 0, 0.81, 0 }, 0.1, 4)
  map.shape:paint(PAINTS.stone):tube({ 0, 0.8, 0 }, { 0, 7, 0 }, { 1.1, 0.6 }, { sides = 4 })
  map.shape:paint(PAINTS.gold):tube({ 0, 7, 0 }, { 0, 8, 0 }, { 0.6, 0 }, { sides = 4 })
  map.shape:paint(PAINTS.inlay):ring({ 0, 0.01, 0 }, 6.5, 7)

  for i = 1, 12 do
    local x, z = skitter.math.cos(i * math.pi / 6), skitter.math.sin(i * math.pi / 6)
    map:pillar(17 * x, 17 * z, 3.5)
    map:flame(17 * x, 3.8, 17 * z)
  end
  for _, x in ipairs { -28, 28 } do
    map:tree(x, -28)
    map:tree(x, 28)
  end
  return map:finish()
end
