-- Plays examples/platformer through its own keys, and leaves pictures in the build folder.

-- LÖVE's own handler would wait on its error screen for ever.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

local files = require "skitter.support.files"

local GAME, FRAME = "examples/platformer/", 1 / 60
package.path = ("%s?.lua;%s?/init.lua;%s"):format(GAME, GAME, package.path)

-- LÖVE reads only this test's folder and the save folder, so the game's files go to the latter.
love.filesystem.createDirectory "enemies"
for name in
  ("map.tmx tiles.png enemies/hopper.lua enemies/climber.lua enemies/crawler.lua"):gmatch "%S+"
do
  local file = assert(io.open(GAME .. name, "rb"))
  assert(love.filesystem.write(name, file:read "*a"))
  file:close()
end

local held, game = {}, nil
function love.keyboard.isDown(key)
  return held[key] or false
end

local view = require "view"
package.loaded.view = function(drawn)
  game = drawn
  view(drawn)
end

dofile(GAME .. "main.lua")
local load, update = love.load, love.update

local function run(seconds, is_done)
  for _ = 1, seconds / FRAME do
    update(FRAME)
    if is_done and is_done() then
      return true
    end
  end
end

local function press(keys, seconds, is_done)
  for key in keys:gmatch "%a+" do
    held[key] = true
  end
  local result = run(seconds, is_done)
  held = {}
  return result
end

local function photograph(name)
  for _ = 1, 20 do -- the crawlers' legs are placed as they are drawn
    update(FRAME)
    love.graphics.origin()
    love.graphics.clear()
    love.draw()
  end
  love.graphics.captureScreenshot(function(image)
    local path = ("%s/%s.png"):format(os.getenv "SKITTER_BUILD", name)
    assert(files.write(path, image:encode("png"):getString()))
  end)
  love.graphics.present()
end

local function first(class)
  for _, agent in ipairs(game.world:agents()) do
    if agent.user == class then
      return agent
    end
  end
end

local function put(column, row)
  game.player:put(require("skitter").vec(32 * column, 32 * row, 0))
end

local function left_alone_each_does_its_own()
  local seen, event = {}, game.debugger.event
  function game.debugger.event(debugger, happened)
    assert(happened.type ~= "error" and happened.type ~= "stuck", happened.type)
    event(debugger, happened)
  end
  game.safe_until = math.huge
  put(38.5, 5)
  run(60, function()
    for _, agent in ipairs(game.world:agents()) do
      seen[agent.user .. " " .. agent:grounded()] = true
    end
  end)
  for _, wanted in ipairs {
    "hopper floor",
    "climber wall",
    "crawler wall",
    "crawler ceiling",
    "crawler floor",
  } do
    assert(seen[wanted], "never seen: " .. wanted)
  end
end

local function the_player_runs_climbs_and_jumps()
  local player = game.player
  put(2, 20)
  assert(press("right", 4, function()
    return player.x > 17 * 32
  end))
  assert(player.y == 18 * 32, "the slope was not walked up")
  put(12.5, 20)
  press("up", 2.5)
  assert(player.y == 12 * 32, "the ladder was not climbed")
  put(9.5, 12)
  press("space", 1)
  assert(player.y == 9 * 32, "the plank was not jumped on to")
  press("down", 0.8)
  assert(player.y == 12 * 32, "the plank was not dropped through")
  put(25.5, 20)
  press("right", 0.5)
  run(0.5)
  assert(game.caught == 1 and player.x < 5 * 32, "the spikes did nothing")
end

local function the_hopper_jumps_after_the_player()
  game.safe_until = 0
  put(25.5, 18)
  assert(run(30, function()
    for _, agent in ipairs(game.world:agents()) do
      if agent.user == "hopper" and agent:state() == "chase" and agent:grounded() == "air" then
        return true
      end
    end
  end))
  photograph "platformer"
  assert(run(3, function()
    return game.caught == 2
  end))
end

local function a_stomp_dazes()
  local hopper = first "hopper"
  hopper:teleport { 7 * 32, 20 * 32 }
  run(0.1)
  put(hopper:position().x / 32, 18.8)
  assert(run(1, function()
    return hopper:state() == "dazed"
  end))
  assert(game.player.vy < 0 and game.caught == 2)
end

local function the_crawler_drops_on_the_player()
  local crawler = first "crawler"
  game.safe_until = math.huge
  crawler:teleport { 28 * 32, 2 * 32 }
  put(31, 9)
  assert(run(10, function()
    return crawler:state() == "drop"
  end))
  love.keypressed "tab"
  photograph "platformer_overlays"
  assert(run(2, function()
    return crawler:distance_to(game.player.target) < 16
  end))
  put(2, 20)
  assert(run(15, function()
    return crawler:grounded() == "ceiling"
  end))
end

function love.load()
  load()
  love.draw()
  left_alone_each_does_its_own()
  the_player_runs_climbs_and_jumps()
  the_hopper_jumps_after_the_player()
  a_stomp_dazes()
  the_crawler_drops_on_the_player()
  love.event.quit(0)
end
