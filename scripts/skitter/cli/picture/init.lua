-- A picture of a level: a title, layers of shapes, and a legend beside them.
local Legend = require "skitter.cli.picture.legend"
local Svg = require "skitter.cli.picture.svg"
local choose_links = require "skitter.cli.picture.links"
local draw_floor = require "skitter.cli.picture.floor"
local draw_platforms = require "skitter.cli.picture.platforms"
local overlay = require "skitter.cli.picture.overlay"
local skitter = require "skitter"
local styles = require "skitter.cli.picture.styles"

---@class skitter.cli.Picture
---@field world skitter.World one with only the floor's body, and nothing that a script has added
---@field floor skitter.cli.Floor
---@field view skitter.cli.View
---@field navmesh skitter.cli.Figure[]
---@field legend skitter.cli.Legend
---@field layers { id: string, svg: skitter.cli.Svg }[] from the bottom up
---@field svg skitter.cli.Svg the top layer's
---@field heading string the top layer's, in the legend
local Picture = {}
Picture.__index = Picture

local MARGIN, HEADER, LEAST_WIDTH = 24, 72, 640

-- The first is drawn as the floor, and a run draws the next three for each enemy. The last two
-- would only clutter. Any other overlay is drawn as the core gives it.
local LEFT_OUT =
  { navmesh = true, paths = true, curves = true, sight = true, bodies = true, surfaces = true }

---Begins with the floor.
---@param level skitter.Level
---@param floor skitter.cli.Floor
---@param view skitter.cli.View
---@return skitter.cli.Picture
function Picture.new(level, floor, view)
  local world = skitter.world { level = level, watch = false }
  world:prepare(floor.body)
  local self = { world = world, floor = floor, view = view, legend = Legend.new(), layers = {} }
  self.navmesh = overlay.read(world, "navmesh")
  setmetatable(self, Picture):add_layer("floor", "Floor")
  local draw = floor.is_side and draw_platforms or draw_floor
  draw(self)
  return self
end

---@param id string of its group, for those who edit the picture
---@param heading string
function Picture:add_layer(id, heading)
  self.svg, self.heading = Svg.new(), heading
  table.insert(self.layers, { id = id, svg = self.svg })
end

---Draws on the top layer.
---@param shapes skitter.cli.Shape[]
---@param style table
---@param label? string for the legend
function Picture:draw(shapes, style, label)
  local visible = self.view:project(shapes)
  self.svg:shapes(visible, style)
  if visible[1] and label then
    self.legend:add(self.heading, label, style, visible[1].text)
  end
end

---In the core's colours, with one path for each name and colour.
---@param figures skitter.cli.Figure[]
function Picture:draw_figures(figures)
  for _, kind in ipairs { "polygons", "lines" } do
    local batches, by_key = {}, {}
    for _, figure in ipairs(figures) do
      local is_in_play = not figure.island or self.floor.in_play[figure.island]
      for _, shape in ipairs(is_in_play and figure[kind] or {}) do
        local key = ("%s %.0f"):format(figure.name, shape.colour)
        if not by_key[key] then
          by_key[key] = { name = figure.name }
          table.insert(batches, by_key[key])
        end
        table.insert(by_key[key], shape)
      end
    end
    for _, batch in ipairs(batches) do
      self:draw(batch, styles.of_overlay(batch.name, batch[1]), (batch.name:gsub("_", "-")))
    end
  end
end

---Adds a layer for each of the core's overlays of the level.
---@param world skitter.World
---@param show string[] what --show asks for
---@param body_of? skitter.Agent
function Picture:draw_overlays(world, show, body_of)
  local shown = {}
  for _, name in ipairs(show) do
    shown[name] = true
  end
  for _, name in ipairs(overlay.NAMES) do
    if not LEFT_OUT[name] and (name ~= "clusters" or shown.clusters) then
      -- Only the picture's own world is sure to number its islands as the floor does.
      local figures = name == "clusters" and overlay.read(self.world, name)
        or overlay.read(world, name, { body_of = body_of })
      self:add_layer(name, (name:gsub("^.", string.upper)))
      self:draw_figures(
        name == "links" and not self.floor.is_side and choose_links(self, figures, shown.links)
          or figures
      )
    end
  end
end

---@param title string
---@param details string
---@return string
function Picture:render(title, details)
  local svg, legend, view = Svg.new(), Svg.new(), self.view
  local legend_height = self.legend:draw(legend, view.scale * self.world.units_per_metre)
  local width = math.max(LEAST_WIDTH, view.width + 2 * MARGIN + Legend.WIDTH)
  local height = HEADER + math.max(view.height, legend_height) + MARGIN
  local map = Svg.new()
  for _, layer in ipairs(self.layers) do
    map:wrap("g", { id = layer.id }, layer.svg)
  end

  local heading = { x = MARGIN, y = 36, fill = styles.INK, font_size = 20, font_weight = "bold" }
  svg:add("title", {}, title)
  svg:add("rect", { width = width, height = height, fill = styles.PAPER })
  svg:add("text", heading, title)
  svg:add("text", { x = MARGIN, y = 57, fill = styles.FAINT_INK }, details)
  svg:wrap("svg", { x = MARGIN, y = HEADER, width = view.width, height = view.height }, map)
  local beside = ("translate(%d %d)"):format(view.width + 2 * MARGIN, HEADER)
  svg:wrap("g", { id = "legend", transform = beside }, legend)
  return svg:document(width, height)
end

return Picture
