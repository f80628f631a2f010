-- The rules of the game.
local Room = require "room"
local bodies = require "bodies"
local skitter = require "skitter"

-- In pixels and seconds.
local SNEAK_SPEED, RUN_SPEED, KNOCK_SPEED, GRIP = 80, 165, 380, 900
local REACH, FOOTSTEP_RADIUS, CRASH_RADIUS = 48, 150, 260
local THROW, STONE_RADIUS, STONE_SECONDS, SHOUT_RADIUS = 220, 200, 0.45, 200
local FOOTSTEP_SECONDS, SHOVE_SECONDS, MERCY_SECONDS, STAIRS_SECONDS = 0.4, 1, 1, 1.5

---@class stealth.Heist
---@field rooms table<string, stealth.Room>
---@field room stealth.Room the thief's; the other stands still
---@field thief skitter.Target
---@field pursuers skitter.Agent[] who are on the stairs behind him
---@field wanted skitter.Vec his velocity
---@field time number
---@field due table<string, number> when each thing may next happen
---@field noises { position: skitter.Vec, radius: number, time: number }[] the last few
---@field heading skitter.Vec the way that he last went
---@field stone? { from: skitter.Vec, to: skitter.Vec, thrown: number, lands: number }
---@field hearts integer
---@field has_gem? boolean
---@field ending? "escaped" | "caught"
local Heist = {}
Heist.__index = Heist

---@return stealth.Heist
function Heist.new()
  love.physics.setMeter(32)
  local room = Room.new "courtyard"
  local thief = room.world:add_target { position = room.spots.thief.position, radius = 11 }
  bodies.attach(room.physics, thief)
  return setmetatable({
    rooms = { courtyard = room, vault = Room.new "vault" },
    room = room,
    thief = thief,
    pursuers = {},
    wanted = skitter.vec(0, 0, 0),
    heading = skitter.vec(1, 0, 0),
    time = 0,
    due = {},
    noises = {},
    hearts = 3,
  }, Heist)
end

---Whether the time has come for something. If so, it is put off again.
---@private
---@param what string
---@param seconds number
---@return boolean
function Heist:take_turn(what, seconds)
  if self.ending or self.time < (self.due[what] or 0) then
    return false
  end
  self.due[what] = self.time + seconds
  return true
end

---@private
---@param position skitter.Vec
---@param radius number
function Heist:show_noise(position, radius)
  table.insert(self.noises, 1, { position = position, radius = radius, time = self.time })
  self.noises[4] = nil
end

---@private
---@param position skitter.Vec
---@param radius number
---@param kind string
function Heist:make_noise(position, radius, kind)
  self.room.world:noise { position = position, radius = radius, kind = kind }
  self:show_noise(position, radius)
end

---@param entity skitter.Entity
---@param from skitter.Entity
local function knock(entity, from)
  local away = (entity:position() - from:position()):normalized()
  entity.user:setLinearVelocity((away * KNOCK_SPEED):xy())
end

---@param x number
---@param y number
---@param running boolean
function Heist:steer(x, y, running)
  local pace = self.thief:terrain() == "mud" and 0.5 or 1
  self.wanted = skitter.vec(x, y, 0):normalized() * (running and RUN_SPEED or SNEAK_SPEED) * pace
  self.heading = self.wanted:length() > 0 and self.wanted:normalized() or self.heading
  if running and self.wanted:length() > 0 and self:take_turn("footstep", FOOTSTEP_SECONDS) then
    self:make_noise(self.thief:position(), FOOTSTEP_RADIUS, "footstep")
  end
end

---A stone flies the way that he last went, and makes its noise where it lands or meets a wall.
function Heist:throw()
  if self:take_turn("throw", 3 * STONE_SECONDS) then
    local from = self.thief:position()
    local wall = self.room.world:raycast(from, from + self.heading * THROW)
    local to = wall and wall.position or from + self.heading * THROW
    self.stone = { from = from, to = to, thrown = self.time, lands = self.time + STONE_SECONDS }
  end
end

function Heist:shove()
  local thief, world = self.thief, self.room.world
  if not self:take_turn("shove", SHOVE_SECONDS) then
    return
  elseif self.room:break_crates(thief, REACH) then
    self:make_noise(thief:position(), CRASH_RADIUS, "crash")
  end
  for _, agent in ipairs(world:agents()) do
    if agent:distance_to(thief) < REACH and not world:raycast(thief, agent) then
      knock(agent, thief)
      agent:set_target(thief)
      agent:send "shoved"
    end
  end
end

---@param event skitter.Event
function Heist:react(event)
  if event.type == "hit" and self:take_turn("hurt", MERCY_SECONDS) then
    knock(self.thief, event.agent)
    self.hearts = self.hearts - 1
    self.ending = self.hearts == 0 and "caught" or nil
  elseif event.type == "fell" then
    self:make_noise(event.agent:position(), CRASH_RADIUS, "splash")
    event.agent.user:destroy()
    event.agent:remove()
  elseif event.type == "shout" then
    self:show_noise(event.agent:position(), SHOUT_RADIUS)
  elseif event.type == "reloaded" then
    self.room:furnish()
  end
end

---Brings someone from the other room to the foot of this one's stairs.
---@private
---@param entity skitter.Entity
---@param ... integer what his body passes through
---@return any handle his new one
function Heist:bring(entity, ...)
  local stairs = self.room.spots.stairs
  local arrival = { position = stairs.position + stairs.facing * REACH, facing = stairs.facing }
  entity.user:destroy()
  local brought = assert(self.room.world:adopt(entity, arrival))
  bodies.attach(self.room.physics, brought, ...)
  return brought
end

---@private
---@param class string
---@return boolean
function Heist:is_at(class)
  local spot = self.room.spots[class]
  return spot and self.thief:distance_to(spot.position) < REACH / 2
end

---Those who are chasing the thief come after him, one by one.
---@private
function Heist:use_stairs()
  if self:is_at "stairs" then
    self.pursuers, self.noises, self.due.follow = {}, {}, self.time + STAIRS_SECONDS
    for _, agent in ipairs(self.room.world:agents()) do
      self.pursuers[#self.pursuers + 1] = agent:in_state "chase" and agent or nil
    end
    self.stone, self.room = nil, self.rooms[self.room.spots.stairs.properties.to]
    self.thief = self:bring(self.thief)
  elseif self.pursuers[1] and self:take_turn("follow", STAIRS_SECONDS) then
    local agent = self:bring(table.remove(self.pursuers), bodies.WATER)
    agent.memory.route = nil
    agent:set_target(self.thief)
    agent:send "reported"
  end
end

---@param dt number
function Heist:update(dt)
  if self.ending then
    return
  end
  self.time = self.time + dt
  self:use_stairs()
  if self.stone and self.time >= self.stone.lands then
    self:make_noise(self.stone.to, STONE_RADIUS, "stone")
    self.stone = nil
  end

  -- The thief's legs are only so strong, which lets a blow carry.
  local change, body = self.wanted - self.thief:velocity(), self.thief.user
  change = change:normalized() * math.min(change:length(), GRIP * dt)
  body:applyLinearImpulse((change * body:getMass()):xy())
  self.room.physics:update(dt)
  self.room.world:update(dt)

  self.has_gem = self.has_gem or self:is_at "gem"
  self.ending = self.has_gem and self:is_at "exit" and "escaped" or nil
end

return Heist
