-- 2D levels from Tiled maps.
local Barriers = require "skitter.internal.tiled.barriers"
local Map = require "skitter.internal.tiled.flattened"
local Plan = require "skitter.internal.flat.plan"
local check = require "skitter.internal.check"
local fields = require "skitter.internal.tiled.fields"
local polygon = require "skitter.internal.flat.polygon"
local refusal = require "skitter.internal.flat.refusal"

local CALL = "tiled_level"
local OPTIONS = { "walls", "pits", "tile_shapes", "units_per_metre" }
local WALL_NAMES = { wall = true, walls = true, collision = true, collisions = true }

---@class skitter.TiledOptions
---By default: whatever has the property `collidable`, and layers called "walls" or "collision".
---@field walls? string | string[] layers or groups
---@field pits? string | string[] layers or groups that block walking, but not sight
---@field tile_shapes? boolean use a tile's collision shapes, if any, in place of its whole picture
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

---Tiles' properties go missing with their tileset, and with them perhaps every wall.
---@param map skitter.tiled.Map
local function refuse_missing_tilesets(map)
  for _, tileset in ipairs(fields.list(map.source, "tilesets")) do
    local file = map.tilesets:tile(fields.number(tileset, "firstgid", 1)).kept_in
    if file then
      refusal.raise(
        "no walls were found, and the tiles' properties are in %s; export with Embed tilesets on "
          .. "(Edit > Preferences), or name the walls among %s",
        file,
        map:list_layers()
      )
    end
  end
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
    if is_pit or walls[layer] or not wall_names then
      Barriers.add {
        map = map,
        layer = layer,
        plan = plan,
        kind = is_pit and "pits" or "walls",
        whole = is_pit or walls[layer] or layer.collidable,
        tile_shapes = options.tile_shapes or false,
      }
    end
  end)
  if not wall_names and plan.shape_count == 0 then
    refuse_missing_tilesets(map)
  end
  return plan:finish()
end

---A 2D level from a Tiled map: a Lua export, decoded JSON, or a map that STI has loaded.
---@param source table
---@param options? skitter.TiledOptions
---@return skitter.Level?
---@return string? message
return function(source, options)
  Map.check(CALL, source)
  options = check.options(CALL, options, OPTIONS)
  Plan.check_size(CALL, "units_per_metre", options.units_per_metre)
  check.optional(CALL, "tile_shapes", options.tile_shapes, "boolean")
  local walls = Map.check_names(CALL, "walls", options.walls)
  local pits = Map.check_names(CALL, "pits", options.pits)
  return refusal.catch(function()
    return build(Map.new(source), walls, pits, options)
  end)
end
