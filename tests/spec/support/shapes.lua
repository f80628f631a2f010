-- Pieces of levels at any angle, and where they are on paper.
local shapes = {}

---Turns (x, z) about the origin, and then moves it.
function shapes.frame(degrees, origin_x, origin_z)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local frame = {}
  function frame.point(x, y, z)
    return { origin_x + x * cos - z * sin, y, origin_z + x * sin + z * cos }
  end
  ---A position's own x and z.
  function frame.within(position)
    local x, z = position.x - origin_x, position.z - origin_z
    return x * cos + z * sin, z * cos - x * sin
  end
  return frame
end

-- Corners count from 0, and the bits choose the greater x, y and z.
local FACES =
  { { 2, 6, 7, 3 }, { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 }, { 0, 1, 5, 4 } }

---With `doubled`, each face is there a second time, facing in.
function shapes.block(level, frame, min, max, doubled)
  local vertices, indices = {}, {}
  for corner = 0, 7 do
    local x = corner % 2 == 1 and max[1] or min[1]
    local y = corner % 4 >= 2 and max[2] or min[2]
    vertices[corner + 1] = frame.point(x, y, corner >= 4 and max[3] or min[3])
  end
  local order = doubled and { 1, 2, 3, 1, 3, 4, 2, 1, 4, 2, 4, 3 } or { 1, 2, 3, 1, 3, 4 }
  for _, face in ipairs(FACES) do
    for _, corner in ipairs(order) do
      indices[#indices + 1] = face[corner] + 1
    end
  end
  level:add_mesh { vertices = vertices, indices = indices }
end

---A sheet that faces up, and rises along x.
function shapes.ramp(level, frame, min, max)
  level:add_mesh {
    vertices = {
      frame.point(min[1], min[2], min[3]),
      frame.point(min[1], min[2], max[3]),
      frame.point(max[1], max[2], max[3]),
      frame.point(max[1], max[2], min[3]),
    },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
end

---As seen from above.
function shapes.distance_to_block(frame, min, max, position)
  local x, z = frame.within(position)
  local dx, dz = math.max(min[1] - x, x - max[1], 0), math.max(min[3] - z, z - max[3], 0)
  return math.sqrt(dx * dx + dz * dz)
end

---Triangles on a grid, out to `half` each way. Gives a function for their height at a position.
function shapes.terrain(level, half, spacing, height)
  local cells = math.floor(2 * half / spacing + 0.5)
  local vertices, indices = {}, {}
  for row = 0, cells do
    for column = 0, cells do
      local x, z = column * spacing - half, row * spacing - half
      vertices[#vertices + 1] = { x, height(x, z), z }
      if row > 0 and column > 0 then
        local last, above = #vertices, #vertices - cells - 1
        for _, index in ipairs { above - 1, last - 1, last, above - 1, last, above } do
          indices[#indices + 1] = index
        end
      end
    end
  end
  level:add_mesh { vertices = vertices, indices = indices }

  return function(position)
    local u, v = (position.x + half) / spacing, (position.z + half) / spacing
    local first = math.floor(v) * (cells + 1) + math.floor(u) + 1
    local near, far = vertices[first][2], vertices[first + cells + 2][2]
    u, v = u % 1, v % 1
    local middle = vertices[u > v and first + 1 or first + cells + 1][2]
    return near + (middle - near) * math.max(u, v) + (far - middle) * math.min(u, v)
  end
end

return shapes
