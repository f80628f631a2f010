-- Finds where an island that is out of reach comes close to the floor in play, and what parts them.

-- In the body's radii. Floor stops a radius short of an edge, and farther from a narrow doorway.
local REACH, SPACING = 7, 1

-- In the body's heights.
local MOST_RISE, RAY_HEIGHT = 0.8, 0.1

local GROUND_SAMPLES = 24

---@class skitter.cli.Gap
---@field kind "step" | "gap" | "opening"
---@field place skitter.Vec
---@field size number the step's height or the gap's width

---@class skitter.cli.IslandGaps the edges of the floor in play
---@field world skitter.World
---@field body skitter.Body in full
---@field up skitter.Vec
---@field cells table<string, skitter.Vec[]>
local IslandGaps = {}
IslandGaps.__index = IslandGaps

---@param polygons skitter.Polygon[]
---@param visit fun(point: skitter.Vec)
function IslandGaps:each_edge_point(polygons, visit)
  for _, polygon in ipairs(polygons) do
    for i, from in ipairs(polygon) do
      local along = polygon[i % #polygon + 1] - from
      local count = polygon.walls[i] and math.ceil(along:length() / (SPACING * self.body.radius))
      for k = 0, (count or 0) - 1 do
        visit(from + along * (k / count))
      end
    end
  end
end

---@param point skitter.Vec
---@param across integer
---@param down integer
---@return string
function IslandGaps:cell_beside(point, across, down)
  local size, south = REACH * self.body.radius, self.world.up == "y" and point.z or point.y
  return ("%d %d"):format(math.floor(point.x / size) + across, math.floor(south / size) + down)
end

---@param world skitter.World
---@param polygons skitter.Polygon[] those in play
---@param body skitter.Body in full
---@param up skitter.Vec
---@return skitter.cli.IslandGaps
function IslandGaps.new(world, polygons, body, up)
  local self = setmetatable({ world = world, body = body, up = up, cells = {} }, IslandGaps)
  self:each_edge_point(polygons, function(point)
    local cell = self:cell_beside(point, 0, 0)
    self.cells[cell] = self.cells[cell] or {}
    table.insert(self.cells[cell], point)
  end)
  return self
end

---@param point skitter.Vec
---@return skitter.Vec?
function IslandGaps:nearest(point)
  local best, least = nil, REACH * self.body.radius
  for neighbour = 0, 8 do
    local cell = self:cell_beside(point, neighbour % 3 - 1, math.floor(neighbour / 3) - 1)
    for _, other in ipairs(self.cells[cell] or {}) do
      local distance = point:distance(other)
      if
        distance < least and math.abs((point - other):dot(self.up)) < MOST_RISE * self.body.height
      then
        best, least = other, distance
      end
    end
  end
  return best
end

---How much of the way between two points has no ground under it.
---@param from skitter.Vec
---@param to skitter.Vec
---@param depth number
---@return number
function IslandGaps:width_of_gap(from, to, depth)
  local missing = 0
  for i = 1, GROUND_SAMPLES do
    local point = from + (to - from) * ((i - 0.5) / GROUND_SAMPLES)
    missing = missing + (self.world:raycast(point, point - self.up * depth) and 0 or 1)
  end
  return from:distance(to) * missing / GROUND_SAMPLES
end

---Nothing where a wall parts them, since that is meant.
---@param from skitter.Vec in play
---@param to skitter.Vec
---@return skitter.cli.Gap?
function IslandGaps:classify(from, to)
  local rise, lift = (to - from):dot(self.up), RAY_HEIGHT * self.body.height
  local start = from + self.up * (math.max(rise, 0) + lift)
  local finish = to + self.up * (math.max(-rise, 0) + lift)
  if self.world:raycast(start, finish) then
    return nil
  end
  local place = (from + to) / 2
  local width = self:width_of_gap(start, finish, math.abs(rise) + lift + self.body.climb)
  if width > 0 then
    return { kind = "gap", place = place, size = width }
  elseif math.abs(rise) > self.body.climb then
    return { kind = "step", place = place, size = math.abs(rise) }
  end
  return { kind = "opening", place = place, size = 0 }
end

---@param island skitter.cli.Island
---@return skitter.cli.Gap?
function IslandGaps:narrowest(island)
  local best, shortest = nil, math.huge
  self:each_edge_point(island.polygons, function(point)
    local from = self:nearest(point)
    local gap = from and from:distance(point) < shortest and self:classify(from, point)
    if from and gap then
      best, shortest = gap, from:distance(point)
    end
  end)
  return best
end

return IslandGaps
