-- Plays examples/stealth through its own keys, and leaves pictures in the build folder.

-- LÖVE's own handler would wait on its error screen for ever.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

local GAME, FRAME = "examples/stealth/", 1 / 60
package.path = GAME .. "?.lua;" .. package.path

-- LÖVE reads only this test's folder and the save folder, so the game's scripts go to the latter.
love.filesystem.createDirectory "enemies"
for _, name in ipairs { "enemies/watchman.lua", "enemies/lookout.lua" } do
  local file = assert(io.open(GAME .. name, "rb"))
  assert(love.filesystem.write(name, file:read "*a"))
  file:close()
end

local Heist = require "heist"
local heist
local new_heist, react = Heist.new, Heist.react
function Heist.new(map)
  heist = new_heist(map)
  return heist
end
function Heist:react(event)
  assert(event.type ~= "error", event.data and event.data.message)
  assert(event.type ~= "stuck", "a watchman is stuck")
  react(self, event)
end

local held = {}
function love.keyboard.isDown(keys)
  return held[keys[1]] or false
end

dofile(GAME .. "main.lua")
local update, draw = love.update, love.draw

local function run(seconds, is_done)
  for _ = 1, seconds / FRAME do
    update(FRAME)
    if is_done and is_done() then
      return true
    end
  end
end

local function put(entity, x, y)
  entity.user:setPosition(x, y)
  entity.user:setLinearVelocity(0, 0)
  entity:teleport { x, y }
end

local function walk_to(x, y)
  local arrived = run(20, function()
    local here = heist.thief:position()
    held.a, held.d, held.w, held.s = here.x > x + 3, here.x < x - 3, here.y > y + 3, here.y < y - 3
    return heist.ending or not (held.a or held.d or held.w or held.s)
  end)
  held = {}
  return arrived
end

local function photograph(name)
  coroutine.yield(name)
end

local function restart()
  love.keypressed "r"
  return heist.world:agents()
end

local function watchmen_walk_their_rounds()
  local agents, reached = restart(), { {}, {}, {} }
  run(70, function()
    for i, seen in ipairs(reached) do
      assert(agents[i]:distance_to { agents[i].user:getPosition() } < 0.01, "skitter moved a body")
      for k, point in ipairs(agents[i].memory.route) do
        seen[k] = seen[k] or agents[i]:distance_to(point) < 12
      end
    end
  end)
  for i, seen in ipairs(reached) do
    for k, has in ipairs(seen) do
      assert(has, ("watchman %d never reached point %d"):format(i, k))
    end
  end
  assert(heist.hearts == 3, "the thief is not safe at the start")
end

local function a_blow_knocks_the_thief_back()
  local watchman = restart()[1]
  run(0.6)
  put(heist.thief, watchman:position().x + 215, 190)
  held.a, held.lshift = true, true
  run(0.6)
  held = {}
  photograph "stealth"
  assert(
    run(6, function()
      return heist.hearts == 2
    end),
    "no blow came"
  )
  local struck_at = heist.thief:position()
  run(0.5)
  assert(heist.thief:distance_to(struck_at) > 40, "the blow did not carry")
  run(40, function()
    return heist.ending
  end)
  assert(heist.ending == "caught", "a thief who stands still should be caught")
  photograph "stealth_caught"
end

local function a_shove_knocks_a_watchman_back()
  local watchman = restart()[1]
  local start = watchman:position()
  put(heist.thief, start.x - 30, start.y)
  love.keypressed "space"
  run(0.6)
  assert(watchman:state() == "dazed", watchman:state())
  assert(watchman:position().x > start.x + 60, "the shove did not carry")
  assert(
    run(5, function()
      return watchman:sees_target()
    end),
    "he never came back"
  )
  love.keypressed "tab"
  photograph "stealth_overlays"
  love.keypressed "tab"
end

local function the_lookout_sees_across_the_water()
  local agents = restart()
  put(heist.thief, 610, 320)
  assert(
    run(16, function()
      return agents[4]:sees_target()
    end),
    "the lookout saw nothing"
  )
  run(0.3)
  assert(agents[2]:state() == "investigate", agents[2]:state())
end

local function the_door_stops_bodies_sight_and_routes()
  local agents = restart()
  local watchman, gem = agents[3], heist.spots.gem.position
  agents[1]:remove()
  agents[2]:remove()
  agents[4]:remove()
  put(watchman, 900, 580)
  put(heist.thief, 816, 244)
  held.w = true
  run(1)
  assert(heist.thief:position().y > 220, "the thief walked through the door")
  assert(heist.world:raycast(heist.thief, gem) and not heist.world:find_path(watchman, gem))

  love.keypressed "e"
  walk_to(816, 170)
  assert(heist.world:find_path(watchman, gem, { body = watchman }), "the open door bars the way")
  love.keypressed "e"
  heist.world:noise { position = heist.thief, radius = 600 }
  run(15)
  assert(watchman:position().y > 220 and heist.hearts == 3, "the shut door let him in")
  return watchman
end

local function the_thief_escapes(watchman)
  watchman.user:destroy()
  watchman:remove()
  walk_to(816, 80)
  walk_to(816, 175)
  love.keypressed "e"
  for _, place in ipairs {
    { 816, 250 },
    { 640, 250 },
    { 640, 448 },
    { 256, 448 },
    { 256, 368 },
    { 112, 368 },
    { 112, 560 },
    { 50, 560 },
  } do
    assert(walk_to(place[1], place[2]), ("the way to %d, %d is barred"):format(place[1], place[2]))
  end
  assert(heist.ending == "escaped", "the game did not end")
end

local story = coroutine.create(function()
  watchmen_walk_their_rounds()
  a_blow_knocks_the_thief_back()
  a_shove_knocks_a_watchman_back()
  the_lookout_sees_across_the_water()
  the_thief_escapes(the_door_stops_bodies_sight_and_routes())
end)

local picture

function love.update()
  local went_on, result = coroutine.resume(story)
  assert(went_on, not went_on and debug.traceback(story, result))
  picture = result
  if coroutine.status(story) == "dead" then
    love.event.quit(0)
  end
end

function love.draw()
  draw()
  local path = picture and ("%s/%s.png"):format(os.getenv "SKITTER_BUILD", picture)
  love.graphics.captureScreenshot(function(image)
    if path then
      local file = assert(io.open(path, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
    end
  end)
end
