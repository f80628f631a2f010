-- The picture of a bake: all of its floor, with islands numbered and likely mistakes ringed.
local Picture = require "skitter.cli.picture"
local View = require "skitter.cli.picture.view"
local overlay = require "skitter.cli.picture.overlay"
local styles = require "skitter.cli.picture.styles"

---@param report skitter.cli.BakeReport
---@param show string[]
---@return skitter.cli.Picture
return function(report, show)
  local world, floor = report.world, report.floor
  local picture =
    Picture.new(world.level, floor, View.new(world, floor.all, floor.all, floor.is_2d))
  picture:draw_overlays(picture.world, show)

  -- An outline shows an island that is out of reach even where floor in play lies over or under it.
  local outlined = {}
  for _, island in ipairs(report.listed) do
    outlined[island.number] = island.access == "none"
  end
  picture:add_layer("islands", "Islands")
  local edges = overlay.shapes(picture.navmesh, "lines", "edge", outlined)
  picture:draw(edges, styles.ISLAND_EDGE, "edge of one out of reach")
  for rank, island in ipairs(report.listed) do
    local badge = styles.badge(styles.ACCESS[island.access])
    picture:draw({ { island.point, text = tostring(rank) } }, badge, report.ACCESS[island.access])
  end

  picture:add_layer("mistakes", "Islands")
  for _, place in ipairs(report.places) do
    picture:draw({ { place } }, styles.MISTAKE, "likely mistake")
  end
  return picture
end
