-- An LDtk project: its definitions, its worlds, and where its rooms lie. LDtk calls a room a level.
local fields = require "skitter.level.map.fields"
local names = require "skitter.level.map.names"
local refusal = require "skitter.level.flat.refusal"

---@class skitter.ldtk.Room
---@field source table as the project lists it
---@field name string
---@field world string
---@field depth number
---@field x number in its world
---@field y number
---@field width number
---@field height number

---@class skitter.ldtk.Project
---@field source table
---@field definitions table
---@field rooms skitter.ldtk.Room[] of every world
---@field private worlds string[]
---@field private reader skitter.map.Reader
---@field private folder string
local Project = {}
Project.__index = Project

---@param content table
---@return boolean
function Project.is_ldtk(content)
  local is_tiled = content.tilewidth ~= nil
  return not is_tiled and (content.defs or content.levels or content.layerInstances) ~= nil
end

---The rooms of a linear world have no positions, and lie end to end.
---@private
---@param world table the project itself, unless it has several
function Project:add_world(world)
  local name, layout = fields.text(world, "identifier") or "World", world.worldLayout
  local is_row, is_column = layout == "LinearHorizontal", layout == "LinearVertical"
  local x, y = 0.0, 0.0
  table.insert(self.worlds, name)
  for _, source in ipairs(fields.list(world, "levels")) do
    if not (is_row or is_column) then
      x, y = fields.number(source, "worldX", 0), fields.number(source, "worldY", 0)
    end
    local room = {
      source = source,
      name = fields.text(source, "identifier") or "?",
      world = name,
      depth = fields.number(source, "worldDepth", 0),
      x = x,
      y = y,
      width = fields.count(source, "pxWid"),
      height = fields.count(source, "pxHei"),
    }
    table.insert(self.rooms, room)
    x, y = is_row and x + room.width or 0, is_column and y + room.height or 0
  end
end

---@param source table
---@param reader skitter.map.Reader
---@param folder string
---@return skitter.ldtk.Project
function Project.new(source, reader, folder)
  if source.layerInstances then
    local format = 'this is one level of an LDtk project; open the .ldtk file, with room = "%s"'
    refusal.raise(format, tostring(source.identifier))
  end
  local project = setmetatable({
    source = source,
    definitions = fields.table(source, "defs"),
    rooms = {},
    worlds = {},
    reader = reader,
    folder = folder,
  }, Project)
  local worlds = fields.list(source, "worlds")
  for _, world in ipairs(worlds[1] and worlds or { source }) do
    project:add_world(world)
  end
  return project
end

---@private
---@param name string or its iid
---@param world? string
---@return skitter.ldtk.Room
function Project:find_room(name, world)
  local found, listed = nil, {}
  for _, room in ipairs(self.rooms) do
    if room.world == (world or room.world) then
      listed[#listed + 1] = room.name
      if found and room.name == name then
        local format = 'the worlds "%s" and "%s" each have a room "%s"; choose with `world`'
        refusal.raise(format, found.world, room.world, name)
      end
      found = (room.name == name or room.source.iid == name) and room or found
    end
  end
  if not found then
    names.refuse("room", name, listed)
  end
  return found --[[@as skitter.ldtk.Room]]
end

---Rooms at different depths lie over each other, so a flat level has those of only one.
---@param options { room: string?, world: string?, depth: number? }
---@return skitter.ldtk.Room[]
function Project:choose_rooms(options)
  local is_known = not options.world
  for _, name in ipairs(self.worlds) do
    is_known = is_known or name == options.world
  end
  if not is_known then
    names.refuse("world", options.world, self.worlds)
  elseif options.room then
    return { self:find_room(options.room, options.world) }
  end

  local world, depth, rooms = options.world or self.worlds[1], options.depth or 0, {}
  for _, room in ipairs(self.rooms) do
    rooms[#rooms + 1] = room.world == world and room.depth == depth and room or nil
  end
  if #rooms == 0 then
    refusal.raise('the world "%s" has no rooms at `depth` %g', world, depth)
  end
  return rooms
end

---@private
---@param room skitter.ldtk.Room
---@return table[]
function Project:layers_of(room)
  local content, path = room.source, fields.text(room.source, "externalRelPath")
  if path and not content.layerInstances then
    local read, cause = self.reader:read(self.folder, path)
    if not (read and read.layerInstances) then
      refusal.raise("cannot read %s (%s)", path, read and "it is not an LDtk level" or cause)
    end
    content = read --[[@as table]]
  elseif not content.layerInstances then
    refusal.raise "it has no layerInstances"
  end
  return fields.list(content, "layerInstances")
end

---@param name string a path as the project has it
---@return string
function Project:path_of(name)
  return self.reader.join(self.folder, name)
end

---A layer of one room.
---@class skitter.ldtk.Layer: skitter.Lattice
---@field source table
---@field name string

---Visits a room's layers from the bottom up, and names both in any refusal.
---@param room skitter.ldtk.Room
---@param origin { x: number, y: number } the point of the world that is the level's 0, 0
---@param visit fun(layer: skitter.ldtk.Layer)
function Project:each_layer(room, origin, visit)
  local place = ('room "%s"'):format(room.name)
  local _, cause = refusal.catch(function()
    local layers = self:layers_of(room)
    for i = #layers, 1, -1 do
      local source = layers[i]
      local name = fields.text(source, "__identifier") or "?"
      place = ('room "%s", layer "%s"'):format(room.name, name)
      local size = fields.count(source, "__gridSize")
      if size == 0 then
        refusal.raise "its cells have no size"
      end
      visit {
        source = source,
        name = name,
        x = room.x - origin.x + fields.number(source, "__pxTotalOffsetX", 0),
        y = room.y - origin.y + fields.number(source, "__pxTotalOffsetY", 0),
        width = size,
        height = size,
        columns = fields.count(source, "__cWid"),
        rows = fields.count(source, "__cHei"),
      }
    end
  end)
  if cause then
    refusal.raise("%s: %s", place, cause)
  end
end

return Project
