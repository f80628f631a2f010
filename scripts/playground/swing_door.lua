-- The looks of a door on a manual link. It swings away from whoever is passing, and its lamp shows
-- the lock. Both are read from the world, so they rewind with it.
local Map = require "playground.levels.map"
local Shape = require "playground.render.shape"

---@class playground.SwingDoor: playground.Prop
---@field link skitter.Fixture along x
---@field hinge skitter.Vec from which the shut door runs along z
---@field lock { period: number, after: number } in seconds
---@field angle number in radians, towards +x
---@field meshes table<"leaf" | "locked" | "unlocked", any>
local SwingDoor = {}
SwingDoor.__index = SwingDoor

local WIDTH, HEIGHT, WIDE_OPEN, RADIANS_A_SECOND = 1.6, 2.28, 1.6, 6

---@return any mesh
local function leaf()
  local shape = Shape.new()
  shape:paint(Map.PAINTS.wood):box({ -0.05, 0.03, 0 }, { 0.05, HEIGHT, WIDTH })
  for _, y in ipairs { 0.35, 1.8 } do
    shape:paint(Map.PAINTS.iron):box({ -0.07, y, 0 }, { 0.07, y + 0.15, WIDTH })
  end
  shape:paint(Map.PAINTS.gold):ball({ 0, 1.1, WIDTH - 0.2 }, { 0.16, 0.08, 0.08 })
  return shape:mesh()
end

---@param paint playground.Paint
---@return any mesh
local function lamp(paint)
  local shape = Shape.new()
  shape:paint(paint):ball({ 0, HEIGHT + 0.5, WIDTH / 2 }, { 0.24 })
  return shape:mesh()
end

---@param link skitter.Fixture
---@param hinge skitter.Vec
---@param lock { period: number, after: number }
---@return playground.SwingDoor
function SwingDoor.new(link, hinge, lock)
  local meshes = {
    leaf = leaf(),
    locked = lamp { 1, 0.2, 0.15, glow = 1 },
    unlocked = lamp { 0.3, 0.95, 0.45, glow = 1 },
  }
  local door = { link = link, hinge = hinge, lock = lock, angle = 0, meshes = meshes }
  return setmetatable(door, SwingDoor)
end

---@return number
function SwingDoor:wanted_angle()
  for _, agent in ipairs(self.link.world:agents()) do
    local link, progress = agent:link()
    if link == self.link and progress > 0 then
      return agent:facing().x > 0 and WIDE_OPEN or -WIDE_OPEN
    end
  end
  return 0
end

---@param dt number
function SwingDoor:update(dt)
  local most = RADIANS_A_SECOND * dt
  self.angle = math.max(self.angle - most, math.min(self:wanted_angle(), self.angle + most))
end

---@param shader any
function SwingDoor:draw(shader)
  local is_locked = self.link.world:time() % self.lock.period > self.lock.after
  shader:send("shift", { self.hinge:unpack() })
  love.graphics.draw(is_locked and self.meshes.locked or self.meshes.unlocked)
  shader:send("turn", self.angle)
  love.graphics.draw(self.meshes.leaf)
  shader:send("turn", 0)
end

return SwingDoor
