-- Goes back in time, and plays the same seconds again under whatever code is now loaded.
require "skitter"
require "skitter.rewind.input_capture"

local MemoryWatcher = require "skitter.rewind.memory_watcher"
local Recording = require "skitter.rewind.recording"
local Trails = require "skitter.rewind.trails"
local attachments = require "skitter.world.attachments"
local check = require "skitter.support.check"
local entities = require "skitter.world.entities"
local events = require "skitter.world.events"
local inputs = require "skitter.rewind.inputs"
local native = require "skitter.loader.native"
local playback = require "skitter.rewind.playback"

---@class skitter.Rewind
---@field world skitter.World
---@field _recording skitter.RewindRecording
---@field _trails skitter.Trails
---@field _memories skitter.MemoryWatcher
---@field _limits { length: integer, interval: integer, budget: number }
---@field _loaded skitter.CompiledBehaviour[] as last seen, to notice reloads by
---@field _code_version integer counts the reloads
---@field _busy? boolean in a call whose own calls are not the game's inputs
---@field _inputs_replayed? integer the step whose inputs have been replayed
---@field _seek_step? integer the step of the last seek
---@field _spare_agent? skitter.Agent of another world, for the game's draws during a replay
---@field _level? skitter.Level that of the recording
---@field _begun? boolean
---@field _save_error? string why saves are failing
local Rewind = { __name = "skitter.rewind" }
Rewind.__index = Rewind

---@class skitter.World
---@field _rewind? skitter.Rewind

local DEFAULTS = { seconds = 30, interval = 1, megabytes = 128 }

-- As in `world:update`.
local LONGEST_UPDATE_SECONDS = 0.25

---@param call string
---@param self any
---@param ... any
local function check_usable(call, self, ...)
  check.method(call, self, Rewind, ...)
  if self.world._closed then
    check.fail(call, "the world is closed")
  elseif self.world._rewind ~= self then
    check.fail(call, "the rewind is closed")
  elseif self._busy or native.in_hook(self.world) then
    check.fail(call, "cannot be called inside a hook or a performed function")
  end
end

---@class skitter.RewindOptions
---@field seconds? number how much is held; default 30
---@field interval? number seconds between saves; default 1
---@field megabytes? number fewer seconds are held if they would take more; default 128

---Starts to record a world. A world has one rewind: an earlier one is closed.
---@param world skitter.World
---@param options? skitter.RewindOptions
---@return skitter.Rewind
function Rewind.new(world, options, ...)
  check.no_options("Rewind.new", ...)
  if getmetatable(world) ~= native.types.world then
    check.fail("Rewind.new", "first comes a world, got %s", check.describe(world))
  end
  options = check.options("Rewind.new", options, { "seconds", "interval", "megabytes" })
  local chosen = {}
  for name, default in pairs(DEFAULTS) do
    local value = options[name] == nil and default or options[name]
    if type(value) ~= "number" or not (value > 0 and value <= 1e6) then
      local found = check.describe(value)
      check.fail("Rewind.new", "%s must be above 0 and at most a million, got %s", name, found)
    end
    chosen[name] = value
  end

  local self = setmetatable({ world = world, _loaded = {}, _code_version = 0 }, Rewind)
  self._limits = {
    length = math.ceil(chosen.seconds * world.rate),
    interval = math.ceil(math.min(chosen.interval, chosen.seconds) * world.rate),
    budget = chosen.megabytes * 2 ^ 20,
  }
  playback.reset(self)
  world._rewind = self
  return self
end

---@param self skitter.Rewind
---@return boolean is_live
local function begin_steps(self)
  playback.sync_memories(self)
  local is_live = not self:replaying()
  if is_live then
    attachments.before_steps(self.world)
  end
  return is_live
end

---@param self skitter.Rewind
---@param was_live boolean
---@param seconds number
local function end_steps(self, was_live, seconds)
  self._memories:scan()
  if was_live then
    attachments.after_steps(self.world, seconds)
  else
    attachments.put_bodies(self.world)
  end
end

---As `world:update`.
---@param dt number seconds
---@return integer steps
function Rewind:update(dt, ...)
  check_usable("update", self, ...)
  if type(dt) ~= "number" or not (dt >= 0 and dt < math.huge) then
    return playback.direct.update(self.world, dt)
  end
  local is_live = begin_steps(self)
  local before, tick = playback.step_now(self), 1 / self.world.rate
  local seconds = math.min(dt, math.max(LONGEST_UPDATE_SECONDS, tick))
  local whole = math.floor(seconds / tick)
  local part = seconds - whole * tick
  if seconds == 0 then
    playback.direct.update(self.world, 0)
  elseif part > 0 then
    playback.advance(self, playback.direct.update, part)
  end
  for _ = 1, whole do
    playback.advance(self, playback.direct.update, tick)
  end
  end_steps(self, is_live, dt)
  return playback.step_now(self) - before
end

---As `world:step`.
---@param n? integer default 1
function Rewind:step(n, ...)
  check_usable("step", self, ...)
  n = n == nil and 1 or n
  if type(n) ~= "number" or n % 1 ~= 0 or n < 0 or n >= 2 ^ 31 then
    return playback.direct.step(self.world, n)
  end
  local is_live = begin_steps(self)
  for _ = 1, n do
    playback.advance(self, playback.direct.step, 1)
  end
  end_steps(self, is_live, n / self.world.rate)
end

---The times that `seek` can reach, in the seconds of `world:time()`.
---@return number first
---@return number last
function Rewind:range(...)
  check.method("range", self, Rewind, ...)
  return self._recording:first() / self.world.rate, self._recording.last / self.world.rate
end

---Whether the world is in the past, where it replays and ignores the game's inputs.
---@return boolean
function Rewind:replaying(...)
  check.method("replaying", self, Rewind, ...)
  local world = self.world
  return world._rewind == self
    and not world._closed
    and playback.step_now(self) < self._recording.last
end

---Goes to the step nearest a time, within the range. On failure nothing has changed.
---@param time number
---@return true?
---@return string? message
function Rewind:seek(time, ...)
  check_usable("seek", self, ...)
  if type(time) ~= "number" or time ~= time then
    check.fail("seek", "time must be a number, got %s", check.describe(time))
  end
  local recording, world = self._recording, self.world
  local goal =
    math.floor(math.max(recording:first(), math.min(time * world.rate + 0.5, recording.last)))
  if self._save_error and not recording.snapshots[1] then
    return nil, "nothing is recorded: " .. self._save_error
  elseif goal == playback.step_now(self) then
    return true
  end

  playback.sync_memories(self)
  local script_events = {}
  playback.drain_events(world, script_events)
  local arrived, message = playback.go_to_step(self, goal, script_events)
  playback.drain_events(world, script_events)
  for _, event in ipairs(script_events) do
    events.emit(world, event.type, event.agent, event.data)
  end
  end_steps(self, false, 0)
  if arrived then
    self._seek_step = goal < recording.last and goal or nil
  end
  return arrived, message
end

---Goes live from here, and drops what was recorded after it.
function Rewind:resume(...)
  check_usable("resume", self, ...)
  if self:replaying() then
    playback.sync_memories(self)
    local step = playback.step_now(self)
    self._recording:cut(step, self._inputs_replayed == step)
    self._trails:keep(0, step)
  end
end

---Where an entity went from the last seek on: before that seek, and since. With no seek, `old` is
---empty and `new` covers all that is held.
---@param entity skitter.Entity
---@return skitter.Vec[] old
---@return skitter.Vec[] new
function Rewind:trail(entity, ...)
  check_usable("trail", self, ...)
  if not entities.is(entity) or entity.world ~= self.world then
    check.fail("trail", "it takes an entity of the same world, got %s", check.describe(entity))
  end
  local first = math.max(self._seek_step or 0, self._recording:first())
  return self._trails:of(
    entity.id,
    first,
    playback.step_now(self),
    self._recording.last,
    playback.code_version(self)
  )
end

---Calls `action(...)` now, and at this point of every replay: for a change that is not recorded by
---itself. In a replay it calls nothing and gives `nil, "replaying"`.
---@param action function
---@param ... any plain tables are copied
---@return any ... what the action gave
function Rewind:perform(action, ...)
  check_usable("perform", self)
  check.type("perform", "the action", action, "function")
  if self:replaying() then
    return nil, "replaying"
  end
  playback.sync_memories(self)
  local batch = playback.batch_for_input(self)
  if batch then
    inputs.add_call(batch, action, ...)
  end
  self._busy = true
  local function finish(...)
    self._memories:scan()
    return playback.finish_call(self, ...)
  end
  return finish(pcall(action, ...))
end

---Stops recording and frees what is held. The world goes on from where it is.
function Rewind:close(...)
  check.method("close", self, Rewind, ...)
  if self.world._rewind == self then
    self.world._rewind = nil
  end
  self._recording = Recording.new(self._limits, self._recording.last)
  self._trails, self._memories = Trails.new(self.world), MemoryWatcher.new(self.world)
end

return Rewind
