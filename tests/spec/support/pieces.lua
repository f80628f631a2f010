-- Levels for the specs and benchmarks of pieces.
local skitter = require "skitter"

local pieces = {}

-- A floor whose top is at the origin.
function pieces.slab(width, depth, layer)
  local min, max = { -width / 2, -0.3, -depth / 2 }, { width / 2, 0, depth / 2 }
  return skitter.level():add_box { min = min, max = max, layer = layer }
end

-- A square room round the origin, 4 m high, with a doorway 2.4 m wide in the middle of each wall.
-- `crates` is an array of { x, z, height }.
function pieces.room(side, crates)
  local half, level = side / 2, pieces.slab(side, side)
  level:add_box { min = { -half, 4, -half }, max = { half, 4.3, half } }
  for _, wall in ipairs { { -half, 0.3 - half }, { half - 0.3, half } } do
    for _, part in ipairs { { -half, -1.2, 0 }, { 1.2, half, 0 }, { -1.2, 1.2, 2.6 } } do
      level:add_box { min = { wall[1], part[3], part[1] }, max = { wall[2], 4, part[2] } }
      level:add_box { min = { part[1], part[3], wall[1] }, max = { part[2], 4, wall[2] } }
    end
  end
  for _, crate in ipairs(crates or {}) do
    local x, z, height = crate[1], crate[2], crate[3]
    level:add_box { min = { x - 0.7, 0, z - 0.7 }, max = { x + 0.7, height, z + 0.7 } }
  end
  return level
end

-- The part of a polygon on one side of a plane.
local function clip(polygon, axis, at, sign)
  local kept = {}
  for i, here in ipairs(polygon) do
    local there = polygon[i % #polygon + 1]
    local own, next = sign * (here[axis] - at), sign * (there[axis] - at)
    kept[#kept + 1] = own >= 0 and here or nil
    if own * next < 0 then
      kept[#kept + 1] = here + (there - here) * (own / (own - next))
    end
  end
  return kept
end

-- Cuts a level into four along the upright planes through a point. Each stays where it was.
function pieces.quarters(level, x, z)
  local quarters = {}
  for _, signs in ipairs { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } } do
    local vertices, indices = {}, {}
    for index = 1, level:triangle_count() do
      local a, b, c = level:triangle(index)
      local polygon = clip(clip({ a, b, c }, "x", x, signs[1]), "z", z, signs[2])
      for i = 3, #polygon do
        for _, corner in ipairs { polygon[1], polygon[i - 1], polygon[i] } do
          vertices[#vertices + 1], indices[#indices + 1] = corner, #indices + 1
        end
      end
    end
    if vertices[1] then
      quarters[#quarters + 1] = skitter.level():add_mesh { vertices = vertices, indices = indices }
    end
  end
  return quarters
end

-- Three storeys, 4 m apart, on the west of a shaft that is 4 m square and round the origin.
function pieces.tower()
  local level = skitter.level()
  for storey = 0, 2 do
    level:add_box { min = { -18, 4 * storey - 0.3, -8 }, max = { -2, 4 * storey, 8 } }
  end
  return level, { { 0, 0, 0 }, { 0, 4, 0 }, { 0, 8, 0 } }
end

-- A game's side of a lift: it serves calls in turn, and stays at each stop for a while.
function pieces.operator(lift, stops)
  local operator = { calls = {}, dwell = 0 }
  function operator.call(stop)
    for _, other in ipairs(operator.calls) do
      if other == stop then
        return
      end
    end
    table.insert(operator.calls, stop)
  end
  function operator.update(dt)
    operator.dwell = operator.dwell - dt
    if operator.dwell > 0 or not operator.calls[1] then
      return
    end
    local position, goal = lift:pose(), skitter.vec(stops[operator.calls[1]])
    if position:distance(goal) > 3 * dt then
      lift:move((goal - position):normalized() * (3 * dt))
    else
      lift:set_pose(goal)
      table.remove(operator.calls, 1)
      operator.dwell = 4
    end
  end
  return operator
end

return pieces
