-- How the world maps to the screen or canvas. 2D and 3D both come down to one matrix.
local check = require "skitter.support.check"

---@class skitter.View
---@field matrix number[] row-major, from the game's space to clip space with +y up
---@field width number of the screen or canvas
---@field height number
---@field eye? number[] of a perspective
---@field min? number[] a box that holds all that is to be drawn
---@field max? number[]
local View = {}
View.__index = View

-- Stands for no limit, in game units.
local FAR = 1e9

---The size of what is being drawn on.
---@return number width
---@return number height
function View.target()
  local canvas = love.graphics.getCanvas()
  while type(canvas) == "table" do
    canvas = canvas[1]
  end
  return (canvas or love.graphics).getDimensions(canvas)
end

---@return skitter.View
local function new()
  local width, height = View.target()
  return setmetatable({ width = width, height = height }, View)
end

---From above, or as a side view is drawn, under the current transform.
---@param up "y" | "z" | "-y"
---@return skitter.View
function View.flat(up)
  local view = new()
  -- LÖVE works in floats, so a long stride measures the transform better than a short one.
  local stride = 4096
  local x0, y0 = love.graphics.transformPoint(0, 0)
  local x1, y1 = love.graphics.transformPoint(stride, 0)
  local x2, y2 = love.graphics.transformPoint(0, stride)
  local across, down = 2 / view.width, -2 / view.height
  local second = up == "y" and 3 or 2
  local m = { 0, 0, 0, x0 * across - 1, 0, 0, 0, y0 * down + 1, 0, 0, 0, 0, 0, 0, 0, 1 }
  m[1], m[second] = (x1 - x0) / stride * across, (x2 - x0) / stride * across
  m[5], m[4 + second] = (y1 - y0) / stride * down, (y2 - y0) / stride * down
  view.matrix = m

  local min, max = { FAR, FAR, FAR }, { -FAR, -FAR, -FAR }
  for corner = 0, 3 do
    local x, y = corner % 2 * view.width, math.floor(corner / 2) * view.height
    x, y = love.graphics.inverseTransformPoint(x, y)
    min[1], max[1] = math.min(min[1], x), math.max(max[1], x)
    min[second], max[second] = math.min(min[second], y), math.max(max[second], y)
  end
  min[5 - second], max[5 - second] = -FAR, FAR
  -- A scale of 0 has no inverse.
  if min[1] <= max[1] and min[second] <= max[second] and max[1] - min[1] < FAR then
    view.min, view.max = min, max
  end
  return view
end

---@param given any
---@return number[]
local function read_matrix(given)
  local is_cpml = type(given) == "cdata" or (type(given) == "table" and given.to_vec4s ~= nil)
  local matrix = {}
  for i = 1, 16 do
    local row, column = math.floor((i - 1) / 4), (i - 1) % 4
    local value
    if is_cpml then
      value = given[4 * column + row + 1]
    elseif type(given) == "table" and type(given[row + 1]) == "table" then
      value = given[row + 1][column + 1]
    elseif type(given) == "table" then
      value = given[i]
    end
    if type(value) ~= "number" or value - value ~= 0 then
      check.fail("draw", "view_projection must be 16 finite numbers, four rows or a cpml mat4")
    end
    matrix[i] = value
  end
  return matrix
end

---The determinant of three columns of the rows for x, y and w.
---@param m number[]
---@param a integer
---@param b integer
---@param c integer
---@return number
local function minor(m, a, b, c)
  return m[a] * (m[4 + b] * m[12 + c] - m[4 + c] * m[12 + b])
    - m[b] * (m[4 + a] * m[12 + c] - m[4 + c] * m[12 + a])
    + m[c] * (m[4 + a] * m[12 + b] - m[4 + b] * m[12 + a])
end

---@param given any a view-projection
---@param distance? number from the eye, beyond which nothing is drawn
---@return skitter.View
function View.solid(given, distance)
  local view = new()
  local m = read_matrix(given)
  view.matrix = m

  -- The eye is where x, y and w are all 0.
  local whole = -minor(m, 1, 2, 3)
  local x, y, z = minor(m, 4, 2, 3) / whole, minor(m, 1, 4, 3) / whole, minor(m, 1, 2, 4) / whole
  view.eye = math.abs(x) + math.abs(y) + math.abs(z) < FAR and { x, y, z } or nil
  if view.eye and distance then
    local reach = math.min(distance, FAR)
    view.min, view.max = { x - reach, y - reach, z - reach }, { x + reach, y + reach, z + reach }
  end
  return view
end

---@param x number
---@param y number
---@param z number
---@return number? x in pixels; nil behind the eye
---@return number y
---@return number depth
function View:project(x, y, z)
  local m = self.matrix
  local w = m[13] * x + m[14] * y + m[15] * z + m[16]
  if w <= 0 then
    return nil, 0, 0
  end
  local across = (m[1] * x + m[2] * y + m[3] * z + m[4]) / w
  local upward = (m[5] * x + m[6] * y + m[7] * z + m[8]) / w
  return (1 + across) * self.width / 2, (1 - upward) * self.height / 2, w
end

---The pixels that a length covers at a depth.
---@param length number
---@param depth number
---@return number
function View:pixels(length, depth)
  local m = self.matrix
  return length * math.sqrt(m[1] ^ 2 + m[2] ^ 2 + m[3] ^ 2) * self.width / 2 / depth
end

---What to add to a clip-space z so that a drawing wins against the surface that it lies on.
---@param units_per_metre number
---@return number
function View:depth_bias(units_per_metre)
  local m, eye = self.matrix, self.eye
  if eye then
    local share_of_distance = 0.004
    return share_of_distance * (m[9] * eye[1] + m[10] * eye[2] + m[11] * eye[3] + m[12])
  end
  return -0.05 * units_per_metre * math.sqrt(m[9] ^ 2 + m[10] ^ 2 + m[11] ^ 2)
end

---The point of the level in the middle of the picture, as far as that can be told.
---@param world skitter.World
---@return skitter.Point?
function View:focus(world)
  local m, eye, min, max = self.matrix, self.eye, self.min, self.max
  if eye then
    local reach = 200 * world.units_per_metre / math.sqrt(m[13] ^ 2 + m[14] ^ 2 + m[15] ^ 2)
    local ahead = { eye[1] + reach * m[13], eye[2] + reach * m[14], eye[3] + reach * m[15] }
    local is_near, hit = pcall(world.raycast, world, eye, ahead)
    return is_near and hit and hit.position or eye
  end
  return min and max and { (min[1] + max[1]) / 2, (min[2] + max[2]) / 2, (min[3] + max[3]) / 2 }
end

return View
