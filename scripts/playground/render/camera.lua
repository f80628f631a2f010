-- An orbit camera that trails its subject.
local matrix = require "playground.render.matrix"
local vec = require "skitter.vec"

---@class playground.Shot
---@field yaw number degrees; at 0 it looks north, along -z
---@field pitch number degrees down
---@field distance number
---@field centre? skitter.Vec what it looks at until the player is steered; default: the player
---@field follow? number how far the player draws it from there, from 0 to 1; default 0.3
---@field lag? number seconds; default 0.35

---@class playground.Camera
---@field shot playground.Shot
---@field yaw number
---@field pitch number
---@field distance number
---@field focus skitter.Vec
local Camera = {}
Camera.__index = Camera

local FOV = math.rad(38)
local DEGREES_PER_PIXEL, ZOOM_PER_NOTCH = 0.3, 0.88
local NEAREST, FARTHEST = 4, 400

---@param shot playground.Shot
---@param subject skitter.Vec
---@return playground.Camera
function Camera.new(shot, subject)
  local self = setmetatable({ shot = shot, focus = subject }, Camera)
  self.yaw, self.pitch, self.distance = shot.yaw, shot.pitch, shot.distance
  self:follow(subject, math.huge, false)
  return self
end

---@param subject skitter.Vec
---@param dt number
---@param closely boolean whether to leave the shot's centre
function Camera:follow(subject, dt, closely)
  local shot = self.shot
  local goal = subject + vec(0, 1, 0)
  if shot.centre then
    local drawn = shot.centre + (goal - shot.centre):flat(vec(0, 1, 0)) * (shot.follow or 0.3)
    goal = closely and vec(goal.x, shot.centre.y, goal.z) or drawn
  end
  self.focus = goal + (self.focus - goal) * math.exp(-dt / (shot.lag or 0.35))
end

---@param dx number pixels
---@param dy number
function Camera:orbit(dx, dy)
  self.yaw = self.yaw - dx * DEGREES_PER_PIXEL
  self.pitch = math.max(2, math.min(88, self.pitch + dy * DEGREES_PER_PIXEL))
end

---@param notches number
function Camera:zoom(notches)
  self.distance = math.max(NEAREST, math.min(FARTHEST, self.distance * ZOOM_PER_NOTCH ^ notches))
end

---A direction on the screen, as one on the ground.
---@param right number
---@param ahead number
---@return skitter.Vec
function Camera:on_ground(right, ahead)
  local sin, cos = math.sin(math.rad(self.yaw)), math.cos(math.rad(self.yaw))
  return vec(right * cos - ahead * sin, 0, -right * sin - ahead * cos)
end

---@return skitter.Vec
function Camera:eye()
  local pitch = math.rad(self.pitch)
  local back = self:on_ground(0, -math.cos(pitch)) + vec(0, math.sin(pitch), 0)
  return self.focus + back * self.distance
end

---@return playground.Matrix
function Camera:view_projection()
  local width, height = love.graphics.getDimensions()
  local eye, distance = self:eye(), self.distance
  local lens = matrix.perspective(FOV, width / height, distance / 20, 4 * distance + 300)
  return matrix.multiply(lens, matrix.view(eye, (self.focus - eye):normalized()))
end

return Camera
