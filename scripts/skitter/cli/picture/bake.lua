-- Draws a bake from above: all of its floor, its links, and where the likely mistakes are.
local View = require "skitter.cli.picture.view"
local links = require "skitter.cli.picture.links"
local page = require "skitter.cli.picture.layout"
local symbols = require "skitter.cli.picture.symbols"

require("skitter.support.luajit").interpret_this_file()

local ACCESS_COLOURS = {
  start = symbols.INK,
  both_ways = "#0ca678",
  one_way = "#e8590c",
  none = "#98a2b3",
}
local MISTAKE = { class = "mistake", r = 13, stroke = "#e03131", stroke_width = 2.5 }
local OUTLINE = { stroke = ACCESS_COLOURS.none, stroke_width = 1.2, stroke_dasharray = "4 3" }

---Shows an island that is out of reach even where floor in play lies over or under it.
---@param sheet skitter.cli.Page
---@param island skitter.cli.Island
local function outline(sheet, island)
  local edges = {}
  for _, polygon in ipairs(island.polygons) do
    for i, corner in ipairs(polygon) do
      if polygon.walls[i] then
        edges[#edges + 1] = sheet.view:spots { corner, polygon[i % #polygon + 1] }
      end
    end
  end
  sheet.svg:path(edges, OUTLINE)
end

---@param svg skitter.cli.Svg
---@param spot skitter.cli.Spot
local function ring(svg, spot)
  ---@type table<string, string | number>
  local attributes = { cx = spot.x, cy = spot.y }
  for key, value in pairs(MISTAKE) do
    attributes[key] = value
  end
  svg:add("circle", attributes)
end

---@param legend skitter.cli.Legend
---@param report skitter.cli.BakeReport
local function explain(legend, report)
  local is_explained = {}
  legend:heading "Islands"
  for rank, island in ipairs(report.listed) do
    if not is_explained[island.access] then
      is_explained[island.access] = true
      symbols.badge(legend.svg, legend:middle(), ACCESS_COLOURS[island.access], tostring(rank))
      legend:finish_row(report.ACCESS[island.access])
    end
  end
  if is_explained.none then
    legend:line(OUTLINE, "the edge of such an island")
  end
  if report.places[1] then
    legend.y = legend.y + MISTAKE.r / 2
    ring(legend.svg, legend:middle())
    legend:finish_row "likely mistake"
  end
end

---@param report skitter.cli.BakeReport
---@param title string
---@param details string
---@param show string[]
---@return string
return function(report, title, details, show)
  local world, floor = report.world, report.floor
  local view = View.new(world, floor.all, floor.all, floor.is_2d)
  local sheet = page.new(world, floor, view, show)

  local function draw_islands()
    for _, island in ipairs(report.listed) do
      if island.access == "none" then
        outline(sheet, island)
      end
    end
    for rank, island in ipairs(report.listed) do
      local colour = ACCESS_COLOURS[island.access]
      symbols.badge(sheet.svg, view:spot(island.point), colour, tostring(rank))
    end
  end
  local function draw_mistakes()
    for _, place in ipairs(report.places) do
      ring(sheet.svg, view:spot(place))
    end
  end
  return page.render(sheet, {
    title = title,
    details = details,
    layers = {
      { id = "clusters", draw = links.draw_clusters },
      { id = "links", draw = links.draw },
      { id = "islands", draw = draw_islands },
      { id = "mistakes", draw = draw_mistakes },
    },
    explain = function(legend)
      explain(legend, report)
    end,
  })
end
