-- Maps a level, seen from above, on to the page.

---Which axis is up; a 2D level has z up, and y down the page.
---@alias skitter.cli.Axes "y" | "z" | "2d"

---@class skitter.cli.View
---@field axes skitter.cli.Axes
---@field scale number pixels to a game unit
---@field west number
---@field north number
---@field width number in pixels
---@field height number
local View = {}
View.__index = View

local MOST_WIDTH, MOST_HEIGHT = 1100, 1000

-- In metres. Floor wider than the first is cut down to where something happened.
local WIDEST_WHOLE, MARGIN, CUT_MARGIN = 110, 2, 12

---@param axes skitter.cli.Axes
---@param point skitter.Vec
---@return number east
---@return number south
---@return number height
local function on_plan(axes, point)
  if axes == "y" then
    return point.x, point.z, point.y
  end
  return point.x, axes == "2d" and point.y or -point.y, point.z
end

---@param axes skitter.cli.Axes
---@param figures skitter.Vec[][]
---@param margin number
---@return table<string, number>
local function box_round(axes, figures, margin)
  local box = { west = math.huge, north = math.huge, east = -math.huge, south = -math.huge }
  for _, figure in ipairs(figures) do
    for _, point in ipairs(figure) do
      local east, south = on_plan(axes, point)
      box.west, box.east = math.min(box.west, east - margin), math.max(box.east, east + margin)
      box.north, box.south =
        math.min(box.north, south - margin), math.max(box.south, south + margin)
    end
  end
  return box
end

---@param world skitter.World
---@param floor skitter.Polygon[]
---@param trails skitter.Vec[][]
---@param is_2d? boolean
---@return skitter.cli.View
function View.new(world, floor, trails, is_2d)
  local metre, axes = world.units_per_metre, is_2d and "2d" or world.up
  local box = box_round(axes, floor, MARGIN * metre)
  if math.max(box.east - box.west, box.south - box.north) > WIDEST_WHOLE * metre then
    local action = box_round(axes, trails, CUT_MARGIN * metre)
    box.west, box.east = math.max(box.west, action.west), math.min(box.east, action.east)
    box.north, box.south = math.max(box.north, action.north), math.min(box.south, action.south)
  end
  local across, down = box.east - box.west, box.south - box.north
  local scale = math.min(MOST_WIDTH / across, MOST_HEIGHT / down)
  return setmetatable({
    axes = axes,
    scale = scale,
    west = box.west,
    north = box.north,
    width = math.ceil(across * scale),
    height = math.ceil(down * scale),
  }, View)
end

---@param point skitter.Vec
---@return skitter.cli.Spot
function View:spot(point)
  local east, south, height = on_plan(self.axes, point)
  return {
    x = (east - self.west) * self.scale,
    y = (south - self.north) * self.scale,
    height = height,
  }
end

---@param points skitter.Vec[]
---@return skitter.cli.Spot[]
function View:spots(points)
  local spots = {}
  for i, point in ipairs(points) do
    spots[i] = self:spot(point)
  end
  return spots
end

---@param spots skitter.cli.Spot[]
---@return number left
---@return number top
---@return number right
---@return number bottom
function View.extent(spots)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, spot in ipairs(spots) do
    left, right = math.min(left, spot.x), math.max(right, spot.x)
    top, bottom = math.min(top, spot.y), math.max(bottom, spot.y)
  end
  return left, top, right, bottom
end

---@param spots skitter.cli.Spot[]
---@return boolean
function View:shows(spots)
  local left, top, right, bottom = View.extent(spots)
  return right >= 0 and bottom >= 0 and left <= self.width and top <= self.height
end

return View
