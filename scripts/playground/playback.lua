-- Time: pause, slow motion, single steps, and going back to watch a replay.

---@class playground.Playback
---@field rewind skitter.Rewind
---@field session playground.Session
---@field is_paused boolean
---@field speed number
---@field mark? number the time that was last rewound to; nil while play is live
---@field owed_steps integer single steps that have been asked for
local Playback = {}
Playback.__index = Playback

local NEXT_SPEED = { [1] = 0.5, [0.5] = 0.25, [0.25] = 0.1, [0.1] = 1 }

-- A slow frame slows the game, rather than making the next one slower still.
local LONGEST_FRAME = 0.1

---@param session playground.Session
---@return playground.Playback
function Playback.new(session)
  local self = { session = session, rewind = session.rewind, speed = 1, owed_steps = 0 }
  self.is_paused = false
  return setmetatable(self, Playback)
end

---@param mark? number
function Playback:set_mark(mark)
  if (mark == nil) ~= (self.mark == nil) then
    self.session.debugger.overlays.trails = mark ~= nil
  end
  self.mark = mark
end

---Pauses at a time on the timeline.
---@param time number
function Playback:seek(time)
  local arrived, message = self.rewind:seek(time)
  if not arrived then
    return self.session:show_error(tostring(message))
  end
  self.is_paused = true
  self:set_mark(self.rewind:replaying() and self.rewind.world:time() or nil)
  self.session:after_jump()
end

---@param seconds number
function Playback:skip(seconds)
  self:seek(self.rewind.world:time() + seconds)
end

---Plays from the mark again, if there is one.
function Playback:replay()
  if self.mark then
    self:seek(self.mark)
    self.is_paused = false
  end
end

---Gives the player back to the user here and now, and drops what was recorded after.
function Playback:go_live()
  self.rewind:resume()
  self:set_mark(nil)
  self.is_paused = false
end

function Playback:toggle_pause()
  self.is_paused = not self.is_paused
end

function Playback:step()
  self.is_paused, self.owed_steps = true, self.owed_steps + 1
end

function Playback:next_speed()
  self.speed = NEXT_SPEED[self.speed]
end

---Calls `advance` with slices of game time, each at most a step long.
---@param dt number
---@param advance fun(seconds: number)
function Playback:run(dt, advance)
  local tick = 1 / self.rewind.world.rate
  local left = self.is_paused and self.owed_steps * tick or math.min(dt, LONGEST_FRAME) * self.speed
  self.owed_steps = 0
  while left > 1e-9 do
    local was_replaying = self.rewind:replaying()
    if not was_replaying then
      self:set_mark(nil)
    end
    advance(math.min(left, tick))
    left = left - tick
    -- A replay stops at its end, so that the trails can be compared and the script saved again.
    if was_replaying and not self.rewind:replaying() then
      self.is_paused = true
      return
    end
  end
end

return Playback
