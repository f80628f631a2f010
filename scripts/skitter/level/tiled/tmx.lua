-- Tiled's XML maps, tilesets and templates, as the tables that their JSON forms decode to.

---@class skitter.XmlElement
---@field [integer] skitter.XmlElement its children
---@field tag string
---@field attributes table<string, string>
---@field text? string if it has no children

local NUMBERS = {}
for name in
  ([[firstgid gid height hexsidelength id offsetx offsety rotation tileheight tilewidth width
    x y]]):gmatch "%a+"
do
  NUMBERS[name] = true
end
local NUMERIC_TYPES = { int = true, float = true, object = true }
local MARKS = { ellipse = true, capsule = true, point = true, text = true }
local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", group = "group" }

-- By the tag of a parent and then of its child: the list that the child joins.
local LISTS = {
  map = { tileset = "tilesets", layer = "layers", objectgroup = "layers", group = "layers" },
  group = { layer = "layers", objectgroup = "layers", group = "layers" },
  objectgroup = { object = "objects" },
  tileset = { tile = "tiles" },
}
local FIELDS = { tileset = true, object = true, objectgroup = true, tileoffset = true, grid = true }

local tmx = {}

---@param element skitter.XmlElement a property, or an item of a list
---@return table
local function property_of(element)
  local kind, value = element.attributes.type or "string", element.attributes.value or element.text
  local property = { name = element.attributes.name, type = kind, value = value }
  if kind == "bool" then
    property.value = value == "true"
  elseif NUMERIC_TYPES[kind] then
    property.value = tonumber(value or "")
  elseif kind == "list" then
    property.value = {}
    for i, item in ipairs(element) do
      property.value[i] = property_of(item)
    end
  elseif kind == "class" then
    property.value = {}
    for _, member in ipairs(element[1] or {}) do
      property.value[member.attributes.name or ""] = property_of(member).value
    end
  end
  return property
end

---@param element skitter.XmlElement
---@return table[]
local function corners_of(element)
  local corners = {}
  for pair in (element.attributes.points or ""):gmatch "%S+" do
    local x, y = pair:match "^([^,]*),?(.*)"
    corners[#corners + 1] = { x = tonumber(x) or x, y = tonumber(y) or y }
  end
  return corners
end

---@param element skitter.XmlElement
---@return table
local function attributes_of(element)
  local result = {}
  for name, text in pairs(element.attributes) do
    result[name] = NUMBERS[name] and tonumber(text) or text
  end
  return result
end

---@param element skitter.XmlElement a layer's data, or a chunk
---@param encoding? string
---@return string | any[]
local function cells_of(element, encoding)
  if encoding then
    return element.text or ""
  end
  local ids = {}
  for i, tile in ipairs(element) do
    ids[i] = tonumber(tile.attributes.gid or 0) or false
  end
  return ids
end

---@param layer table
---@param data skitter.XmlElement
---@param is_infinite boolean
local function add_data(layer, data, is_infinite)
  layer.encoding, layer.compression = data.attributes.encoding, data.attributes.compression
  local has_no_chunks_yet = is_infinite and not data[1] and not data.text:find "%S"
  if not (has_no_chunks_yet or data[1] and data[1].tag == "chunk") then
    layer.data = cells_of(data, layer.encoding)
    return
  end
  layer.chunks = {}
  for i, chunk in ipairs(data) do
    layer.chunks[i] = attributes_of(chunk)
    layer.chunks[i].data = cells_of(chunk, layer.encoding)
  end
end

---@param element skitter.XmlElement
---@param is_infinite boolean whether the map is
---@return table
local function convert(element, is_infinite)
  local result, lists = attributes_of(element), LISTS[element.tag] or {}
  result.type = LAYER_TYPES[element.tag] or result.type
  for _, list in pairs(lists) do
    result[list] = {}
  end
  for _, child in ipairs(element) do
    local tag = child.tag
    if lists[tag] then
      table.insert(result[lists[tag]], convert(child, is_infinite))
    elseif tag == "properties" then
      result.properties = {}
      for i, property in ipairs(child) do
        result.properties[i] = property_of(property)
      end
    elseif tag == "polygon" or tag == "polyline" then
      result[tag] = corners_of(child)
    elseif tag == "image" then
      local image = attributes_of(child)
      result.image, result.imagewidth, result.imageheight = image.source, image.width, image.height
    elseif tag == "data" then
      add_data(result, child, is_infinite)
    elseif MARKS[tag] or FIELDS[tag] then
      result[tag] = MARKS[tag] or convert(child, is_infinite)
    end
  end
  return result
end

---@param root skitter.XmlElement
---@return table
function tmx.convert(root)
  return convert(root, root.attributes.infinite == "1")
end

return tmx
