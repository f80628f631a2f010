-- A LÖVE game: five rivals race one recorded lap through a loop and a corkscrew.
local new_field = require "field"
local track = require "track"

local COLOURS =
  { { 0.95, 0.35, 0.3 }, { 1, 0.75, 0.2 }, { 0.4, 0.85, 0.45 }, { 0.35, 0.7, 1 }, { 0.8, 0.5, 1 } }

local lap = track.record_lap()
local world, road = new_field(lap), track.road()

---A slanted view from above.
---@return number x
---@return number y
local function on_screen(x, y, z)
  local width, height = love.graphics.getDimensions()
  local scale = width / 215
  return width / 2 + scale * (x - 0.3 * (z - 30) + 3),
    0.58 * height + scale * (0.75 * (z - 30) - 1.4 * y)
end

local function draw_road()
  for i = 2, #road do
    local x1, y1 = on_screen(road[i - 1][1]:unpack())
    local x2, y2 = on_screen(road[i - 1][2]:unpack())
    local x3, y3 = on_screen(road[i][2]:unpack())
    local x4, y4 = on_screen(road[i][1]:unpack())
    love.graphics.setColor(0.5, 0.55, 0.65, 0.35)
    love.graphics.line(x1, y1, x2, y2)
    love.graphics.setColor(0.75, 0.8, 0.9)
    love.graphics.line(x1, y1, x4, y4)
    love.graphics.line(x2, y2, x3, y3)
  end
end

---@param rival skitter.Agent
---@param row integer
local function draw_rival(rival, row)
  local x, y, z = rival:xyz()
  local up, left, top = rival:up(), on_screen(x, y, z)
  love.graphics.setColor(COLOURS[row])
  love.graphics.circle("fill", left, top, 5)
  love.graphics.line(left, top, on_screen(x + 3 * up.x, y + 3 * up.y, z + 3 * up.z))
  local laps = (rival:ghost_time() or 0) / lap.duration
  love.graphics.print(("%s: %.2f laps"):format(rival.memory.name, laps), 16, 18 * row)
end

function love.update(dt)
  world:update(dt)
end

function love.draw()
  love.graphics.clear(0.09, 0.1, 0.13)
  draw_road()
  love.graphics.setColor(1, 1, 1)
  local x, y = on_screen(world:entity(1):xyz())
  love.graphics.rectangle("fill", x - 4, y - 4, 8, 8)
  for row, rival in ipairs(world:agents()) do
    draw_rival(rival, row)
  end
end
