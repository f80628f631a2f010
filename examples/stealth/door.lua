-- A door is a body for the physics and an obstacle for skitter, which come and go together.
local bodies = require "bodies"

---@class stealth.Door
---@field world skitter.World
---@field spot skitter.TiledObject
---@field body love.Body
---@field obstacle? skitter.Fixture while it is shut
local Door = {}
Door.__index = Door

---@param world skitter.World
---@param physics love.World
---@param spot skitter.TiledObject
---@return stealth.Door
function Door.new(world, physics, spot)
  local body = bodies.block(physics, spot.min.x, spot.min.y, (spot.max - spot.min):xy())
  local door = setmetatable({ world = world, spot = spot, body = body }, Door)
  door:toggle()
  return door
end

function Door:toggle()
  if self.obstacle then
    self.obstacle:remove()
    self.obstacle = nil
  else
    self.obstacle = self.world:add_obstacle { min = self.spot.min, max = self.spot.max }
  end
  self.body:setActive(self.obstacle ~= nil)
end

return Door
