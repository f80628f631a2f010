-- A set of grid cells, and the few boxes that cover it.
local polygon = require "skitter.level.flat.polygon"

---@class skitter.Cells
---@field rows table<integer, table<integer, boolean>>
---@field columns integer[] of every cell, in the order added
---@field lines integer[] their rows
local Cells = {}
Cells.__index = Cells

---@return skitter.Cells
function Cells.new()
  return setmetatable({ rows = {}, columns = {}, lines = {} }, Cells)
end

---Cells that come in reading order make the fewest boxes.
---@param column integer
---@param line integer
function Cells:add(column, line)
  local row = self.rows[line] or {}
  self.rows[line], row[column] = row, true
  local count = #self.columns + 1
  self.columns[count], self.lines[count] = column, line
end

---@param row table<integer, boolean>?
---@param first integer
---@param last integer
---@return boolean
local function take_run(row, first, last)
  if not row then
    return false
  end
  for column = first, last do
    if not row[column] then
      return false
    end
  end
  for column = first, last do
    row[column] = false
  end
  return true
end

---Empties the set into boxes, each as wide as it can be and then as tall.
---@param grid { x: number, y: number, width: number, height: number } where cell 0, 0 lies
---@param take fun(box: skitter.Outline)
function Cells:merge(grid, take)
  for i, first in ipairs(self.columns) do
    local top = self.lines[i]
    local row = self.rows[top]
    if row[first] then
      local last, below = first, top
      while row[last + 1] do
        last = last + 1
      end
      while take_run(self.rows[below], first, last) do
        below = below + 1
      end
      local left, right = grid.x + first * grid.width, grid.x + (last + 1) * grid.width
      take(polygon.box(left, grid.y + top * grid.height, right, grid.y + below * grid.height))
    end
  end
end

return Cells
