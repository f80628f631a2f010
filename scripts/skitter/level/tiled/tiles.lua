-- Lists the tiles of a Tiled map's layers, with where and how their pictures are drawn.
local Catalogue = require "skitter.level.tiled.objects"
local lattice = require "skitter.level.map.lattice"
local maths = require "skitter.math"
local names = require "skitter.level.map.names"
local placed_tile = require "skitter.level.map.placed_tile"
local shapes = require "skitter.level.tiled.shapes"
local tile_data = require "skitter.level.tiled.tile_data"

---@param tile skitter.tiled.Tile
---@param map skitter.tiled.Map
---@return skitter.map.Picture
local function picture_of(tile, map)
  local place = shapes.cell_placing(tile, map)
  local x, y = place(0, 0)
  local right_x, right_y = place(1, 0)
  local down_x, down_y = place(0, 1)
  right_x, right_y, down_x, down_y = right_x - x, right_y - y, down_x - x, down_y - y
  local scale = math.sqrt(right_x * right_x + right_y * right_y)
  return {
    image = tile.image and map.reader.join(tile.folder, tile.image),
    quad = { tile.left, tile.top, tile.width, tile.height },
    x = x,
    y = y,
    angle = maths.atan2(right_y, right_x),
    scale_x = scale,
    scale_y = (right_x * down_y - right_y * down_x) / scale,
  }
end

---@param map skitter.tiled.Map
---@param layers? string[] default: all
---@return skitter.MapTile[]
return function(map, layers)
  local wanted, catalogue, found = layers and names.find(layers, map.index), Catalogue.new(map), {}
  map:each_layer(function(layer)
    local things, pictures = {}, {}
    local is_wanted = not wanted or names.has_any(layer.names, wanted)
    for _, chunk in ipairs(is_wanted and layer.chunks or {}) do
      local cells = tile_data.decode(layer.source, chunk)
      local grid = lattice.part(map.lattice, chunk, layer)
      for cell = 0, chunk.columns * chunk.rows - 1 do
        local a, b, c, d = cells:byte(4 * cell + 1, 4 * cell + 4)
        local gid = a + 256 * (b + 256 * (c + 256 * d))
        if gid ~= 0 and not things[gid] then
          local tile = map.tilesets:tile(gid)
          things[gid], pictures[gid] = catalogue:describe_tile(layer, tile), picture_of(tile, map)
        end
        if gid ~= 0 then
          local x, y = lattice.corner(grid, cell % grid.columns, math.floor(cell / grid.columns))
          found[#found + 1] = placed_tile(things[gid], pictures[gid], x, y, grid)
        end
      end
    end
  end)
  return found
end
