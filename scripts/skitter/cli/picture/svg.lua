-- Writes SVG. Whatever goes in as text or as an attribute stays text.
local data = require "skitter.support.data"
local well_formed = require "skitter.support.utf8"

---@class skitter.cli.Svg
---@field lines string[]
local Svg = {}
Svg.__index = Svg

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param value string | number
---@return string
local function escape(value)
  if type(value) == "number" then
    return (("%.2f"):format(value):gsub("%.?0+$", ""))
  end
  local text = well_formed(value):gsub("%c", " ")
  return (text:gsub('[&<>"]', ENTITIES))
end

---@param name string
---@param attributes table<string, string | number> with _ for -
---@return string
local function start_tag(name, attributes)
  local parts = { "<" .. name }
  for _, key in ipairs(data.sorted_keys(attributes)) do
    parts[#parts + 1] = ('%s="%s"'):format(key:gsub("_", "-"), escape(attributes[key]))
  end
  return table.concat(parts, " ")
end

---@return skitter.cli.Svg
function Svg.new()
  return setmetatable({ lines = {} }, Svg)
end

---@param name string
---@param attributes table<string, string | number>
---@param text? string
function Svg:add(name, attributes, text)
  local ending = text and (">%s</%s>"):format(escape(text), name) or "/>"
  table.insert(self.lines, start_tag(name, attributes) .. ending)
end

---Adds an element with the content of `children`.
---@param name string
---@param attributes table<string, string | number>
---@param children skitter.cli.Svg
function Svg:wrap(name, attributes, children)
  table.insert(self.lines, start_tag(name, attributes) .. ">")
  self.lines[#self.lines + 1] = children.lines[1] and table.concat(children.lines, "\n")
  table.insert(self.lines, ("</%s>"):format(name))
end

---Adds the shapes as one path, closed if the style has a fill. A style with `r` is a circle, and
---one with `d` a symbol, at each shape's only point.
---@param shapes skitter.cli.Pixels[]
---@param style table<string, string | number>
function Svg:shapes(shapes, style)
  local attributes, parts = data.copy(style), {}
  for _, shape in ipairs(shapes) do
    local x, y = shape[1].x, shape[1].y
    if style.r then
      attributes.cx, attributes.cy = x, y
      self:add("circle", attributes)
    else
      for i, point in ipairs(shape) do
        table.insert(parts, ("%s%.1f %.1f"):format(i == 1 and "M" or " ", point.x, point.y))
      end
      table.insert(parts, (style.d or "") .. (style.fill and "Z" or ""))
    end
    if shape.text then
      local font =
        { font_size = 11, font_weight = "bold", text_anchor = "middle", fill = "#ffffff" }
      font.x, font.y = x, y + 4
      self:add("text", font, shape.text)
    end
  end
  if parts[1] then
    attributes.d = nil
    local tag = start_tag("path", attributes)
    table.insert(self.lines, ('%s d="%s"/>'):format(tag, table.concat(parts)))
  end
end

---@param width integer
---@param height integer
---@return string
function Svg:document(width, height)
  local file = Svg.new()
  file:wrap("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    width = width,
    height = height,
    viewBox = ("0 0 %d %d"):format(width, height),
    fill = "none",
    font_family = "Helvetica, Arial, sans-serif",
    font_size = 13,
    stroke_linecap = "round",
    stroke_linejoin = "round",
  }, self)
  return table.concat(file.lines, "\n") .. "\n"
end

return Svg
