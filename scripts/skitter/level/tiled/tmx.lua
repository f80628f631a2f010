-- Tiled's XML tilesets and templates, as the tables that its JSON forms of them decode to.
local xml = require "skitter.level.tiled.xml"

local NUMBERS = {
  firstgid = true,
  gid = true,
  height = true,
  id = true,
  rotation = true,
  tileheight = true,
  tilewidth = true,
  width = true,
  x = true,
  y = true,
}
local NUMERIC_TYPES = { int = true, float = true, object = true }
local LISTS = { tile = "tiles", object = "objects" }
local MARKS = { ellipse = true, capsule = true, point = true, text = true }

local tmx = {}

---@param element skitter.tiled.Element a property, or an item of a list
---@return table
local function property_of(element)
  local kind, value = element.attributes.type or "string", element.attributes.value or element.text
  local property = { name = element.attributes.name, type = kind, value = value }
  if kind == "bool" then
    property.value = value == "true"
  elseif NUMERIC_TYPES[kind] then
    property.value = tonumber(value)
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

---@param element skitter.tiled.Element
---@return table[]
local function corners_of(element)
  local corners = {}
  for x, y in (element.attributes.points or ""):gmatch "([^%s,]+),([^%s,]+)" do
    corners[#corners + 1] = { x = tonumber(x), y = tonumber(y) }
  end
  return corners
end

---@param element skitter.tiled.Element
---@return table
local function convert(element)
  local result = {}
  for name, text in pairs(element.attributes) do
    result[name] = NUMBERS[name] and tonumber(text) or text
  end
  local lists = {}
  for _, child in ipairs(element) do
    local tag = child.tag
    if tag == "properties" then
      result.properties = {}
      for i, property in ipairs(child) do
        result.properties[i] = property_of(property)
      end
    elseif tag == "polygon" or tag == "polyline" then
      result[tag] = corners_of(child)
    elseif tag == "image" then
      local image = convert(child)
      result.imagewidth, result.imageheight = image.width, image.height
    elseif LISTS[tag] and element.tag ~= "template" then
      lists[tag] = lists[tag] or {}
      table.insert(lists[tag], convert(child))
      result[LISTS[tag]] = lists[tag]
    else
      result[tag] = MARKS[tag] or convert(child)
    end
  end
  return result
end

---Raises a refusal for faulty XML.
---@param text string
---@return table
function tmx.decode(text)
  return convert(xml.parse(text))
end

return tmx
