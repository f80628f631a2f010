-- What an LDtk project's layers, IntGrid values, tiles and entities are called.
local fields = require "skitter.level.map.fields"
local names = require "skitter.level.map.names"

-- From the least exact name to the most. With its layer's before it, a name ranks one higher.
local LAYER, GROUP, VALUE = 1, 2, 4

---@class skitter.ldtk.Value
---@field name string
---@field group? string
---@field ranks skitter.map.Ranks

---@class skitter.ldtk.Legend
---@field index skitter.map.Index
---@field cell number the side of the cells that walls are most likely drawn in
---@field private values table<string, table<number, skitter.ldtk.Value>> by layer, then by number
---@field private usual_walls table<string, boolean> names that are walls unless the game names some
---@field private definitions table
local Legend = {}
Legend.__index = Legend

---@private
---@param name string
function Legend:list(name)
  if not self.index.known[name] then
    table.insert(self.index.listed, name)
  end
  self.index.known[name] = true
end

---@param layer string
---@param number number
---@param name? string
---@param group? string
---@return skitter.ldtk.Value
local function new_value(layer, number, name, group)
  local ranks = { [layer] = LAYER }
  local function answer_to(own, rank)
    if own then
      ranks[own], ranks[layer .. "." .. own] = rank, rank + 1
    end
  end
  answer_to(group, GROUP)
  answer_to(name, VALUE)
  answer_to(("%.0f"):format(number), VALUE)
  return { name = name or "", group = group, ranks = ranks }
end

---@private
---@param layer string
---@param definition table
function Legend:add_values(layer, definition)
  local groups, values = {}, {}
  for _, group in ipairs(fields.list(definition, "intGridValuesGroups")) do
    groups[fields.number(group, "uid")] = fields.text(group, "identifier")
  end
  for i, entry in ipairs(fields.list(definition, "intGridValues")) do
    local number, name = fields.number(entry, "value", i), fields.text(entry, "identifier")
    local group = groups[fields.number(entry, "groupUid", 0)]
    values[number] = new_value(layer, number, name, group)
    self:list(name or ("%s.%.0f"):format(layer, number))
    self:list(group or layer)
    for own in pairs(values[number].ranks) do
      self.index.known[own] = true
    end
  end
  self.values[layer] = values
end

---The values and groups that are called walls; or else, in a layer that is called so, all.
---@private
---@param layer string
---@param is_only_grid boolean
---@return boolean found
function Legend:find_usual_walls(layer, is_only_grid)
  local found, count, has_names = false, 0, false
  for _, value in pairs(self.values[layer]) do
    for _, name in ipairs { value.name, value.group } do
      if names.means_walls(name) then
        self.usual_walls[layer .. "." .. name], found = true, true
      end
    end
    count, has_names = count + 1, has_names or value.name ~= ""
  end
  -- A new project has one IntGrid with one nameless value, and people draw their walls with it.
  local is_untouched = is_only_grid and count == 1 and not has_names
  self.usual_walls[layer] = not found and (names.means_walls(layer) or is_untouched)
  return found or self.usual_walls[layer]
end

---@param project skitter.ldtk.Project
---@return skitter.ldtk.Legend
function Legend.new(project)
  local legend = setmetatable({
    index = { what = "layer, IntGrid value or entity", known = {}, listed = {} },
    values = {},
    usual_walls = {},
    definitions = project.definitions,
  }, Legend)
  local layers, grids = fields.list(project.definitions, "layers"), {}
  for _, definition in ipairs(layers) do
    local layer = fields.text(definition, "identifier") or "?"
    legend:list(layer)
    legend:add_values(layer, definition)
    grids[#grids + 1] = (definition.__type or definition.type) == "IntGrid" and definition or nil
  end
  for _, definition in ipairs(fields.list(project.definitions, "entities")) do
    legend:list(fields.text(definition, "identifier") or "?")
  end

  local main
  for _, definition in ipairs(grids) do
    local has_walls =
      legend:find_usual_walls(fields.text(definition, "identifier") or "?", #grids == 1)
    main = main or has_walls and definition
  end
  if not main then
    for _, definition in ipairs(layers) do
      local layer = fields.text(definition, "identifier") or "?"
      legend.usual_walls[layer] = names.means_walls(layer)
    end
  end
  local usual = fields.number(project.source, "defaultGridSize", 16)
  legend.cell = math.max(fields.number(main or grids[1] or {}, "gridSize", usual), 1)
  return legend
end

---@param layer string
---@param number number
---@return skitter.ldtk.Value
function Legend:value(layer, number)
  return (self.values[layer] or {})[number] or new_value(layer, number)
end

---@param layer string
---@param entity? string
---@return skitter.map.Ranks
function Legend.ranks_of(layer, entity)
  local ranks = { [layer] = LAYER }
  ranks[entity or layer] = entity and VALUE or LAYER
  return ranks
end

---@param ranks skitter.map.Ranks
---@return boolean
function Legend:is_usual_wall(ranks)
  for name in pairs(ranks) do
    if self.usual_walls[name] then
      return true
    end
  end
  return false
end

---A tile's class is its first enum tag.
---@param layer skitter.ldtk.Layer
---@param id number
---@return skitter.MapThing
function Legend:describe_tile(layer, id)
  local tileset, properties, class = {}, {}, nil
  for _, definition in ipairs(fields.list(self.definitions, "tilesets")) do
    tileset = definition.uid == layer.source.__tilesetDefUid and definition or tileset
  end
  for _, tag in ipairs(fields.list(tileset, "enumTags")) do
    local name = fields.text(tag, "enumValueId") or "?"
    for _, tagged in ipairs(fields.table(tag, "tileIds")) do
      if tagged == id then
        properties[name], class = true, class or name
      end
    end
  end
  for _, entry in ipairs(fields.list(tileset, "customData")) do
    properties.data = entry.tileId == id and entry.data or properties.data
  end
  return {
    layer = layer.name,
    class = class or "",
    name = "",
    properties = properties,
    id = math.floor(id),
    tileset = fields.text(tileset, "identifier") or "",
  }
end

return Legend
