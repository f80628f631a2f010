-- A Tiled map's objects in the level's coordinates: spawn points, routes, doors and triggers.
local Map = require "skitter.level.tiled.flattened"
local check = require "skitter.support.check"
local fields = require "skitter.level.map.fields"
local maths = require "skitter.math"
local polygon = require "skitter.level.flat.polygon"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"
local shapes = require "skitter.level.tiled.shapes"
local templates = require "skitter.level.tiled.templates"
local vec = require "skitter.vec"

local CALL = "tiled_objects"

---@class skitter.TiledObject
---@field id integer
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

---@param map skitter.tiled.Map
---@param layer skitter.tiled.Layer
---@param source table
---@return skitter.TiledObject
local function describe(map, layer, source)
  local resolved = templates.resolve(map, source)
  local object, tile = resolved.fields, resolved.tile
  local kind = shapes.kind(object)
  local outline = tile
      and shapes.place(shapes.picture(tile), shapes.tile_object_placing(tile, object, layer))
    or shapes.outline(object, layer, map.from_sti)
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

---@class skitter.tiled.Catalogue
---@field map skitter.tiled.Map
---@field by_id table<any, { layer: skitter.tiled.Layer, source: table }>
---@field described table<table, skitter.TiledObject>

---@param catalogue skitter.tiled.Catalogue
---@param layer skitter.tiled.Layer
---@param source table
---@param waiting skitter.TiledObject[] takes it if it is new, for its references to be followed
---@return skitter.TiledObject
local function look_up(catalogue, layer, source, waiting)
  if not catalogue.described[source] then
    catalogue.described[source] = describe(catalogue.map, layer, source)
    waiting[#waiting + 1] = catalogue.described[source]
  end
  return catalogue.described[source]
end

---@param catalogue skitter.tiled.Catalogue
---@param waiting skitter.TiledObject[]
local function follow_references(catalogue, waiting)
  local function find_object(id)
    local entry = catalogue.by_id[id]
    return entry and look_up(catalogue, entry.layer, entry.source, waiting)
  end
  while #waiting > 0 do
    local object = table.remove(waiting)
    object.properties = properties.follow_references(object.properties, find_object)
  end
end

---@param map skitter.tiled.Map
---@param names string[]?
---@return skitter.TiledObject[]
local function collect(map, names)
  local selected = names and map:select(names)
  local catalogue = { map = map, by_id = {}, described = {} }
  local found, order, waiting = {}, {}, {}
  map:each_layer(function(layer)
    for _, source in ipairs(fields.list(layer.source, "objects")) do
      if source.id then
        catalogue.by_id[fields.number(source, "id")] = { layer = layer, source = source }
      end
      if not selected or selected[layer] then
        found[#found + 1] = look_up(catalogue, layer, source, waiting)
        order[found[#found]] = #found
      end
    end
  end)
  follow_references(catalogue, waiting)

  -- STI sorts objects for drawing, so only their ids give every form of a map the same order.
  table.sort(found, function(a, b)
    return a.id < b.id or (a.id == b.id and order[a] < order[b])
  end)
  return found
end

---The objects of a Tiled map, in the order that they were made.
---@param source table
---@param layers? string | string[] layers or groups; default: all
---@param options? { folder: string? } as for `tiled_level`
---@return skitter.TiledObject[]?
---@return string? message
return function(source, layers, options, ...)
  check.no_options(CALL, ...)
  Map.check(CALL, source)
  local names = Map.check_names(CALL, "layers", check.without_loader_data(layers))
  local folder = check.options(CALL, options, { "folder" }).folder
  check.optional(CALL, "folder", folder, "string")
  return refusal.catch(function()
    return collect(Map.new(source, folder), names)
  end)
end
