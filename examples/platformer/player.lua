-- The player: a box that is moved a pixel at a time. skitter is only asked what each point is
-- made of, and told where the player has got to.
local skitter = require "skitter"

---@class platformer.Player
---@field target skitter.Target
---@field x number the middle of the feet
---@field y number
---@field vx number
---@field vy number
---@field spare_x number the part of a pixel that it has yet to move
---@field spare_y number
---@field wanted_jump? boolean
---@field facing number 1 or -1
---@field is_climbing boolean
---@field air_time number seconds since it last stood
local Player = { RADIUS = 10, HEIGHT = 28 }
Player.__index = Player

-- In pixels and seconds.
local SPEED, CLIMBING_SPEED, JUMP_HEIGHT, FASTEST_FALL = 200, 130, 140, 700
local GRIP, STEP, LATE_JUMP_SECONDS = 18, 2, 0.08

---@param ... string keys
---@return number
local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@param world skitter.World
---@param position skitter.Vec
---@return platformer.Player
function Player.new(world, position)
  local size = { position = position, radius = Player.RADIUS, height = Player.HEIGHT }
  local self = setmetatable({ target = world:add_target(size), facing = 1 }, Player)
  self:put(position)
  return self
end

---@param position skitter.Vec
function Player:put(position)
  self.x, self.y = math.floor(position.x), math.floor(position.y)
  self.vx, self.vy, self.spare_x, self.spare_y = 0, 0, 0, 0
  self.is_climbing, self.air_time = false, 0
  self.target:teleport(position)
end

---@return skitter.Vec
function Player:middle()
  return skitter.vec(self.x, self.y - Player.HEIGHT / 2, 0)
end

---@param right number from the feet
---@param down number
---@return string?
function Player:tile(right, down)
  return (self.target.world:tile { self.x + right, self.y + down })
end

---Whether the box would be clear of walls, were it moved by so much.
---@param right number
---@param down number
---@return boolean
function Player:fits(right, down)
  for _, side in ipairs { 0.4 - Player.RADIUS, Player.RADIUS - 0.4 } do
    for _, level in ipairs { 0.5 - Player.HEIGHT, -0.5 } do
      if self:tile(right + side, down + level) == "wall" then
        return false
      end
    end
  end
  return true
end

---Whether the feet are on a plank or on the top of a ladder.
---@return boolean
function Player:is_on_plank()
  for _, side in ipairs { 0.5 - Player.RADIUS, Player.RADIUS - 0.5 } do
    local below = self:tile(side, 0.5)
    if (below == "one_way" or below == "ladder") and self:tile(side, -0.5) ~= below then
      return true
    end
  end
  return false
end

---@param height number
function Player:jump(height)
  self.vy = -math.sqrt(2 * self.target.world.gravity.y * height)
  self.is_climbing, self.air_time = false, math.huge
end

function Player:bounce()
  self:jump(JUMP_HEIGHT / 2)
end

---Goes up and down slopes too.
---@param distance number
function Player:move_across(distance)
  self.spare_x = self.spare_x + distance
  while math.abs(self.spare_x) >= 1 do
    local way, down = self.spare_x > 0 and 1 or -1, 0
    local follows_slope = self.air_time == 0
      and not self:fits(0, 1)
      and not self:fits(way, STEP + 1)
    for try = follows_slope and STEP or 0, -STEP, -1 do
      down = try
      if self:fits(way, down) then
        break
      end
    end
    if not self:fits(way, down) then
      self.vx, self.spare_x = 0, 0
      return
    end
    self.x, self.y, self.spare_x = self.x + way, self.y + down, self.spare_x - way
  end
end

---@param distance number
---@param passes_planks boolean
function Player:move_down(distance, passes_planks)
  self.spare_y = self.spare_y + distance
  local way = self.spare_y > 0 and 1 or -1
  while self.spare_y ~= 0 do
    if not self:fits(0, way) or (way > 0 and not passes_planks and self:is_on_plank()) then
      self.vy, self.spare_y, self.air_time = 0, 0, way > 0 and 0 or self.air_time
    elseif math.abs(self.spare_y) < 1 then
      return
    else
      self.y, self.spare_y = self.y + way, self.spare_y - way
    end
  end
end

---@param dt number
function Player:update(dt)
  local right, down = held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w")
  local is_at_ladder = self:tile(0, down > 0 and 0.5 or -0.5) == "ladder"
  self.is_climbing = is_at_ladder and (self.is_climbing or down ~= 0)
  self.facing = right ~= 0 and right or self.facing
  self.vx = self.vx + (right * SPEED - self.vx) * math.min(GRIP * dt, 1)

  local wants_jump = held("space", "z") > 0
  if
    wants_jump
    and not self.wanted_jump
    and (self.is_climbing or self.air_time < LATE_JUMP_SECONDS)
  then
    self:jump(JUMP_HEIGHT)
  elseif self.is_climbing then
    self.vy = down * CLIMBING_SPEED
  else
    local weight = self.vy < 0 and not wants_jump and 2 or 1 -- letting go cuts a jump short
    self.vy = math.min(self.vy + weight * self.target.world.gravity.y * dt, FASTEST_FALL)
  end
  self.wanted_jump = wants_jump

  self:move_across(self.vx * dt)
  self.air_time = self.air_time + dt
  self:move_down(self.vy * dt, down > 0)
  self.target:set_position({ self.x, self.y }, { self.vx, self.vy })
end

return Player
