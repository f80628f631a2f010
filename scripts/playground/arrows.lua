-- Arrows in flight, for show. Each is placed by the world's time, so they pause and slow with it.
local Map = require "playground.levels.map"
local Shape = require "playground.render.shape"
local maths = require "skitter.math"

---@class playground.Arrows: playground.Prop
---@field world skitter.World
---@field flights { from: skitter.Vec, velocity: skitter.Vec, began: number, seconds: number }[]
---@field mesh any
local Arrows = {}
Arrows.__index = Arrows

local LONGEST_SECONDS, MOST = 1.5, 32

---@param world skitter.World
---@return playground.Arrows
function Arrows.new(world)
  local shape = Shape.new()
  shape:paint(Map.PAINTS.flame):tube({ -0.9, 0, 0 }, { -0.2, 0, 0 }, { 0.03 })
  shape:tube({ -0.2, 0, 0 }, { 0, 0, 0 }, { 0.08, 0 })
  return setmetatable({ world = world, flights = {}, mesh = shape:mesh() }, Arrows)
end

---@param event skitter.Event
function Arrows:event(event)
  local from, velocity = event.data.from, event.data.velocity
  if event.type == "arrow" and velocity then
    local to = from + velocity * LONGEST_SECONDS
    local hit = self.world:raycast(from, to, { radius = 0.1, entities = true })
    local seconds = hit and hit.distance / velocity:length() or LONGEST_SECONDS
    table.insert(
      self.flights,
      1,
      { from = from, velocity = velocity, began = event.time, seconds = seconds }
    )
    self.flights[MOST + 1] = nil
  end
end

function Arrows.update() end

---@param shader any
function Arrows:draw(shader)
  for _, flight in ipairs(self.flights) do
    local age = self.world:time() - flight.began
    if age >= 0 and age < flight.seconds then
      shader:send("shift", { (flight.from + flight.velocity * age):unpack() })
      shader:send("turn", -maths.atan2(flight.velocity.z, flight.velocity.x))
      love.graphics.draw(self.mesh)
    end
  end
  shader:send("turn", 0)
end

return Arrows
