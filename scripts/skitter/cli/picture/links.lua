-- Draws a body's links and clusters.
local symbols = require "skitter.cli.picture.symbols"

-- Of the links of one move and heading, one is drawn in each square of this many pixels.
local SQUARE = 64

local links = {}

---@param move string
---@param from skitter.cli.Spot
---@param to skitter.cli.Spot
---@return string
local function square_of(move, from, to)
  local across, down = to.x - from.x, to.y - from.y
  local heading = down > 0 and "south" or "north"
  if math.abs(across) > math.abs(down) then
    heading = across > 0 and "east" or "west"
  end
  local column, row = (from.x + to.x) / 2 / SQUARE, (from.y + to.y) / 2 / SQUARE
  return ("%s %s %d %d"):format(move, heading, math.floor(column), math.floor(row))
end

---The widest first, since those are the ones to keep.
---@param world skitter.World
---@param body skitter.Body
---@return skitter.Link[]
local function by_width(world, body)
  local list, width, place = world:links(body), {}, {}
  for i, link in ipairs(list) do
    width[link], place[link] = link.from[1]:distance(link.from[2]), i
  end
  table.sort(list, function(a, b)
    return width[a] > width[b] or (width[a] == width[b] and place[a] < place[b])
  end)
  return list
end

---Draws the links that start on floor in play, each from the middle of its stretch of edge.
---@param page skitter.cli.Page
function links.draw(page)
  local world, view, floor = page.world, page.view, page.floor
  local arcs, taken = {}, {}
  for _, link in ipairs(by_width(world, floor.body)) do
    local take_off = (link.from[1] + link.from[2]) / 2
    local from, to = view:spot(take_off), view:spot((link.to[1] + link.to[2]) / 2)
    local square = square_of(link.move, from, to)
    local has_room = (page.shown.links or not taken[square]) and view:shows { from, to }
    if has_room and world:find_path(floor.point, take_off, { body = floor.body }) then
      taken[square], arcs[link.move] = true, arcs[link.move] or {}
      table.insert(arcs[link.move], symbols.arc(from, to))
    end
  end
  for _, move in ipairs(symbols.MOVES) do
    page.svg:path(arcs[move.name] or {}, symbols.link(move))
    page.drawn[move.name] = arcs[move.name] ~= nil
  end
end

---@param page skitter.cli.Page
function links.draw_clusters(page)
  if not page.shown.clusters then
    return
  end
  local count = 0
  for _, cluster in ipairs(page.world:clusters(page.floor.body)) do
    local tiles = {}
    for _, polygon in ipairs(page.floor.in_play[cluster.island] and cluster.polygons or {}) do
      local tile = page.view:spots(polygon)
      tiles[#tiles + 1] = page.view:shows(tile) and tile or nil
    end
    count = count + (tiles[1] and 1 or 0)
    page.svg:path(tiles, symbols.cluster(count), true)
  end
  page.drawn.clusters = true
end

return links
