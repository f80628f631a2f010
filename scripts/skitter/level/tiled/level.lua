-- 2D levels from Tiled maps.
local Barriers = require "skitter.level.tiled.barriers"
local Map = require "skitter.level.tiled.flattened"
local Plan = require "skitter.level.flat.plan"
local check = require "skitter.support.check"
local fields = require "skitter.level.map.fields"
local polygon = require "skitter.level.flat.polygon"
local refusal = require "skitter.level.flat.refusal"

local CALL = "tiled_level"
local OPTIONS = { "walls", "pits", "tile_shapes", "units_per_metre", "folder" }
local WALL_NAMES = { wall = true, walls = true, collision = true, collisions = true }

---@class skitter.TiledOptions
---By default: whatever has the property `collidable`, and layers called "walls" or "collision".
---@field walls? string | string[] layers or groups
---@field pits? string | string[] layers or groups that block walking, but not sight
---@field tile_shapes? boolean use a tile's collision shapes, if any, in place of its whole picture
---@field folder? string the one that the map is in, for its tilesets and templates
---@field units_per_metre? number default: the shorter side of a tile

---An infinite map has no size of its own, and reaches as far as its chunks do.
---@param map skitter.tiled.Map
---@return skitter.Outline
local function floor_of(map)
  local corners = {}
  local function cover(origin, left, top, area)
    local right, bottom = left + fields.count(area, "width"), top + fields.count(area, "height")
    corners[#corners + 1] = { origin.x + left * map.tile_width, origin.y + top * map.tile_height }
    corners[#corners + 1] =
      { origin.x + right * map.tile_width, origin.y + bottom * map.tile_height }
  end
  map:each_layer(function(layer)
    for _, chunk in ipairs(fields.list(layer.source, "chunks")) do
      cover(layer, fields.number(chunk, "x"), fields.number(chunk, "y"), chunk)
    end
  end)
  if #corners == 0 then
    cover(map, 0, 0, map.source)
  end

  local left, top, right, bottom = polygon.bounds(corners)
  if right == left or bottom == top then
    refusal.raise "the map has no area"
  end
  Plan.limit_extent((right - left) / map.tile_width, (bottom - top) / map.tile_height)
  return polygon.box(left, top, right, bottom)
end

---@param map skitter.tiled.Map
---@param wall_names string[]?
---@param pit_names string[]?
---@param options skitter.TiledOptions
---@return skitter.Level
local function build(map, wall_names, pit_names, options)
  local walls = map:select(wall_names or map:names_among(WALL_NAMES))
  local pits = map:select(pit_names or {})
  local floor = floor_of(map)
  local plan = Plan.new(math.min(map.tile_width, map.tile_height), options.units_per_metre, floor)

  map:each_layer(function(layer)
    local is_pit = pits[layer] or false
    local is_wall = walls[layer] and (wall_names ~= nil or layer.collidable ~= false)
    if is_pit or is_wall or not wall_names then
      Barriers.add {
        map = map,
        layer = layer,
        plan = plan,
        kind = is_pit and "pits" or "walls",
        whole = is_pit or is_wall or layer.collidable or false,
        tile_shapes = options.tile_shapes or false,
      }
    end
  end)
  return plan:finish()
end

---A 2D level from a Tiled map: a Lua export, decoded JSON, or a map that STI has loaded.
---@param source table
---@param options? skitter.TiledOptions
---@return skitter.Level?
---@return string? message
return function(source, options, ...)
  check.no_options(CALL, ...)
  Map.check(CALL, source)
  options = check.options(CALL, check.without_loader_data(options), OPTIONS)
  check.optional(CALL, "folder", options.folder, "string")
  Plan.check_size(CALL, "units_per_metre", options.units_per_metre)
  check.optional(CALL, "tile_shapes", options.tile_shapes, "boolean")
  local walls = Map.check_names(CALL, "walls", options.walls)
  local pits = Map.check_names(CALL, "pits", options.pits)
  return refusal.catch(function()
    return build(Map.new(source, options.folder), walls, pits, options)
  end)
end
