-- Matrices, as 16 numbers by rows.
local vec = require "skitter.vec"

---@alias playground.Matrix number[]

local matrix = {}

---@param a playground.Matrix
---@param b playground.Matrix
---@return playground.Matrix
function matrix.multiply(a, b)
  local new = love.math.newTransform
  return { (new():setMatrix(a) * new():setMatrix(b)):getMatrix() }
end

---@param eye skitter.Vec
---@param forward skitter.Vec a unit vector
---@return playground.Matrix
function matrix.view(eye, forward)
  local is_vertical = math.abs(forward.y) > 0.9999
  local right = is_vertical and vec(1, 0, 0) or forward:cross(vec(0, 1, 0)):normalized()
  local up = right:cross(forward)
  -- stylua: ignore
  return {
    right.x, right.y, right.z, -right:dot(eye),
    up.x, up.y, up.z, -up:dot(eye),
    -forward.x, -forward.y, -forward.z, forward:dot(eye),
    0, 0, 0, 1,
  }
end

---@param fov number from top to bottom, in radians
---@param aspect number
---@param near number
---@param far number
---@return playground.Matrix
function matrix.perspective(fov, aspect, near, far)
  local zoom = 1 / math.tan(fov / 2)
  -- stylua: ignore
  return {
    zoom / aspect, 0, 0, 0,
    0, zoom, 0, 0,
    0, 0, (far + near) / (near - far), 2 * far * near / (near - far),
    0, 0, -1, 0,
  }
end

---A parallel view of the ball round a point.
---@param centre skitter.Vec
---@param forward skitter.Vec a unit vector
---@param radius number
---@return playground.Matrix
function matrix.parallel(centre, forward, radius)
  -- stylua: ignore
  local squeeze = {
    1 / radius, 0, 0, 0,
    0, 1 / radius, 0, 0,
    0, 0, -0.5 / radius, 0,
    0, 0, 0, 1,
  }
  return matrix.multiply(squeeze, matrix.view(centre, forward))
end

return matrix
