-- How the game looks. Nothing here changes it.
local skitter = require "skitter"

local graphics, unpack = love.graphics, rawget(table, "unpack") or unpack

local PLAYER, GEM, INK = { 0.4, 0.85, 1 }, { 0.45, 1, 0.65 }, { 0.9, 0.92, 0.97 }
local CALM, ALARMED, DARK = { 1, 0.82, 0.4 }, { 1, 0.36, 0.33 }, { 0.07, 0.08, 0.11 }

local KEYS = "Arrows or WASD: move     Space: whistle"
local CELL, BAR, RAYS, NOTICE_SECONDS = 40, 40, 40, 3

local font = graphics.newFont(14)

---@param colour number[]
---@param alpha? number
local function paint(colour, alpha)
  graphics.setColor(colour[1], colour[2], colour[3], alpha or 1)
end

---@param time? number
---@return number seconds
local function since(time)
  return time and love.timer.getTime() - time or math.huge
end

local images, drawn_tiles = {}, nil
local quad = graphics.newQuad(0, 0, 1, 1, 1, 1)

---The pictures are read again with the map. A tile whose picture is missing is left out.
---@param tiles skitter.MapTile[]
local function draw_map(tiles)
  if tiles ~= drawn_tiles then
    images, drawn_tiles = {}, tiles
  end
  graphics.setColor(1, 1, 1)
  for _, tile in ipairs(tiles) do
    local path = tile.image or ""
    if images[path] == nil then
      local is_read, image = pcall(graphics.newImage, path)
      images[path] = is_read and image
    end
    if images[path] then
      local x, y, width, height = unpack(tile.quad)
      quad:setViewport(x, y, width, height, images[path]:getDimensions())
      graphics.draw(images[path], quad, unpack(tile.transform))
    end
  end
end

---What an enemy sees, as a fan of rays that stop at the walls.
---@param agent skitter.Agent
local function draw_sight(agent)
  local sight, eye, gaze = agent:senses().sight, agent:eye(), agent:gaze()
  local aside, last = skitter.vec(-gaze.y, gaze.x, 0), nil
  paint(agent:sees_target() and ALARMED or CALM, 0.16)
  for ray = 0, RAYS do
    local angle = math.rad(sight.fov) * (ray / RAYS - 0.5)
    local way = gaze:flat(agent:up()) * math.cos(angle) + aside * math.sin(angle)
    local reach = eye + way:normalized() * math.min(sight.range, 100 * CELL)
    local hit = agent.world:raycast(eye, reach)
    local tip = hit and hit.position or reach
    if last then
      graphics.polygon("fill", eye.x, eye.y, last.x, last.y, tip.x, tip.y)
    end
    last = tip
  end
end

---@param agent skitter.Agent
local function draw_enemy(agent)
  local x, y = agent:xyz()
  local radius, angle = agent:body().radius or 0, agent:angle()
  paint(agent:target() and ALARMED or CALM)
  graphics.circle("fill", x, y, radius)
  paint(DARK)
  for side = -0.5, 0.5 do
    local across, down = math.cos(angle + side), math.sin(angle + side)
    graphics.circle("fill", x + 0.6 * radius * across, y + 0.6 * radius * down, 0.2 * radius)
  end
  paint(INK, 0.8)
  graphics.printf(
    agent:state() or "",
    math.floor(x) - 100,
    math.floor(y - radius) - 20,
    200,
    "center"
  )
end

---@param game table
local function draw_gems(game)
  local size = CELL * (0.22 + 0.02 * math.sin(4 * love.timer.getTime()))
  for _, gem in ipairs(game.gems) do
    if not game.is_taken[gem.id] then
      local x, y = gem.position:xy()
      paint(GEM, 0.12)
      graphics.circle("fill", x, y, 1.9 * size)
      paint(GEM)
      graphics.polygon("fill", x, y - size, x + 0.7 * size, y, x, y + size, x - 0.7 * size, y)
    end
  end
end

---@param game table
local function draw_player(game)
  local x, y = game.player:position():xy()
  paint(PLAYER)
  graphics.circle("fill", x, y, 0.3 * CELL)
  local spread = game.whistle and since(game.whistle.time) / 0.6 or 1
  if spread < 1 then
    local centre = game.whistle.position
    paint(PLAYER, 1 - spread)
    graphics.circle("line", centre.x, centre.y, spread * game.whistle.radius)
  end
end

---@param game table
local function draw_panels(game)
  local width, height = graphics.getDimensions()
  paint(ALARMED, math.max(0, 0.4 - since(game.caught_at)))
  graphics.rectangle("fill", 0, 0, width, height)
  paint(DARK)
  graphics.rectangle("fill", 0, height - BAR, width, BAR)
  paint(INK)
  local score = ("Gems %d of %d     Caught %d"):format(game.taken, #game.gems, game.caught)
  graphics.print(KEYS, 16, height - 28)
  graphics.printf(score, 0, height - 28, width - 16, "right")

  local notice = game.notice
  local is_fresh = notice and (notice.is_error or since(notice.time) < NOTICE_SECONDS)
  local text = is_fresh and notice.text:gsub("\nstack traceback.*", "")
    or "Edit enemies/watchman.lua, or map.tmx in Tiled, and save it while you play"
  local _, lines = font:getWrap(text, width - 32)
  paint(DARK, 0.85)
  graphics.rectangle("fill", 0, 0, width, #lines * font:getHeight() + 16)
  paint(is_fresh and (notice.is_error and ALARMED or GEM) or INK)
  graphics.printf(text, 16, 8, width - 32, "center")
end

---@param game table
return function(game)
  graphics.setFont(font)
  draw_map(game.tiles)
  draw_gems(game)
  for _, agent in ipairs(game.world:agents()) do
    draw_sight(agent)
    draw_enemy(agent)
  end
  draw_player(game)
  draw_panels(game)
end
