-- Lists the tiles of an LDtk room's layers, with where and how their pictures are drawn.
local Legend = require "skitter.level.ldtk.legend"
local fields = require "skitter.level.map.fields"
local names = require "skitter.level.map.names"
local placed_tile = require "skitter.level.map.placed_tile"

---@param project skitter.ldtk.Project
---@param layer skitter.ldtk.Layer
---@return number side of its tileset's tiles
local function tile_size(project, layer)
  for _, tileset in ipairs(fields.list(project.definitions, "tilesets")) do
    if tileset.uid == layer.source.__tilesetDefUid then
      return fields.number(tileset, "tileGridSize", layer.width)
    end
  end
  return layer.width
end

---@param project skitter.ldtk.Project
---@param legend skitter.ldtk.Legend
---@param layer skitter.ldtk.Layer
---@param found skitter.MapTile[] to add to
local function add_layer(project, legend, layer, found)
  local path, size, things =
    fields.text(layer.source, "__tilesetRelPath"), tile_size(project, layer), {}
  local image = path and project:path_of(path)
  local key = layer.source.__type == "Tiles" and "gridTiles" or "autoLayerTiles"
  for _, tile in ipairs(fields.list(layer.source, key)) do
    local id, flips = fields.number(tile, "t", 0), fields.number(tile, "f", 0)
    local at, from = fields.table(tile, "px"), fields.table(tile, "src")
    local flip_x, flip_y = flips % 2 == 1, flips >= 2
    local picture = {
      image = image,
      quad = { fields.number(from, 1), fields.number(from, 2), size, size },
      x = flip_x and size or 0,
      y = flip_y and size or 0,
      angle = 0,
      scale_x = flip_x and -1 or 1,
      scale_y = flip_y and -1 or 1,
    }
    things[id] = things[id] or legend:describe_tile(layer, id)
    local x, y = layer.x + fields.number(at, 1), layer.y + fields.number(at, 2)
    found[#found + 1] = placed_tile(things[id], picture, x, y, layer)
  end
end

---@param project skitter.ldtk.Project
---@param rooms skitter.ldtk.Room[]
---@param origin { x: number, y: number }
---@param layers? string[] default: all
---@return skitter.MapTile[]
return function(project, rooms, origin, layers)
  local legend, found = Legend.new(project), {}
  local wanted = layers and names.find(layers, legend.index)
  for _, room in ipairs(rooms) do
    project:each_layer(room, origin, function(layer)
      if not wanted or names.has_any(Legend.ranks_of(layer.name), wanted) then
        add_layer(project, legend, layer, found)
      end
    end)
  end
  return found
end
