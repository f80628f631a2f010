-- A map is a level together with its looks. This builds both at once.
local Shape = require "playground.render.shape"
local skitter = require "skitter"

local vec = skitter.vec

---@class playground.Wall
---@field across "x" | "z"
---@field at number
---@field from number
---@field to number
---@field height number

---@class playground.Map
---@field level? skitter.Level
---@field parts { shape: playground.Shape, wall: playground.Wall?, hangs: boolean?, mesh: any }[]
---@field shape playground.Shape what is being added to
---@field lamps number[][] a position and a reach
---@field min skitter.Vec
---@field max skitter.Vec
---@field depths number the height below which all fades out
---@field door? { min: number[], max: number[] }
---@field name? string of the file that it came from
---@field is_flat? boolean
---@field is_lit_steadily? boolean whether its lamps do not flicker
local Map = {}
Map.__index = Map

Map.PAINTS = {
  floor = { 0.36, 0.41, 0.5, pattern = "tiles" },
  dark_floor = { 0.34, 0.37, 0.47, pattern = "tiles" },
  wall = { 0.68, 0.63, 0.59, pattern = "bricks" },
  rock = { 0.5, 0.5, 0.55, pattern = "bricks" },
  stone = { 0.82, 0.78, 0.71 },
  inlay = { 0.46, 0.5, 0.57 },
  iron = { 0.24, 0.26, 0.32 },
  wood = { 0.66, 0.48, 0.32, pattern = "planks" },
  cloth = { 0.17, 0.42, 0.48 },
  gold = { 0.9, 0.7, 0.34 },
  leaf = { 0.33, 0.52, 0.42 },
  flame = { 1, 0.72, 0.3, glow = 1 },
  window = { 0.5, 0.66, 0.85, glow = 1 },
}
local PAINTS = Map.PAINTS

local THICKNESS, FOUNDATION, LAMP_REACH = 0.6, 8, 7

---@param level? skitter.Level
---@return playground.Map
function Map.new(level)
  local shape = Shape.new()
  local map = { level = level, shape = shape, parts = { { shape = shape } }, lamps = {} }
  map.depths = -0.3
  return setmetatable(map, Map)
end

---@return playground.Map self
function Map:finish()
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for _, part in ipairs(self.parts) do
    for _, vertex in ipairs(part.shape.vertices) do
      for axis = 1, 3 do
        low[axis], high[axis] =
          math.min(low[axis], vertex[axis]), math.max(high[axis], vertex[axis])
      end
    end
  end
  self.min, self.max = vec(low), vec(high)
  return self
end

---@param paint playground.Paint
---@param min number[]
---@param max number[]
function Map:block(paint, min, max)
  self.level:add_box { min = min, max = max }
  self.shape:paint(paint):box(min, max)
end

---Makes solid whatever `build` adds to the shape.
---@param build fun(shape: playground.Shape)
function Map:solid(build)
  local drawn, vertices, indices = self.shape.vertices, {}, {}
  local before = #drawn
  build(self.shape)
  for i = 1, #drawn - before do
    local vertex = drawn[before + i]
    vertices[i], indices[i] = { vertex[1], vertex[2], vertex[3] }, i
  end
  self.level:add_mesh { vertices = vertices, indices = indices }
end

---Paving on a rock that rises out of the depths.
---@param area number[] west, north, east and south
---@param top? number default 0
---@param paint? playground.Paint
function Map:ground(area, top, paint)
  top = top or 0
  local west, north, east, south = area[1], area[2], area[3], area[4]
  self:block(paint or PAINTS.floor, { west, top - 0.6, north }, { east, top, south })
  self.shape:paint(PAINTS.rock)
  self.shape:box({ west + 0.2, -FOUNDATION, north + 0.2 }, { east - 0.2, top - 0.6, south - 0.2 })
end

---The corners of a box that lies along a wall.
---@param wall playground.Wall
---@param span number[] from, to, bottom and top
---@param depth number from the wall's middle to each side
---@return number[] min
---@return number[] max
function Map.along(wall, span, depth)
  if wall.across == "x" then
    return { wall.at - depth, span[3], span[1] }, { wall.at + depth, span[4], span[2] }
  end
  return { span[1], span[3], wall.at - depth }, { span[2], span[4], wall.at + depth }
end

---@param wall playground.Wall
---@param openings? number[][] from, to and height, in order
---@param decorate? fun(wall: playground.Wall) adds what folds away with it
function Map:wall(wall, openings, decorate)
  local whole, half, top = self.shape, THICKNESS / 2, wall.height
  local function start_part()
    self.shape = Shape.new()
    table.insert(self.parts, { shape = self.shape, wall = wall })
  end
  local function stretch(from, to, bottom)
    self:block(PAINTS.wall, Map.along(wall, { from, to, bottom, top }, half))
    self.shape:paint(PAINTS.stone)
    self.shape:box(Map.along(wall, { from, to, top - 0.2, top + 0.02 }, half + 0.08))
  end

  start_part()
  local from = wall.from
  for _, opening in ipairs(openings or {}) do
    stretch(from, opening[1], 0)
    from = opening[2]
  end
  stretch(from, wall.to, 0)

  -- What hangs on a wall would be squashed into its stub, so it is left out instead.
  start_part()
  self.parts[#self.parts].hangs = true
  for _, opening in ipairs(openings or {}) do
    if opening[3] < top then
      stretch(opening[1], opening[2], opening[3])
      local lintel = { opening[1] - 0.3, opening[2] + 0.3, opening[3] - 0.01, opening[3] + 0.35 }
      self.shape:box(Map.along(wall, lintel, half + 0.06))
    end
  end
  if decorate then
    decorate(wall)
  end
  if #self.shape.vertices == 0 then
    table.remove(self.parts)
  end
  self.shape = whole
end

---@param x number
---@param z number
---@param height number
function Map:pillar(x, z, height)
  self:solid(function(shape)
    shape:paint(PAINTS.stone):tube({ x, 0, z }, { x, height, z }, { 0.45 }, { sides = 10 })
  end)
  self.shape:tube({ x, 0, z }, { x, 0.35, z }, { 0.64, 0.5 }, { sides = 10 })
  self.shape:tube({ x, height - 0.35, z }, { x, height + 0.01, z }, { 0.48, 0.66 }, { sides = 10 })
end

---@param x number
---@param z number
---@param size number
---@param bottom? number
function Map:crate(x, z, size, bottom)
  bottom = bottom or 0
  local half, top = size / 2, bottom + size
  self:block(PAINTS.wood, { x - half, bottom, z - half }, { x + half, top, z + half })
  half = half + 0.02
  for _, y in ipairs { bottom + 0.12, top - 0.22 } do
    self.shape:paint(PAINTS.iron):box({ x - half, y, z - half }, { x + half, y + 0.1, z + half })
  end
end

---@param x number
---@param y number
---@param z number
function Map:flame(x, y, z)
  self.shape:paint(PAINTS.iron):tube({ x, y - 0.3, z }, { x, y, z }, { 0.06, 0.26 }, { sides = 8 })
  self.shape:paint(PAINTS.flame):ball({ x, y + 0.1, z }, { 0.17 }, 4)
  self.shape:tube({ x, y + 0.14, z }, { x + 0.04, y + 0.55, z }, { 0.16, 0 })
  table.insert(self.lamps, { x, y + 0.4, z, LAMP_REACH })
end

---@param x number
---@param z number
---@param floor? number its height
function Map:brazier(x, z, floor)
  floor = floor or 0
  self:block(PAINTS.stone, { x - 0.25, floor, z - 0.25 }, { x + 0.25, floor + 0.9, z + 0.25 })
  self:flame(x, floor + 1.15, z)
end

---A cypress in a stone tub.
---@param x number
---@param z number
function Map:tree(x, z)
  self:block(PAINTS.stone, { x - 0.7, 0, z - 0.7 }, { x + 0.7, 0.7, z + 0.7 })
  self.shape:paint(PAINTS.leaf)
  for tier = 0, 2 do
    local bottom = 0.75 + 0.7 * tier
    self.shape:tube(
      { x, bottom, z },
      { x, bottom + 1.5, z },
      { 0.85 - 0.17 * tier, 0 },
      { sides = 7 }
    )
  end
end

return Map
