-- The 3D picture of a session: its camera, level, actors and overlays.
local Actors = require "playground.render.actors"
local Camera = require "playground.render.camera"
local Scenery = require "playground.render.scenery"
local matrix = require "playground.render.matrix"
local shaders = require "playground.render.shaders"
local vec = require "skitter.vec"

---@class playground.Renderer
---@field session playground.Session
---@field camera playground.Camera
---@field scenery playground.Scenery
---@field actors playground.Actors
---@field is_cut_away boolean whether all that is well above the player is left out
local Renderer = {}
Renderer.__index = Renderer

local MOST_LAMPS, HEADROOM = 12, 3.2

---@param session playground.Session
---@return playground.Renderer
function Renderer.new(session)
  local self = setmetatable({ session = session, actors = Actors.new(session) }, Renderer)
  self.camera, self.scenery =
    Camera.new(session.scene.shot, self:subject()), Scenery.new(session.map)
  self.is_cut_away = session.map.name ~= nil and not session.axes.is_side
  self:update(1)
  return self
end

---@return skitter.Vec
function Renderer:subject()
  local pose = self.actors.player
  return vec(pose[1], pose[2], pose[3])
end

---@param dt number
function Renderer:update(dt)
  self.actors:update()
  self.camera:follow(self:subject(), dt, self.session.player.is_steered)
  self.scenery:fold_walls(self.camera, dt)
  self.scenery:cut_at(self.is_cut_away and self:subject().y + HEADROOM or nil)
end

---From the level's own axes and units to the screen.
---@return playground.Matrix
function Renderer:view_projection()
  return matrix.multiply(self.camera:view_projection(), self.session.axes.matrix)
end

---@return table<string, any>
function Renderer:shader_values()
  local map, camera, time = self.session.map, self.camera, self.session.world:time()
  local lamps = {}
  for i = 1, math.min(#map.lamps, MOST_LAMPS) do
    local lamp = map.lamps[i]
    local flicker = 1 + 0.03 * math.sin(9 * time + 2 * i) + 0.02 * math.sin(23 * time + i)
    lamps[i] = { lamp[1], lamp[2], lamp[3], lamp[4] * (map.is_lit_steadily and 1 or flicker) }
  end
  return {
    view_projection = camera:view_projection(),
    eye = { camera:eye():unpack() },
    to_sun = { Scenery.TO_SUN:unpack() },
    lamps = lamps,
    lamp_count = #lamps,
    haze = { map.depths, 1.1 * camera.distance, 2.6 * camera.distance + 20 },
  }
end

function Renderer:draw()
  local graphics, view = love.graphics, self:shader_values()
  self.scenery:render_maps(self.camera.focus)
  graphics.push "all"
  shaders.use "sky"
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  graphics.setDepthMode("lequal", true)
  self.scenery:draw(view, self.session.props)
  self.actors:draw(view)
  graphics.pop()
  self.session.debugger:draw {
    view_projection = self:view_projection(),
    depth = true,
    panels = false,
  }
end

return Renderer
