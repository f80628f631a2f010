-- Writes SVG. Whatever goes in as text or as an attribute stays text.
local data = require "skitter.support.data"
local well_formed = require "skitter.support.utf8"

---@class skitter.cli.Svg
---@field lines string[]
local Svg = {}
Svg.__index = Svg

---A place on the page, and for a place in the level, its height there.
---@alias skitter.cli.Spot { x: number, y: number, height: number }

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

---@param name string
---@param attributes table<string, string | number>
---@param draw_children fun()
function Svg:within(name, attributes, draw_children)
  table.insert(self.lines, start_tag(name, attributes) .. ">")
  draw_children()
  table.insert(self.lines, ("</%s>"):format(name))
end

---Adds lines or, if `closed`, shapes as one path. Adds nothing if there are none.
---@param figures skitter.cli.Spot[][]
---@param attributes table<string, string | number>
---@param closed? boolean
function Svg:path(figures, attributes, closed)
  local parts = {}
  for _, figure in ipairs(figures) do
    for i, spot in ipairs(figure) do
      parts[#parts + 1] = ("%s%.1f %.1f"):format(i == 1 and "M" or " ", spot.x, spot.y)
    end
    parts[#parts + 1] = closed and "Z" or nil
  end
  if parts[1] then
    table.insert(
      self.lines,
      ('%s d="%s"/>'):format(start_tag("path", attributes), table.concat(parts))
    )
  end
end

---@param other skitter.cli.Svg
function Svg:include(other)
  table.insert(self.lines, table.concat(other.lines, "\n"))
end

---@return string
function Svg:text()
  return table.concat(self.lines, "\n") .. "\n"
end

return Svg
