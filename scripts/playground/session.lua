-- One run of a scene: its world, its player, its recording and its debugger.
local Spawner = require "playground.spawner"
local Debugger = require "skitter.love"
local Door = require "playground.door"
local Rewind = require "skitter.rewind"
local Axes = require "playground.axes"
local Playback = require "playground.playback"
local skitter = require "skitter"

---@class playground.Player
---@field entity skitter.Target
---@field model string
---@field is_steered boolean whether the user has taken over from the autopilot
---@field status? string a line for the screen
---@field advance? fun(self, dt: number) in game time, unless a rewind is replaying
---@field update? fun(self, dt: number, controls: playground.Controls)
---@field pose fun(self, pose: playground.Pose) works out from its entity how to draw it
---@field resume fun(self) goes on from where the world has it, after a jump in time
---@field act fun(self, key: string)

---A part of the scenery that moves.
---@class playground.Prop
---@field advance? fun(self, dt: number) in game time, unless a rewind is replaying
---@field update? fun(self, dt: number)
---@field draw fun(self, shader: any)
---@field event? fun(self, event: skitter.Event)

---@class playground.Ripple
---@field position skitter.Vec in metres
---@field time number
---@field kind "hit" | "noise"

---@class playground.Session
---@field scene playground.Scene
---@field map playground.Map
---@field world skitter.World
---@field axes playground.Axes
---@field spawner playground.Spawner
---@field player playground.Player
---@field door? playground.Door
---@field props playground.Prop[]
---@field rewind skitter.Rewind
---@field debugger skitter.Debugger
---@field playback playground.Playback
---@field moments table<integer, string> the most notable event of each tenth of a second
---@field ripples playground.Ripple[]
---@field reloads integer counts the reloads
---@field is_broken boolean whether a saved script has an error, so that its old code runs on
---@field has_jumped boolean whether the player has yet to catch up with a jump in time
---@field since_poll number
local Session = {}
Session.__index = Session

Session.MOMENTS_PER_SECOND = 10

local POLL_SECONDS, MOST_RIPPLES, KEPT_SECONDS = 0.2, 24, 30
local NOTABILITY = { seen = 1, hit = 2, reloaded = 3, error = 4 }

---@param scene playground.Scene
---@param report playground.Reporter
---@return playground.Session
function Session.new(scene, report)
  report(0, "Loading " .. scene.title)
  local map = scene.map()
  local world = skitter.world { level = map.level, seed = scene.seed or 1, watch = false }
  local self = setmetatable({ scene = scene, map = map, world = world }, Session)
  self.moments, self.ripples, self.reloads, self.since_poll = {}, {}, 0, 0
  self.is_broken, self.has_jumped = false, false
  self.axes = Axes.new(world, map.is_flat)
  self.door = map.door and Door.new(world, map.door)
  self.props = { self.door }
  self.rewind = Rewind.new(world, { seconds = KEPT_SECONDS })

  local overlays = {}
  for _, name in ipairs(scene.overlays) do
    overlays[name] = true
  end
  self.debugger = Debugger.new(world, { rewind = self.rewind, overlays = overlays })
  self.playback = Playback.new(self)
  self.spawner = Spawner.new(self, report)
  self.player = scene.populate(self)
  return self
end

---@param message string
function Session:show_error(message)
  io.stderr:write(message, "\n")
  self.debugger:event { type = "error", time = self.world:time(), data = { message = message } }
end

---@param kind "hit" | "noise"
---@param at skitter.Entity
function Session:ripple(kind, at)
  local position = self.axes:point(at:position())
  table.insert(self.ripples, { kind = kind, position = position, time = (self.world:time()) })
  if #self.ripples > MOST_RIPPLES then
    table.remove(self.ripples, 1)
  end
end

---@return integer
function Session:moment()
  return math.floor(self.world:time() * Session.MOMENTS_PER_SECOND)
end

---@return boolean has_reloaded
function Session:take_events()
  local reloads = self.reloads
  for event in self.world:events() do
    self.debugger:event(event)
    for _, prop in ipairs(self.props) do
      if prop.event then
        prop:event(event)
      end
    end
    if NOTABILITY[event.type] then
      local moment = self:moment()
      local is_more_notable = NOTABILITY[event.type] > (NOTABILITY[self.moments[moment]] or 0)
      self.moments[moment] = is_more_notable and event.type or self.moments[moment]
    end
    if event.type == "hit" and self.player.entity:alive() then
      self:ripple("hit", self.player.entity)
    elseif event.type == "reloaded" then
      self.reloads = self.reloads + 1
    end
  end
  return self.reloads ~= reloads
end

function Session:after_jump()
  self.ripples, self.has_jumped = {}, true
end

function Session:catch_up()
  if self.has_jumped then
    self.player:resume()
    self.has_jumped = false
  end
end

---@param dt number at most a step
---@param controls playground.Controls
function Session:advance(dt, controls)
  if not self.rewind:replaying() and self.player.entity:alive() then
    self:catch_up()
    self.player:update(dt, controls)
    for _, prop in ipairs(self.props) do
      if prop.advance then
        prop:advance(dt)
      end
    end
  end
  local before = self:moment()
  self.rewind:update(dt)
  local moment = self:moment()
  if moment ~= before then
    self.moments[moment] = nil
    self.moments[moment - 2 * KEPT_SECONDS * Session.MOMENTS_PER_SECOND] = nil
  end
  self:take_events()
end

---Scripts are polled by the wall clock, so that a save shows as soon in a pause or in slow motion.
---@param dt number
function Session:poll(dt)
  self.since_poll = self.since_poll + dt
  if self.since_poll < POLL_SECONDS then
    return
  end
  self.since_poll = 0
  self.is_broken = not self.world:reload()
  if self:take_events() then
    self.playback:replay()
  end
  if not self.rewind:replaying() then
    self.spawner:retry()
  end
end

---@param dt number
---@param controls playground.Controls
function Session:update(dt, controls)
  self:poll(dt)
  self.playback:run(dt, function(seconds)
    self:advance(seconds, controls)
  end)
  for _, prop in ipairs(self.props) do
    if prop.update then
      prop:update(dt)
    end
  end
end

---What the user does in the world. A replay has all of that on record already.
---@param key string
function Session:act(key)
  if self.rewind:replaying() or not self.player.entity:alive() then
    return
  elseif key == "e" and self.door then
    self.door:toggle()
  else
    self:catch_up()
    self.player:act(key)
  end
end

return Session
