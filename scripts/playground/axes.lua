-- The playground works in metres with y up. This converts to and from a level's own axes.
local vec = require "skitter.vec"

---@class playground.Axes
---@field unit number game units to a metre
---@field is_y_up boolean
---@field is_side boolean whether it is a side view, which stands upright and faces the viewer
---@field south number on a z-up level, the sign of y towards the viewer
---@field is_mirrored boolean
---@field matrix playground.Matrix from the game's axes
local Axes = {}
Axes.__index = Axes

---@param world skitter.World
---@param is_flat? boolean whether it is a 2D level, whose y runs down the screen
---@return playground.Axes
function Axes.new(world, is_flat)
  local self = setmetatable({ unit = world.units_per_metre, is_y_up = world.up == "y" }, Axes)
  self.is_side = world.view == "side"
  self.south, self.is_mirrored = is_flat and 1 or -1, is_flat == true and not self.is_y_up
  local x, y, z = self:point(vec(1, 0, 0)), self:point(vec(0, 1, 0)), self:point(vec(0, 0, 1))
  self.matrix = { x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1 }
  return self
end

---From the game's axes.
---@param x number
---@param y number
---@param z number
---@return number, number, number
function Axes:xyz(x, y, z)
  local unit = self.unit
  if self.is_y_up then
    return x / unit, y / unit, z / unit
  elseif self.is_side then
    return x / unit, -y / unit, z / unit
  end
  return x / unit, z / unit, self.south * y / unit
end

---From the game's axes.
---@param point skitter.Vec
---@return skitter.Vec
function Axes:point(point)
  return vec(self:xyz(point:unpack()))
end

---From the game's axes.
---@param x number
---@param y number
---@param z number
---@param w number
---@return number, number, number, number
function Axes:rotation(x, y, z, w)
  if self.is_y_up then
    return x, y, z, w
  elseif self.is_side then
    return x, -y, z, -w
  end
  return x, z, self.south * y, self.is_mirrored and -w or w
end

---@param point skitter.Vec
---@return skitter.Vec
function Axes:to_game(point)
  if self.is_side then
    return vec(point.x, -point.y, 0) * self.unit
  end
  return (self.is_y_up and point or vec(point.x, self.south * point.z, point.y)) * self.unit
end

---@param world skitter.World
---@param from skitter.Vec
---@param offset skitter.Vec
---@return number? distance to the first solid along the offset
---@return skitter.Vec? normal
function Axes:probe(world, from, offset)
  local hit = world:raycast(self:to_game(from), self:to_game(from + offset))
  if hit then
    return hit.distance / self.unit, self:point(hit.normal) * self.unit
  end
end

return Axes
