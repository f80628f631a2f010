-- Draws a level as its walkable floor, so that roofs and vaults hide nothing.
local Storeys = require "skitter.cli.picture.storeys"

---A polygon on the page.
---@class skitter.cli.Tile
---@field [integer] skitter.cli.Spot
---@field walls boolean[]
---@field crouch boolean

---@class skitter.cli.Plan
---@field view skitter.cli.View
---@field tiles skitter.cli.Tile[] the floor in play
---@field others skitter.cli.Tile[]
---@field crouched skitter.cli.Tile[] the low floor in play
---@field low number
---@field high number
---@field shades string[] from the lowest floor to the highest
---@field radius number the body's, in pixels
---@field metre number in game units
local Plan = {}
Plan.__index = Plan

Plan.WALL, Plan.OUT_OF_REACH, Plan.LOW = "#39404d", "#e9ebef", "#a5d8ff"

local LOWEST, HIGHEST = { 253, 251, 245 }, { 200, 192, 174 }
local MOST_SHADES = 10

-- In metres.
local LEAST_SHADE_STEP, WALL_WIDTH, STOREY, DEFAULT_RADIUS = 0.3, 0.55, 1.5, 0.4

-- The floors on either side of a drop are each a radius short of it.
local RADII_TO_NEXT_FLOOR = 3

---@param count integer
---@param depth number the share of the darkest shade to reach
---@return string[]
local function make_shades(count, depth)
  local shades = {}
  for i = 1, count do
    local share = depth * (i - 1) / math.max(count - 1, 1)
    shades[i] = "#"
    for channel = 1, 3 do
      local value = LOWEST[channel] + (HIGHEST[channel] - LOWEST[channel]) * share
      shades[i] = shades[i] .. ("%02x"):format(math.floor(value))
    end
  end
  return shades
end

---@param view skitter.cli.View
---@param floor skitter.cli.Floor
---@param metre number
---@return skitter.cli.Plan
function Plan.new(view, floor, metre)
  local tiles, others, low, high = {}, {}, math.huge, -math.huge
  for _, polygon in ipairs(floor.all) do
    local tile = view:spots(polygon) --[[@as skitter.cli.Tile]]
    tile.walls, tile.crouch = polygon.walls, polygon.crouch
    if view:shows(tile) then
      table.insert(floor.in_play[polygon.island] and tiles or others, tile)
    end
  end
  local crouched = {}
  for _, tile in ipairs(tiles) do
    crouched[#crouched + 1] = tile.crouch and tile or nil
    for _, spot in ipairs(tile) do
      low, high = math.min(low, spot.height), math.max(high, spot.height)
    end
  end
  local count = math.min(MOST_SHADES, 1 + math.floor((high - low) / (LEAST_SHADE_STEP * metre)))
  return setmetatable({
    view = view,
    tiles = tiles,
    others = others,
    crouched = crouched,
    low = low,
    high = high,
    shades = make_shades(count, count / MOST_SHADES),
    radius = (floor.body.radius or DEFAULT_RADIUS * metre) * view.scale,
    metre = metre,
  }, Plan)
end

---The part of a polygon at or above a height.
---@param tile skitter.cli.Spot[]
---@param height number
---@param sign 1 | -1 with -1, the part at or below it
---@return skitter.cli.Spot[]
local function cut(tile, height, sign)
  local kept = {}
  for i, a in ipairs(tile) do
    local b = tile[i % #tile + 1]
    local a_over, b_over = sign * (a.height - height), sign * (b.height - height)
    if a_over >= 0 then
      kept[#kept + 1] = a
    end
    if a_over * b_over < 0 then
      local share = a_over / (a_over - b_over)
      local x, y = a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share
      kept[#kept + 1] = { x = x, y = y, height = height }
    end
  end
  return kept
end

---@param index integer of a shade
---@return skitter.cli.Spot[][]
function Plan:band(index)
  local count, pieces = #self.shades, {}
  local step = (self.high - self.low) / count
  for _, tile in ipairs(self.tiles) do
    local piece = index > 1 and cut(tile, self.low + (index - 1) * step, 1) or tile
    piece = index < count and cut(piece, self.low + index * step, -1) or piece
    pieces[#pieces + 1] = #piece >= 3 and piece or nil
  end
  return pieces
end

---@return skitter.cli.Spot[][]
function Plan:edges()
  local edges = {}
  for _, tile in ipairs(self.tiles) do
    for i, spot in ipairs(tile) do
      edges[#edges + 1] = tile.walls[i] and { spot, tile[i % #tile + 1] } or nil
    end
  end
  return edges
end

---Finds the edges that floor is drawn over: those with a storey above them, and the brinks of
---drops on to lower floor, which are moved out to where the floor is drawn to.
---@param edges skitter.cli.Spot[][]
---@return skitter.cli.Spot[][] covered
---@return skitter.cli.Spot[][] brinks
function Plan:hidden_edges(edges)
  local storeys, covered, brinks = Storeys.new(self.tiles), {}, {}
  for _, edge in ipairs(edges) do
    local a, b = edge[1], edge[2]
    local x, y, height = (a.x + b.x) / 2, (a.y + b.y) / 2, (a.height + b.height) / 2
    local length = math.max(math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2), 1e-6)
    local out_x, out_y = (a.y - b.y) / length * self.radius, (b.x - a.x) / length * self.radius
    local beyond = storeys:top(x + RADII_TO_NEXT_FLOOR * out_x, y + RADII_TO_NEXT_FLOOR * out_y)
    if (storeys:top(x, y) or height) > height + STOREY * self.metre then
      covered[#covered + 1] = edge
    elseif length > self.radius and beyond and beyond < height - LEAST_SHADE_STEP * self.metre then
      brinks[#brinks + 1] =
        { { x = a.x + out_x, y = a.y + out_y }, { x = b.x + out_x, y = b.y + out_y } }
    end
  end
  return covered, brinks
end

---The bake keeps a body's radius from every wall. A stroke of that width gives it back, and a
---wider, dark one beneath shows as the wall.
---@param svg skitter.cli.Svg
---@return boolean has_storeys
function Plan:draw(svg)
  local edges, width = self:edges(), 2 * self.radius
  local wall_width = width + 2 * WALL_WIDTH * self.metre * self.view.scale
  local faint = Plan.OUT_OF_REACH
  svg:path(self.others, { fill = faint, stroke = faint, stroke_width = width }, true)
  svg:path(edges, { stroke = Plan.WALL, stroke_width = wall_width })
  for index, shade in ipairs(self.shades) do
    svg:path(self:band(index), { fill = shade, stroke = shade, stroke_width = width }, true)
  end
  local low = { class = "low", fill = Plan.LOW, stroke = Plan.LOW, stroke_width = self.radius }
  svg:path(self.crouched, low, true)
  local covered, brinks = self:hidden_edges(edges)
  svg:path(brinks, { stroke = Plan.WALL, stroke_width = 1.5 })
  svg:path(covered, { stroke = Plan.WALL, opacity = 0.35 })
  return covered[1] ~= nil
end

return Plan
