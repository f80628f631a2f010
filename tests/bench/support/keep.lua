-- The benchmark level "keep": roofed rooms of 12 m, so that a shut door stops crawlers and fliers
-- too.
local skitter = require "skitter"

return function(seed)
  local ROOMS, SIDE, HEIGHT = 14, 12, 4
  local level, far = skitter.level(), ROOMS * SIDE
  local function wall(x, z, along_x, from, to, bottom)
    local min = along_x and { x + from, bottom, z - 0.25 } or { x - 0.25, bottom, z + from }
    local max = along_x and { x + to, HEIGHT, z + 0.25 } or { x + 0.25, HEIGHT, z + to }
    level:add_box { min = min, max = max }
  end
  local function side(x, z, along_x, is_outer)
    if is_outer or math.random() < 0.25 then
      return wall(x, z, along_x, 0, SIDE, 0)
    end
    local door = 1.5 + 6 * math.random()
    wall(x, z, along_x, 0, door, 0)
    wall(x, z, along_x, door, door + 2.4, 2.6)
    wall(x, z, along_x, door + 2.4, SIDE, 0)
  end
  math.randomseed(seed)
  level:add_box { min = { 0, -0.3, 0 }, max = { far, 0, far } }
  level:add_mesh {
    vertices = { { 0, HEIGHT, 0 }, { far, HEIGHT, 0 }, { far, HEIGHT, far }, { 0, HEIGHT, far } },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
  for i = 0, ROOMS do
    for k = 0, ROOMS - 1 do
      side(k * SIDE, i * SIDE, true, i % ROOMS == 0)
      side(i * SIDE, k * SIDE, false, i % ROOMS == 0)
      for crate = 1, i < ROOMS and 3 or 0 do
        local x, z = i * SIDE + 2.5 + 6 * math.random(), k * SIDE + 2.5 + 6 * math.random()
        level:add_box { min = { x, 0, z }, max = { x + 1.2, crate == 1 and HEIGHT or 1, z + 1.2 } }
      end
    end
  end
  return level
end
