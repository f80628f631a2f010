-- Finds the walls or pits that a layer holds, and adds them to a floor plan.
local Cells = require "skitter.level.flat.cells"
local fields = require "skitter.level.map.fields"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"
local shapes = require "skitter.level.tiled.shapes"
local templates = require "skitter.level.tiled.templates"
local tile_data = require "skitter.level.tiled.tile_data"

local TILE_ORIGIN = { x = 0, y = 0 }

---@class skitter.tiled.Barriers
---@field map skitter.tiled.Map
---@field layer skitter.tiled.Layer
---@field plan skitter.FloorPlan
---@field kind skitter.Barrier
---@field whole boolean whether all of the layer counts, or only what is marked collidable
---@field tile_shapes boolean
local Barriers = {}
Barriers.__index = Barriers

---@alias skitter.tiled.Part { kind: skitter.TiledShape, outline: skitter.Outline }

---@private
---@param part skitter.tiled.Part
---@param placing? skitter.tiled.Placing
function Barriers:add_part(part, placing)
  local outline = placing and shapes.place(part.outline, placing) or part.outline
  if part.kind == "polyline" then
    self.plan:add_line(self.kind, outline)
  elseif part.kind ~= "text" then
    self.plan:add_shape(self.kind, outline)
  end
end

---What is solid of a tile, in its own pixels.
---@private
---@param tile skitter.tiled.Tile
---@param solid? boolean whether the tile counts as a whole
---@return skitter.tiled.Part[]
function Barriers:parts_of(tile, solid)
  if tile.missing and (self.tile_shapes or not solid) then
    refusal.raise(
      "which of its tiles are solid, and where, is in %s; give the map's `folder`, export with "
        .. "Embed tilesets on (Edit > Preferences), or name the layers that are `walls`",
      tile.missing
    )
  elseif solid and not (self.tile_shapes and tile.shapes[1]) then
    return { { kind = "tile", outline = shapes.picture(tile) } }
  end
  local parts = {}
  for _, shape in ipairs(tile.shapes) do
    local object = self.map.moved_shapes[shape] or shape
    if solid or properties.collidable(properties.of(object)) then
      parts[#parts + 1] =
        { kind = shapes.kind(object), outline = shapes.outline(object, TILE_ORIGIN) }
    end
  end
  return parts
end

---@private
---@param part skitter.tiled.Part in a cell's pixels
---@return boolean
function Barriers:is_whole_cell(part)
  local width, height = self.map.tile_width, self.map.tile_height
  local corners, count = {}, 0
  for _, corner in ipairs(part.outline) do
    local x, y = corner[1] / width, corner[2] / height
    if (x ~= 0 and x ~= 1) or (y ~= 0 and y ~= 1) or corners[x + 2 * y] then
      return false
    end
    corners[x + 2 * y], count = true, count + 1
  end
  return count == 4 and (part.kind == "tile" or part.kind == "rectangle")
end

---@private
---@param gid any
---@return { parts: skitter.tiled.Part[], is_whole_cell: boolean } stamp in a cell's pixels
function Barriers:stamp_of(gid)
  local tile = self.map.tilesets:tile(gid)
  local stamp = self:parts_of(tile, self.whole or properties.collidable(tile.properties))
  for _, part in ipairs(stamp) do
    part.outline = shapes.place(part.outline, shapes.cell_placing(tile, self.map))
  end
  return { parts = stamp, is_whole_cell = #stamp == 1 and self:is_whole_cell(stamp[1]) }
end

---@private
function Barriers:add_tiles()
  local layer, width, height = self.layer, self.map.tile_width, self.map.tile_height
  local cells, stamps = Cells.new(), {}
  tile_data.each(layer.source, function(column, row, gid)
    local stamp = stamps[gid] or self:stamp_of(gid)
    stamps[gid] = stamp
    if stamp.is_whole_cell then
      cells:add(column, row)
      return
    end
    for _, part in ipairs(stamp.parts) do
      self:add_part(part, function(x, y)
        return layer.x + column * width + x, layer.y + row * height + y
      end)
    end
  end)
  self.plan:add_cells(
    self.kind,
    cells,
    { x = layer.x, y = layer.y, width = width, height = height }
  )
end

---@private
---@param source table
function Barriers:add_object(source)
  local resolved = templates.resolve(self.map, source)
  local object, tile = resolved.fields, resolved.tile
  local solid = self.whole or properties.collidable(resolved.properties)
  local kind = solid and shapes.kind(object)
  if tile then
    for _, part in ipairs(self:parts_of(tile, solid)) do
      self:add_part(part, shapes.tile_object_placing(tile, object, self.layer))
    end
  elseif kind then
    self:add_part { kind = kind, outline = shapes.outline(object, self.layer, self.map.from_sti) }
  end
end

---@param job skitter.tiled.Barriers
function Barriers.add(job)
  local self = setmetatable(job, Barriers)
  if self.layer.source.type == "tilelayer" then
    self:add_tiles()
  end
  for _, object in ipairs(fields.list(self.layer.source, "objects")) do
    self:add_object(object)
  end
end

return Barriers
