-- Draws the navmesh overlay as a floor plan: shaded by height, with walls round it.
local overlay = require "skitter.cli.picture.overlay"
local styles = require "skitter.cli.picture.styles"

local OUT_OF_REACH, LOW = "#e9ebef", "#a5d8ff"
local LOWEST, HIGHEST, MOST_SHADES = { 253, 251, 245 }, { 200, 192, 174 }, 10
local LEDGE, STOREY_BELOW =
  { stroke = styles.WALL, stroke_width = 1.5 }, { stroke = styles.WALL, opacity = 0.3 }

-- In metres.
local LEAST_SHADE_STEP, WALL_WIDTH, DEFAULT_RADIUS = 0.3, 0.55, 0.4

---@param index integer from 1
---@return string
local function shade(index)
  local colour, share = "#", (index - 1) / (MOST_SHADES - 1)
  for channel, lowest in ipairs(LOWEST) do
    colour = colour .. ("%02x"):format(math.floor(lowest + (HIGHEST[channel] - lowest) * share))
  end
  return colour
end

---The part of a polygon or a line that is at or above a height.
---@param shape skitter.cli.Pixel[]
---@param height number
---@param sign 1 | -1 with -1, the part at or below it
---@return skitter.cli.Pixel[]
local function clip(shape, height, sign)
  local kept = {}
  for i, a in ipairs(shape) do
    local b = shape[i % #shape + 1]
    local a_over, b_over = sign * (a.height - height), sign * (b.height - height)
    kept[#kept + 1] = a_over >= 0 and a or nil
    if a_over * b_over < 0 then
      local share = a_over / (a_over - b_over)
      local x, y = a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share
      table.insert(kept, { x = x, y = y, height = height })
    end
  end
  return kept
end

---@param shapes skitter.cli.Pixel[][]
---@param low number
---@param high number
---@return skitter.cli.Pixel[][] parts those between the two heights
local function slice(shapes, low, high)
  local parts = {}
  for _, shape in ipairs(shapes) do
    local part = clip(clip(shape, low, 1), high, -1)
    parts[#parts + 1] = part[2] and part or nil
  end
  return parts
end

---@param edges skitter.cli.Pixel[][]
---@param distance number
---@return skitter.cli.Pixel[][] moved but for those that only round a corner
local function move_outwards(edges, distance)
  local moved = {}
  for _, edge in ipairs(edges) do
    local a, b = edge[1], edge[2]
    local length = math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2)
    if length > math.abs(distance) then
      local x, y = (a.y - b.y) / length * distance, (b.x - a.x) / length * distance
      table.insert(moved, {
        { x = a.x + x, y = a.y + y, height = a.height },
        { x = b.x + x, y = b.y + y, height = b.height },
      })
    end
  end
  return moved
end

---From the lowest up, so that each band of height covers the ledges below it.
---@param picture skitter.cli.Picture
---@param polygons skitter.cli.Pixel[][]
---@param ledges skitter.cli.Pixel[][]
---@param radius number in pixels
local function draw_by_height(picture, polygons, ledges, radius)
  local metre, low, high = picture.world.units_per_metre, math.huge, -math.huge
  for _, polygon in ipairs(polygons) do
    for _, corner in ipairs(polygon) do
      low, high = math.min(low, corner.height), math.max(high, corner.height)
    end
  end
  local step = math.max(LEAST_SHADE_STEP * metre, (high - low) / MOST_SHADES)
  local count = math.min(MOST_SHADES, 1 + math.floor((high - low) / step))
  for index = 1, count do
    local bottom, top = low + (index - 1) * step, index < count and low + index * step or high
    local style = { fill = shade(index), stroke = shade(index), stroke_width = 2 * radius }
    picture.svg:shapes(slice(polygons, bottom, top), style)
    if index > 1 then
      picture.svg:shapes(slice(ledges, bottom, top), LEDGE)
    end
  end
  if count > 1 then
    picture.svg:shapes(ledges, STOREY_BELOW)
    picture.legend:add("Floor", "edge of a storey below", STOREY_BELOW)
    picture.legend:add("Floor", "lowest", { fill = shade(1), stroke = styles.FAINT_INK })
    local label = ("%.1f m higher"):format((high - low) / metre)
    picture.legend:add("Floor", label, { fill = shade(count), stroke = styles.FAINT_INK })
  end
end

---The bake keeps a body's radius from every wall. A stroke of that width gives it back, and a
---wider, dark one beneath shows as the wall.
---@param picture skitter.cli.Picture
return function(picture)
  local view, floor, metre = picture.view, picture.floor, picture.world.units_per_metre
  local radius = (floor.body.radius or DEFAULT_RADIUS * metre) * view.scale
  local function project(kind, name, islands)
    return view:project(overlay.shapes(picture.navmesh, kind, name, islands))
  end
  local function fill(polygons, label, style)
    picture.svg:shapes(polygons, style)
    if polygons[1] then
      picture.legend:add("Floor", label, { fill = style.fill })
    end
  end

  local elsewhere = {}
  for _, island in ipairs(floor.islands) do
    elsewhere[island.number] = island.access == "none"
  end
  local grey = { fill = OUT_OF_REACH, stroke = OUT_OF_REACH, stroke_width = 2 * radius }
  fill(project("polygons", nil, elsewhere), "out of reach", grey)

  local edges = project("lines", "edge", floor.in_play)
  local wall_width = 2 * (radius + WALL_WIDTH * metre * view.scale)
  picture.svg:shapes(edges, { stroke = styles.WALL, stroke_width = wall_width })
  picture.legend:add("Floor", "wall or drop", { stroke = styles.WALL, stroke_width = 5 })

  local ledges = move_outwards(edges, floor.is_2d and -radius or radius) -- 2D is a mirror image
  draw_by_height(picture, project("polygons", nil, floor.in_play), ledges, radius)
  local blue = { class = "low", fill = LOW, stroke = LOW, stroke_width = radius }
  fill(project("polygons", "low", floor.in_play), "low: crouch", blue)
end
