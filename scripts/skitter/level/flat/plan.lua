-- Draws the walls, pits and terrain of a 2D level, which the core holds.
local check = require "skitter.support.check"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

-- In metres or tiles, whichever is more: too high to jump on to or see over.
local WALL_HEIGHT = 8
local MOST_TILES_ACROSS = 2048
local CORE_KINDS = { walls = "wall", pits = "pit" }
local SIDE_KINDS = { "one_way", "ladder" }

---@alias skitter.Barrier "walls" | "pits" | "one_way" | "ladder" | string a terrain's name

---Cells in rows and columns, counted from 0, laid out as Tiled lays them.
---@class skitter.Lattice
---@field orientation? "orthogonal" | "isometric" | "staggered" | "hexagonal" default "orthogonal"
---@field x number the left of the box round cell 0, 0, were its row or column not staggered
---@field y number its top
---@field width number of the box round a cell
---@field height number
---@field columns integer
---@field rows integer
---@field stagger_axis? "x" | "y" default "y"
---@field stagger_index? "odd" | "even" which are shifted; default "odd"
---@field side? number of a hexagon, along the stagger axis

---@alias skitter.Grid { values: string | integer[], lattice: skitter.Lattice }

---@class skitter.FloorPlan
---@field private level skitter.Level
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

---@param fault? string
local function refuse(fault)
  if fault then
    refusal.raise("%s", fault)
  end
end

---Raises for a mistake in the options that make a side view.
---@param call string
---@param options table
function Plan.check_view(call, options)
  if options.view ~= nil then
    check.one_of(call, "view", options.view, { "top", "side" })
  end
  local is_side = options.view == "side"
  for _, name in ipairs { "one_way", "ladders", "slopes" } do
    if options[name] ~= nil and not is_side then
      check.fail(call, '%s needs view = "side"', name)
    end
  end
  for _, name in ipairs(is_side and type(options.terrain) == "table" and SIDE_KINDS or {}) do
    if options.terrain[name] then
      check.fail(call, 'in a side view a terrain cannot be called "%s"', name)
    end
  end
end

---@param tile number a tile's side
---@param options { units_per_metre: number?, view: string? } the metre is by default a tile's side
---@param floor? skitter.Outline default: what `add_floor` adds, or else the lattice's cells
---@param lattice skitter.Lattice the tiles that `world:set_tile` changes
---@return skitter.FloorPlan
function Plan.new(tile, options, floor, lattice)
  local metre = options.units_per_metre or tile
  local level = native.level_2d(metre, WALL_HEIGHT * math.max(tile, metre), options.view == "side")
  refuse(native.plan_lattice(level, lattice))
  local plan = setmetatable({ level = level }, Plan)
  if floor then
    plan:add_floor(floor)
  end
  return plan
end

---More floor, for a map of several rooms.
---@param outline skitter.Outline
function Plan:add_floor(outline)
  self:add_shape("floor", outline)
end

---Makes a terrain known to the level, even if none of it is drawn.
---@param name string
function Plan:add_terrain(name)
  self:add_shape(name, {})
end

---A wall or a fence with no thickness.
---@param kind skitter.Barrier
---@param points skitter.Outline
function Plan:add_line(kind, points)
  refuse(native.plan_shape(self.level, CORE_KINDS[kind] or kind, points, true))
end

---Walls lie over pits, pits over terrain, and later terrain over earlier.
---@param kind skitter.Barrier
---@param outline skitter.Outline
function Plan:add_shape(kind, outline)
  refuse(native.plan_shape(self.level, CORE_KINDS[kind] or kind, outline, false))
end

---Adds the cells of a grid whose values are in a set.
---@param kind skitter.Barrier
---@param values string | integer[] a byte or a number for each cell, row by row
---@param wanted table<integer, boolean>
---@param lattice skitter.Lattice any; it is quickest if its cells line up with the plan's own
function Plan:add_grid(kind, values, wanted, lattice)
  self:add_grids(kind, { { values = values, lattice = lattice } }, wanted)
end

---The same for the chunks of a layer.
---@param kind skitter.Barrier
---@param grids skitter.Grid[] parts of one lattice
---@param wanted table<integer, boolean>
function Plan:add_grids(kind, grids, wanted)
  if #grids == 1 or grids[1] and (grids[1].lattice.orientation or "orthogonal") == "orthogonal" then
    refuse(native.plan_grids(self.level, CORE_KINDS[kind] or kind, grids, wanted))
    return
  end
  for _, grid in ipairs(grids) do
    self:add_grids(kind, { grid }, wanted)
  end
end

---@return skitter.Level
function Plan:finish()
  return self.level
end

return Plan
