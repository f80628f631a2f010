-- Maps that are placed as pieces, and the two that they are placed in.
local Map = require "playground.levels.map"
local skitter = require "skitter"

local PAINTS = Map.PAINTS

local pieces = { ROOM_SIDE = 14, STOREY = 3.5 }

---A room with low walls, a doorway to the east and to the west, and crates at some { x, z }.
---@param crates number[][]
---@return playground.Map
function pieces.room(crates)
  local map, half = Map.new(skitter.level()), pieces.ROOM_SIDE / 2
  map:block(PAINTS.floor, { -half, -0.6, -half }, { half, 0, half })
  map:block(PAINTS.wall, { -half, 0, -half }, { half, 3, 0.4 - half })
  map:block(PAINTS.wall, { -half, 0, half - 0.4 }, { half, 0.9, half })
  for _, x in ipairs { -half, half - 0.3 } do
    map:block(PAINTS.wall, { x, 0, 0.4 - half }, { x + 0.3, 2.2, -1.3 })
    map:block(PAINTS.wall, { x, 0, 1.3 }, { x + 0.3, 2.2, half - 0.4 })
  end
  for _, crate in ipairs(crates) do
    map:crate(crate[1], crate[2], 1.2)
  end
  map:brazier(0, 1.2 - half)
  return map:finish()
end

---@return playground.Map
function pieces.car()
  local map = Map.new(skitter.level())
  map:block(PAINTS.wood, { -2, -0.3, -2 }, { 2, 0, 2 })
  map:block(PAINTS.iron, { 1.85, 0, -2 }, { 2, 1, 2 })
  return map:finish()
end

---@return playground.Map
function pieces.turntable()
  local map = Map.new(skitter.level())
  map:solid(function(shape)
    shape:paint(PAINTS.cloth):tube({ 0, -0.4, 0 }, { 0, 0, 0 }, { 4.5 }, { sides = 20 })
  end)
  map:block(PAINTS.wall, { -0.3, 0, -2.2 }, { 0.3, 2.6, 2.2 })
  map:block(PAINTS.stone, { -2, 2.6, -2.2 }, { 2, 2.9, 2.2 })
  return map:finish()
end

---Three storeys, each shorter than the one below, with a shaft to their east.
---@return playground.Map
function pieces.tower()
  local map = Map.new(skitter.level())
  map:ground { -20, -6, -2, 6 }
  for storey = 1, 2 do
    local top, west = storey * pieces.STOREY, 3 * storey - 20
    map:block(PAINTS.floor, { west, top - 0.4, -6 }, { -2, top, 6 - 1.5 * storey })
    for _, x in ipairs { west + 0.6, -2.6 } do
      map:block(PAINTS.stone, { x - 0.3, top - pieces.STOREY, -6 }, { x + 0.3, top - 0.4, -5.4 })
    end
    map:brazier(west + 2, -5, top)
  end
  for _, x in ipairs { -1.9, 1.9 } do
    map.shape:paint(PAINTS.iron):box({ x - 0.1, -2, -2.3 }, { x + 0.1, 10, -2.1 })
  end
  return map:finish()
end

return pieces
