-- A map for a level file of the user's.
local Map = require "playground.levels.map"
local Axes = require "playground.axes"
local files = require "skitter.support.files"
local level_file = require "skitter.cli.level.file"
local skitter = require "skitter"
local sources = require "skitter.level.sources"

local from_file = {}

-- The walls of a 2D level are far too high to look over, and are drawn this many metres tall.
local LOW_WALL = 1.2

---@param path string
---@return string
local function extension(path)
  return path:lower():match "%.(%w+)$" or ""
end

---A Lua file is a level only if it reads like an export from Tiled.
---@param path string
---@return boolean
function from_file.is_level(path)
  if extension(path) ~= "lua" then
    return true
  end
  local source = files.read(path) or ""
  return source:find "tilewidth%s*=" ~= nil and not source:find "skitter"
end

-- What a face of a side view is painted with, by its z in quarters of a metre.
local SIDE_PAINTS = { [0] = "dark_floor", "gold", "wood", "flame", "wall" }

---Walls reach half a metre to either side of where bodies move, and the rest lies behind that.
---@param corners skitter.Vec[] of a triangle, which are changed
---@return string paint
local function stand_upright(corners)
  local quarters = 0
  for _, corner in ipairs(corners) do
    quarters = math.max(quarters, math.floor(4 * corner.z + 0.5))
    corner.z = corner.z > 0.9 and 0.5 or corner.z / 10 - 0.5
  end
  return SIDE_PAINTS[quarters]
end

---Raises if the file cannot be used.
---@param path string
---@param options? table
---@return playground.Map
function from_file.load(path, options)
  local level, message = skitter.load_level(path, options or level_file.options_of {})
  if not level then
    error(message, 0)
  elseif level:triangle_count() == 0 then
    error(path .. " has no triangles", 0)
  end
  local map = Map.new(level)
  map.name, map.is_flat = path:match "[^/\\]*$", sources.of(level) ~= nil
  local world = skitter.world { level = level }
  local axes = Axes.new(world, map.is_flat)
  world:close()

  for i = 1, level:triangle_count() do
    local a, b, c = level:triangle(i)
    a, b, c = axes:point(a), axes:point(b), axes:point(c)
    local paint = axes.is_side and stand_upright { a, b, c }
    if map.is_flat and not axes.is_side then
      a.y, b.y, c.y = math.min(a.y, LOW_WALL), math.min(b.y, LOW_WALL), math.min(c.y, LOW_WALL)
    end
    if axes.is_mirrored then
      b, c = c, b
    end
    local is_floor = (b - a):cross(c - a):normalized().y > 0.7 and not (map.is_flat and a.y > 0.5)
    map.shape:paint(Map.PAINTS[paint or is_floor and "floor" or "wall"]):face { a, b, c }
  end
  map:finish().depths = map.min.y - 1
  return map
end

return from_file
