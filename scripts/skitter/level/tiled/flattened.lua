-- A Tiled map with its groups flattened, whether it came as Lua, as JSON or through Simple Tiled
-- Implementation (STI). The table that it is made from is only read.
local Tilesets = require "skitter.level.tiled.tilesets"
local box2d = require "skitter.level.tiled.box2d"
local fields = require "skitter.level.map.fields"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"
local tile_data = require "skitter.level.tiled.tile_data"

local DEEPEST_GROUP = 64

---@class skitter.tiled.Layer
---@field source table
---@field path string its groups' names and its own, joined by dots
---@field names skitter.map.Ranks all that it answers to, its groups' names among them
---@field x number
---@field y number
---@field frame skitter.tiled.Frame of its objects
---@field chunks skitter.tiled.Chunk[]
---@field collidable? boolean as it says, or else as the nearest of its groups that does

---@class skitter.tiled.Map
---@field source table
---@field tile_width number
---@field tile_height number
---@field x number STI can shift a whole map
---@field y number
---@field lattice skitter.Lattice before any offset
---@field index skitter.map.Index
---@field reader skitter.map.Reader
---@field folder string where its paths start from
---@field tilesets skitter.tiled.Tilesets
---@field templates table<string, skitter.tiled.Template> those read so far
---@field moved_shapes table<table, table> see box2d.lua
---@field layers skitter.tiled.Layer[] of tiles and of objects
local Map = {}
Map.__index = Map

---@param parts string[] from the outermost group inwards
---@return skitter.map.Ranks
local function names_of(parts)
  local names = {}
  for first = 1, #parts do
    for last = first, #parts do
      names[table.concat(parts, ".", first, last)] = last
    end
  end
  return names
end

---@private
---@param group table
---@param outer { parts: string[], x: number, y: number, collidable: boolean? }
function Map:add_layers(group, outer)
  for _, source in ipairs(fields.list(group, "layers")) do
    local parts = {}
    for i, part in ipairs(outer.parts) do
      parts[i] = part
    end
    -- STI joins the names of groups with dots, and cannot tell those from a dot in a name. So that
    -- a map means the same with it and without, neither does this.
    for part in ((fields.text(source, "name") or "?") .. "."):gmatch "([^.]*)%." do
      parts[#parts + 1] = part
    end
    if #parts > DEEPEST_GROUP then
      refusal.raise("groups of layers are nested more than %d deep", DEEPEST_GROUP)
    end

    local layer = {
      source = source,
      parts = parts,
      path = table.concat(parts, "."),
      names = names_of(parts),
      x = outer.x + fields.number(source, "offsetx", 0),
      y = outer.y + fields.number(source, "offsety", 0),
      collidable = properties.collidable(properties.of(source)),
    }
    if layer.collidable == nil then
      layer.collidable = outer.collidable
    end
    if source.type == "group" then
      self:add_layers(source, layer)
    elseif source.type == "tilelayer" or source.type == "objectgroup" then
      self.layers[#self.layers + 1] = layer
    elseif source.type ~= "imagelayer" and not self.source.tileInstances then
      refusal.raise('layer "%s" is of an unknown type, "%s"', layer.path, tostring(source.type))
    end
  end
end

---Tiled shifts staggered cells by whole pixels, so it takes an odd size for the even one below.
---@param source table
---@param grid skitter.Lattice
local function stagger(source, grid)
  local side = grid.orientation == "hexagonal" and fields.count(source, "hexsidelength") or 0
  grid.stagger_axis = source.staggeraxis == "x" and "x" or "y"
  grid.stagger_index = source.staggerindex == "even" and "even" or "odd"
  grid.side = side
  grid.width = grid.width - (grid.width - (grid.stagger_axis == "x" and side or 0)) % 2
  grid.height = grid.height - (grid.height - (grid.stagger_axis == "y" and side or 0)) % 2
  if side > (grid.stagger_axis == "x" and grid.width or grid.height) then
    refusal.raise("hexsidelength is %d, which is longer than a tile", side)
  end
end

---@param source table
---@return skitter.Lattice
local function lattice_of(source)
  local orientation = source.orientation or "orthogonal"
  local width, height = fields.count(source, "tilewidth"), fields.count(source, "tileheight")
  local grid = { orientation = orientation, x = 0, y = 0, width = width, height = height }
  if orientation == "isometric" then
    grid.x = (fields.count(source, "height") - 1) * width / 2
  elseif orientation == "staggered" or orientation == "hexagonal" then
    stagger(source, grid)
  elseif orientation ~= "orthogonal" then
    local known = "orthogonal, isometric, staggered or hexagonal"
    refusal.raise('the orientation is "%s", and must be %s', tostring(orientation), known)
  end
  if grid.width <= 0 or grid.height <= 0 then
    refusal.raise "the map's tiles have no size"
  end
  return grid
end

---@package
---@param layer skitter.tiled.Layer
---@return skitter.tiled.Frame
function Map:frame_of(layer)
  local grid, from_sti = self.lattice, self.source.tileInstances ~= nil
  if grid.orientation ~= "isometric" then
    return { x = layer.x, y = layer.y, sti = from_sti and { x = 0, y = 0 } or nil }
  end
  local aspect = grid.width / grid.height
  local frame = { x = layer.x + grid.x + grid.width / 2, y = layer.y, aspect = aspect }
  if from_sti then
    -- STI projects a layer's offset too, and measures the origin by the map's width.
    local x = (layer.x - layer.y) * aspect / 2 + fields.count(self.source, "width") * grid.width / 2
    frame.sti = { x = frame.x - x, y = frame.y - (layer.x + layer.y) / 2 }
  end
  return frame
end

---@param source table
---@param reader skitter.map.Reader
---@param folder string
---@return skitter.tiled.Map
function Map.new(source, reader, folder)
  if type(source.layers) ~= "table" or source.tilewidth == nil then
    local kind = source.object and "a template" or source.tilewidth and "a tileset"
    local cause = kind and ("it is %s; open the map that uses it"):format(kind)
    refusal.raise("this is not a Tiled map: %s", cause or "it lacks layers or a tile size")
  end
  local map = setmetatable({
    source = source,
    tile_width = fields.count(source, "tilewidth"),
    tile_height = fields.count(source, "tileheight"),
    x = fields.number(source, "offsetx", 0),
    y = fields.number(source, "offsety", 0),
    lattice = lattice_of(source),
    index = { what = "tile or object layer", known = {}, listed = {} },
    reader = reader,
    folder = folder,
    tilesets = Tilesets.new(source, reader, folder),
    templates = {},
    layers = {},
  }, Map)
  map:add_layers(source, { parts = {}, x = map.x, y = map.y })
  map:each_layer(function(layer)
    layer.frame = map:frame_of(layer)
    layer.chunks = layer.source.type == "tilelayer" and tile_data.chunks(layer.source) or {}
    table.insert(map.index.listed, layer.path)
    for name in pairs(layer.names) do
      map.index.known[name] = true
    end
  end)
  map.moved_shapes = box2d.find_moved_shapes(map)
  return map
end

---Visits every layer, and names the layer in any refusal.
---@param visit fun(layer: skitter.tiled.Layer)
function Map:each_layer(visit)
  for _, layer in ipairs(self.layers) do
    local _, message = refusal.catch(function()
      visit(layer)
    end)
    if message then
      refusal.raise('layer "%s": %s', layer.path, message)
    end
  end
end

return Map
