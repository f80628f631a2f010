-- The walls and pits of a 2D level, and the triangles that are made of them.
local Cells = require "skitter.level.flat.cells"
local check = require "skitter.support.check"
local native = require "skitter.loader.native"
local polygon = require "skitter.level.flat.polygon"
local refusal = require "skitter.level.flat.refusal"

-- In metres or tiles, whichever is more: too high to jump on to or see over.
local WALL_HEIGHT = 8
local MOST_TILES_ACROSS = 2048
local MOST_SHAPES = 200000
local MOST_FLOOR_PIECES = 4 * MOST_SHAPES

---@alias skitter.Barrier "walls" | "pits" | string a terrain's name

---Cells in rows and columns, counted from 0, laid out as Tiled lays them.
---@class skitter.Lattice
---@field orientation? "orthogonal" | "isometric" | "staggered" | "hexagonal" default "orthogonal"
---@field x number the left of the box round cell 0, 0, were its row or column not staggered
---@field y number its top
---@field width number of the box round a cell
---@field height number
---@field columns? integer needed by `Plan.new` and `add_grid`
---@field rows? integer
---@field stagger_axis? "x" | "y" default "y"
---@field stagger_index? "odd" | "even" which are shifted; default "odd"
---@field side? number of a hexagon, along the stagger axis

---@class skitter.Hole
---@field convex skitter.Outline
---@field left number
---@field top number
---@field right number
---@field bottom number

---@class skitter.FloorPlan
---@field level skitter.Level
---@field floor skitter.Outline
---@field wall_height number
---@field holes skitter.Hole[] where there is no floor: under walls as well as at pits
---@field shape_count integer
local Plan = {}
Plan.__index = Plan

Plan.MOST_TILES = MOST_TILES_ACROSS * MOST_TILES_ACROSS

---@param call string
---@param name string
---@param size any
function Plan.check_size(call, name, size)
  if size ~= nil and (type(size) ~= "number" or not (size > 0 and size < math.huge)) then
    check.fail(call, "%s must be a number above 0, got %s", name, check.describe(size))
  end
end

---@param columns number
---@param rows number
function Plan.limit_extent(columns, rows)
  if math.max(columns, rows) > MOST_TILES_ACROSS then
    local format = "the map spans %.0f by %.0f tiles, and at most %d each way can be baked"
    refusal.raise(format, columns, rows, MOST_TILES_ACROSS)
  end
end

---@param tile number a tile's side
---@param units_per_metre? number default: the tile's side
---@param floor? skitter.Outline default: what `add_floor` adds, or else the lattice's cells
---@param lattice? skitter.Lattice the tiles that `world:set_tile` changes
---@return skitter.FloorPlan
function Plan.new(tile, units_per_metre, floor, lattice)
  if not floor and lattice then
    local right = lattice.x + lattice.columns * lattice.width
    floor = polygon.box(lattice.x, lattice.y, right, lattice.y + lattice.rows * lattice.height)
  end
  floor = polygon.box(polygon.bounds(floor))
  units_per_metre = units_per_metre or tile
  local wall_height = WALL_HEIGHT * math.max(tile, units_per_metre)
  local level = native.level_2d(units_per_metre, wall_height)
  return setmetatable(
    {
      level = level,
      floor = floor,
      wall_height = wall_height,
      holes = {},
      terrains = {},
      shape_count = 0,
    },
    Plan
  )
end

---@private
function Plan:count_shape()
  self.shape_count = self.shape_count + 1
  if self.shape_count > MOST_SHAPES then
    refusal.raise("the map has over %d separate walls and pits; split it up", MOST_SHAPES)
  end
end

---@private
---@param convex skitter.Outline
---@param z number
function Plan:add_face(convex, z)
  local vertices, indices = {}, {}
  for i, corner in ipairs(convex) do
    vertices[i] = { corner[1], corner[2], z }
    if i > 2 then
      indices[i - 2] = { 1, i - 1, i }
    end
  end
  self.level:add_mesh { vertices = vertices, indices = indices }
end

local SIDE = { 1, 2, 3, 1, 3, 4 }

---@private
---@param a number[]
---@param b number[]
---@param kind skitter.Barrier a wall rises and faces out; a pit's bank sinks and faces in
function Plan:add_side(a, b, kind)
  local height = kind == "walls" and self.wall_height or -self.wall_height
  local vertices = { a[1], a[2], 0, b[1], b[2], 0, b[1], b[2], height, a[1], a[2], height }
  self.level:add_mesh { vertices = vertices, indices = SIDE }
end

---@private
---@param outline skitter.Outline
---@return boolean
function Plan:touches_floor(outline)
  local left, top, right, bottom = polygon.bounds(outline)
  local first, last = self.floor[1], self.floor[3]
  return left <= last[1] and right >= first[1] and top <= last[2] and bottom >= first[2]
end

---More floor, for a map of several rooms.
---@param outline skitter.Outline
function Plan:add_floor(outline)
  self.floor = polygon.box(polygon.bounds { self.floor[1], self.floor[3], outline[1], outline[3] })
end

---Makes a terrain known to the level, even if none of it is drawn.
---@param name string
function Plan:add_terrain(name)
  self.terrains[name] = true
end

---A wall or a fence with no thickness.
---@param kind skitter.Barrier
---@param points skitter.Outline
function Plan:add_line(kind, points)
  if kind ~= "walls" and kind ~= "pits" then
    return
  end
  for i = 2, self:touches_floor(points) and #points or 0 do
    self:count_shape()
    self:add_side(points[i - 1], points[i], kind)
    self:add_side(points[i], points[i - 1], kind)
  end
end

---Walls lie over pits, pits over terrain, and later terrain over earlier.
---@param kind skitter.Barrier
---@param outline skitter.Outline
function Plan:add_shape(kind, outline)
  if (kind ~= "walls" and kind ~= "pits") or not self:touches_floor(outline) then
    return
  end
  local pieces = polygon.convex_pieces(outline)
  if #pieces == 0 then
    self:add_line(kind, outline)
  end
  for _, convex in ipairs(pieces) do
    self:count_shape()
    local left, top, right, bottom = polygon.bounds(convex)
    local hole = { convex = convex, left = left, top = top, right = right, bottom = bottom }
    self.holes[#self.holes + 1] = hole
    if kind == "walls" then
      self:add_face(convex, self.wall_height)
    end
    for i, corner in ipairs(convex) do
      self:add_side(corner, convex[i % #convex + 1], kind)
    end
  end
end

---@param kind skitter.Barrier
---@param cells skitter.Cells
---@param lattice skitter.Lattice any; it is quickest if its cells line up with the plan's own
function Plan:add_cells(kind, cells, lattice)
  cells:merge(lattice, function(box)
    self:add_shape(kind, box)
  end)
end

---The quick way to add cells: those of a whole grid whose values are in a set.
---@param kind skitter.Barrier
---@param values string | integer[] a byte or a number for each cell, row by row
---@param wanted table<integer, boolean>
---@param lattice skitter.Lattice
function Plan:add_grid(kind, values, wanted, lattice)
  local cells, columns = Cells.new(), lattice.columns
  for i = 0, columns * lattice.rows - 1 do
    if wanted[type(values) == "string" and values:byte(i + 1) or values[i + 1]] then
      cells:add(i % columns, math.floor(i / columns))
    end
  end
  self:add_cells(kind, cells, lattice)
end

---@param holes skitter.Hole[]
---@param piece skitter.Outline
---@param except? skitter.Hole
---@return skitter.Hole[]
local function holes_near(holes, piece, except)
  local left, top, right, bottom = polygon.bounds(piece)
  local near = {}
  for _, hole in ipairs(holes) do
    local apart = hole.left >= right or hole.right <= left
    if not (apart or hole.top >= bottom or hole.bottom <= top or hole == except) then
      near[#near + 1] = hole
    end
  end
  return near
end

---Lays the floor round the holes. Each hole splits its piece of floor, and the other holes with it.
---@return skitter.Level
function Plan:finish()
  local waiting, count = { { self.floor, holes_near(self.holes, self.floor) } }, 0
  while #waiting > 0 do
    local job = table.remove(waiting)
    local piece, holes = job[1], job[2]
    local hole = holes[math.ceil(#holes / 2)]
    count = count + 1
    if count > MOST_FLOOR_PIECES then
      refusal.raise "the map's walls and pits cut its floor into too many pieces; split it up"
    elseif not hole then
      self:add_face(piece, 0)
    end

    for i, corner in ipairs(hole and hole.convex or {}) do
      local inner, outer = polygon.split(piece, corner, hole.convex[i % #hole.convex + 1])
      if outer then
        waiting[#waiting + 1] = { outer, holes_near(holes, outer, hole) }
      end
      if not inner then
        break
      end
      piece = inner
    end
  end
  return self.level
end

return Plan
