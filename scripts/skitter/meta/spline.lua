---@meta

---@class skitter.TurnOptions
---@field from skitter.Point
---@field to skitter.Point
---@field facing? skitter.Point default +x
---@field turn_radius? number default 1
---@field up? skitter.Point | "y" | "z" default: an entity's own; "z" if a z is missing; else "y"
---@field side? "shorter" | "left" | "right" default "shorter"
---@field stop_distance? number how far short of `to` the straight run ends; default 0

---A smooth curve, measured by arc length.
---@class skitter.Spline
---@field length number
---@field closed boolean
local Spline = {}

---The distance is clamped to an open curve, and wraps round a closed one.
---@param distance number
---@return skitter.Vec position
---@return skitter.Vec tangent
function Spline:at(distance) end

---The distance along the curve of its closest point.
---@param point skitter.Point
---@return number
function Spline:closest(point) end

---Even points from end to end, at most `spacing` apart.
---@param spacing number
---@return skitter.Vec[]
function Spline:waypoints(spacing) end
