-- The walking player's autopilot: goes round its stops by the routes that the world finds.

---@class playground.Autopilot
---@field world skitter.World
---@field body skitter.Body
---@field stops skitter.Point[]
---@field pause number seconds at each
---@field stop integer the one that it makes for
---@field path? skitter.Path
---@field leg integer the waypoint that it makes for
---@field time number into that leg; below 0 while it pauses
local Autopilot = {}
Autopilot.__index = Autopilot

---@param world skitter.World
---@param body skitter.Body
---@param stops skitter.Point[]
---@param pause number
---@return playground.Autopilot
function Autopilot.new(world, body, stops, pause)
  local autopilot =
    { world = world, body = body, stops = stops, pause = pause, leg = 2, time = -pause }
  autopilot.stop = 1 % #stops + 1
  return setmetatable(autopilot, Autopilot)
end

function Autopilot:interrupt()
  self.path, self.time = nil, math.min(self.time, 0)
end

function Autopilot:rest()
  self.path, self.time, self.stop = nil, -self.pause, self.stop % #self.stops + 1
end

---@param from skitter.Vec
---@param dt number
---@return skitter.Vec? position nil while it stands still
---@return skitter.Vec? velocity
function Autopilot:advance(from, dt)
  self.time = self.time + dt
  if self.time < 0 then
    return nil
  elseif not self.path then
    self.path, self.leg = self.world:find_path(from, self.stops[self.stop], { body = self.body }), 2
  end
  local path = self.path or {}
  while path[self.leg] and self.time >= path[self.leg].duration do
    self.time, self.leg = self.time - path[self.leg].duration, self.leg + 1
  end
  local goal, time = path[self.leg], self.time
  if not goal then
    return self:rest()
  end
  local start, gravity = path[self.leg - 1].position, self.world.gravity
  if goal.velocity then
    return start + goal.velocity * time + gravity * (time * time / 2),
      goal.velocity + gravity * time
  end
  local velocity = (goal.position - start) / goal.duration
  return start + velocity * time, velocity
end

return Autopilot
