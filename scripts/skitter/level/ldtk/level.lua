-- 2D levels from LDtk projects.
local Entities = require "skitter.level.ldtk.entities"
local Legend = require "skitter.level.ldtk.legend"
local Painter = require "skitter.level.map.painter"
local Plan = require "skitter.level.flat.plan"
local fields = require "skitter.level.map.fields"
local list_tiles = require "skitter.level.ldtk.tiles"
local names = require "skitter.level.map.names"
local native = require "skitter.loader.native"
local polygon = require "skitter.level.flat.polygon"
local refusal = require "skitter.level.flat.refusal"
local sources = require "skitter.level.sources"

---@class skitter.ldtk.Job
---@field plan skitter.FloorPlan
---@field rules skitter.map.Rules
---@field legend skitter.ldtk.Legend

---@param job skitter.ldtk.Job
---@param ranks skitter.map.Ranks
---@param thing? skitter.MapThing | skitter.MapObject needed only if the game classifies
---@return skitter.Barrier?
local function kind_of(job, ranks, thing)
  local rules = job.rules
  local kind = rules.classifier and rules:classify(assert(thing), job.plan) or rules:kind_of(ranks)
  if not (kind or rules.has_walls) and job.legend:is_usual_wall(ranks) then
    return "walls"
  end
  return kind ~= "floor" and kind or nil
end

---@param job skitter.ldtk.Job
---@param layer skitter.ldtk.Layer
local function add_int_grid(job, layer)
  if not layer.source.intGridCsv then
    refusal.raise "it has no intGridCsv; save the project again with LDtk 1.0 or later"
  end
  local values, count = fields.table(layer.source, "intGridCsv"), layer.columns * layer.rows
  if #values ~= count then
    refusal.raise("it holds %d cells, but its size needs %d", #values, count)
  end
  local cells = native.decode_cells(values, count)
  if not cells then
    refusal.raise "its intGridCsv holds something that is not a whole number"
  end
  local painter = Painter.new(job.plan, function(number)
    local value = job.legend:value(layer.name, number)
    local thing = { layer = layer.name, class = value.name, name = value.name, id = number }
    thing.properties = { value = number, group = value.group }
    return { kind = kind_of(job, value.ranks, thing) }
  end)
  painter:paint(cells --[[@as string]], layer)
  painter:finish()
end

---Tiles may be stacked in a cell, so each kind gets a grid of its own.
---@param job skitter.ldtk.Job
---@param layer skitter.ldtk.Layer
local function add_tiles(job, layer)
  local ranks, kinds, grids, order = Legend.ranks_of(layer.name), {}, {}, {}
  if not (job.rules.classifier or kind_of(job, ranks)) then
    return
  end
  Plan.limit_extent(layer.columns, layer.rows)
  local key = layer.source.__type == "Tiles" and "gridTiles" or "autoLayerTiles"
  for _, tile in ipairs(fields.list(layer.source, key)) do
    local id, at = fields.number(tile, "t", 0), fields.table(tile, "px")
    if kinds[id] == nil then
      kinds[id] = kind_of(job, ranks, job.legend:describe_tile(layer, id)) or false
    end
    local kind = kinds[id]
    if kind and not grids[kind] then
      grids[kind], order[#order + 1] = {}, kind
      for i = 1, layer.columns * layer.rows do
        grids[kind][i] = 0
      end
    end
    local column = math.floor(fields.number(at, 1) / layer.width + 0.5)
    local row = math.floor(fields.number(at, 2) / layer.height + 0.5)
    if kind and column >= 0 and column < layer.columns and row >= 0 and row < layer.rows then
      grids[kind][row * layer.columns + column + 1] = 1
    end
  end
  for _, kind in ipairs(order) do
    job.plan:add_grid(kind, grids[kind], { true }, layer)
  end
end

---@param room skitter.ldtk.Room
---@param origin { x: number, y: number }
---@return skitter.Outline
local function box_of(room, origin)
  if room.width == 0 or room.height == 0 then
    refusal.raise('room "%s" has no area', room.name)
  end
  local left, top = room.x - origin.x, room.y - origin.y
  return polygon.box(left, top, left + room.width, top + room.height)
end

---The floor is the rooms. The tiles are the first room's, carried on over the others.
---@param rooms skitter.ldtk.Room[]
---@param origin { x: number, y: number }
---@param cell number
---@param rules skitter.map.Rules
---@return skitter.FloorPlan
local function lay_floor(rooms, origin, cell, rules)
  local corners = {}
  for i, room in ipairs(rooms) do
    local box = box_of(room, origin)
    corners[2 * i - 1], corners[2 * i] = box[1], box[3]
  end
  local left, top, right, bottom = polygon.bounds(corners)
  left, top = left - (left - corners[1][1]) % cell, top - (top - corners[1][2]) % cell
  local grid = { x = left, y = top, width = cell, height = cell }
  grid.columns, grid.rows = math.ceil((right - left) / cell), math.ceil((bottom - top) / cell)
  Plan.limit_extent(grid.columns, grid.rows)

  local plan = Plan.new(cell, rules, box_of(rooms[1], origin), grid)
  for i = 2, #rooms do
    plan:add_floor(box_of(rooms[i], origin))
  end
  return plan
end

---@param project skitter.ldtk.Project
---@param rooms skitter.ldtk.Room[]
---@param origin { x: number, y: number }
---@param wanted? string[] layers or kinds of entity
---@return skitter.MapObject[]
local function collect(project, rooms, origin, wanted)
  local entities, found = Entities.new(project, origin), {}
  for _, room in ipairs(rooms) do
    for _, object in ipairs(entities:of(room)) do
      if not wanted or names.has_any(Legend.ranks_of(object.layer, object.class), wanted) then
        found[#found + 1] = object
      end
    end
  end
  return found
end

---@param project skitter.ldtk.Project
---@param rules skitter.map.Rules
---@param options skitter.LoadLevelOptions
---@return skitter.Level
return function(project, rules, options)
  local rooms, legend = project:choose_rooms(options), Legend.new(project)
  rules:look_up(legend.index)
  local origin = options.room and rooms[1] or { x = 0, y = 0 }
  local plan = lay_floor(rooms, origin, legend.cell, rules)
  rules:declare_terrains(plan)

  local job = { plan = plan, rules = rules, legend = legend }
  for _, room in ipairs(rooms) do
    project:each_layer(room, origin, function(layer)
      local form = layer.source.__type
      if form == "IntGrid" then
        add_int_grid(job, layer)
      elseif form == "Tiles" or form == "AutoLayer" then
        add_tiles(job, layer)
      elseif form ~= "Entities" then
        refusal.raise('it is of an unknown type, "%s"', tostring(form))
      end
    end)
  end
  for _, object in ipairs(collect(project, rooms, origin)) do
    local kind = kind_of(job, Legend.ranks_of(object.layer, object.class), object)
    if kind then
      plan:add_shape(kind, polygon.box(object.min.x, object.min.y, object.max.x, object.max.y))
    end
  end
  return sources.attach(plan:finish(), function(layers)
    return collect(project, rooms, origin, layers and names.find(layers, legend.index))
  end, function(layers)
    return list_tiles(project, rooms, origin, layers)
  end, rules.view)
end
