-- Draws where trails and routes leave the floor: a band beneath them, and their normals.
local symbols = require "skitter.cli.picture.symbols"

local PIXELS_BETWEEN_NORMALS = 18

local surfaces = {}

---The legs of a route that are off the floor.
---@param path skitter.Path
---@return skitter.cli.Passage[]
local function passages_of(path)
  local passages = {}
  for i = 2, #path do
    local from, to = path[i - 1], path[i]
    local surface = to.surface == "floor" and from.surface or to.surface
    passages[#passages + 1] = {
      surface = to.velocity and "air" or surface,
      points = { to.position, from.position },
      normals = { to.normal },
    }
  end
  return passages
end

---What is left of each route at the end, if it leaves the floor.
---@param scene skitter.cli.Scene
---@return skitter.cli.Passage[] passages of trails and of those routes
---@return skitter.cli.Spot[][] routes
local function gather(scene)
  local passages, routes = {}, {}
  for _, track in ipairs(scene.tracks) do
    for _, passage in ipairs(track.passages) do
      table.insert(passages, passage)
    end
    local path, before = track.agent:alive() and track.agent:path() or {}, #passages
    for _, passage in ipairs(passages_of(path)) do
      passages[#passages + 1] = passage.surface ~= "floor" and passage or nil
    end
    if #passages > before then
      local route = {}
      for i, waypoint in ipairs(path) do
        route[i] = scene.view:spot(waypoint.position)
      end
      table.insert(routes, route)
    end
  end
  return passages, routes
end

---@param view skitter.cli.View
---@param passage skitter.cli.Passage
---@param ticks skitter.cli.Spot[][]
local function add_normals(view, passage, ticks)
  local last
  for i, normal in ipairs(passage.normals) do
    local point = passage.points[i]
    if not last or point:distance(last) * view.scale >= PIXELS_BETWEEN_NORMALS then
      local spot, tip = view:spot(point), view:spot(point + normal / view.scale)
      symbols.add_normal(ticks, spot, tip.x - spot.x, tip.y - spot.y)
      last = point
    end
  end
end

---@param scene skitter.cli.Scene
function surfaces.draw(scene)
  local passages, routes = gather(scene)
  local ticks = {}
  for _, surface in ipairs(symbols.SURFACES) do
    local bands = {}
    for _, passage in ipairs(passages) do
      if passage.surface == surface.name and passage.points[2] then
        table.insert(bands, scene.view:spots(passage.points))
        if surface.name ~= "air" then
          add_normals(scene.view, passage, ticks)
        end
      end
    end
    scene.svg:path(bands, symbols.band(surface))
    scene.drawn[surface.name] = bands[1] ~= nil
  end
  scene.svg:path(routes, symbols.ROUTE)
  scene.svg:path(ticks, symbols.NORMAL)
  scene.drawn.routes, scene.drawn.normals = routes[1] ~= nil, ticks[1] ~= nil
end

return surfaces
