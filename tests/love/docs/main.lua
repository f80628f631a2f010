-- Plays the examples of every page that uses LÖVE. SKITTER_SHOTS names a folder for their pictures.
local examples = require "spec.support.examples"
local markdown = require "spec.support.markdown"

local FRAMES, FRAMES_A_PICTURE = 240, 60
local CALLBACKS = { "load", "update", "draw", "keypressed", "mousepressed", "wheelmoved", "conf" }

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local function call(name, ...)
  if love[name] then
    love[name](...)
  end
end

local function take_picture()
  local pixels
  love.graphics.clear(0, 0, 0, 1)
  love.graphics.push "all"
  call "draw"
  love.graphics.pop()
  love.graphics.captureScreenshot(function(captured)
    pixels = captured
  end)
  love.graphics.present()
  return pixels
end

local function keep(pixels, place)
  local name = place:gsub("%W", "_")
  local file = assert(io.open(("%s/%s.png"):format(os.getenv "SKITTER_SHOTS", name), "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
end

local host, written = {}, {}

function host.write(name, text)
  love.filesystem.createDirectory(name:match "^(.*)/" or "")
  assert(love.filesystem.write(name, text))
  written[name] = true
end

function host.play_frames(place)
  call("conf", { window = {}, modules = {} })
  call("load", {})
  local pixels
  for frame = 1, FRAMES do
    call("update", 1 / 60)
    pixels = frame % FRAMES_A_PICTURE == 0 and love.draw and take_picture() or pixels
  end
  call("keypressed", "space", "space", false)
  call("mousepressed", 400, 300, 1)
  call("wheelmoved", 0, 1)
  if pixels then
    assert(pixels:getString():find "[^%z\255]", place .. " draws nothing")
    if os.getenv "SKITTER_SHOTS" then
      keep(pixels, place)
    end
  end
  for _, name in ipairs(CALLBACKS) do
    love[name] = nil
  end
end

local function forget_files()
  for name in pairs(written) do
    love.filesystem.remove(name)
    package.loaded[name:gsub("%.lua$", ""):gsub("/", ".")] = nil
  end
  written = {}
end

function love.load()
  love.load, love.conf = nil, nil
  local total = 0
  for _, page in ipairs(markdown.pages()) do
    local blocks, needs_love = examples.of(page)
    if needs_love then
      assert(examples.run(page, host) == #blocks)
      forget_files()
      total = total + #blocks
      print(("ok %s, %d examples"):format(page.path, #blocks))
    end
  end
  assert(total > 0, "no page uses LÖVE")
  love.event.quit(0)
end
