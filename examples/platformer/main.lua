-- Take the gems. The enemies are in enemies/, and the level is map.tmx.
---@diagnostic disable: duplicate-set-field
local Debugger = require "skitter.love"
local Player = require "player"
local draw = require "view"
local skitter = require "skitter"

local TILE = 32 -- pixels, and a metre to the enemies
local GRAVITY, LONGEST_FRAME = 45 * TILE, 1 / 20
local LAYERS = {
  view = "side",
  walls = "Walls",
  tile_shapes = true, -- the slopes are drawn in Tiled's collision editor
  one_way = "Planks",
  ladders = "Ladders",
  pits = "Spikes",
}
local STOMP_PUSH, DAZED_SECONDS, SAFE_SECONDS = 9 * TILE, 2, 2

-- `agents` and `is_taken` go by the id of an object on the map, which outlasts a save in Tiled.
local game = { agents = {}, is_taken = {}, taken = 0, caught = 0, safe_until = 0 }

-- A file with a mistake spawns nobody, so this is tried until it has been mended.
local function fill_posts()
  game.problem = nil
  for _, post in ipairs(game.posts) do
    if not game.agents[post.id] then
      local agent, reason, detail =
        game.world:spawn("enemies/" .. post.class .. ".lua", { position = post.position })
      game.agents[post.id], game.problem = agent, game.problem or detail or reason
      if agent then
        agent.user = post.class
      end
    end
  end
end

-- At the start, and whenever the map has been saved. An object's class says what it is.
local function read_map()
  local level, kept = assert(game.world.level), {}
  game.tiles, game.posts, game.gems, game.taken = level:tiles(), {}, {}, 0
  for _, thing in ipairs(assert(level:objects "Things")) do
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
  for _, deleted in pairs(game.agents) do
    deleted:remove()
  end
  game.agents = kept
end

function love.load()
  local level = assert(skitter.load_level("map.tmx", LAYERS))
  game.world = skitter.world { level = level, gravity = GRAVITY, seed = 1 }
  read_map()
  assert(game.start, 'map.tmx needs an object of the class "player" in its layer Things')
  game.player = Player.new(game.world, game.start)
  game.debugger = Debugger.new(game.world, { overlays = {} })
  fill_posts()
end

local function send_player_back()
  game.caught, game.safe_until = game.caught + 1, game.world:time() + SAFE_SECONDS
  game.player:put(game.start)
  for _, agent in ipairs(game.world:agents()) do
    agent:set_target(nil)
  end
end

---@param agent skitter.Agent
local function meet(agent)
  local player, now = game.player, game.world:time()
  local offset = agent:position() + agent:up() * (agent:height() / 2) - player:middle()
  local touches = math.abs(offset.x) < agent:radius() + Player.RADIUS - 4
    and math.abs(offset.y) < (agent:height() + Player.HEIGHT) / 2 - 2
  if not touches or now < (agent.memory.dazed_until or 0) then
    return
  elseif player.vy > 0 and offset.y > Player.HEIGHT / 3 then
    player:bounce()
    agent.memory.dazed_until = now + DAZED_SECONDS
    agent:send("stomped", { seconds = DAZED_SECONDS })
    agent:push { offset.x < 0 and -STOMP_PUSH or STOMP_PUSH, -STOMP_PUSH / 2 }
  elseif now >= game.safe_until then
    send_player_back()
  end
end

---@param dt number
function love.update(dt)
  game.player:update(math.min(dt, LONGEST_FRAME))
  if game.world:tile(game.player:middle()) == "pit" then
    send_player_back()
  end
  for _, gem in ipairs(game.gems) do
    if not game.is_taken[gem.id] and game.player.target:distance_to(gem.position) < 0.8 * TILE then
      game.is_taken[gem.id], game.taken = true, game.taken + 1
    end
  end
  fill_posts()

  game.world:update(dt) -- also picks up saved enemies and the saved map
  for _, agent in ipairs(game.world:agents()) do
    meet(agent)
  end
  for event in game.world:events() do
    game.debugger:event(event)
    if event.type == "reloaded" then
      read_map()
    end
  end
end

---@param key string
function love.keypressed(key)
  if key == "tab" then
    local overlays = game.debugger.overlays
    for _, name in ipairs { "navmesh", "links", "paths", "labels" } do
      overlays[name] = not overlays[name]
    end
  elseif key == "escape" then
    love.event.quit()
  else
    game.debugger:keypressed(key)
  end
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
  game.debugger:mousepressed(x, y, button)
end

function love.draw()
  draw(game)
  game.debugger:draw()
end
