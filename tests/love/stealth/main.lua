-- Plays examples/stealth through its own keys, and leaves pictures in the build folder.

-- LÖVE's own handler would wait on its error screen for ever.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

local GAME, FRAME = "examples/stealth/", 1 / 60
package.path = GAME .. "?.lua;" .. package.path

local function read(name)
  local file = assert(io.open(GAME .. name, "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

-- LÖVE reads only this test's folder and the save folder, so the game's files go to the latter.
for folder, names in pairs {
  enemies = { "watchman.lua", "lookout.lua" },
  maps = { "courtyard.tmx", "vault.tmx", "tiles.tsx", "tiles.png" },
} do
  love.filesystem.createDirectory(folder)
  for _, name in ipairs(names) do
    assert(love.filesystem.write(folder .. "/" .. name, read(folder .. "/" .. name)))
  end
end

local Heist = require "heist"
local heist
local new_heist, react = Heist.new, Heist.react
function Heist.new()
  heist = new_heist()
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
  return heist.room.world:agents()
end

local function watchmen_walk_their_rounds()
  local agents, reached = restart(), { {}, {}, {} }
  run(70, function()
    for i, seen in ipairs(reached) do
      assert(agents[i]:distance_to { agents[i].user:getPosition() } < 0.01, "it has left its body")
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
  local told = 0
  for i = 1, 3 do
    told = told + (agents[i]:target() == heist.thief and agents[i]:state() ~= "patrol" and 1 or 0)
  end
  assert(told >= 2, "the shout was not heard")
end

local function a_shadow_hides_the_thief_and_a_stone_draws_a_watchman()
  local watchman = restart()[1]
  put(heist.thief, 340, 64)
  put(watchman, 440, 64)
  run(0.05)
  assert(not watchman:can_see(heist.thief, { fov = 360 }), "the shadow hides nothing")
  put(heist.thief, 540, 64)
  assert(watchman:can_see(heist.thief, { fov = 360 }))

  put(heist.thief, 240, 64)
  put(watchman, 500, 180)
  love.keypressed "e"
  run(0.6)
  love.keypressed "tab"
  photograph "stealth_stone"
  love.keypressed "tab"
  assert(watchman:state() == "investigate", watchman:state())
  assert(run(4, function()
    return watchman:distance_to { 460, 64 } < 24
  end))
end

local function a_shove_into_the_pond_is_the_end_of_him()
  local watchman = restart()[1]
  put(watchman, 420, 205)
  put(heist.thief, 420, 175)
  run(0.05) -- their bodies follow them, and stop
  love.keypressed "space"
  run(1)
  assert(not watchman:alive(), "he did not fall")
end

local function a_saved_map_changes_walls_and_physics()
  restart()
  local row = "\n%d+,0,0,0,0,0,12,"
  local edited, count = read("maps/courtyard.tmx"):gsub(row, "\n5,0,0,0,5,0,12,")
  assert(count == 1 and love.filesystem.write("maps/courtyard.tmx", edited))
  run(0.3)
  held.d = true
  run(1)
  held = {}
  assert(heist.thief:position().x < 120 and heist.room.world:tile { 144, 560 } == "wall")
  assert(#heist.room.world:agents() == 4, "the reload spawned someone")
  assert(love.filesystem.write("maps/courtyard.tmx", read "maps/courtyard.tmx"))
end

local function clear_room(kept)
  for _, agent in ipairs(heist.room.world:agents()) do
    if agent ~= kept then
      agent.user:destroy()
      agent:remove()
    end
  end
end

local function a_crate_stops_bodies_sight_and_routes_until_smashed()
  local watchman = restart()[3]
  local world, stairs = heist.room.world, heist.room.spots.stairs.position
  clear_room(watchman)
  put(watchman, 900, 580)
  put(heist.thief, 816, 244)
  held.w = true
  run(1)
  held = {}
  assert(heist.thief:position().y > 220, "the thief walked through the crate")
  assert(world:raycast(heist.thief, stairs) and not world:find_path(watchman, stairs))
  love.keypressed "space"
  walk_to(816, 130)
  assert(world:find_path(watchman, stairs, { body = watchman }), "the broken crate bars the way")
  return watchman
end

local function a_watchman_follows_down_the_stairs(watchman)
  watchman.memory.mark = true
  put(watchman, 816, 270)
  watchman:set_target(heist.thief)
  watchman:face(heist.thief)
  assert(run(3, function()
    return watchman:in_state "chase"
  end))
  held.w, held.lshift = true, true
  run(2, function()
    return heist.room == heist.rooms.vault
  end)
  walk_to(752, 300)
  run(1)
  photograph "stealth_vault"
  local follower = heist.room.world:agents()[3]
  assert(follower and follower.memory.mark and not watchman:alive(), "nobody followed")
  assert(run(8, function()
    return heist.hearts < 3
  end))
  clear_room()
  run(1)
end

local function the_thief_escapes()
  put(heist.thief, 208, 240)
  walk_to(208, 160)
  put(heist.thief, 752, 170)
  held.w = true
  run(2, function()
    return heist.room == heist.rooms.courtyard
  end)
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
  a_shadow_hides_the_thief_and_a_stone_draws_a_watchman()
  a_shove_into_the_pond_is_the_end_of_him()
  a_saved_map_changes_walls_and_physics()
  a_watchman_follows_down_the_stairs(a_crate_stops_bodies_sight_and_routes_until_smashed())
  the_thief_escapes()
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
