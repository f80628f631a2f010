-- A Tiled map's objects in the level's coordinates: spawn points, routes, doors and triggers.
local fields = require "skitter.level.map.fields"
local maths = require "skitter.math"
local names = require "skitter.level.map.names"
local polygon = require "skitter.level.flat.polygon"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"
local shapes = require "skitter.level.tiled.shapes"
local templates = require "skitter.level.tiled.templates"
local vec = require "skitter.vec"

---An object of Tiled's, or an entity of LDtk's.
---@class skitter.MapObject
---@field id integer | string
---@field name string
---@field class string which some versions of Tiled call its type
---@field layer string
---@field shape skitter.TiledShape
---@field position skitter.Vec its middle; for a polygon or a polyline, its first point
---@field facing skitter.Vec +x, turned by its rotation
---@field points skitter.Vec[] its corners in order
---@field min skitter.Vec of the upright box round it
---@field max skitter.Vec
---@field properties table<string, any> a reference to an object is that object
---@field room? string an entity's
---@field tags? string[] an entity's

---@param map skitter.tiled.Map
---@param layer skitter.tiled.Layer
---@param source table
---@return skitter.MapObject
local function describe(map, layer, source)
  local resolved = templates.resolve(map, source)
  local object, tile = resolved.fields, resolved.tile
  local kind = shapes.kind(object)
  local outline = tile
      and shapes.place(shapes.picture(tile), shapes.tile_object_placing(tile, object, layer.frame))
    or shapes.outline(object, layer.frame)
  if #outline == 0 then
    refusal.raise("object %s has no points", tostring(object.id))
  end

  local points = {}
  for i, corner in ipairs(outline) do
    points[i] = vec(corner[1], corner[2], 0)
  end
  local left, top, right, bottom = polygon.bounds(outline)
  local min, max = vec(left, top, 0), vec(right, bottom, 0)
  local angle = math.rad(fields.number(object, "rotation", 0))
  return {
    id = math.floor(fields.number(object, "id", 0)),
    name = fields.text(object, "name") or "",
    class = fields.text(object, "class")
      or fields.text(object, "type")
      or tile and tile.class
      or "",
    layer = layer.path,
    shape = kind,
    position = (kind == "polygon" or kind == "polyline") and points[1] or (min + max) / 2,
    facing = vec(maths.cos(angle), maths.sin(angle), 0),
    points = points,
    min = min,
    max = max,
    properties = resolved.properties,
  }
end

---Describes each of a map's objects once, as it is asked for or referred to.
---@class skitter.tiled.Catalogue
---@field private map skitter.tiled.Map
---@field private by_id? table<any, { layer: skitter.tiled.Layer, source: table }>
---@field private described table<table, skitter.MapObject>
---@field private waiting { properties: table }[] for their references to be followed
local Catalogue = {}
Catalogue.__index = Catalogue

---@param map skitter.tiled.Map
---@return skitter.tiled.Catalogue
function Catalogue.new(map)
  return setmetatable({ map = map, described = {}, waiting = {} }, Catalogue)
end

---@private
---@param layer skitter.tiled.Layer
---@param source table
---@return skitter.MapObject
function Catalogue:look_up(layer, source)
  if not self.described[source] then
    self.described[source] = describe(self.map, layer, source)
    self.waiting[#self.waiting + 1] = self.described[source]
  end
  return self.described[source]
end

---@private
---@param id any
---@return skitter.MapObject?
function Catalogue:find(id)
  if not self.by_id then
    self.by_id = {}
    self.map:each_layer(function(layer)
      for _, source in ipairs(fields.list(layer.source, "objects")) do
        if source.id then
          self.by_id[fields.number(source, "id")] = { layer = layer, source = source }
        end
      end
    end)
  end
  local entry = self.by_id[id]
  return entry and self:look_up(entry.layer, entry.source)
end

---@private
function Catalogue:follow_references()
  while #self.waiting > 0 do
    local thing = table.remove(self.waiting)
    thing.properties = properties.follow_references(thing.properties, function(id)
      return self:find(id)
    end)
  end
end

---@param layer skitter.tiled.Layer
---@param source table
---@return skitter.MapObject
function Catalogue:describe(layer, source)
  local object = self:look_up(layer, source)
  self:follow_references()
  return object
end

---@param layer skitter.tiled.Layer
---@param tile skitter.tiled.Tile
---@return skitter.MapThing
function Catalogue:describe_tile(layer, tile)
  local thing = {
    layer = layer.path,
    class = tile.class or "",
    name = "",
    properties = tile.properties,
    id = tile.id,
    tileset = tile.tileset,
  }
  self.waiting[#self.waiting + 1] = thing
  self:follow_references()
  return thing
end

---@param layers? string[] default: all
---@return skitter.MapObject[]
function Catalogue:collect(layers)
  local wanted, found, order = layers and names.find(layers, self.map.index), {}, {}
  self.map:each_layer(function(layer)
    local is_wanted = not wanted or names.has_any(layer.names, wanted)
    for _, source in ipairs(is_wanted and fields.list(layer.source, "objects") or {}) do
      found[#found + 1] = self:describe(layer, source)
      order[found[#found]] = #found
    end
  end)

  -- STI sorts objects for drawing, so only their ids give every form of a map the same order.
  table.sort(found, function(a, b)
    return a.id < b.id or (a.id == b.id and order[a] < order[b])
  end)
  return found
end

return Catalogue
