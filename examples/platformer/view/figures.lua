-- The upright figures. Each is drawn with its feet at the origin, facing right.
local graphics = love.graphics

local DARK, WHITE = { 0.07, 0.08, 0.13 }, { 1, 1, 1 }
local HOPPER, ALARMED, CLIMBER = { 1, 0.76, 0.3 }, { 1, 0.45, 0.3 }, { 0.86, 0.84, 0.76 }
local PLAYER, GEM = { 0.4, 0.85, 1 }, { 0.45, 1, 0.65 }

local figures = {}

---@param x number
---@param y number
---@param facing number its sign tells
local function stand_at(x, y, facing)
  graphics.push "all"
  graphics.translate(x, y)
  graphics.scale(facing < 0 and -1 or 1, 1)
end

---@param x number
---@param y number
---@param size number
---@param is_shut? boolean
local function eyes(x, y, size, is_shut)
  for i = 0, 1 do
    graphics.setColor(is_shut and DARK or WHITE)
    graphics.ellipse("fill", x + 2.1 * size * i, y, size, is_shut and 1 or size)
    graphics.setColor(DARK)
    graphics.circle("fill", x + 2.1 * size * i + size / 3, y, is_shut and 0 or size / 2)
  end
end

---A pair of limbs that swing against each other.
---@param y number where they join the body
---@param length number
---@param swing number
local function limbs(y, length, swing)
  graphics.setLineWidth(3)
  graphics.line(-2, y, -2 + swing, y + length)
  graphics.line(2, y, 2 - swing, y + length)
end

---@param agent skitter.Agent
---@param now number
function figures.hopper(agent, now)
  local x, y = agent:xyz()
  local radius, velocity = agent:radius(), agent:velocity()
  local wobble = math.abs(velocity.x) > 1 and 0.08 * math.sin(16 * now) or 0
  local stretch = 1
    + (agent:grounded() == "air" and math.min(math.abs(velocity.y) / 1400, 0.4) or wobble)
  local half = agent:height() / 2 * stretch
  stand_at(x, y, agent:facing().x)
  graphics.setColor(agent:target() and ALARMED or HOPPER)
  graphics.ellipse("fill", 0, -half, 1.1 * radius / stretch, half)
  graphics.ellipse("fill", -radius / 2, -2, radius / 2, 2.5)
  graphics.ellipse("fill", radius / 2, -2, radius / 2, 2.5)
  eyes(0, -1.3 * half, 3.5, agent:state() == "dazed")
  graphics.pop()
end

---@param agent skitter.Agent
function figures.climber(agent)
  local x, y = agent:xyz()
  local height, is_climbing = agent:height(), agent:climbing()
  local swing = 6 * math.sin((is_climbing and y or x) / 6)
  stand_at(x, y, agent:facing().x)
  graphics.setColor(agent:target() and ALARMED or CLIMBER)
  graphics.rectangle("fill", -6, 14 - height, 12, height - 26, 4)
  graphics.circle("fill", 0, 7 - height, 8)
  limbs(-13, 13, is_climbing and 3 or swing)
  if is_climbing then
    graphics.line(-5, 17 - height, -11, 7 - height + swing)
    graphics.line(5, 17 - height, 11, 7 - height - swing)
  else
    limbs(17 - height, 11, -1.5 * swing)
    eyes(0, 6 - height, 2.6, agent:state() == "dazed")
  end
  graphics.pop()
end

---@param player platformer.Player
function figures.player(player)
  local radius, height = player.RADIUS, player.HEIGHT
  stand_at(player.x, player.y, player.facing)
  graphics.setColor(PLAYER)
  graphics.rectangle("fill", -radius, -height, 2 * radius, height - 7, 7)
  limbs(-8, 8, player.air_time > 0 and 6 or 3 + 4 * math.sin(player.x / 7))
  eyes(-1, 9 - height, 3)
  graphics.pop()
end

---@param position skitter.Vec
---@param now number
function figures.gem(position, now)
  local x, y = position.x, position.y - 16 + 2 * math.sin(3 * now + position.x)
  graphics.setColor(GEM[1], GEM[2], GEM[3], 0.12)
  graphics.circle("fill", x, y, 16)
  graphics.setColor(GEM)
  graphics.polygon("fill", x, y - 9, x + 6, y, x, y + 9, x - 6, y)
end

return figures
