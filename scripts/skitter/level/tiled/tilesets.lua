-- What a global tile id stands for: a tile of some tileset, and how it is flipped.
local check = require "skitter.support.check"
local fields = require "skitter.level.map.fields"
local properties = require "skitter.level.tiled.properties"
local refusal = require "skitter.level.flat.refusal"

-- The top four bits of an id. On a hexagonal map the last two turn a tile by 60 and 120 degrees.
local FLIP_X, FLIP_Y, FLIP_DIAGONAL, FIRST_FLAG = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28

-- Where a tile object's position lies on its picture, as shares of the width and the height.
local ANCHORS = {
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---@class skitter.tiled.Tile
---@field id integer in its tileset
---@field tileset string
---@field width number of its picture
---@field height number
---@field image? string the file of its picture
---@field folder string where that path starts from
---@field left number of its picture in that file
---@field top number
---@field offset_x number
---@field offset_y number
---@field anchor number[]
---@field fills_cell boolean whether a tile layer scales it to the map's grid
---@field keeps_aspect boolean when scaled
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean
---@field turn number in degrees, after the flips
---@field class? string
---@field properties table<string, any>
---@field shapes table[] the objects drawn on it in the collision editor
---@field frame skitter.tiled.Frame of those
---@field missing? string the file of its tileset, and why that could not be read

---@class skitter.tiled.Tilesets
---@field private source table the map
---@field private reader skitter.map.Reader
---@field private folder string
---@field private known table<number, skitter.tiled.Tile>
---@field private opened table<table, skitter.tiled.Tileset> by the map's own entry
local Tilesets = {}
Tilesets.__index = Tilesets

---@class skitter.tiled.Tileset
---@field fields table
---@field entries table<number, table>
---@field folder? string if it has a file of its own
---@field missing? string

---@param source table
---@param reader skitter.map.Reader
---@param folder string where its paths start from
---@return skitter.tiled.Tilesets
function Tilesets.new(source, reader, folder)
  local tilesets = { source = source, reader = reader, folder = folder, known = {}, opened = {} }
  return setmetatable(tilesets, Tilesets)
end

---Before Tiled 1.2, JSON kept tiles and their properties in two tables, keyed by the id as text.
---@param tileset table
---@return table<number, table>
local function index_entries(tileset)
  local entries = {}
  for key, entry in pairs(fields.table(tileset, "tiles")) do
    if type(entry) == "table" then
      entries[fields.number(entry, "id", tonumber(key))] = entry
    end
  end
  for key, values in pairs(fields.table(tileset, "tileproperties")) do
    local id = tonumber(key) or -1
    entries[id] = setmetatable({ properties = values }, { __index = entries[id] })
  end
  return entries
end

---A Lua export names the tileset's own file, and perhaps also an export of that.
---@private
---@param listed table as the map has it
---@return skitter.tiled.Tileset
function Tilesets:open(listed)
  local missing
  for _, key in ipairs(listed.tilewidth and {} or { "source", "filename", "exportfilename" }) do
    local name = fields.text(listed, key)
    if name then
      local content, message = self.reader:read(self.folder, name)
      if content and content.tilewidth then
        return { fields = content, entries = index_entries(content), folder = message }
      end
      missing = missing or ("%s (%s)"):format(name, content and "it is not a tileset" or message)
    end
  end
  return { fields = listed, entries = index_entries(listed), missing = missing }
end

---Refuses unless each tileset's file can be read.
function Tilesets:require_all()
  for _, listed in ipairs(fields.list(self.source, "tilesets")) do
    self.opened[listed] = self.opened[listed] or self:open(listed)
    if self.opened[listed].missing then
      refusal.raise("cannot read its tileset %s", self.opened[listed].missing)
    end
  end
end

---@private
---@param id number without flags
---@return skitter.tiled.Tileset
---@return integer id in that tileset
function Tilesets:find(id)
  local found, first = {}, 0.0
  for _, tileset in ipairs(fields.list(self.source, "tilesets")) do
    local start = fields.number(tileset, "firstgid", 1)
    if start <= id and start > first then
      found, first = tileset, start
    end
  end
  self.opened[found] = self.opened[found] or self:open(found)
  return self.opened[found], math.floor(id - first)
end

---@private
---@param tileset table
---@param entry table
---@param side "width" | "height"
---@return number
function Tilesets:measure(tileset, entry, side)
  local shared = fields.number(tileset, "tile" .. side, self.source["tile" .. side])
  local size = fields.number(entry, side, fields.number(entry, "image" .. side, shared))
  return size > 0 and size or self.source["tile" .. side]
end

---A tileset can have its collision shapes drawn on an isometric cell at the foot of each picture.
---@param tileset table
---@param picture_height number
---@return skitter.tiled.Frame
local function frame_of(tileset, picture_height)
  local grid = fields.table(tileset, "grid")
  if grid.orientation ~= "isometric" then
    return { x = 0, y = 0 }
  end
  local width, height = fields.count(grid, "width"), math.max(fields.count(grid, "height"), 1)
  return { x = width / 2, y = picture_height - height, aspect = width / height }
end

---Where a tile's picture lies in its file. Walls do not depend on it, so nothing here is refused.
---@param tileset table
---@param entry table
---@param id integer
---@return number left
---@return number top
local function corner_in_image(tileset, entry, id)
  if entry.image then
    return tonumber(entry.x) or 0, tonumber(entry.y) or 0
  end
  local margin, spacing = tonumber(tileset.margin) or 0, tonumber(tileset.spacing) or 0
  local across = math.max((tonumber(tileset.tilewidth) or 0) + spacing, 1)
  local down = (tonumber(tileset.tileheight) or 0) + spacing
  local room = (tonumber(tileset.imagewidth) or 0) - margin + spacing
  local columns = math.max(tonumber(tileset.columns) or math.floor(room / across), 1)
  return margin + id % columns * across, margin + math.floor(id / columns) * down
end

---@private
---@param gid number
---@return skitter.tiled.Tile
function Tilesets:describe(gid)
  local opened, id = self:find(gid % FIRST_FLAG)
  local tileset, entry = opened.fields, opened.entries[id] or {}
  local height, orientation = self:measure(tileset, entry, "height"), self.source.orientation
  local third, fourth = gid % FLIP_Y >= FLIP_DIAGONAL, gid % FLIP_DIAGONAL >= FIRST_FLAG
  local offset = fields.table(tileset, "tileoffset")
  local collision = fields.table(entry, entry.objectGroup and "objectGroup" or "objectgroup")
  local left, top = corner_in_image(tileset, entry, id)
  return {
    id = id,
    image = fields.text(entry, "image") or fields.text(tileset, "image"),
    folder = opened.folder or self.folder,
    left = left,
    top = top,
    tileset = fields.text(tileset, "name") or "",
    width = self:measure(tileset, entry, "width"),
    height = height,
    offset_x = fields.number(offset, "x", 0),
    offset_y = fields.number(offset, "y", 0),
    anchor = ANCHORS[tileset.objectalignment]
      or ANCHORS[orientation == "isometric" and "bottom" or "bottomleft"],
    fills_cell = tileset.tilerendersize == "grid",
    keeps_aspect = tileset.fillmode == "preserve-aspect-fit",
    flip_x = gid >= FLIP_X,
    flip_y = gid % FLIP_X >= FLIP_Y,
    flip_diagonal = third and orientation ~= "hexagonal",
    turn = orientation == "hexagonal" and (third and 60 or 0) + (fourth and 120 or 0) or 0,
    class = fields.text(entry, "class") or fields.text(entry, "type"),
    properties = properties.of(entry),
    shapes = fields.list(collision, "objects"),
    frame = frame_of(tileset, height),
    missing = opened.missing,
  }
end

---@param gid any
---@return skitter.tiled.Tile
function Tilesets:tile(gid)
  if not self.known[gid] then
    if type(gid) ~= "number" or gid % 1 ~= 0 or math.abs(gid) >= 2 * FLIP_X then
      refusal.raise("%s is not a tile id", check.describe(gid))
    end
    -- Some JSON libraries hand over ids as signed 32-bit numbers.
    self.known[gid] = self:describe(gid % (2 * FLIP_X))
  end
  return self.known[gid]
end

return Tilesets
