-- Adds a layer's cells to a floor plan. Lua runs once for each distinct tile, and for a cell only
-- where its tile has shapes of its own.
local lattice = require "skitter.level.map.lattice"
local native = require "skitter.loader.native"

---@class skitter.map.Shape
---@field kind skitter.Barrier
---@field outline skitter.Outline
---@field is_line? boolean

---What a tile puts in its cell.
---@class skitter.map.Stamp
---@field kind? skitter.Barrier of the whole cell
---@field shapes? skitter.map.Shape[] from the top left of the box round the cell

---@class skitter.map.Painter
---@field private plan skitter.FloorPlan
---@field private kinds skitter.Barrier[] of whole cells
---@field private shapes table<number, skitter.map.Shape[]> by id
---@field private codes table<number, integer> by id: twice its place in `kinds`, plus 1 for shapes
---@field private grids skitter.Grid[] of codes
local Painter = {}
Painter.__index = Painter

---@param plan skitter.FloorPlan
---@param stamp_of fun(id: number): skitter.map.Stamp never asked about 0, the empty cell
---@return skitter.map.Painter
function Painter.new(plan, stamp_of)
  local kinds, places, shapes = {}, {}, {}
  local function find_code(codes, id)
    local stamp = stamp_of(id)
    if stamp.kind and not places[stamp.kind] then
      kinds[#kinds + 1] = stamp.kind
      places[stamp.kind] = #kinds
    end
    shapes[id] = stamp.shapes and stamp.shapes[1] and stamp.shapes
    codes[id] = 2 * (places[stamp.kind] or 0) + (shapes[id] and 1 or 0)
    return codes[id]
  end
  local codes = setmetatable({ [0] = 0 }, { __index = find_code })
  return setmetatable(
    { plan = plan, kinds = kinds, shapes = shapes, codes = codes, grids = {} },
    Painter
  )
end

---@param plan skitter.FloorPlan
---@param shape skitter.map.Shape
---@param x number
---@param y number
function Painter.add_shape(plan, shape, x, y)
  local moved = {}
  for i, corner in ipairs(shape.outline) do
    moved[i] = { x + corner[1], y + corner[2] }
  end
  if shape.is_line then
    plan:add_line(shape.kind, moved)
  else
    plan:add_shape(shape.kind, moved)
  end
end

---@private
---@param cells string
---@param codes string
---@param code integer
---@param grid skitter.Lattice
function Painter:add_shapes(cells, codes, code, grid)
  local at = codes:find(string.char(code), 1, true)
  while at do
    local a, b, c, d = cells:byte(4 * at - 3, 4 * at)
    local x, y = lattice.corner(grid, (at - 1) % grid.columns, math.floor((at - 1) / grid.columns))
    for _, shape in ipairs(self.shapes[a + 256 * (b + 256 * (c + 256 * d))]) do
      Painter.add_shape(self.plan, shape, x, y)
    end
    at = codes:find(string.char(code), at + 1, true)
  end
end

---@param cells string as `native.decode_cells` gives them
---@param grid skitter.Lattice
function Painter:paint(cells, grid)
  local codes = native.translate_cells(cells, self.codes)
  self.grids[#self.grids + 1] = { values = codes, lattice = grid }
  for place = 0, #self.kinds do
    self:add_shapes(cells, codes, 2 * place + 1, grid)
  end
end

---Whole cells go in last and together, since saves of format 1 know a level by that order.
function Painter:finish()
  for place, kind in ipairs(self.kinds) do
    self.plan:add_grids(kind, self.grids, { [2 * place] = true, [2 * place + 1] = true })
  end
end

return Painter
