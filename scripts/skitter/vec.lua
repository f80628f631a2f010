-- The vectors and rotations that skitter gives out: plain tables with a few methods.
local check = require "skitter.support.check"
local native = require "skitter.loader.native"

---Anything that skitter takes as a point.
---@alias skitter.Point
---| number[]
---| { x: number, y: number, z: number? }
---| skitter.Vec
---| skitter.Entity

---@class skitter.Vec
---@field x number
---@field y number
---@field z number
---@operator add(skitter.Point): skitter.Vec
---@operator sub(skitter.Point): skitter.Vec
---@operator mul(number): skitter.Vec
---@operator div(number): skitter.Vec
---@operator unm: skitter.Vec
local Vec = native.types.vec

---@param x number
---@param y number
---@param z number
---@return skitter.Vec
local function new(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vec)
end

---@param point any
---@param name? string for messages
---@return skitter.Vec
local function as_vec(point, name)
  local metatable = getmetatable(point)
  if metatable == Vec then
    return point
  elseif metatable == native.types.agent or metatable == native.types.target then
    -- By its method, so that a task's journal has the answer.
    return point:position()
  end
  return native.vec(point, name or "the other vector")
end

function Vec.__add(a, b)
  a, b = as_vec(a), as_vec(b)
  return new(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vec.__sub(a, b)
  a, b = as_vec(a), as_vec(b)
  return new(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vec.__mul(a, b)
  if type(a) == "number" then
    a, b = b, a
  end
  check.type("vec", "what it is multiplied by", b, "number")
  return new(a.x * b, a.y * b, a.z * b)
end

function Vec.__div(a, b)
  check.type("vec", "what it is divided by", b, "number")
  return new(a.x / b, a.y / b, a.z / b)
end

function Vec.__unm(a)
  return new(-a.x, -a.y, -a.z)
end

function Vec.__eq(a, b)
  return a.x == b.x and a.y == b.y and a.z == b.z
end

function Vec.__tostring(a)
  return ("(%g, %g, %g)"):format(a.x, a.y, a.z)
end

---@return number
function Vec:length()
  return math.sqrt(self.x * self.x + self.y * self.y + self.z * self.z)
end

---@param other skitter.Point
---@return number
function Vec:distance(other)
  return (self - other):length()
end

---The same direction at length 1; zero stays zero.
---@return skitter.Vec
function Vec:normalized()
  local length = self:length()
  return length > 0 and self / length or new(0, 0, 0)
end

---@param other skitter.Point
---@return number
function Vec:dot(other)
  other = as_vec(other)
  return self.x * other.x + self.y * other.y + self.z * other.z
end

---@param other skitter.Point
---@return skitter.Vec
function Vec:cross(other)
  local a, b = self, as_vec(other)
  return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

---What is left without the part along a unit vector: `offset:flat(me:up())` is level.
---@param up skitter.Point
---@return skitter.Vec
function Vec:flat(up)
  up = as_vec(up)
  return self - up * self:dot(up)
end

---@return number x
---@return number y
---@return number z
function Vec:unpack()
  return self.x, self.y, self.z
end

---@return number x
---@return number y
function Vec:xy()
  return self.x, self.y
end

---@class skitter.Quat
---@field x number
---@field y number
---@field z number
---@field w number
local Quat = native.types.quat

---@return number x
---@return number y
---@return number z
---@return number w
function Quat:unpack()
  return self.x, self.y, self.z, self.w
end

function Quat.__tostring(q)
  return ("(%g, %g, %g, %g)"):format(q.x, q.y, q.z, q.w)
end

---Makes a vec from numbers, or from any kind of point.
---@param x? number | skitter.Point
---@param y? number
---@param z? number
---@return skitter.Vec
return function(x, y, z)
  if x ~= nil and type(x) ~= "number" then
    return getmetatable(x) == Vec and new(x.x, x.y, x.z) or as_vec(x, "the argument")
  end
  check.optional("vec", "y", y, "number")
  check.optional("vec", "z", z, "number")
  if x ~= x or y ~= y or z ~= z then
    check.fail("vec", "a coordinate is NaN")
  end
  return new(x --[[@as number?]] or 0, y or 0, z or 0)
end
