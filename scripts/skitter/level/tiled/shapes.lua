-- Where Tiled draws objects and tiles, as outlines in the map's pixels.
local fields = require "skitter.level.map.fields"
local maths = require "skitter.math"
local polygon = require "skitter.level.flat.polygon"

local shapes = {}

-- A curve's outline lies within this many pixels of it, unless that would take too many corners.
local CURVE_ERROR = 0.25
local FEWEST_PER_QUARTER, MOST_PER_QUARTER = 3, 32

-- JSON has no `shape`, and marks an object with one of these keys.
local MARKS = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

---@alias skitter.TiledShape
---| "rectangle"
---| "ellipse"
---| "capsule"
---| "polygon"
---| "polyline"
---| "point"
---| "text"
---| "tile"

---@alias skitter.tiled.Placing fun(x: number, y: number): number, number

---What the coordinates of objects are measured in.
---@class skitter.tiled.Frame
---@field x number of its origin
---@field y number
---@field aspect? number if it is isometric, a tile's width over its height
---STI moves and turns the corners of polygons and polylines itself. This is how far it is out.
---@field sti? { x: number, y: number }

---@param object table
---@return skitter.TiledShape
function shapes.kind(object)
  if object.gid then
    return "tile"
  end
  for _, mark in ipairs(MARKS) do
    if object.shape == mark or object[mark] then
      return mark
    end
  end
  return "rectangle"
end

---@param outline skitter.Outline
---@param placing skitter.tiled.Placing
---@return skitter.Outline
function shapes.place(outline, placing)
  local placed = {}
  for i, corner in ipairs(outline) do
    placed[i] = { placing(corner[1], corner[2]) }
  end
  return placed
end

---Isometric coordinates run along the sides of the diamonds, a tile's height to each.
---@param aspect? number
---@param x number
---@param y number
---@return number
---@return number
local function project(aspect, x, y)
  if aspect then
    return (x - y) * aspect / 2, (x + y) / 2
  end
  return x, y
end

---An object turns clockwise about its position, as it is drawn.
---@param object table
---@param frame skitter.tiled.Frame
---@param is_upright boolean as a picture or a text is, even on an isometric map
---@return skitter.tiled.Placing
local function object_placing(object, frame, is_upright)
  local left, top = fields.number(object, "x", 0), fields.number(object, "y", 0)
  left, top = project(frame.aspect, left, top)
  left, top = frame.x + left, frame.y + top
  local angle = math.rad(fields.number(object, "rotation", 0))
  local cos, sin = maths.cos(angle), maths.sin(angle)
  local aspect = not is_upright and frame.aspect or nil
  return function(x, y)
    x, y = project(aspect, x, y)
    return left + x * cos - y * sin, top + x * sin + y * cos
  end
end

---A box whose corners are quarters of an ellipse.
---@param width number
---@param height number
---@param radius_x number
---@param radius_y number
---@return skitter.Outline
local function rounded_box(width, height, radius_x, radius_y)
  local longest_turn = math.sqrt(8 * CURVE_ERROR / math.max(radius_x, radius_y, CURVE_ERROR))
  local steps = math.ceil(math.pi / 2 / longest_turn)
  steps = math.max(FEWEST_PER_QUARTER, math.min(steps, MOST_PER_QUARTER))
  local middles = polygon.box(radius_x, radius_y, width - radius_x, height - radius_y)
  local outline = {}
  for quarter, middle in ipairs(middles) do
    for step = 0, steps do
      local angle = (quarter + 1 + step / steps) * math.pi / 2
      outline[#outline + 1] =
        { middle[1] + radius_x * maths.cos(angle), middle[2] + radius_y * maths.sin(angle) }
    end
  end
  return polygon.without_repeats(outline)
end

---@param object table
---@param key string
---@return skitter.Outline
local function listed_corners(object, key)
  local outline = {}
  for i, corner in ipairs(fields.list(object, key)) do
    outline[i] = { fields.number(corner, "x"), fields.number(corner, "y") }
  end
  return outline
end

---The outline of any object but a tile.
---@param object table
---@param frame skitter.tiled.Frame
---@return skitter.Outline
function shapes.outline(object, frame)
  local kind, sti = shapes.kind(object), frame.sti
  local placing = object_placing(object, frame, kind == "text")
  if kind == "polygon" or kind == "polyline" then
    return shapes.place(listed_corners(object, kind), sti and function(x, y)
      return x + sti.x, y + sti.y
    end or placing)
  end
  local width, height = fields.number(object, "width", 0), fields.number(object, "height", 0)
  if kind == "point" or (width == 0 and height == 0) then
    return { { placing(0, 0) } }
  elseif kind == "ellipse" then
    return shapes.place(rounded_box(width, height, width / 2, height / 2), placing)
  elseif kind == "capsule" then
    local radius = math.min(width, height) / 2
    return shapes.place(rounded_box(width, height, radius, radius), placing)
  end
  return shapes.place(polygon.box(0, 0, width, height), placing)
end

---From a tile's own pixels into a box whose bottom left corner is at 0, 0. The diagonal flip comes
---first, and keeps that corner in place.
---@param tile skitter.tiled.Tile
---@param width number
---@param height number
---@return skitter.tiled.Placing
local function tile_placing(tile, width, height)
  local scale_x, scale_y = width / tile.width, height / tile.height
  if tile.keeps_aspect then
    scale_x = math.min(scale_x, scale_y)
    scale_y = scale_x
  end
  if tile.flip_diagonal then
    width, height = height, width
  end
  local middle_x = tile.offset_x * scale_x + width / 2
  local middle_y = tile.offset_y * scale_y - height / 2
  local cos, sin = maths.cos(math.rad(tile.turn)), maths.sin(math.rad(tile.turn))
  return function(x, y)
    x, y = (x - tile.width / 2) * scale_x, (y - tile.height / 2) * scale_y
    if tile.flip_diagonal then
      x, y = y, x
    end
    x, y = tile.flip_x and -x or x, tile.flip_y and -y or y
    return middle_x + x * cos - y * sin, middle_y + x * sin + y * cos
  end
end

---From a tile's own pixels to those of the cell that holds it.
---@param tile skitter.tiled.Tile
---@param map skitter.tiled.Map
---@return skitter.tiled.Placing
function shapes.cell_placing(tile, map)
  local in_box = tile.fills_cell and tile_placing(tile, map.tile_width, map.tile_height)
    or tile_placing(tile, tile.width, tile.height)
  return function(x, y)
    x, y = in_box(x, y)
    return x, y + map.lattice.height
  end
end

---From a tile's own pixels to the map's, for a tile object.
---@param tile skitter.tiled.Tile
---@param object table
---@param frame skitter.tiled.Frame
---@return skitter.tiled.Placing
function shapes.tile_object_placing(tile, object, frame)
  local width, height = fields.number(object, "width", 0), fields.number(object, "height", 0)
  width, height = width > 0 and width or tile.width, height > 0 and height or tile.height
  local in_box, in_map = tile_placing(tile, width, height), object_placing(object, frame, true)
  return function(x, y)
    x, y = in_box(x, y)
    return in_map(x - tile.anchor[1] * width, y + (1 - tile.anchor[2]) * height)
  end
end

---In the tile's own pixels.
---@param tile skitter.tiled.Tile
---@return skitter.Outline
function shapes.picture(tile)
  return polygon.box(0, 0, tile.width, tile.height)
end

return shapes
