-- Edits the ghoul's file during play. The level and the script are found only by love.filesystem,
-- where a file written to the save folder hides the game's own.

-- LÖVE's own handler would wait on its error screen for ever.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

local skitter = require "skitter"

local SCRIPT = "enemies/ghoul.lua"
local HIDING_PLACE = { 0, 0, -15 }

-- A fixed frame keeps the result the same on a slow machine.
local FRAME = 1 / 50

local world, player, ghoul, story
local events = {}

local function expect(holds, format, ...)
  if not holds then
    error(format:format(...), 2)
  end
end

local function top_speed_over(seconds)
  local top = 0
  for _ = 1, seconds / FRAME do
    coroutine.yield()
    top = math.max(top, ghoul:velocity():length())
  end
  return top
end

local function expect_speed(wanted)
  local top = top_speed_over(4)
  expect(math.abs(top - wanted) < 0.05, "the top speed is %.2f, not %g", top, wanted)
end

local function wait_for(type)
  for _ = 1, 10 / FRAME do
    if events[type] then
      return events[type]
    end
    coroutine.yield()
  end
  error(("no %s event came; the ghoul is in %s"):format(type, ghoul:state()))
end

local function save(source)
  events = {}
  assert(love.filesystem.createDirectory "enemies")
  assert(love.filesystem.write(SCRIPT, source))
end

local function play()
  local original = assert(love.filesystem.read(SCRIPT))
  expect_speed(3)
  ghoul.memory.hp = 64

  save((original:gsub("speed = 3", "speed = 6"):gsub("hp = 100", "hp = 100, rage = 2")))
  expect(wait_for("reloaded").data.file == SCRIPT, "another file was reloaded")
  expect_speed(6)
  expect(ghoul.memory.hp == 64, "hp is %s after the reload, not 64", ghoul.memory.hp)
  expect(ghoul.memory.rage == 2, "the new default has not come")

  save((original:gsub("speed = 3", "speed = = 1")))
  local message = wait_for("error").data.message
  expect(message:find(SCRIPT .. ":5:", 1, true), "the error names no line: %s", message)
  expect_speed(6)

  save((original:gsub("speed = 3", "speed = 2")))
  wait_for "reloaded"
  top_speed_over(1)
  expect_speed(2)

  player:teleport(ghoul:position() + ghoul:facing() * 5)
  expect(wait_for("hit").data.target == player, "the ghoul hit something else")
  expect(ghoul.memory.hp == 64, "hp is %s at the end, not 64", ghoul.memory.hp)
end

function love.load()
  love.filesystem.remove(SCRIPT)
  local level = assert(skitter.load_level "crypt.obj")
  world = skitter.world { level = level, seed = 7, print_errors = false }
  player = world:add_target { position = HIDING_PLACE }
  ghoul = assert(world:spawn(SCRIPT, { position = { 10, 0, 4 } }))
  story = coroutine.create(play)
end

function love.update()
  if coroutine.status(story) == "dead" then
    love.filesystem.remove(SCRIPT)
    print "the ghoul changed speed with each good save, and kept its memory"
    love.event.quit(0)
    return
  end
  world:update(FRAME)
  for event in world:events() do
    events[event.type] = event
  end
  assert(coroutine.resume(story))
end

function love.draw()
  local x, _, z = ghoul:xyz()
  love.graphics.circle("fill", 100 + 8 * x, 120 + 8 * z, 4)
end
