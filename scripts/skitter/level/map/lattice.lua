-- Where the cells of a lattice lie.
local lattice = {}

---@param grid skitter.Lattice
---@param index integer a row or a column, whichever is staggered
---@return boolean
local function is_shifted(grid, index)
  return (index % 2 == 0) == (grid.stagger_index == "even")
end

---As if no row or column were shifted.
---@param grid skitter.Lattice
---@param column integer
---@param row integer
---@return number x
---@return number y
local function unshifted_corner(grid, column, row)
  local x, y = column * grid.width, row * grid.height
  if grid.orientation == "isometric" then
    x, y = (column - row) * grid.width / 2, (column + row) * grid.height / 2
  elseif grid.stagger_axis == "x" then
    x = column * (grid.width + (grid.side or 0)) / 2
  elseif grid.stagger_axis == "y" then
    y = row * (grid.height + (grid.side or 0)) / 2
  end
  return grid.x + x, grid.y + y
end

---The top left of the box round a cell.
---@param grid skitter.Lattice
---@param column integer
---@param row integer
---@return number x
---@return number y
function lattice.corner(grid, column, row)
  local x, y = unshifted_corner(grid, column, row)
  if grid.stagger_axis == "x" and is_shifted(grid, column) then
    return x, y + grid.height / 2
  elseif grid.stagger_axis == "y" and is_shifted(grid, row) then
    return x + grid.width / 2, y
  end
  return x, y
end

---A block of a lattice's cells.
---@class skitter.map.Block
---@field column integer
---@field row integer
---@field columns integer
---@field rows integer

---A lattice whose cell 0, 0 is the first of the block.
---@param grid skitter.Lattice
---@param block skitter.map.Block
---@param offset { x: number, y: number } moves it
---@return skitter.Lattice
function lattice.part(grid, block, offset)
  local x, y = unshifted_corner(grid, block.column, block.row)
  local first = grid.stagger_axis == "x" and block.column or block.row
  return {
    orientation = grid.orientation,
    x = x + offset.x,
    y = y + offset.y,
    width = grid.width,
    height = grid.height,
    columns = block.columns,
    rows = block.rows,
    stagger_axis = grid.stagger_axis,
    stagger_index = grid.stagger_axis and (is_shifted(grid, first) and "even" or "odd"),
    side = grid.side,
  }
end

return lattice
