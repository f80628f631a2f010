-- Draws a level: sun shadows, soft corners, and walls that fold away when they hide the action.
local matrix = require "playground.render.matrix"
local shaders = require "playground.render.shaders"
local vec = require "skitter.vec"

---@class playground.Scenery
---@field map playground.Map
---@field parts { mesh: any, wall: playground.Wall?, hangs: boolean?, height: number }[]
---@field cut number everything above this height is left out
---@field centre? skitter.Vec of what the light maps cover; nil when they must be drawn again
---@field maps table<string, any>
local Scenery = {}
Scenery.__index = Scenery

Scenery.TO_SUN = vec(0.55, 0.72, 0.42):normalized()

local SHADOW_PIXELS, RELIEF_PIXELS = 2048, 1024
local UNLIMITED, STUB_HEIGHT, FOLD_SPEED = 1e6, 0.3, 18

-- A cut stays where it is through a jump.
local CUT_SLACK = 1.3

-- The light maps reach no farther than this, and follow the camera across a larger level.
local LONGEST_REACH = 110

-- Canvases are large, and only one level is on show at a time.
local canvases

local function shared_canvases()
  local new = love.graphics.newCanvas
  if not canvases then
    canvases = {
      shadows = new(SHADOW_PIXELS, SHADOW_PIXELS, { format = "depth24", readable = true }),
      heights = new(RELIEF_PIXELS, RELIEF_PIXELS, { format = "r16f" }),
      relief = new(RELIEF_PIXELS, RELIEF_PIXELS, { format = "rg16f" }),
    }
    canvases.shadows:setFilter("nearest", "nearest")
  end
  return canvases
end

---@param map playground.Map
---@return playground.Scenery
function Scenery.new(map)
  local parts = {}
  for i, part in ipairs(map.parts) do
    part.mesh = part.mesh or part.shape:mesh()
    local height = part.wall and part.wall.height
    parts[i] = { mesh = part.mesh, wall = part.wall, hangs = part.hangs, height = height }
  end
  return setmetatable({ map = map, parts = parts, cut = UNLIMITED, maps = {} }, Scenery)
end

---@param wall playground.Wall
---@param eye skitter.Vec
---@param focus skitter.Vec
---@return boolean
local function hides(wall, eye, focus)
  local across, along = wall.across, wall.across == "x" and "z" or "x"
  local share = (wall.at - focus[across]) / (eye[across] - focus[across])
  if not (share > 0 and share < 1) then
    return false
  end
  local crossing, margin = focus + (eye - focus) * share, 8
  return crossing[along] > wall.from - margin and crossing[along] < wall.to + margin
end

---@param camera playground.Camera
---@param dt number
function Scenery:fold_walls(camera, dt)
  local eye = camera:eye()
  for _, part in ipairs(self.parts) do
    if part.wall then
      local wanted = hides(part.wall, eye, camera.focus) and STUB_HEIGHT or part.wall.height
      if wanted ~= part.height then
        local most = FOLD_SPEED * dt
        part.height = math.max(part.height - most, math.min(part.height + most, wanted))
        self.centre = nil
      end
    end
  end
end

---@param height? number nil for no cut
function Scenery:cut_at(height)
  height = height or UNLIMITED
  if math.abs(height - self.cut) > CUT_SLACK then
    self.cut, self.centre = height, nil
  end
end

---@param shader any
function Scenery:draw_parts(shader)
  shader:send("cut", self.cut)
  shader:send("shift", { 0, 0, 0 })
  for _, part in ipairs(self.parts) do
    local is_folded = part.wall and part.height < part.wall.height
    if not (is_folded and part.hangs) then
      shader:send("fold", is_folded and part.height or UNLIMITED)
      love.graphics.draw(part.mesh)
    end
  end
  shader:send("fold", UNLIMITED)
end

---Draws the light maps, if they are out of date.
---@param focus skitter.Vec
function Scenery:render_maps(focus)
  local map, graphics, targets = self.map, love.graphics, shared_canvases()
  local radius = math.min(LONGEST_REACH, map.min:distance(map.max) / 2 + 1)
  local centre = radius < LONGEST_REACH and (map.min + map.max) / 2 or focus
  if self.centre and self.centre:distance(centre) < radius / 3 and targets.owner == self then
    return
  end
  self.centre, targets.owner = centre, self
  self.maps = {
    shadows = targets.shadows,
    relief = targets.relief,
    sun_view = matrix.parallel(centre, -Scenery.TO_SUN, radius),
    top_view = matrix.parallel(centre, vec(0, -1, 0), radius),
    texel = 2 * radius / SHADOW_PIXELS,
  }

  graphics.push "all"
  graphics.setBlendMode("replace", "premultiplied")
  graphics.setCanvas { depthstencil = targets.shadows }
  graphics.setDepthMode("lequal", true)
  graphics.clear(false, false, 1)
  self:draw_parts(shaders.use("depth", { view_projection = self.maps.sun_view }))
  graphics.setCanvas { targets.heights, depth = true }
  graphics.clear(map.min.y, 0, 0, 1)
  self:draw_parts(shaders.use("depth", { view_projection = self.maps.top_view }))
  graphics.setDepthMode()
  graphics.setCanvas(targets.relief)
  shaders.use("relief", { metre = 0.5 / radius })
  graphics.draw(targets.heights)
  graphics.pop()
end

---@param view table<string, any> the values that all shaders share
---@param props playground.Prop[]
function Scenery:draw(view, props)
  shaders.use("scenery", self.maps)
  local shader = shaders.use("scenery", view)
  self:draw_parts(shader)
  for _, prop in ipairs(props) do
    prop:draw(shader)
  end
end

return Scenery
