-- Answers how high the topmost floor is at a place on the page.
local View = require "skitter.cli.picture.view"

---@class skitter.cli.Storeys
---@field cells table<string, skitter.cli.Tile[]>
local Storeys = {}
Storeys.__index = Storeys

local CELL_PIXELS = 32

---@param x number
---@param y number
---@return string
local function cell_at(x, y)
  return ("%d %d"):format(math.floor(x / CELL_PIXELS), math.floor(y / CELL_PIXELS))
end

---@param tiles skitter.cli.Tile[]
---@return skitter.cli.Storeys
function Storeys.new(tiles)
  local cells = {}
  for _, tile in ipairs(tiles) do
    local left, top, right, bottom = View.extent(tile)
    for x = left, right + CELL_PIXELS, CELL_PIXELS do
      for y = top, bottom + CELL_PIXELS, CELL_PIXELS do
        local cell = cell_at(x, y)
        cells[cell] = cells[cell] or {}
        table.insert(cells[cell], tile)
      end
    end
  end
  return setmetatable({ cells = cells }, Storeys)
end

---The height of a tile's lowest corner, if the place is on it.
---@param tile skitter.cli.Tile
---@param x number
---@param y number
---@return number?
local function height_at(tile, x, y)
  local left, right, lowest = false, false, math.huge
  for i, a in ipairs(tile) do
    local b = tile[i % #tile + 1]
    local side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)
    left, right, lowest = left or side < 0, right or side > 0, math.min(lowest, a.height)
  end
  return left ~= right and lowest or nil
end

---@param x number
---@param y number
---@return number?
function Storeys:top(x, y)
  local top
  for _, tile in ipairs(self.cells[cell_at(x, y)] or {}) do
    local height = height_at(tile, x, y)
    top = height and math.max(top or height, height) or top
  end
  return top
end

return Storeys
