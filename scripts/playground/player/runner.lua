-- The player in a side view: a walker that jumps as in a platformer, and climbs ladders.
local Walker = require "playground.player.walker"
local vec = require "skitter.vec"

---@class playground.Runner: playground.Walker
local Runner = setmetatable({}, Walker)
Runner.__index = Runner

local RADIUS, HEIGHT, STEP = 0.35, 1.8, 0.3
local SPEED, CLIMBING_SPEED, JUMP_SPEED, GRAVITY, FASTEST_FALL = 6, 4, 15, 25, 20
local STRIDE = 1 / 32

---@param unit number game units to a metre
---@return skitter.Body
function Runner.body(unit)
  return {
    radius = RADIUS * unit,
    height = HEIGHT * unit,
    drop = 20 * unit,
    jump = { height = 4.2 * unit, distance = 6 * unit },
    links = { "ladder" },
  }
end

---@param session playground.Session
---@param stops skitter.Point[]
---@return playground.Runner
function Runner.new(session, stops)
  local body = Runner.body(session.world.units_per_metre)
  return setmetatable(Walker.new(session, stops, nil, body), Runner) --[[@as playground.Runner]]
end

---@param x number
---@param y number
---@return string?
function Runner:tile(x, y)
  return (self.session.world:tile(self.session.axes:to_game(vec(x, y, 0))))
end

---@param x number
---@param y number
---@return boolean
function Runner:fits(x, y)
  for side = -1, 1, 2 do
    for third = 0, 3 do
      if
        self:tile(x + side * (RADIUS - STRIDE), y + STRIDE / 2 + (HEIGHT - STRIDE) * third / 3)
        == "wall"
      then
        return false
      end
    end
  end
  return true
end

---Whether the feet are about to enter a one-way platform or a ladder's top.
---@param x number
---@param y number
---@return boolean
function Runner:is_on_top(x, y)
  local below = self:tile(x, y - STRIDE / 2)
  return (below == "one_way" or below == "ladder") and self:tile(x, y + STRIDE / 2) ~= below
end

---@param dt number
---@param controls playground.Controls
function Runner:walk(dt, controls)
  local x, y = self.position:xy()
  local rise = math.max(self.velocity.y - GRAVITY * dt, -FASTEST_FALL)
  if controls.jump and self.is_grounded then
    rise = JUMP_SPEED
  elseif self:tile(x, y + STRIDE / 2) == "ladder" and rise <= CLIMBING_SPEED then
    rise = controls.ahead * CLIMBING_SPEED
  end

  local ahead = x + controls.right * SPEED * dt
  for lift = 0, STEP, STRIDE do
    if self:fits(ahead, y + lift) then
      x, y = ahead, y + lift
      break
    end
  end
  local strides = math.ceil(math.abs(rise) * dt / STRIDE)
  self.is_grounded = rise == 0
  for _ = 1, strides do
    local is_held = rise < 0 and controls.ahead >= 0 and self:is_on_top(x, y)
    if is_held or not self:fits(x, y + rise * dt / strides) then
      self.is_grounded, rise = rise < 0, 0
      break
    end
    y = y + rise * dt / strides
  end

  local axes = self.session.axes
  self.position, self.velocity = vec(x, y, 0), vec((x - self.position.x) / dt, rise, 0)
  if y < self.session.map.min.y - HEIGHT or self:tile(x, y + STEP) == "pit" then
    self.position, self.velocity = self.start, vec(0, 0, 0)
    self.entity:teleport(axes:to_game(self.start))
  else
    self.entity:set_position(axes:to_game(self.position), axes:to_game(self.velocity))
  end
end

return Runner
