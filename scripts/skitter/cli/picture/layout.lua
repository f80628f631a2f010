-- Lays out a picture: a title, the floor with layers over it, and a legend beside that.
local Legend = require "skitter.cli.picture.legend"
local Plan = require "skitter.cli.picture.floor"
local Svg = require "skitter.cli.picture.svg"
local symbols = require "skitter.cli.picture.symbols"

local MARGIN, HEADER, LEAST_WIDTH = 24, 72, 640

---@class skitter.cli.Page
---@field svg skitter.cli.Svg
---@field view skitter.cli.View
---@field world skitter.World
---@field floor skitter.cli.Floor
---@field shown table<string, boolean> what --show asks for
---@field drawn table<string, boolean> what the legend has to explain

---Each layer is a group with its id, for those who edit the picture.
---@class skitter.cli.Layout
---@field title string
---@field details string
---@field layers { id: string, draw: fun(page: any) }[] from the bottom up
---@field explain fun(legend: skitter.cli.Legend) adds the rows above those for links and floor

local page = {}

---@param world skitter.World
---@param floor skitter.cli.Floor
---@param view skitter.cli.View
---@param show string[]
---@return skitter.cli.Page
function page.new(world, floor, view, show)
  local shown = {}
  for _, name in ipairs(show) do
    shown[name] = true
  end
  return { svg = Svg.new(), view = view, world = world, floor = floor, shown = shown, drawn = {} }
end

---@param self skitter.cli.Page
---@param layout skitter.cli.Layout
---@return number height of the taller
local function draw_map_and_legend(self, layout)
  local svg, view, legend_height = self.svg, self.view, 0
  local plan = Plan.new(view, self.floor, self.world.units_per_metre)
  svg:within("svg", { x = MARGIN, y = HEADER, width = view.width, height = view.height }, function()
    svg:within("g", { id = "floor" }, function()
      self.drawn.storeys = plan:draw(svg)
    end)
    for _, layer in ipairs(layout.layers) do
      svg:within("g", { id = layer.id }, function()
        layer.draw(self)
      end)
    end
  end)
  local beside = ("translate(%d %d)"):format(view.width + 2 * MARGIN, HEADER)
  svg:within("g", { id = "legend", transform = beside }, function()
    legend_height = Legend.draw(svg, layout.explain, plan, self.drawn)
  end)
  return math.max(view.height, math.ceil(legend_height))
end

---@param self skitter.cli.Page
---@param layout skitter.cli.Layout
---@return string
function page.render(self, layout)
  local svg = Svg.new()
  local width = math.max(LEAST_WIDTH, self.view.width + 2 * MARGIN + Legend.WIDTH)
  local height = HEADER + draw_map_and_legend(self, layout) + MARGIN
  svg:within("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    width = width,
    height = height,
    viewBox = ("0 0 %d %d"):format(width, height),
    fill = "none",
    font_family = "Helvetica, Arial, sans-serif",
    font_size = 13,
    stroke_linecap = "round",
    stroke_linejoin = "round",
  }, function()
    local heading = { x = MARGIN, y = 36, fill = symbols.INK, font_size = 20, font_weight = "bold" }
    svg:add("title", {}, layout.title)
    svg:add("rect", { width = width, height = height, fill = symbols.PAPER })
    svg:add("text", heading, layout.title)
    svg:add("text", { x = MARGIN, y = 57, fill = symbols.FAINT_INK }, layout.details)
    svg:include(self.svg)
  end)
  return svg:text()
end

return page
