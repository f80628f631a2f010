-- An LDtk project's entities in the level's coordinates, in the form of Tiled's objects.
local fields = require "skitter.level.map.fields"
local vec = require "skitter.vec"

---Describes each entity once, with the others of its room.
---@class skitter.ldtk.Entities
---@field private project skitter.ldtk.Project
---@field private origin { x: number, y: number }
---@field private by_room table<skitter.ldtk.Room, skitter.MapObject[]>
---@field private by_iid table<any, skitter.MapObject>
---@field private links { owner: table, key: any, target: table }[] references not yet followed
local Entities = {}
Entities.__index = Entities

---@param project skitter.ldtk.Project
---@param origin { x: number, y: number }
---@return skitter.ldtk.Entities
function Entities.new(project, origin)
  local entities = { project = project, origin = origin, by_room = {}, by_iid = {}, links = {} }
  return setmetatable(entities, Entities)
end

---A point is the middle of its cell. In an array, what is unset is `false`.
---@private
---@param owner table
---@param key any
---@param value any
---@param layer skitter.ldtk.Layer
function Entities:set_field(owner, key, value, layer)
  if type(value) ~= "table" then
    owner[key] = value
  elseif value.entityIid then
    if type(key) == "number" then
      owner[key] = false
    end
    table.insert(self.links, { owner = owner, key = key, target = value })
  elseif value.cx then
    local column, row = fields.number(value, "cx"), fields.number(value, "cy")
    owner[key] =
      vec(layer.x + (column + 0.5) * layer.width, layer.y + (row + 0.5) * layer.height, 0)
  else
    owner[key] = {}
    for inner, item in pairs(value) do
      self:set_field(owner[key], inner, item, layer)
    end
  end
end

---@private
---@param source table
---@param layer skitter.ldtk.Layer
---@param room skitter.ldtk.Room
---@return skitter.MapObject
function Entities:describe(source, layer, room)
  local at, pivot = fields.table(source, "px"), fields.table(source, "__pivot")
  local width = fields.number(source, "width", layer.width)
  local height = fields.number(source, "height", layer.height)
  local left = layer.x + fields.number(at, 1) - fields.number(pivot, 1, 0) * width
  local top = layer.y + fields.number(at, 2) - fields.number(pivot, 2, 0) * height
  local right, bottom = left + width, top + height

  local properties = {}
  for _, field in ipairs(fields.list(source, "fieldInstances")) do
    self:set_field(properties, fields.text(field, "__identifier") or "?", field.__value, layer)
  end
  local class = fields.text(source, "__identifier") or ""
  local object = {
    id = fields.text(source, "iid") or "",
    name = class,
    class = class,
    layer = layer.name,
    room = room.name,
    shape = "rectangle",
    position = vec(left + width / 2, top + height / 2, 0),
    facing = vec(1, 0, 0),
    points = { vec(left, top, 0), vec(right, top, 0), vec(right, bottom, 0), vec(left, bottom, 0) },
    min = vec(left, top, 0),
    max = vec(right, bottom, 0),
    properties = properties,
  }
  self:set_field(object, "tags", fields.table(source, "__tags"), layer)
  return object
end

---@private
---@param room skitter.ldtk.Room
---@return skitter.MapObject[]
function Entities:read_room(room)
  if not self.by_room[room] then
    local objects = {}
    self.project:each_layer(room, self.origin, function(layer)
      for _, source in ipairs(fields.list(layer.source, "entityInstances")) do
        local object = self:describe(source, layer, room)
        objects[#objects + 1], self.by_iid[object.id] = object, object
      end
    end)
    self.by_room[room] = objects
  end
  return self.by_room[room]
end

---References are followed into other rooms too.
---@param room skitter.ldtk.Room
---@return skitter.MapObject[]
function Entities:of(room)
  local objects = self:read_room(room)
  while #self.links > 0 do
    local link = table.remove(self.links)
    local iid = link.target.entityIid
    for _, other in ipairs(self.by_iid[iid] and {} or self.project.rooms) do
      if other.source.iid == link.target.levelIid then
        self:read_room(other)
      end
    end
    link.owner[link.key] = self.by_iid[iid] or link.owner[link.key]
  end
  return objects
end

return Entities
