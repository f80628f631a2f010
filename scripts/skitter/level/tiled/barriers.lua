-- Finds the walls, pits and terrain that a layer holds, and adds them to a floor plan.
local Painter = require "skitter.level.map.painter"
local fields = require "skitter.level.map.fields"
local lattice = require "skitter.level.map.lattice"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"
local shapes = require "skitter.level.tiled.shapes"
local templates = require "skitter.level.tiled.templates"
local tile_data = require "skitter.level.tiled.tile_data"

---@class skitter.tiled.Barriers
---@field map skitter.tiled.Map
---@field layer skitter.tiled.Layer
---@field plan skitter.FloorPlan
---@field rules skitter.map.Rules
---@field kind? skitter.Barrier of the whole layer
---@field catalogue skitter.tiled.Catalogue
local Barriers = {}
Barriers.__index = Barriers

---Whether what is marked `collidable` stands out as a wall from a tile or an object of some kind.
---@private
---@param kind? skitter.Barrier
---@return boolean
function Barriers:heeds_marks(kind)
  return not self.rules.has_walls and kind ~= "walls" and kind ~= "pits"
end

---@private
---@param answer? skitter.Barrier | "floor" from `classify`
---@param found table<string, any> a tile's or an object's properties
---@return skitter.Barrier? kind
---@return boolean heeds_marks of its tile's collision shapes
function Barriers:choose(answer, found)
  if answer then
    return answer ~= "floor" and answer or nil, false
  elseif self:heeds_marks(self.kind) and properties.collidable(found) then
    return "walls", false
  end
  return self.kind, self:heeds_marks(self.kind)
end

---@param kind skitter.Barrier
---@param object table
---@param outline skitter.Outline
---@return skitter.map.Shape?
local function shape_of(kind, object, outline)
  local form = shapes.kind(object)
  return form ~= "text" and { kind = kind, outline = outline, is_line = form == "polyline" } or nil
end

---@private
---@param tile skitter.tiled.Tile
---@param kind? skitter.Barrier
---@param heeds_marks boolean
---@param placing skitter.tiled.Placing
---@return skitter.map.Shape[] found those of its collision shapes that count
---@return boolean is_whole whether all of the tile is of that kind
function Barriers:shapes_of(tile, kind, heeds_marks, placing)
  if tile.missing and (self.rules.tile_shapes or heeds_marks or self.rules.classifier) then
    refusal.raise(
      "which of its tiles are solid, and where, is in %s; give the map's `folder`, export with "
        .. "Embed tilesets on (Edit > Preferences), or name the layers that are `walls`",
      tile.missing
    )
  end
  local found, is_shaped = {}, self.rules.tile_shapes and tile.shapes[1] ~= nil
  for _, drawn in ipairs(tile.shapes) do
    local object = self.map.moved_shapes[drawn] or drawn
    local is_marked = heeds_marks and properties.collidable(properties.of(object))
    local own = is_marked and "walls" or is_shaped and kind
    if own then
      local outline = shapes.place(shapes.outline(object, tile.frame), placing)
      found[#found + 1] = shape_of(own, object, outline)
    end
  end
  return found, kind ~= nil and not is_shaped
end

---@param outline skitter.Outline in a cell's pixels
---@param grid skitter.Lattice
---@return boolean
local function is_whole_cell(outline, grid)
  for i, corner in ipairs(outline) do
    local x, y = corner[1] / grid.width, corner[2] / grid.height
    local after, opposite = outline[i % #outline + 1], outline[(i + 1) % #outline + 1]
    local is_upright = corner[1] == after[1] or corner[2] == after[2]
    local is_across = corner[1] ~= opposite[1] and corner[2] ~= opposite[2]
    if (x ~= 0 and x ~= 1) or (y ~= 0 and y ~= 1) or not (is_upright and is_across) then
      return false
    end
  end
  return #outline == 4 and grid.orientation == "orthogonal"
end

---@package
---@param gid number
---@return skitter.map.Stamp
function Barriers:stamp_of(gid)
  local tile, grid = self.map.tilesets:tile(gid), self.map.lattice
  local answer = self.rules.classifier
    and self.rules:classify(self.catalogue:describe_tile(self.layer, tile), self.plan)
  local kind, heeds_marks = self:choose(answer, tile.properties)
  if not (kind or heeds_marks or tile.missing) then
    return {}
  end
  local placing = shapes.cell_placing(tile, self.map)
  local found, is_whole = self:shapes_of(tile, kind, heeds_marks, placing)
  -- On the other lattices a picture overlaps its neighbours, and stands on its cell alone.
  if is_whole and grid.orientation ~= "orthogonal" then
    return { kind = kind, shapes = found }
  elseif is_whole then
    table.insert(found, 1, { kind = kind, outline = shapes.place(shapes.picture(tile), placing) })
  end
  local fills = found[1] and not found[1].is_line and is_whole_cell(found[1].outline, grid)
  return { kind = fills and table.remove(found, 1).kind or nil, shapes = found }
end

---@private
---@param source table
function Barriers:add_object(source)
  local resolved = templates.resolve(self.map, source)
  local object, tile = resolved.fields, resolved.tile
  local answer = self.rules.classifier
    and self.rules:classify(self.catalogue:describe(self.layer, source), self.plan)
  local kind, heeds_marks = self:choose(answer, resolved.properties)
  local found = {}
  if tile then
    local placing = shapes.tile_object_placing(tile, object, self.layer.frame)
    local is_whole
    found, is_whole = self:shapes_of(tile, kind, heeds_marks, placing)
    if kind and is_whole then
      found[#found + 1] = { kind = kind, outline = shapes.place(shapes.picture(tile), placing) }
    end
  elseif kind then
    found[1] = shape_of(kind, object, shapes.outline(object, self.layer.frame))
  end
  for _, shape in ipairs(found) do
    Painter.add_shape(self.plan, shape, 0, 0)
  end
end

---Cells that nothing could come of are still decoded, so that damage to them is told.
---@param job skitter.tiled.Barriers
function Barriers.add(job)
  local self = setmetatable(job, Barriers)
  local layer = self.layer
  local matters = self.kind or self.rules.classifier or not self.rules.has_walls
  local painter = Painter.new(self.plan, function(gid)
    return self:stamp_of(gid)
  end)
  for _, chunk in ipairs(layer.chunks) do
    local cells = tile_data.decode(layer.source, chunk)
    if matters then
      painter:paint(cells, lattice.part(self.map.lattice, chunk, layer))
    end
  end
  painter:finish()
  for _, object in ipairs(matters and fields.list(layer.source, "objects") or {}) do
    self:add_object(object)
  end
end

return Barriers
