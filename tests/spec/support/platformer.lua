-- A platformer's physics over rectangles, as bump.lua would have it, written without skitter.
-- Lengths are in tiles, with y down, and a position is the middle of the feet.
local skitter = require "skitter"

local Platformer = {}
Platformer.__index = Platformer

local TILE = 16
local TOUCH = 1e-3 -- an overlap that counts as touching
local KINDS = { ["#"] = "wall", ["="] = "one_way", ["H"] = "ladder", ["^"] = "pit" }

Platformer.TILE = TILE
Platformer.OPTIONS = { view = "side", cell = TILE, one_way = "=", ladders = "H", pits = "^" }

function Platformer.new(level, left, top, right, bottom)
  local self = { level = level, left = left, top = top, right = right, bottom = bottom }
  self.rects, self.cells = {}, {}
  return setmetatable(self, Platformer)
end

-- Each cell lists the rectangles within three tiles of it, which is more than any body here needs.
function Platformer:add(kind, left, top, right, bottom)
  local rect = { kind = kind, left = left, top = top, right = right, bottom = bottom }
  table.insert(self.rects, rect)
  for y = math.floor(top) - 1, math.floor(bottom) + 3 do
    for x = math.floor(left) - 2, math.floor(right) + 1 do
      self.cells[y * 4096 + x] = self.cells[y * 4096 + x] or {}
      table.insert(self.cells[y * 4096 + x], rect)
    end
  end
end

local NONE = {}

function Platformer:near(x, y)
  return self.cells[math.floor(y) * 4096 + math.floor(x)] or NONE
end

-- `kind_at(column, row)` counts from 0.
function Platformer:add_tiles(kind_at)
  for y = self.top, self.bottom - 1 do
    local x = self.left
    while x < self.right do
      local kind, first = kind_at(x, y), x
      repeat
        x = x + 1
      until x == self.right or kind == "ladder" or kind_at(x, y) ~= kind
      if kind then
        self:add(kind, first, y, x, y + 1)
      end
      if kind == "ladder" and kind_at(first, y - 1) ~= "ladder" then
        self:add("one_way", first, y, x, y + 1)
      end
    end
  end
  return self
end

function Platformer.of_rows(rows)
  local level = skitter.grid_level(rows, Platformer.OPTIONS)
  return Platformer.new(level, 0, 0, #rows[1], #rows):add_tiles(function(x, y)
    return rows[y + 1] and KINDS[rows[y + 1]:sub(x + 1, x + 1)]
  end)
end

-- Noise smoothed into a cave, with platforms, ladders and spikes scattered in it.
function Platformer.cave_rows(seed, columns, rows)
  local state = seed * 7919 + 1
  local function random(count)
    state = state * 16807 % 2147483647
    return math.floor(state / 2147483647 * count)
  end
  local function is_rim(x, y)
    return x <= 1 or y <= 1 or x >= columns or y >= rows
  end
  local grid = {}
  for round = 0, 3 do
    local before = grid
    grid = {}
    for y = 1, rows do
      grid[y] = {}
      for x = 1, columns do
        local walls = round == 0 and (random(100) < 43 and 9 or 0) or 0
        for i = 0, (round > 0 and not is_rim(x, y)) and 8 or -1 do
          walls = walls + (before[y - 1 + math.floor(i / 3)][x - 1 + i % 3] == "#" and 1 or 0)
        end
        grid[y][x] = (is_rim(x, y) or walls >= 5) and "#" or "."
      end
    end
  end
  for _ = 1, columns * rows / 60 do
    local x, y, form = 2 + random(columns - 2), 2 + random(rows - 2), random(8)
    local mark = form < 3 and "=" or form < 5 and "#" or form < 7 and "H" or "^"
    for i = 0, mark == "^" and 0 or 1 + random(4) do
      local column, row = mark == "H" and x or x + i, mark == "H" and y + i or y
      if not is_rim(column, row) and grid[row][column] == "." then
        grid[row][column] = mark
      end
    end
  end
  for y = 1, rows do
    grid[y] = table.concat(grid[y])
  end
  return grid
end

function Platformer.cave(seed, columns, rows)
  return Platformer.of_rows(Platformer.cave_rows(seed, columns, rows))
end

Platformer.REAL = { "ldtk/Typical_2D_platformer_example.ldtk", "sticker_knight/map/sandbox.tmx" }

local function read_tiles(path)
  local options =
    { view = "side", walls = { "dirt", "stone" }, room = "Your_typical_2D_platformer" }
  local level = assert(skitter.load_level(path, options))
  local world, size = skitter.world { level = level }, select(2, level:bounds()) / TILE
  return Platformer.new(level, 0, 0, size.x, size.y):add_tiles(function(x, y)
    local kind = world:tile { (x + 0.5) * TILE, (y + 0.5) * TILE }
    return kind ~= "floor" and kind or nil
  end)
end

local function read_objects(path)
  local level = assert(skitter.load_level(path, { view = "side", walls = "ground" }))
  local self = Platformer.new(level, 0, 0, 79, 45)
  self.tile = 32
  for _, object in ipairs(level:objects "ground") do
    local low, high = object.min / self.tile, object.max / self.tile
    self:add("wall", low.x, low.y, high.x, high.y)
  end
  return self
end

-- Takes the path of one of the real levels above.
function Platformer.real(path)
  return (path:find "%.ldtk$" and read_tiles or read_objects)(path)
end

-- The first rectangle of a kind that a box overlaps by more than `depth`.
function Platformer:overlap(body, x, y, kind, depth)
  depth = depth or TOUCH
  local list = self:near(x, y)
  for i = 1, #list do
    local rect = list[i]
    if
      rect.kind == kind
      and x + body.radius - depth > rect.left
      and x - body.radius + depth < rect.right
      and y - depth > rect.top
      and y - body.height + depth < rect.bottom
    then
      return rect
    end
  end
end

-- Gives the new x, and whether a wall was in the way.
function Platformer:move_across(body, x, y, distance)
  local to = math.max(self.left + body.radius, math.min(x + distance, self.right - body.radius))
  local wall = self:overlap(body, to, y, "wall", 1e-9)
  while wall do
    to = distance > 0 and wall.left - body.radius or wall.right + body.radius
    wall = (to - x) * distance > 0 and self:overlap(body, to, y, "wall", 1e-9)
  end
  to = (to - x) * distance < 0 and x or to
  return to, to ~= x + distance
end

-- Gives the new y, and whether something was in the way. One-way platforms no lower than `passed`
-- do not count.
function Platformer:move_down(body, x, y, distance, passed)
  local to, list = y + distance, self:near(x, y)
  for i = 1, #list do
    local rect = list[i]
    if x + body.radius - 1e-9 > rect.left and x - body.radius + 1e-9 < rect.right then
      local holds = rect.kind == "wall" or rect.kind == "one_way" and rect.top > (passed or -1e9)
      if holds and y <= rect.top + 1e-6 and to > rect.top then
        to = rect.top
      elseif
        rect.kind == "wall"
        and y - body.height >= rect.bottom - 1e-6
        and to - body.height < rect.bottom
      then
        to = rect.bottom + body.height
      end
    end
  end
  return to, to ~= y + distance
end

-- The same body in the level's pixels.
function Platformer:scaled(body, driver)
  local tile = self.tile or TILE
  return {
    radius = body.radius * tile,
    height = body.height * tile,
    speed = body.speed * tile,
    climb = 0,
    drop = body.drop * tile,
    jump = {
      height = body.jump * tile,
      distance = body.gap * tile,
      air_control = body.air_control,
      windup = body.windup,
    },
    links = body.climbs and { "ladder" } or {},
    driver = driver,
  }
end

-- The speed across that takes a body over its widest gap, from standing on one edge to the other.
function Platformer.air_speed(body, gravity)
  return (body.gap - 2 * body.radius) / (2 * math.sqrt(2 * body.jump / gravity))
end

Platformer.BODIES = {
  {
    radius = 0.4,
    height = 1.8,
    speed = 5,
    jump = 3.2,
    gap = 4.5,
    drop = 12,
    air_control = true,
    climbs = true,
  },
  { radius = 0.35, height = 0.9, speed = 4, jump = 2.3, gap = 3.5, drop = 6 },
  { radius = 0.3, height = 0.8, speed = 6, jump = 4, gap = 5, drop = 100, air_control = true },
  { radius = 0.45, height = 1.4, speed = 3, jump = 3, gap = 4, drop = 8, climbs = true },
}

return Platformer
