-- A Tiled map with its groups flattened, whether it came as Lua, as JSON or through Simple Tiled
-- Implementation (STI). The table that it is made from is only read.
local Tilesets = require "skitter.level.tiled.tilesets"
local box2d = require "skitter.level.tiled.box2d"
local check = require "skitter.support.check"
local external = require "skitter.level.map.reader"
local fields = require "skitter.level.map.fields"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"

local DEEPEST_GROUP = 64

---@class skitter.tiled.Layer
---@field source table
---@field path string its groups' names and its own, joined by dots
---@field names table<string, boolean> all that it answers to, its groups' names among them
---@field x number
---@field y number
---@field collidable? boolean as it says, or else as the nearest of its groups that does

---@class skitter.tiled.Map
---@field source table
---@field tile_width number
---@field tile_height number
---@field x number STI can shift a whole map
---@field y number
---@field from_sti boolean
---@field folder string where its paths start from
---@field tilesets skitter.tiled.Tilesets
---@field templates table<string, skitter.tiled.Template> those read so far
---@field moved_shapes table<table, table> see box2d.lua
---@field layers skitter.tiled.Layer[] of tiles and of objects
local Map = {}
Map.__index = Map

---Raises unless the argument could be a map.
---@param call string
---@param source any
function Map.check(call, source)
  if type(source) ~= "table" then
    local forms = "a Lua export that has been run, decoded JSON, or a map from STI"
    check.fail(call, "map must be a table (%s), got %s", forms, check.describe(source))
  end
end

---Raises unless the argument is a layer's name, an array of them, or nil.
---@param call string
---@param what string
---@param names any
---@return string[]?
function Map.check_names(call, what, names)
  names = type(names) == "string" and { names } or names
  for key, name in pairs(type(names) == "table" and names or { names }) do
    if type(key) ~= "number" or type(name) ~= "string" then
      check.fail(call, "%s must be a layer's name or an array of names", what)
    end
  end
  return names
end

---@param parts string[] from the outermost group inwards
---@return table<string, boolean>
local function names_of(parts)
  local names = {}
  for first = 1, #parts do
    for last = first, #parts do
      names[table.concat(parts, ".", first, last)] = true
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
    end
  end
end

---@param source table
---@param folder? string
---@return skitter.tiled.Map
function Map.new(source, folder)
  if type(source.layers) ~= "table" or source.tilewidth == nil then
    refusal.raise "this is not a Tiled map: it lacks layers or a tile size"
  elseif (source.orientation or "orthogonal") ~= "orthogonal" then
    local orientation = tostring(source.orientation)
    refusal.raise("%s maps are not supported; the orientation must be orthogonal", orientation)
  end
  folder = folder and folder:gsub("[^/\\]$", "%0/") or external.folder_of(source)
  local map = setmetatable({
    source = source,
    tile_width = fields.count(source, "tilewidth"),
    tile_height = fields.count(source, "tileheight"),
    x = fields.number(source, "offsetx", 0),
    y = fields.number(source, "offsety", 0),
    from_sti = source.tileInstances ~= nil,
    folder = folder,
    tilesets = Tilesets.new(source, folder),
    templates = {},
    layers = {},
  }, Map)
  if map.tile_width == 0 or map.tile_height == 0 then
    refusal.raise "the map's tiles have no size"
  end
  map:add_layers(source, { parts = {}, x = map.x, y = map.y })
  map.moved_shapes = box2d.find_moved_shapes(map)
  return map
end

---@return string
function Map:list_layers()
  local quoted = {}
  for i, layer in ipairs(self.layers) do
    quoted[i] = ('"%s"'):format(layer.path)
  end
  return #quoted > 0 and table.concat(quoted, ", ") or "none"
end

---@param names string[]
---@return table<skitter.tiled.Layer, boolean>
function Map:select(names)
  local selected = {}
  for _, name in ipairs(names) do
    local found = false
    for _, layer in ipairs(self.layers) do
      if layer.names[name] then
        selected[layer], found = true, true
      end
    end
    if not found then
      refusal.raise(
        'no tile or object layer is called "%s"; the map has %s',
        name,
        self:list_layers()
      )
    end
  end
  return selected
end

---Those of the map's names that are among some lower-case words, in any case.
---@param words table<string, boolean>
---@return string[]
function Map:names_among(words)
  local found = {}
  for _, layer in ipairs(self.layers) do
    for name in pairs(layer.names) do
      if words[name:lower()] then
        found[#found + 1] = name
      end
    end
  end
  return found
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
