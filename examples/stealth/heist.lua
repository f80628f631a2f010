-- The rules of the game.
local Door = require "door"
local bodies = require "bodies"
local skitter = require "skitter"
local tiles = require "tiles"

-- In pixels and seconds.
local SNEAK_SPEED, RUN_SPEED, KNOCK_SPEED = 80, 165, 380
local REACH, FOOTSTEP_RADIUS, CREAK_RADIUS = 48, 150, 220
local FOOTSTEP_SECONDS, SHOVE_SECONDS, MERCY_SECONDS = 0.4, 1.5, 1

---@class stealth.Heist
---@field map table
---@field world skitter.World
---@field physics love.World
---@field thief skitter.Target
---@field door stealth.Door
---@field spots table<string, skitter.TiledObject> by class
---@field wanted skitter.Vec the thief's velocity
---@field due { footstep: number, shove: number, hurt: number } when each may next happen
---@field noises { position: skitter.Vec, radius: number, time: number }[] the last few
---@field hearts integer
---@field has_gem boolean
---@field ending? "escaped" | "caught"
local Heist = {}
Heist.__index = Heist

---@private
---@param spot skitter.TiledObject
function Heist:place(spot)
  self.spots[spot.class] = spot
  if spot.class == "thief" then
    self.thief = self.world:add_target { position = spot.position, radius = 11 }
    bodies.attach(self.physics, self.thief, "dynamic")
  elseif spot.class == "door" then
    self.door = Door.new(self.world, self.physics, spot)
  elseif spot.class == "watchman" or spot.class == "lookout" then
    local route = spot.properties.route
    local agent = assert(self.world:spawn("enemies/" .. spot.class .. ".lua", {
      position = spot.position,
      facing = spot.facing,
      memory = { route = route and route.points },
    }))
    bodies.attach(self.physics, agent, route and "dynamic" or "static")
  end
end

---@param map table a Tiled export
---@return stealth.Heist
function Heist.new(map)
  love.physics.setMeter(map.tilewidth)
  local level = assert(skitter.tiled_level(map, { walls = "Walls", pits = "Water" }))
  local self = setmetatable({
    map = map,
    world = skitter.world { level = level },
    physics = love.physics.newWorld(),
    spots = {},
    wanted = skitter.vec(0, 0, 0),
    due = { footstep = 0, shove = 0, hurt = 0 },
    noises = {},
    hearts = 3,
    has_gem = false,
  }, Heist)
  for _, layer in ipairs { "Walls", "Water" } do
    for _, tile in ipairs(tiles(map, layer)) do
      bodies.block(self.physics, tile.x, tile.y, map.tilewidth, map.tileheight)
    end
  end
  for _, spot in ipairs(assert(skitter.tiled_objects(map, "Things"))) do
    self:place(spot)
  end
  return self
end

function Heist:close()
  self.world:close()
  self.physics:destroy()
end

---Whether the time has come for something. If so, it is put off again.
---@private
---@param what string
---@param seconds number
---@return boolean
function Heist:take_turn(what, seconds)
  local now = self.world:time()
  if self.ending or now < self.due[what] then
    return false
  end
  self.due[what] = now + seconds
  return true
end

---@private
---@param radius number
function Heist:make_noise(radius)
  local position = self.thief:position()
  self.world:noise { position = position, radius = radius, source = self.thief }
  table.insert(self.noises, 1, { position = position, radius = radius, time = self.world:time() })
  self.noises[4] = nil
end

---@param x number
---@param y number
---@param running boolean
function Heist:steer(x, y, running)
  self.wanted = skitter.vec(x, y, 0):normalized() * (running and RUN_SPEED or SNEAK_SPEED)
  if running and self.wanted:length() > 0 and self:take_turn("footstep", FOOTSTEP_SECONDS) then
    self:make_noise(FOOTSTEP_RADIUS)
  end
end

---@return boolean
function Heist:is_at_door()
  return not self.ending and self.thief:distance_to(self.door.spot.position) < REACH
end

function Heist:use_door()
  if self:is_at_door() then
    self.door:toggle()
    self:make_noise(CREAK_RADIUS)
  end
end

function Heist:shove()
  for _, agent in ipairs(self.world:agents()) do
    local in_reach = agent:distance_to(self.thief) < REACH
      and not self.world:raycast(self.thief, agent)
    if in_reach and self:take_turn("shove", SHOVE_SECONDS) then
      bodies.knock(agent, self.thief, KNOCK_SPEED)
      agent:send("shoved", { position = self.thief:position() })
    end
  end
end

---@param event skitter.Event
function Heist:react(event)
  if event.type == "hit" and self:take_turn("hurt", MERCY_SECONDS) then
    bodies.knock(self.thief, event.agent, KNOCK_SPEED)
    self.hearts = self.hearts - 1
    self.ending = self.hearts == 0 and "caught" or nil
  end
end

---@param dt number
function Heist:update(dt)
  if self.ending then
    return
  end
  local agents = self.world:agents()
  bodies.drive(self.thief, self.wanted, dt)
  for _, agent in ipairs(agents) do
    bodies.drive(agent, agent:desired_velocity(), dt)
  end
  self.physics:update(dt)
  bodies.report(self.thief)
  for _, agent in ipairs(agents) do
    bodies.report(agent)
  end
  self.world:update(dt)

  self.has_gem = self.has_gem or self.thief:distance_to(self.spots.gem.position) < REACH / 2
  if self.has_gem and self.thief:distance_to(self.spots.exit.position) < REACH then
    self.ending = "escaped"
  end
end

return Heist
