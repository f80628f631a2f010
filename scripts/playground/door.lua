-- A door that sinks into the floor. Whether it is open is the world's to say, so it rewinds too.
local Map = require "playground.levels.map"
local Shape = require "playground.render.shape"

---@class playground.Door: playground.Prop
---@field obstacle skitter.Fixture
---@field height number
---@field depth number how far down it is drawn
---@field mesh any
local Door = {}
Door.__index = Door

local SPEED, SILL = 12, 0.03

---@param world skitter.World
---@param box table with `min` and `max`, standing on a floor at height 0
---@return playground.Door
function Door.new(world, box)
  local shape, min, max = Shape.new(), box.min, box.max
  shape:paint(Map.PAINTS.wood):box(min, max)
  for _, y in ipairs { 0.3, 1.1, 1.9 } do
    shape
      :paint(Map.PAINTS.iron)
      :box({ min[1] - 0.03, y, min[3] }, { max[1] + 0.03, y + 0.15, max[3] })
  end
  local door =
    { obstacle = world:add_obstacle(box), height = max[2], depth = 0, mesh = shape:mesh() }
  return setmetatable(door, Door)
end

---@return boolean
function Door:is_open()
  return not self.obstacle:alive() or self.obstacle:points().y < -self.height / 2
end

function Door:toggle()
  if self.obstacle:alive() then
    self.obstacle:move { 0, (self:is_open() and 2 or -2) * self.height, 0 }
  end
end

---@param dt number
function Door:update(dt)
  local depth = self.depth + (self:is_open() and SPEED or -SPEED) * dt
  self.depth = math.max(0, math.min(depth, self.height - SILL))
end

---@param shader any
function Door:draw(shader)
  shader:send("shift", { 0, -self.depth, 0 })
  love.graphics.draw(self.mesh)
end

return Door
