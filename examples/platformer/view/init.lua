-- How the game looks. Nothing here changes it.
local draw_crawler = require "view.crawler"
local figures = require "view.figures"

local graphics, unpack = love.graphics, rawget(table, "unpack") or unpack

local KEYS = "Arrows: run and climb     Space: jump     Down: drop     Tab: routes"

local font = graphics.newFont(14)
local images, drawn_tiles = {}, nil
local quad = graphics.newQuad(0, 0, 1, 1, 1, 1)

local backdrop = graphics.newMesh {
  { 0, 0, 0, 0, 0.05, 0.06, 0.12 },
  { 1, 0, 0, 0, 0.05, 0.06, 0.12 },
  { 1, 1, 0, 0, 0.1, 0.14, 0.22 },
  { 0, 1, 0, 0, 0.1, 0.14, 0.22 },
}

---The pictures are read again with the map.
---@param tiles skitter.MapTile[]
local function draw_map(tiles)
  if tiles ~= drawn_tiles then
    images, drawn_tiles = {}, tiles
  end
  graphics.setColor(1, 1, 1)
  graphics.draw(backdrop, 0, 0, 0, graphics.getDimensions())
  for _, tile in ipairs(tiles) do
    local path = tile.image or ""
    images[path] = images[path] or love.filesystem.getInfo(path, "file") and graphics.newImage(path)
    if images[path] then
      local x, y, width, height = unpack(tile.quad)
      quad:setViewport(x, y, width, height, images[path]:getDimensions())
      graphics.draw(images[path], quad, unpack(tile.transform))
    end
  end
end

---@param game table
local function draw_bar(game)
  local width, height = graphics.getDimensions()
  local score = ("Gems %d of %d     Caught %d"):format(game.taken, #game.gems, game.caught)
  graphics.setColor(0.9, 0.92, 0.97)
  graphics.print(KEYS, 16, height - 24)
  graphics.printf(score, 0, height - 24, width - 16, "right")
  graphics.printf(
    game.problem
      or game.taken == #game.gems and "You have them all. Now make it harder."
      or "Edit a file in enemies/, or map.tmx in Tiled, and save it while you play",
    16,
    8,
    width - 32,
    "center"
  )
end

---@param game table
return function(game)
  local now = game.world:time()
  graphics.setFont(font)
  draw_map(game.tiles)
  for _, gem in ipairs(game.gems) do
    if not game.is_taken[gem.id] then
      figures.gem(gem.position, now)
    end
  end
  for _, agent in ipairs(game.world:agents()) do
    local draw = agent.user == "climber" and figures.climber or figures.hopper
    draw = agent:body().crawl and draw_crawler or draw
    draw(agent, now)
  end
  if now >= game.safe_until or now % 0.2 < 0.1 then
    figures.player(game.player)
  end
  draw_bar(game)
end
