-- The keep: a tall hall, storerooms with a door, a court, and a chasm with a low vent.
-- x runs east and z south.
local Map = require "playground.levels.map"
local skitter = require "skitter"

local PAINTS, vec = Map.PAINTS, skitter.vec
local HALL_HEIGHT, VENT_HEIGHT = 6, 1.3

---@param across "x" | "z"
---@param at number
---@param from number
---@param to number
---@param height number
---@return playground.Wall
local function wall(across, at, from, to, height)
  return { across = across, at = at, from = from, to = to, height = height }
end

---@param map playground.Map
---@param windows number[] places along the wall
---@param banners number[]
---@return fun(on: playground.Wall)
local function hangings(map, windows, banners)
  return function(on)
    for _, at in ipairs(windows) do
      map.shape:paint(PAINTS.stone):box(Map.along(on, { at - 0.65, at + 0.65, 2.4, 5.1 }, 0.33))
      for _, left in ipairs { at - 0.48, at + 0.05 } do
        map.shape:paint(PAINTS.window):box(Map.along(on, { left, left + 0.43, 2.6, 4.1 }, 0.35))
        map.shape:box(Map.along(on, { left, left + 0.43, 4.2, 4.9 }, 0.35))
      end
    end
    for _, at in ipairs(banners) do
      map.shape:paint(PAINTS.cloth):box(Map.along(on, { at - 0.6, at + 0.6, 1.8, 5 }, 0.34))
      map.shape:paint(PAINTS.gold):box(Map.along(on, { at - 0.75, at + 0.75, 5, 5.1 }, 0.38))
      map.shape:box(Map.along(on, { at - 0.6, at + 0.6, 2.05, 2.2 }, 0.35))
    end
  end
end

---@param map playground.Map
local function hall(map)
  local top = HALL_HEIGHT
  map:ground({ -22.3, -16.3, -2, -2 }, 0, PAINTS.dark_floor)
  map:wall(wall("z", -16, -22.3, -1.7, top), {}, hangings(map, { -20, -16, -8, -4 }, { -12 }))
  map:wall(wall("x", -22, -15.7, -2.3, top), {}, hangings(map, { -9 }, { -12.5, -5.5 }))
  map:wall(wall("x", -2, -15.7, -2.3, top), { { -10.5, -7.5, 3 } }, hangings(map, {}, { -13, -5 }))
  local front = hangings(map, { -19.5, -4.5 }, { -16.2, -7.8 })
  map:wall(wall("z", -2, -22.3, -1.7, top), { { -14, -10, 3.6 } }, front)

  -- One face that looks down, so that a camera above sees through it.
  map:solid(function(shape)
    shape:paint(PAINTS.floor)
    shape:face { vec(-22, top, -16), vec(-2, top, -16), vec(-2, top, -2), vec(-22, top, -2) }
  end)
  for x = -18, -6, 4 do
    map:pillar(x, -13, top)
  end
  map:pillar(-19, -5, top)
  map:pillar(-5, -5, top)
  map.shape:paint(PAINTS.gold):box({ -21, 0, -10.4 }, { -3, 0.01, -7.6 })
  map.shape:paint(PAINTS.cloth):box({ -20.85, 0, -10.25 }, { -3.15, 0.02, -7.75 })
  map:brazier(-14.5, -14.8)
  map:brazier(-9.5, -14.8)
  map:brazier(-20.8, -11)
end

---@param map playground.Map
local function stores(map)
  map:ground { -2, -16.3, 22.3, -2 }
  map:wall(wall("z", -16, -1.7, 22.3, 3.6))
  map:wall(wall("x", 22, -15.7, -2.3, 2.4))
  map:wall(wall("z", -2, -1.7, 22.3, 2.4), { { 0.5, 3.5, math.huge } })
  map:wall(wall("x", 14, -15.7, -2.3, 2.4), { { -10.2, -7.8, math.huge } })
  map.door = { min = { 13.85, 0, -10.2 }, max = { 14.15, 2.3, -7.8 } }
  for _, z in ipairs { -10.55, -7.45 } do
    map:block(PAINTS.stone, { 13.55, 0, z - 0.36 }, { 14.45, 2.8, z + 0.36 })
  end

  for _, crate in ipairs {
    { 5, -9.6, 1.9 },
    { 6.7, -9.3, 1.3 },
    { 5.2, -9.7, 1, 1.9 },
    { 10, -6, 1.9 },
    { 0, -14.4, 1.6 },
    { 1.6, -14.7, 1.1 },
    { 12.4, -14.5, 1.5 },
    { 20.4, -14.4, 1.9 },
    { 18.6, -14.7, 1.3 },
    { 20.6, -4, 1.3 },
  } do
    map:crate(crate[1], crate[2], crate[3], crate[4])
  end
  map:flame(4, 2.2, -15.35)
  map:flame(10, 2.2, -15.35)
  map:flame(16.5, 2.2, -15.35)
end

---@param map playground.Map
local function court(map)
  map:ground { -22.3, -2, 4, 16.3 }
  map:block(PAINTS.wall, { -22.3, 0, -1.7 }, { -21.7, 0.9, 15.7 })
  map:block(PAINTS.wall, { -22.3, 0, 15.7 }, { 4, 0.9, 16.3 })
  map.shape:paint(PAINTS.inlay):ring({ -10, 0.01, 7 }, 4.6, 5)
  map.shape:ring({ -10, 0.01, 7 }, 1.2, 1.4)
  for i, place in ipairs { { -19, 3 }, { -19, 8 }, { -19, 13 }, { -1, 3 }, { -1, 13.5 } } do
    map:pillar(place[1], place[2], i % 2 == 1 and 3.4 or 2.2)
  end
  map:brazier(-14.9, -0.9)
  map:brazier(-9.1, -0.9)
  map:tree(-20.5, -0.5)
  map:tree(-3, -0.5)
end

---@param map playground.Map
local function chasm(map)
  map:ground { 6.5, 9, 11.5, 14 }
  map:ground({ 13.5, 8.5, 21, 14 }, 0.7)
  map:ground { 11.5, -2, 22.3, 5 }
  map:ground { 6, 1, 9.5, 5 }
  map:brazier(20.2, 13.2, 0.7)
  map:brazier(12.3, -0.8)
  map:tree(21, -0.5)

  map:block(PAINTS.wall, { 14.6, 0, -1.7 }, { 16.4, 2.2, 1.6 })
  map:block(PAINTS.wall, { 14.6, 0, 3.8 }, { 16.4, 2.2, 5 })
  -- The vent's roof is solid, but drawn as bars so that whoever crawls under it shows.
  map.level:add_box { min = { 14.6, VENT_HEIGHT, 1.6 }, max = { 16.4, 2.2, 3.8 } }
  map.shape:paint(PAINTS.iron)
  for _, x in ipairs { 14.7, 16.3 } do
    map.shape:tube({ x, VENT_HEIGHT + 0.05, 1.6 }, { x, VENT_HEIGHT + 0.05, 3.8 }, { 0.06 })
    map.shape:tube({ x, 2.1, 1.6 }, { x, 2.1, 3.8 }, { 0.06 })
    for z = 1.9, 3.6, 0.4 do
      map.shape:tube({ x, VENT_HEIGHT, z }, { x, 2.1, z }, { 0.04 })
    end
  end
end

---@return playground.Map
return function()
  local map = Map.new(skitter.level())
  hall(map)
  stores(map)
  court(map)
  chasm(map)
  return map:finish()
end
