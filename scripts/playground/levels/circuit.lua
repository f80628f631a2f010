-- The looks of the race track. It has no level: ghosts need none.
local Map = require "playground.levels.map"
local Track = require "playground.levels.track"

local PAINTS, HALF = Map.PAINTS, Track.WIDTH / 2
local ROAD, GRASS = { 0.36, 0.38, 0.45 }, { 0.36, 0.5, 0.42, pattern = "tiles" }
local KERBS = { { 0.92, 0.9, 0.86 }, { 0.85, 0.33, 0.3 } }
local GROUND, PIECES, DECK = -0.5, 320, 0.3

-- stylua: ignore
local TREES = {
  { -30, 2 }, { -26, -4 }, { -33, -5 }, { -10, -4 }, { 35, -13 }, { 32, 14 }, { 38, 19 },
  { 44, 12 }, { 20, 24 }, { -48, -24 }, { 8, -25 }, { 3, -27 }, { -49, 25 },
}

---A strip along one piece of the track, with an underside and two edges.
---@param shape playground.Shape
---@param track playground.Track
---@param piece integer
---@param strip number[] left, right, and height above the road
local function pave(shape, track, piece, strip)
  local top, bottom = {}, {}
  for i, corner in ipairs { { 0, 1 }, { 0, 2 }, { 1, 2 }, { 1, 1 } } do
    local point, _, up = track:at((piece + corner[1]) * track.length / PIECES, strip[corner[2]])
    top[i], bottom[i] = point + up * strip[3], point - up * DECK
  end
  shape:face(top)
  shape:face { bottom[4], bottom[3], bottom[2], bottom[1] }
  shape:face { top[1], top[4], bottom[4], bottom[1] }
  shape:face { top[3], top[2], bottom[2], bottom[3] }
end

---@param map playground.Map
---@param track playground.Track
local function gantry(map, track)
  local left, right = track:at(0, -HALF - 1), track:at(0, HALF + 1)
  for _, foot in ipairs { left, right } do
    map.shape:paint(PAINTS.stone):tube(foot + { 0, GROUND, 0 }, foot + { 0, 4.6, 0 }, { 0.3 })
    map:flame(foot.x, 4.9, foot.z)
  end
  map.shape:paint(PAINTS.gold):tube(left + { 0, 4, 0 }, right + { 0, 4, 0 }, { 0.3 }, { sides = 4 })
  for row = 0, 1 do
    for square = row, Track.WIDTH - 1, 2 do
      pave(map.shape:paint(KERBS[1]), track, row, { square - HALF, square + 1 - HALF, 0.03 })
    end
  end
end

---@param track playground.Track
---@return playground.Map
return function(track)
  local map = Map.new()
  local shape = map.shape
  map.depths = GROUND - 0.3
  shape:paint(GRASS):box({ -54, GROUND - 0.6, -31 }, { 54, GROUND, 30 })
  shape:paint(PAINTS.rock):box({ -53.6, -9, -30.6 }, { 53.6, GROUND - 0.6, 29.6 })
  for piece = 0, PIECES - 1 do
    pave(shape:paint(ROAD), track, piece, { -HALF, HALF, 0 })
    shape:paint(KERBS[math.floor(piece / 2) % 2 + 1])
    pave(shape, track, piece, { -HALF - 0.5, -HALF, 0.1 })
    pave(shape, track, piece, { HALF, HALF + 0.5, 0.1 })
    if piece % 5 < 2 then
      pave(shape:paint(PAINTS.inlay), track, piece, { -0.08, 0.08, 0.02 })
    end
    local middle, _, up = track:at(piece * track.length / PIECES, 0)
    local is_over_road = math.abs(middle.x - 22) < 5 and middle.y > 3
    if piece % 8 == 0 and up.y > 0.9 and middle.y > 1 and not is_over_road then
      shape:paint(PAINTS.stone):tube({ middle.x, GROUND, middle.z }, middle - up * 0.4, { 0.7 })
    end
  end
  gantry(map, track)
  for i, place in ipairs(TREES) do
    local x, z, size = place[1], place[2], 1.6 + 0.3 * (i % 3)
    for tier = 0, 2 do
      local bottom, radii = GROUND + 0.7 * size * tier, { size * (1 - 0.2 * tier), 0 }
      shape:paint(PAINTS.leaf):tube({ x, bottom, z }, { x, bottom + 1.6 * size, z }, radii)
    end
  end
  return map:finish()
end
