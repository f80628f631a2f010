-- The race track's line: a figure of eight with a bridge, banked bends and a loop.
local skitter = require "skitter"

local vec = skitter.vec

---@class playground.Track
---@field line skitter.Spline
---@field length number
---@field ups { distance: number, up: skitter.Vec }[] at the points that shape it
local Track = { WIDTH = 7 }
Track.__index = Track

local LOOP_RADIUS, LOOP_POINTS, LOOP_SHIFT = 7, 12, 8.5

-- x, y, z, and degrees of banking towards the right.
local BEFORE_LOOP = { { -26, 0, 22, 0 }, { -17, 0, 22, 0 }, { -10, 0, 22, 0 } }
local AFTER_LOOP = {
  { 2, 0, 13.5, 0 },
  { 9, 0, 13, 0 },
  { 18, 0, 7, -6 },
  { 22, 0.3, -6, 0 },
  { 26, 1, -19, 14 },
  { 36, 1.8, -24, 18 },
  { 45, 2.6, -19, 20 },
  { 46, 3.5, -9, 20 },
  { 37, 4.4, -3, 12 },
  { 22, 5, -5, 0 },
  { 4, 3.5, -13, 0 },
  { -16, 1, -20, -8 },
  { -36, 1.2, -15, -18 },
  { -45, 1.4, 2, -22 },
  { -39, 0.8, 17, -14 },
}

---@return skitter.Vec[] points
---@return (number | skitter.Vec)[] tilts a banking, or in the loop an up
local function control_points()
  local points, tilts = {}, {}
  local function add(rows)
    for _, row in ipairs(rows) do
      table.insert(points, vec(row[1], row[2], row[3]))
      table.insert(tilts, row[4])
    end
  end
  add(BEFORE_LOOP)
  for i = 0, LOOP_POINTS do
    local share = i / LOOP_POINTS
    local up = vec(-skitter.math.sin(2 * math.pi * share), skitter.math.cos(2 * math.pi * share), 0)
    local shift = LOOP_SHIFT * share * share * (3 - 2 * share)
    table.insert(points, vec(-5 + 2 * share, LOOP_RADIUS, 22 - shift) - up * LOOP_RADIUS)
    table.insert(tilts, up)
  end
  add(AFTER_LOOP)
  return points, tilts
end

---@return playground.Track
function Track.new()
  local points, tilts = control_points()
  local line, ups = skitter.spline { closed = true, unpack(points) }, {}
  for i, point in ipairs(points) do
    local distance, up = i == 1 and 0 or line:closest(point), tilts[i]
    if type(up) == "number" then
      local right = select(2, line:at(distance)):cross(vec(0, 1, 0))
      up = vec(0, skitter.math.cos(math.rad(up)), 0) + right * skitter.math.sin(math.rad(up))
    end
    ups[i] = { distance = distance, up = up }
  end
  table.insert(ups, { distance = line.length, up = ups[1].up })
  return setmetatable({ line = line, length = line.length, ups = ups }, Track)
end

---@param distance number
---@param offset number to the right of the middle
---@return skitter.Vec position
---@return skitter.Vec forward
---@return skitter.Vec up
function Track:at(distance, offset)
  distance = distance % self.length
  local i = 2
  while self.ups[i].distance < distance do
    i = i + 1
  end
  local from, to = self.ups[i - 1], self.ups[i]
  local share = (distance - from.distance) / (to.distance - from.distance)
  local middle, forward = self.line:at(distance)
  local up = (from.up + (to.up - from.up) * share):flat(forward):normalized()
  return middle + forward:cross(up) * offset, forward, up
end

---@param point skitter.Point
---@return number distance
---@return number offset
function Track:locate(point)
  local distance = self.line:closest(point)
  local middle, forward, up = self:at(distance, 0)
  return distance, (vec(point) - middle):dot(forward:cross(up))
end

---The quaternion that takes +x along the track and +y off its surface.
---@param distance number
---@return number[]
function Track:rotation(distance)
  local _, forward, up = self:at(distance, 0)
  local right = forward:cross(up)
  -- The same rotation four times over, at different lengths. The longest is the most exact.
  local forms = {
    { 1 + forward.x - up.y - right.z, forward.y + up.x, forward.z + right.x, up.z - right.y },
    { forward.y + up.x, 1 - forward.x + up.y - right.z, up.z + right.y, right.x - forward.z },
    { forward.z + right.x, up.z + right.y, 1 - forward.x - up.y + right.z, forward.y - up.x },
    { up.z - right.y, right.x - forward.z, forward.y - up.x, 1 + forward.x + up.y + right.z },
  }
  local best = 1
  for i = 2, 4 do
    best = forms[i][i] > forms[best][best] and i or best
  end
  local form, length = forms[best], 2 * math.sqrt(forms[best][best])
  return { form[1] / length, form[2] / length, form[3] / length, form[4] / length }
end

return Track
