-- Maths that gives the same bits on every platform, which Lua's own `math.sin` and `^` do not.
local native = require "skitter.loader.native"

---Angles are in radians.
---@class skitter.Math
local maths = {
  ---@type fun(angle: number): number
  sin = native.sin,

  ---@type fun(angle: number): number
  cos = native.cos,

  ---@type fun(angle: number): number
  tan = native.tan,

  ---From -pi / 2 to pi / 2.
  ---@type fun(sine: number): number
  asin = native.asin,

  ---From 0 to pi.
  ---@type fun(cosine: number): number
  acos = native.acos,

  ---The angle from +x to the point, from -pi to pi.
  ---@type fun(y: number, x: number): number
  atan2 = native.atan2,

  ---@type fun(x: number): number
  exp = native.exp,

  ---The natural logarithm.
  ---@type fun(x: number): number
  log = native.log,

  ---In place of `base ^ exponent`.
  ---@type fun(base: number, exponent: number): number
  pow = native.pow,
}

return maths
