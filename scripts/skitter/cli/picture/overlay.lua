-- Reads the core's debug overlays as shapes.
local native = require "skitter.loader.native"

---A line through its points, or a polygon.
---@class skitter.cli.Shape
---@field [integer] skitter.Vec
---@field colour? number 0xRRGGBBAA
---@field width? number
---@field text? string for a badge

---What the core drew under one label.
---@class skitter.cli.Figure
---@field name string
---@field island? integer
---@field lines skitter.cli.Shape[]
---@field polygons skitter.cli.Shape[]

local overlay = { NAMES = native.overlays() }

---Joins a line to the one that it continues, or a triangle to its fan.
---@param shapes skitter.cli.Shape[]
---@param shape skitter.cli.Shape
local function join(shapes, shape)
  local last = shapes[#shapes]
  local continues = last
    and last[#last] == shape[#shape - 1]
    and (#shape == 2 or last[1] == shape[1])
  table.insert(continues and last or shapes, continues and shape[#shape] or shape)
end

---@param world skitter.World
---@param name string the overlay's
---@param request? table<string, any> `body_of`, `only` and `sight_limit`, as in skitter/draw.h
---@return skitter.cli.Figure[]
function overlay.read(world, name, request)
  request = request or {}
  request[name] = true
  local figures = {}
  for _, call in ipairs(native.draw_calls(world, request)) do
    if call.name or not figures[1] then
      table.insert(
        figures,
        { name = call.name or name, island = call.island, lines = {}, polygons = {} }
      )
    end
    if not call.name then
      join(figures[#figures][call[3] and "polygons" or "lines"], call)
    end
  end
  return figures
end

---@param figures skitter.cli.Figure[]
---@param kind "lines" | "polygons"
---@param name? string only the figures with this label
---@param islands? table<integer, boolean> only those on these islands
---@return skitter.cli.Shape[]
function overlay.shapes(figures, kind, name, islands)
  local shapes = {}
  for _, figure in ipairs(figures) do
    if (not name or figure.name == name) and (not islands or islands[figure.island]) then
      for _, shape in ipairs(figure[kind]) do
        table.insert(shapes, shape)
      end
    end
  end
  return shapes
end

return overlay
