-- The game's side of a lift: it serves the stops that agents wait for, in turn.
local vec = require "skitter.vec"

---@class playground.Lift : playground.Prop
---@field piece skitter.Fixture
---@field stops skitter.Point[]
---@field calls integer[]
---@field dwell number seconds until it may leave
local Lift = {}
Lift.__index = Lift

local SPEED, DWELL_SECONDS = 2.5, 3.5

---@param world skitter.World
---@param level skitter.Level
---@param stops skitter.Point[]
---@return playground.Lift
function Lift.new(world, level, stops)
  local piece = world:add_piece(level, { stops = stops })
  return setmetatable({ piece = piece, stops = stops, calls = {}, dwell = DWELL_SECONDS }, Lift)
end

---@param event skitter.Event
function Lift:event(event)
  if event.type ~= "waiting" then
    return
  end
  for _, stop in ipairs(self.calls) do
    if stop == event.data.stop then
      return
    end
  end
  table.insert(self.calls, event.data.stop)
end

---@param dt number
function Lift:advance(dt)
  self.dwell = self.dwell - dt
  if self.dwell > 0 then
    return
  end
  -- After a rewind it may lack calls that were made, so with none it goes on to the next stop.
  self.calls[1] = self.calls[1] or (self.piece:stop() or 0) % #self.stops + 1
  local position, goal = self.piece:pose(), vec(self.stops[self.calls[1]])
  if position:distance(goal) > SPEED * dt then
    self.piece:move((goal - position):normalized() * (SPEED * dt))
  else
    self.piece:set_pose(goal)
    table.remove(self.calls, 1)
    self.dwell = DWELL_SECONDS
  end
end

function Lift.draw() end

return Lift
