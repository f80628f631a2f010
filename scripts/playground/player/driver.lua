-- The player in a car that holds to the track, and the recording of a lap.
local Track = require "playground.levels.track"
local skitter = require "skitter"

---@class playground.Driver: playground.Player
---@field session playground.Session
---@field track playground.Track
---@field distance number along the track, counting all laps
---@field offset number to the right of its middle
---@field speed number
---@field lap? { recorder: skitter.Recorder, start: number, time: number } being recorded
---@field on_lap fun(lap: skitter.Ghost)
local Driver = {}
Driver.__index = Driver

local CRUISE, TOP_SPEED, ACCELERATION, BRAKES, DRAG, SWERVE = 17, 28, 14, 26, 4, 0.35
local WIDEST = Track.WIDTH / 2 - 1

---@param session playground.Session
---@param track playground.Track
---@param on_lap fun(lap: skitter.Ghost)
---@return playground.Driver
function Driver.new(session, track, on_lap)
  local self = setmetatable({ session = session, track = track, on_lap = on_lap }, Driver)
  self.model, self.is_steered = "car", false
  self.distance, self.offset, self.speed = 0, 0, CRUISE
  self.entity = session.world:add_target { position = track:at(0, 0), radius = 0.8, height = 1.2 }
  return self
end

function Driver:resume()
  self.distance, self.offset = self.track:locate(self.entity:position())
  self.speed, self.lap, self.status = self.entity:velocity():length(), nil, nil
end

---@param dt number
---@param position skitter.Vec
function Driver:record(dt, position)
  local lap = assert(self.lap)
  lap.time = lap.time + dt
  lap.recorder:add(lap.time, position, self.track:rotation(self.distance))
  local share = (self.distance - lap.start) / self.track.length
  self.status = ("Recording your lap: %d%%"):format(100 * share)
  if share >= 1 then
    local ghost = lap.recorder:finish()
    self.lap = nil
    self.status = ("Your ghost: %.2f s, %.1f kB"):format(ghost.duration, #ghost:encode() / 1000)
    self.on_lap(ghost)
  end
end

---@param dt number
---@param controls playground.Controls
function Driver:update(dt, controls)
  self.is_steered = self.is_steered or controls.right ~= 0 or controls.ahead ~= 0
  local push = controls.ahead > 0 and ACCELERATION or controls.ahead < 0 and -BRAKES or -DRAG
  if not self.is_steered then
    push = CRUISE - self.speed
  end
  self.speed = math.max(0, math.min(self.speed + push * dt, TOP_SPEED))
  self.distance = self.distance + self.speed * dt
  local offset = self.offset + controls.right * SWERVE * self.speed * dt
  self.offset = math.max(-WIDEST, math.min(offset, WIDEST))

  local position, forward = self.track:at(self.distance, self.offset)
  self.entity:set_position(position, forward * self.speed)
  if self.lap then
    self:record(dt, position)
  end
end

---@param key string
function Driver:act(key)
  if key == "t" then
    self.is_steered = not self.is_steered
  elseif key == "g" and self.lap then
    self.lap, self.status = nil, nil
  elseif key == "g" then
    self.lap = { recorder = skitter.recorder(), start = self.distance, time = 0 }
  end
end

---@param pose playground.Pose
function Driver:pose(pose)
  local x, y, z = self.entity:xyz()
  pose[1], pose[2], pose[3] = x, y, z
  pose[4], pose[5], pose[6], pose[7] = unpack(self.track:rotation((self.track:locate { x, y, z })))
  pose.width, pose.height = 1, 1
end

return Driver
