-- A random level, and its geometry worked out with no help from skitter.
--
-- The ground is flat or hilly, with a pit. On it stand turned boxes: walls, and where it is flat, a
-- step just under the body's climb and one just over.
local skitter = require "skitter"

local SIDE = 16
local SEARCH_CELL = 0.125

local Level = {}
Level.__index = Level
Level.SIDE = SIDE

local function rectangle(x, z, half_length, half_width, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return { x = x, z = z, half_length = half_length, half_width = half_width, cos = cos, sin = sin }
end

-- Negative inside.
local function distance_to(box, x, z)
  local dx, dz = x - box.x, z - box.z
  local along = math.abs(dx * box.cos + dz * box.sin) - box.half_length
  local across = math.abs(dz * box.cos - dx * box.sin) - box.half_width
  if along > 0 and across > 0 then
    return math.sqrt(along * along + across * across)
  end
  return math.max(along, across)
end

local function prism(box, bottom, top)
  local vertices = {}
  for _, y in ipairs { bottom, top } do
    for _, corner in ipairs { { -1, -1 }, { -1, 1 }, { 1, 1 }, { 1, -1 } } do
      local along, across = corner[1] * box.half_length, corner[2] * box.half_width
      local x = box.x + along * box.cos - across * box.sin
      local z = box.z + along * box.sin + across * box.cos
      table.insert(vertices, { x, y, z })
    end
  end
  local indices = { 5, 6, 7, 5, 7, 8, 1, 3, 2, 1, 4, 3 }
  for i = 1, 4 do
    local j = i % 4 + 1
    for _, index in ipairs { i, j, j + 4, i, j + 4, i + 4 } do
      table.insert(indices, index)
    end
  end
  return { vertices = vertices, indices = indices }
end

function Level:corner_height(x, z)
  return self.hills * math.sin(x / 3) * math.cos(z / 2.5)
end

function Level:ground_mesh()
  local vertices, indices = {}, {}
  for z = 0, SIDE do
    for x = 0, SIDE do
      table.insert(vertices, { x, self:corner_height(x, z), z })
      if x < SIDE and z < SIDE and distance_to(self.pit, x + 0.5, z + 0.5) > 0 then
        local here, above = #vertices, #vertices + SIDE + 1
        for _, index in ipairs { here, above, above + 1, here, above + 1, here + 1 } do
          table.insert(indices, index)
        end
      end
    end
  end
  return { vertices = vertices, indices = indices }
end

-- `between(low, high)` draws a number.
function Level.new(between, climb)
  local self = setmetatable({ solids = {}, level = skitter.level() }, Level)
  self.hills = between(0, 1) < 0.5 and between(0.3, 1.2) or 0
  self.pit = rectangle(math.floor(between(2, SIDE - 2)), math.floor(between(2, SIDE - 2)), 1, 1, 0)
  self.level:add_mesh(self:ground_mesh())

  local function place(x, half_length, half_width, top)
    local box = rectangle(x, between(1, SIDE - 1), half_length, half_width, between(0, math.pi))
    box.top = top
    self.level:add_mesh(prism(box, -2, top))
    return box
  end
  for _ = 1, 6 do
    table.insert(self.solids, place(between(0, SIDE), between(0.5, 4), between(0.05, 0.5), 4))
  end
  -- They are too far apart to make stairs.
  if self.hills == 0 then
    repeat
      self.step = rectangle(between(3, 4), between(3, SIDE - 3), 1.5, 1.2, between(0, math.pi))
    until distance_to(self.step, self.pit.x, self.pit.z) > 1.5
    self.step.top = climb - 0.02
    self.level:add_mesh(prism(self.step, -2, self.step.top))
    table.insert(self.solids, place(between(11, 14), 1.5, 1.2, climb + 0.02))
  end
  return self
end

-- Counts an obstacle among the solids from now on, and gives what `remove` takes.
function Level:add_obstacle(obstacle)
  local min, max = obstacle:points()
  local middle, half = (min + max) / 2, (max - min) / 2
  local box = rectangle(middle.x, middle.z, half.x, half.z, 0)
  table.insert(self.solids, box)
  return box
end

function Level:remove(box)
  for i, solid in ipairs(self.solids) do
    if solid == box then
      return table.remove(self.solids, i)
    end
  end
end

function Level:distance_to_solids(x, z)
  local least = math.huge
  for _, box in ipairs(self.solids) do
    least = math.min(least, distance_to(box, x, z))
  end
  return least
end

-- Negative off the ground.
function Level:distance_to_edges(x, z)
  return math.min(x, z, SIDE - x, SIDE - z, distance_to(self.pit, x, z))
end

function Level:clearance(x, z)
  return math.min(self:distance_to_solids(x, z), self:distance_to_edges(x, z))
end

function Level:ground_height(x, z)
  local left, near = math.floor(x), math.floor(z)
  local u, v = x - left, z - near
  local first, last = self:corner_height(left, near), self:corner_height(left + 1, near + 1)
  if u > v then
    return (1 - u) * first + (u - v) * self:corner_height(left + 1, near) + v * last
  end
  return (1 - v) * first + (v - u) * self:corner_height(left, near + 1) + u * last
end

-- The lowest and highest that feet may be: a body that straddles the step's edge is on either.
function Level:heights(x, z, radius)
  local ground = self:ground_height(x, z)
  if not self.step then
    return ground, ground
  end
  local outside = distance_to(self.step, x, z)
  return outside < -radius and self.step.top or ground, outside < radius and self.step.top or ground
end

-- Floods a fine grid of the places with that much room, from those beside the start.
function Level:has_way(from, to, room)
  local queue, seen = {}, {}
  local function visit(column, row)
    local key = column * 1000 + row
    if not seen[key] then
      seen[key] = true
      if self:clearance(column * SEARCH_CELL, row * SEARCH_CELL) >= room then
        table.insert(queue, { column, row })
      end
    end
  end
  local function cell_of(point)
    return math.floor(point.x / SEARCH_CELL + 0.5), math.floor(point.z / SEARCH_CELL + 0.5)
  end
  local function visit_around(column, row)
    visit(column - 1, row)
    visit(column + 1, row)
    visit(column, row - 1)
    visit(column, row + 1)
  end

  local last_column, last_row = cell_of(to)
  visit_around(cell_of(from))
  for _, cell in ipairs(queue) do
    if cell[1] == last_column and cell[2] == last_row then
      return true
    end
    visit_around(cell[1], cell[2])
  end
  return false
end

return Level
