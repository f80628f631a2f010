-- Take the gems without being caught. The enemies are in enemies/, and the level is map.lua.
---@diagnostic disable: duplicate-set-field
local draw = require "draw"
local map = require "map"
local skitter = require "skitter"

local PLAYER_BODY = { radius = 0.35 * map.cell }
local PLAYER_SPEED, WHISTLE_RANGE = 4 * map.cell, 9 * map.cell
local LONGEST_FRAME = 1 / 20

local game = { posts = {}, gems = {}, taken = 0, caught = 0 }

---@param text string
---@param is_error? boolean an error stays until the next notice
local function notify(text, is_error)
  game.notice = { text = text, is_error = is_error, time = love.timer.getTime() }
end

-- A file with a mistake spawns nobody, so this is tried until it has been mended.
local function fill_posts()
  for _, post in ipairs(game.posts) do
    if not post.agent then
      local agent, reason, detail = game.world:spawn(post.file, { position = post.position })
      post.agent = agent
      if not agent then
        notify(detail or tostring(reason), true)
      elseif game.notice and game.notice.is_error then
        notify("Loaded " .. post.file)
      end
    end
  end
end

function love.load()
  local level = skitter.grid_level(map.rows, { cell = map.cell, solid = "#", pits = "~" })
  game.world = skitter.world { level = level, seed = 1 }

  for y, row in ipairs(map.rows) do
    for x = 1, #row do
      local mark, position = row:sub(x, x), skitter.vec(x - 0.5, y - 0.5, 0) * map.cell
      if mark == "@" then
        game.start = position
      elseif mark == "*" then
        table.insert(game.gems, { position = position })
      elseif map.enemies[mark] then
        table.insert(game.posts, { file = map.enemies[mark], position = position })
      end
    end
  end
  assert(game.start, "map.lua needs an @, where the player starts")
  game.player = game.world:add_target { position = game.start, radius = PLAYER_BODY.radius }
  fill_posts()
end

---@param ... string keys
---@return number
local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@param dt number
local function move_player(dt)
  local way =
    skitter.vec(held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w"), 0)
  if way:length() > 0 then
    local wanted = game.player:position() + way:normalized() * PLAYER_SPEED * dt
    -- The nearest place to stand slides the player along the walls.
    game.player:set_position(game.world:nearest(wanted, { body = PLAYER_BODY }) or wanted)
  end
end

local function take_gems()
  for _, gem in ipairs(game.gems) do
    if not gem.is_taken and game.player:distance_to(gem.position) < 0.6 * map.cell then
      gem.is_taken, game.taken = true, game.taken + 1
      if game.taken == #game.gems then
        notify "You have them all. Now make it harder."
      end
    end
  end
end

local function send_player_back()
  game.caught, game.caught_at = game.caught + 1, love.timer.getTime()
  game.player:teleport(game.start)
  for _, agent in ipairs(game.world:agents()) do
    agent:set_target(nil)
  end
end

---@param dt number
function love.update(dt)
  move_player(math.min(dt, LONGEST_FRAME))
  take_gems()
  fill_posts()

  game.world:update(dt) -- also picks up saved enemy files
  for event in game.world:events() do
    if event.type == "hit" then
      send_player_back()
    elseif event.type == "reloaded" then
      notify("Reloaded " .. event.data.file)
    elseif event.type == "error" then
      notify(event.data.message, true)
    end
  end
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    local position = game.player:position()
    game.world:noise { position = position, radius = WHISTLE_RANGE, source = game.player }
    game.whistle = { position = position, radius = WHISTLE_RANGE, time = love.timer.getTime() }
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  draw(game)
end
