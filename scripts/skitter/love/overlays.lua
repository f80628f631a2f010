-- The overlays that lie in the world. What seldom changes is kept in a mesh.
local Batch = require "skitter.love.batch"
local native = require "skitter.loader.native"
local theme = require "skitter.love.theme"

-- A level that takes more than this is drawn only round the middle of the picture.
local MOST_LEVEL_VERTICES, WIDEST_REGION_METRES = 900000, 128

-- With more agents than this in view, cones are cut short and only the selected agent has a trail.
local CROWD, CROWD_CONE_METRES = 32, 1.2

---@class skitter.Overlays
---@field world skitter.World
---@field level skitter.MeshBatch
---@field live skitter.MeshBatch
---@field chosen skitter.MeshBatch
---@field trails skitter.MeshBatch
---@field level_key? string
---@field trails_key? string
---@field region? { centre: skitter.Vec, radius: number }
local Overlays = {}
Overlays.__index = Overlays

---@param world skitter.World
---@return skitter.Overlays
function Overlays.new(world)
  local self = { world = world, level = Batch.new "static" }
  for _, name in ipairs { "live", "chosen", "trails" } do
    self[name] = Batch.new "dynamic"
  end
  return setmetatable(self, Overlays)
end

---@param request table
---@param on table<string, any>
---@param names string[]
---@return string the names that are on
local function ask_for(request, on, names)
  local asked = ""
  for _, name in ipairs(names) do
    if on[name] then
      request[name], asked = true, asked .. name
    end
  end
  return asked
end

---@param request table
---@param centre skitter.Vec
function Overlays:narrow(request, centre)
  local radius = 2 * WIDEST_REGION_METRES * self.world.units_per_metre
  repeat
    radius = radius / math.sqrt(2)
    local corner = { radius, radius, radius }
    request.min, request.max = centre - corner, centre + corner
  until native.draw(self.world, request) <= MOST_LEVEL_VERTICES or radius < 1e-3
  self.region = { centre = centre, radius = radius }
end

---@param view skitter.View
---@param on table<string, any>
---@param selected? skitter.Agent
function Overlays:refresh_level(view, on, selected)
  local world, request = self.world, { body_of = selected }
  local asked = ask_for(request, on, { "navmesh", "clusters", "links", "surfaces" })
  local key = asked .. native.draw_revision(world, selected)
  local function focus()
    return native.vec(view:focus(world) or selected or { 0, 0, 0 })
  end
  local region = self.region
  local has_left = region and (focus() - region.centre):length() > region.radius / 3
  if key == self.level_key and not has_left then
    return
  end
  self.level_key, self.region = key, nil
  if native.draw(world, request) > MOST_LEVEL_VERTICES then
    self:narrow(request, focus())
  end
  self.level:fill(world, request)
end

---@param rewind skitter.Rewind
---@param agents skitter.Agent[]
function Overlays:refresh_trails(rewind, agents)
  local world = self.world
  local key = ("%s %s %d %s"):format(world:time(), rewind:replaying(), #agents, agents[1])
  if key == self.trails_key then
    return
  end
  local strokes = {}
  for _, agent in ipairs(agents) do
    local old, new = rewind:trail(agent)
    new[#new + 1] = agent:position()
    strokes[#strokes + 1] = { points = old, colour = theme.OLD_TRAIL, width = 3, dashed = true }
    strokes[#strokes + 1] = { points = new, colour = theme.NEW_TRAIL, width = 2 }
  end
  self.trails:fill_with_strokes(strokes)
  self.trails_key = key
end

---@param view skitter.View
---@param debugger skitter.Debugger
---@param in_view integer how many agents are
---@param depth? boolean
function Overlays:draw(view, debugger, in_view, depth)
  local world, on, selected = self.world, debugger.overlays, debugger.selected
  self:refresh_level(view, on, selected)

  local is_crowd = in_view > CROWD
  local request = { min = view.min, max = view.max }
  ask_for(request, on, { "fixtures", "paths", "curves", "sight", "bodies", "queries", "legs" })
  request.sight_limit = is_crowd and CROWD_CONE_METRES * world.units_per_metre or nil
  self.live:fill(world, request)

  Batch.begin(view, depth and view:depth_bias(world.units_per_metre) or 0)
  love.graphics.setDepthMode(depth and "lequal" or "always", false)
  self.level:draw()
  self.live:draw()

  local rewind = debugger.rewind
  if on.trails and rewind and world._rewind == rewind then
    local agents = world:agents()
    self:refresh_trails(rewind, #agents > CROWD and { selected } or agents)
    self.trails:draw()
  end
  if selected then
    local sight = in_view > 2 and not not on.sight
    self.chosen:fill(world, { only = selected, bodies = true, queries = true, sight = sight })
    self.chosen:draw()
  end
end

return Overlays
