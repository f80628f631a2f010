-- The courtyard: paving, water, walls and the door.
local tiles = require "tiles"

local scenery = {}

local graphics = love.graphics
local WALL_FACE = 9

---The same for a place every time, from 0 to 1.
---@param x number
---@param y number
---@return number
local function speckle(x, y)
  return math.sin(x * 12.9 + y * 78.2) * 4375.5 % 1
end

---@param map table
local function draw_paving(map)
  local size = map.tilewidth
  graphics.clear(0.075, 0.085, 0.125)
  for y = 0, (map.height - 1) * size, size do
    for x = 0, (map.width - 1) * size, size do
      local shade = 0.022 * speckle(x, y)
      graphics.setColor(0.1 + shade, 0.115 + shade, 0.165 + shade)
      graphics.rectangle("fill", x + 1, y + 1, size - 2, size - 2, 3)
    end
  end
end

---@param map table
---@param time number
local function draw_water(map, time)
  local size, water = map.tilewidth, tiles(map, "Water")
  graphics.setColor(0.22, 0.27, 0.36)
  for _, tile in ipairs(water) do
    graphics.rectangle("fill", tile.x - 3, tile.y - 3, size + 6, size + 6, 5)
  end
  for _, tile in ipairs(water) do
    graphics.setColor(0.05, 0.2, 0.33)
    graphics.rectangle("fill", tile.x, tile.y, size, size)
    local phase = speckle(tile.x, tile.y)
    local x, y = tile.x + 10 + 5 * math.sin(time + 6 * phase), tile.y + 5 + 22 * phase
    graphics.setColor(0.35, 0.65, 0.85, 0.25 + 0.2 * math.sin(2 * time + 20 * phase))
    graphics.rectangle("fill", x, y, 12, 2, 1)
  end
end

---@param heist stealth.Heist
function scenery.draw_ground(heist)
  draw_paving(heist.map)
  draw_water(heist.map, heist.world:time())
  local exit = heist.spots.exit
  local width, height = (exit.max - exit.min):xy()
  for step = 0, 7 do
    graphics.setColor(0.3, 0.95, 0.6, (heist.has_gem and 0.6 or 0.25) * (1 - step / 8) ^ 2)
    graphics.rectangle("fill", exit.min.x + step * width / 6, exit.min.y, width / 6, height)
  end
end

---@param door stealth.Door
local function draw_door(door)
  local min = door.spot.min
  local width, height = (door.spot.max - min):xy()
  local leaf = door.obstacle and width / 2 - 0.5 or 3
  graphics.setColor(0.75, 0.48, 0.24)
  graphics.rectangle("fill", min.x, min.y, leaf, height)
  graphics.rectangle("fill", min.x + width - leaf, min.y, leaf, height)
end

---@param heist stealth.Heist
function scenery.draw_walls(heist)
  local size, walls = heist.map.tilewidth, tiles(heist.map, "Walls")
  local is_wall = {}
  graphics.setColor(0, 0, 0.03, 0.35)
  for _, tile in ipairs(walls) do
    is_wall[tile.x .. " " .. tile.y] = true
    graphics.rectangle("fill", tile.x + 5, tile.y + 6, size, size)
  end
  draw_door(heist.door)
  for _, tile in ipairs(walls) do
    local shade = 0.02 * speckle(tile.x, tile.y)
    graphics.setColor(0.27 + shade, 0.3 + shade, 0.41 + shade)
    graphics.rectangle("fill", tile.x, tile.y, size, size)
    if not is_wall[tile.x .. " " .. tile.y + size] then
      graphics.setColor(0.17, 0.19, 0.28)
      graphics.rectangle("fill", tile.x, tile.y + size - WALL_FACE, size, WALL_FACE)
    end
    if not is_wall[tile.x .. " " .. tile.y - size] then
      graphics.setColor(0.38, 0.42, 0.55)
      graphics.rectangle("fill", tile.x, tile.y, size, 2)
    end
  end
end

return scenery
