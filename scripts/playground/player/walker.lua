-- The player on foot: a small character controller on raycasts, as a game would have its own.
local Batch = require "playground.render.batch"
local Autopilot = require "playground.player.autopilot"
local maths = require "skitter.math"
local vec = require "skitter.vec"

---@class playground.Walker: playground.Player
---@field session playground.Session
---@field autopilot playground.Autopilot
---@field position skitter.Vec in metres, like the rest
---@field velocity skitter.Vec
---@field start skitter.Vec where it comes back after a fall
---@field is_grounded boolean
local Walker = {}
Walker.__index = Walker

local RADIUS, HEIGHT, DUCKED, STEP = 0.35, 1.8, 1, 0.55
local SPEED, GRIP, JUMP_SPEED, GRAVITY, FASTEST_FALL = 5.5, 14, 6, 15, 25
local NOISE_RADIUS, FEELERS = 25, 12

---What the autopilot plans its routes for.
---@param unit number game units to a metre
---@return skitter.Body
function Walker.body(unit)
  return {
    radius = 0.4 * unit,
    height = HEIGHT * unit,
    crouch = DUCKED * unit,
    drop = 4 * unit,
    jump = { height = 1.2 * unit, distance = 3 * unit, sprint_distance = 6 * unit },
  }
end

---@param session playground.Session
---@param stops skitter.Point[] the autopilot's round, which begins where the player does
---@param pause? number seconds at each stop
---@param body? skitter.Body for its autopilot
---@return playground.Walker
function Walker.new(session, stops, pause, body)
  local world, start = session.world, vec(stops[1])
  body = body or Walker.body(world.units_per_metre)
  session.spawner:bake(body, "player")
  local self = setmetatable({ session = session, model = "player" }, Walker)
  self.entity, self.start = world:add_target { position = start }, session.axes:point(start)
  self.autopilot, self.is_steered = Autopilot.new(world, body, stops, pause or 1), false
  self:resume()
  return self
end

function Walker:resume()
  local axes = self.session.axes
  self.position = axes:point(self.entity:position())
  self.velocity, self.is_grounded = axes:point(self.entity:velocity()), false
  self.autopilot:interrupt()
end

---@param from skitter.Vec
---@param offset skitter.Vec
---@return number? distance
---@return skitter.Vec? normal
function Walker:probe(from, offset)
  return self.session.axes:probe(self.session.world, from, offset)
end

---Feels no higher than a ducked head, so the player goes under whatever it can duck under.
function Walker:keep_off_walls()
  for i = 1, FEELERS do
    local angle = 2 * math.pi * i / FEELERS
    local out = vec(maths.cos(angle), 0, maths.sin(angle))
    for _, height in ipairs { STEP, DUCKED } do
      local distance = self:probe(self.position + vec(0, height, 0), out * RADIUS)
      if distance then
        self.position = self.position - out * (RADIUS - distance)
      end
    end
  end
end

---@param dt number
function Walker:fall(dt)
  local rise = math.max(self.velocity.y - GRAVITY * dt, -FASTEST_FALL)
  local knee = self.position + vec(0, STEP, 0)
  if rise > 0 and self:probe(knee, vec(0, HEIGHT - STEP, 0)) then
    rise = 0
  end
  local reach = STEP + (self.is_grounded and STEP or -rise * dt)
  local floor = rise <= 0 and self:probe(knee, vec(0, -reach, 0))
  self.is_grounded = floor and true or false
  self.position = self.position + vec(0, floor and STEP - floor or rise * dt, 0)
  self.velocity = vec(self.velocity.x, floor and 0 or rise, self.velocity.z)
end

---@param dt number
---@param controls playground.Controls
function Walker:walk(dt, controls)
  local before, level = self.position, vec(self.velocity.x, 0, self.velocity.z)
  level = level + (controls.direction * SPEED - level) * (1 - maths.exp(-GRIP * dt))
  self.position = before + level * dt
  self:keep_off_walls()
  local jumps = controls.jump and self.is_grounded
  self.velocity = level + vec(0, jumps and JUMP_SPEED or self.velocity.y, 0)
  self:fall(dt)

  local axes = self.session.axes
  if self.position.y < self.session.map.min.y - HEIGHT then
    self.position, self.velocity = self.start, vec(0, 0, 0)
    self.entity:teleport(axes:to_game(self.start))
  else
    local moved = (self.position - before) / dt
    local velocity = vec(moved.x, self.velocity.y, moved.z)
    self.entity:set_position(axes:to_game(self.position), axes:to_game(velocity))
  end
end

---@param dt number
---@param controls playground.Controls
function Walker:update(dt, controls)
  if not self.is_steered and (controls.right ~= 0 or controls.ahead ~= 0 or controls.jump) then
    self.is_steered = true
    self:resume()
  end
  local position, velocity
  if not self.is_steered then
    position, velocity = self.autopilot:advance(self.entity:position(), dt)
  end
  if position then
    self.entity:set_position(position, velocity)
    self.position, self.velocity = self.session.axes:point(position), vec(0, 0, 0)
  else
    self:walk(dt, controls)
  end
end

---@param key string
function Walker:act(key)
  local session = self.session
  if key == "t" then
    self.is_steered = not self.is_steered
    self:resume()
  elseif key == "q" then
    local radius = NOISE_RADIUS * session.axes.unit
    session.world:noise { position = self.entity:position(), radius = radius, source = self.entity }
    session:ripple("noise", self.entity)
  end
end

---@param pose playground.Pose
function Walker:pose(pose)
  local axes = self.session.axes
  local feet, velocity = vec(axes:xyz(self.entity:xyz())), axes:point(self.entity:velocity())
  if velocity.x * velocity.x + velocity.z * velocity.z > 0.1 then
    Batch.turn(pose, velocity.x, velocity.z)
  end
  local headroom = self:probe(feet + vec(0, STEP, 0), vec(0, HEIGHT - STEP, 0))
  pose[1], pose[2], pose[3] = feet:unpack()
  pose.width, pose.height = 1, headroom and (headroom + STEP - 0.1) / HEIGHT or 1
end

return Walker
