-- Maps a level, seen from above or as a side view is drawn, on to the picture.

---Which axis is up; a 2D level has z up, and y down the page.
---@alias skitter.cli.Axes "y" | "z" | "2d"

---A place in the picture, and the height in the level of what is there.
---@alias skitter.cli.Pixel { x: number, y: number, height: number? }

---@alias skitter.cli.Pixels { [integer]: skitter.cli.Pixel, text: string? }

---@class skitter.cli.View
---@field axes skitter.cli.Axes
---@field scale number pixels to a game unit
---@field west number
---@field north number
---@field east number
---@field south number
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
local function from_above(axes, point)
  if axes == "y" then
    return point.x, point.z, point.y
  end
  return point.x, axes == "2d" and point.y or -point.y, point.z
end

---@param axes skitter.cli.Axes
---@param shapes skitter.Vec[][]
---@param margin number
---@return table
local function box_round(axes, shapes, margin)
  local box = { west = math.huge, north = math.huge, east = -math.huge, south = -math.huge }
  for _, shape in ipairs(shapes) do
    for _, point in ipairs(shape) do
      local east, south = from_above(axes, point)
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
  local metre, axes = world.units_per_metre, is_2d and "2d" or world.up == "y" and "y" or "z"
  local box = box_round(axes, floor, MARGIN * metre)
  if world.view == "side" then
    box = box_round(axes, { { world.level:bounds() } }, 0)
  end
  if math.max(box.east - box.west, box.south - box.north) > WIDEST_WHOLE * metre then
    local action = box_round(axes, trails, CUT_MARGIN * metre)
    box.west, box.east = math.max(box.west, action.west), math.min(box.east, action.east)
    box.north, box.south = math.max(box.north, action.north), math.min(box.south, action.south)
  end
  local across, down = box.east - box.west, box.south - box.north
  local self = setmetatable(box, View)
  self.axes, self.scale = axes, math.min(MOST_WIDTH / across, MOST_HEIGHT / down)
  self.width, self.height = math.ceil(across * self.scale), math.ceil(down * self.scale)
  return self
end

---@param point skitter.Vec
---@return skitter.cli.Pixel
function View:pixel(point)
  local east, south, height = from_above(self.axes, point)
  return {
    x = (east - self.west) * self.scale,
    y = (south - self.north) * self.scale,
    height = height,
  }
end

---Leaves out the shapes that are wholly beyond one side of the picture.
---@param shapes skitter.cli.Shape[]
---@return skitter.cli.Pixels[]
function View:project(shapes)
  local projected = {}
  for _, shape in ipairs(shapes) do
    local box = box_round(self.axes, { shape }, 0)
    if
      box.east >= self.west
      and box.west <= self.east
      and box.south >= self.north
      and box.north <= self.south
    then
      local pixels = { text = shape.text }
      for i, point in ipairs(shape) do
        pixels[i] = self:pixel(point)
      end
      table.insert(projected, pixels)
    end
  end
  return projected
end

return View
