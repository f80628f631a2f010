-- Take the gems without being caught. The enemies are in enemies/, and the level is map.tmx.
---@diagnostic disable: duplicate-set-field
local draw = require "draw"
local skitter = require "skitter"

local TILE = 40 -- pixels, and a metre to the enemies
local PLAYER_BODY = { radius = 0.35 * TILE }
local PLAYER_SPEED, WHISTLE_RANGE = 4 * TILE, 9 * TILE
local LONGEST_FRAME = 1 / 20

-- `agents` and `is_taken` go by the id of an object on the map, which outlasts a save in Tiled.
local game = { agents = {}, is_taken = {}, taken = 0, caught = 0 }

---@param text string
---@param is_error? boolean an error stays until the next notice
local function notify(text, is_error)
  game.notice = { text = text, is_error = is_error, time = love.timer.getTime() }
end

-- A file with a mistake spawns nobody, so this is tried until it has been mended.
local function fill_posts()
  for _, post in ipairs(game.posts) do
    if not game.agents[post.id] then
      local file = "enemies/" .. post.class .. ".lua"
      local agent, reason, detail =
        game.world:spawn(file, { position = post.position, facing = post.facing })
      game.agents[post.id] = agent
      if not agent then
        notify(detail or tostring(reason), true)
      elseif game.notice and game.notice.is_error then
        notify("Loaded " .. file)
      end
    end
  end
end

-- At the start, and whenever the map has been saved. An object's class says what it is.
local function read_map()
  local level, kept = assert(game.world.level), {}
  game.tiles, game.posts, game.gems, game.taken = level:tiles(), {}, {}, 0
  for _, thing in ipairs(assert(level:objects "Things?")) do
    if thing.class == "player" then
      game.start = thing.position
    elseif thing.class == "gem" then
      table.insert(game.gems, thing)
      game.taken = game.taken + (game.is_taken[thing.id] and 1 or 0)
    elseif thing.class ~= "" then
      table.insert(game.posts, thing)
      kept[thing.id], game.agents[thing.id] = game.agents[thing.id], nil
    end
  end
  -- These have been deleted from the map.
  for _, agent in pairs(game.agents) do
    agent:remove()
  end
  game.agents = kept
end

function love.load()
  local level = assert(skitter.load_level("map.tmx", { walls = "Walls", pits = "Water?" }))
  game.world = skitter.world { level = level, seed = 1 }
  read_map()
  assert(game.start, 'map.tmx needs an object of the class "player" in its layer Things')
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
    if not game.is_taken[gem.id] and game.player:distance_to(gem.position) < 0.6 * TILE then
      game.is_taken[gem.id], game.taken = true, game.taken + 1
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

  game.world:update(dt) -- also picks up saved enemies and the saved map
  for event in game.world:events() do
    if event.type == "hit" then
      send_player_back()
    elseif event.type == "reloaded" then
      notify("Reloaded " .. event.data.file)
      read_map()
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
