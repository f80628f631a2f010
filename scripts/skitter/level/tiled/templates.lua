-- Fills in what an object leaves to its template. A Lua export has it all.
local Tilesets = require "skitter.level.tiled.tilesets"
local fields = require "skitter.level.map.fields"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"

---@class skitter.tiled.Object
---@field fields table
---@field tile? skitter.tiled.Tile
---@field properties table<string, any> over its template's, over its tile's

---@alias skitter.tiled.Template { object: table, tilesets: skitter.tiled.Tilesets }

local SHAPE_KEYS = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }
local ADVICE = "; give the map's `folder`, or export with Detach templates on (Edit > Preferences)"

local templates = {}

---@param map skitter.tiled.Map
---@param source table
---@param advice string for when it cannot be read
---@return skitter.tiled.Template
local function open(map, source, advice)
  local name = tostring(source.template)
  if not map.templates[name] then
    local content, folder_or_message = map.reader:read(map.folder, name)
    if not (content and type(content.object) == "table") then
      local cause = content and "it is not a template" or folder_or_message
      local format = "object %s comes from the template %s (%s)%s"
      refusal.raise(format, tostring(source.id), name, cause, advice)
    end
    ---@cast content table
    local own = {
      orientation = map.source.orientation,
      tilewidth = map.tile_width,
      tileheight = map.tile_height,
      tilesets = { fields.table(content, "tileset") },
    }
    map.templates[name] =
      { object = content.object, tilesets = Tilesets.new(own, map.reader, folder_or_message) }
  end
  return map.templates[name]
end

---Refuses unless each template can be read, with its tileset.
---@param map skitter.tiled.Map
function templates.require_all(map)
  map:each_layer(function(layer)
    for _, source in ipairs(fields.list(layer.source, "objects")) do
      if source.template then
        open(map, source, "").tilesets:require_all()
      end
    end
  end)
end

---@param base table
---@param source table
---@return table
local function lay_over(base, source)
  local merged, has_own_shape = {}, false
  for key, value in pairs(base) do
    merged[key] = value
  end
  for _, key in ipairs(SHAPE_KEYS) do
    has_own_shape = has_own_shape or source[key]
  end
  for _, key in ipairs(has_own_shape and SHAPE_KEYS or {}) do
    merged[key] = nil
  end
  for key, value in pairs(source) do
    merged[key] = value
  end
  return merged
end

---@param map skitter.tiled.Map
---@param source table
---@return skitter.tiled.Object
function templates.resolve(map, source)
  local template = source.template and open(map, source, ADVICE)
  local base = template and template.object or {}
  -- A template numbers its tile by a tileset of its own.
  local tile = source.gid and map.tilesets:tile(source.gid)
    or (template and base.gid and template.tilesets:tile(base.gid))
    or nil
  return {
    fields = template and lay_over(base, source) or source,
    tile = tile,
    properties = properties.of(source, properties.of(base, tile and tile.properties)),
  }
end

return templates
