-- STI's box2d_init turns and shifts the polygons of a tileset where they lie, once for each time
-- that it meets a collidable object with that tile. This takes them back.
local fields = require "skitter.level.map.fields"
local maths = require "skitter.math"

local box2d = {}

---@param map skitter.tiled.Map
---@return table<any, integer> by tile id
local function count_passes(map)
  local passes = {}
  for _, layer in ipairs(map.layers) do
    local by_layer = fields.table(layer.source, "properties").collidable == true and 1 or 0
    for _, object in ipairs(fields.list(layer.source, "objects")) do
      local gid = object.gid
      if type(gid) == "number" and gid == gid then
        local by_object = fields.table(object, "properties").collidable == true and 1 or 0
        passes[gid] = (passes[gid] or 0) + by_layer + by_object
      end
    end
  end
  return passes
end

---@param map skitter.tiled.Map
---@param shape table
---@param passes integer
---@return table
local function restore_polygon(map, shape, passes)
  local left, top = map.x + fields.number(shape, "x", 0), map.y + fields.number(shape, "y", 0)
  local angle = math.rad(fields.number(shape, "rotation", 0))
  local cos, sin, corners = maths.cos(angle), maths.sin(angle), {}
  for i, corner in ipairs(fields.list(shape, "polygon")) do
    local x, y = fields.number(corner, "x"), fields.number(corner, "y")
    for _ = 1, passes do
      x, y = (x - left) * cos + (y - top) * sin, (y - top) * cos - (x - left) * sin
    end
    corners[i] = { x = x, y = y }
  end
  return setmetatable({ polygon = corners }, { __index = shape })
end

---The polygons that have been moved, each with a copy that is as it was drawn. STI finds no tile
---for an id that is flipped, and so moves nothing for it.
---@param map skitter.tiled.Map
---@return table<table, table>
function box2d.find_moved_shapes(map)
  local originals = {}
  for gid, passes in pairs(map.source.box2d_collision and count_passes(map) or {}) do
    local tile = map.tilesets:tile(gid)
    local is_flipped = tile.flip_x or tile.flip_y or tile.flip_diagonal
    for _, shape in ipairs(is_flipped and {} or tile.shapes) do
      originals[shape] = shape.polygon and restore_polygon(map, shape, passes) or nil
    end
  end
  return originals
end

return box2d
