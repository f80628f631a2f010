-- 2D levels from Tiled maps.
local Barriers = require "skitter.level.tiled.barriers"
local Catalogue = require "skitter.level.tiled.objects"
local Map = require "skitter.level.tiled.flattened"
local Plan = require "skitter.level.flat.plan"
local Reader = require "skitter.level.map.reader"
local Rules = require "skitter.level.map.rules"
local check = require "skitter.support.check"
local fields = require "skitter.level.map.fields"
local files = require "skitter.support.files"
local lattice = require "skitter.level.map.lattice"
local list_tiles = require "skitter.level.tiled.tiles"
local names = require "skitter.level.map.names"
local refusal = require "skitter.level.flat.refusal"
local sources = require "skitter.level.sources"
local templates = require "skitter.level.tiled.templates"

local OPTIONS = {
  "walls",
  "pits",
  "terrain",
  "classify",
  "tile_shapes",
  "units_per_metre",
  "folder",
  "view",
  "one_way",
  "ladders",
}

-- In all layers together, so that a small file cannot unpack for long.
local MOST_CELLS = 16 * Plan.MOST_TILES

local tiled = {}

---An infinite map has no size of its own, and reaches as far as its chunks do.
---@param map skitter.tiled.Map
---@return skitter.map.Block
local function extent_of(map)
  local left, top, right, bottom, cells = math.huge, math.huge, -math.huge, -math.huge, 0
  for _, layer in ipairs(map.layers) do
    for _, chunk in ipairs(layer.chunks) do
      cells = cells + chunk.columns * chunk.rows
      if layer.source.chunks then
        left, right = math.min(left, chunk.column), math.max(right, chunk.column + chunk.columns)
        top, bottom = math.min(top, chunk.row), math.max(bottom, chunk.row + chunk.rows)
      end
    end
  end
  if left == math.huge then
    left, top = 0, 0
    right, bottom = fields.count(map.source, "width"), fields.count(map.source, "height")
  end
  if right == left or bottom == top then
    refusal.raise "the map has no area"
  end
  Plan.limit_extent(right - left, bottom - top)
  if cells > MOST_CELLS then
    refusal.raise("its layers hold %.0f tiles, and the limit is %d in all", cells, MOST_CELLS)
  end
  return { column = left, row = top, columns = right - left, rows = bottom - top }
end

---@param layer skitter.tiled.Layer
---@return boolean
local function is_wall_by_default(layer)
  if layer.collidable ~= nil then
    return layer.collidable
  end
  for name in pairs(layer.names) do
    if names.means_walls(name) then
      return true
    end
  end
  return false
end

---@param map skitter.tiled.Map
---@param rules skitter.map.Rules
---@return skitter.Level
local function build(map, rules)
  rules:look_up(map.index)
  local cells = lattice.part(map.lattice, extent_of(map), map)
  local plan = Plan.new(math.min(map.tile_width, map.tile_height), rules, nil, cells)
  rules:declare_terrains(plan)

  local catalogue = Catalogue.new(map)
  map:each_layer(function(layer)
    local kind = rules:kind_of(layer.names)
    if not (kind or rules.has_walls) and is_wall_by_default(layer) then
      kind = "walls"
    end
    local job = { map = map, layer = layer, plan = plan, rules = rules, catalogue = catalogue }
    job.kind = kind
    Barriers.add(job)
  end)
  return sources.attach(plan:finish(), function(layers)
    return Catalogue.new(map):collect(layers)
  end, function(layers)
    return list_tiles(map, layers)
  end, rules.view)
end

---Raises a refusal unless every tileset and template can be read, even one that holds no walls.
---@param source table
---@param reader skitter.map.Reader
---@param folder string
---@param rules skitter.map.Rules
---@return skitter.Level
function tiled.from_file(source, reader, folder, rules)
  local map = Map.new(source, reader, folder)
  map.tilesets:require_all()
  templates.require_all(map)
  return build(map, rules)
end

---@param source table
---@return string? path of the file that `require` got it from
local function required_from(source)
  for name, module in pairs(package.loaded) do
    if rawequal(module, source) and type(name) == "string" then
      local in_game = name:gsub("%.", "/") .. ".lua"
      return files.is_file(in_game) and in_game or package.searchpath(name, package.path)
    end
  end
end

---@param call string
---@param source any
local function check_table(call, source)
  if type(source) ~= "table" then
    local forms = "a Lua export that has been run, decoded JSON, or a map from STI"
    local advice = type(source) == "string" and "; for a file, use load_level" or ""
    check.fail(call, "map must be a table (%s), got %s%s", forms, check.describe(source), advice)
  end
end

---@param source table
---@param folder? string
---@return skitter.tiled.Map
local function open(source, folder)
  return Map.new(source, Reader.new(), folder or files.folder_of(required_from(source) or ""))
end

---A 2D level from a Tiled map: a Lua export, decoded JSON, or a map that STI has loaded.
---@param source table
---@param options? skitter.MapOptions
---@return skitter.Level?
---@return string? message
function tiled.level(source, options, ...)
  check.no_options("tiled_level", ...)
  check_table("tiled_level", source)
  options = check.options("tiled_level", check.without_loader_data(options), OPTIONS)
  local rules = Rules.new("tiled_level", options)
  return refusal.catch(function()
    return build(open(source, options.folder), rules)
  end)
end

---The objects of a Tiled map, in the order that they were made.
---@param source table
---@param layers? string | string[] layers or groups; default: all
---@param options? { folder: string? } as for `tiled_level`
---@return skitter.MapObject[]?
---@return string? message
function tiled.objects(source, layers, options, ...)
  check.no_options("tiled_objects", ...)
  check_table("tiled_objects", source)
  local wanted = names.check("tiled_objects", "layers", check.without_loader_data(layers))
  local folder = check.options("tiled_objects", options, { "folder" }).folder
  check.optional("tiled_objects", "folder", folder, "string")
  return refusal.catch(function()
    return Catalogue.new(open(source, folder)):collect(wanted)
  end)
end

return tiled
