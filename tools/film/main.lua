-- Plays the scene of the README's animation, and writes each frame to the folder in FILM_FRAMES.
local Renderer = require "playground.render"
local Session = require "playground.session"
local scene = require "scene"

local FRAME_SECONDS, STEPS_PER_FRAME = 1 / 30, 2
local NO_CONTROLS = { right = 0, ahead = 0 }

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

local function write_frame(number, image)
  local file = assert(io.open(("%s/%03d.png"):format(os.getenv "FILM_FRAMES", number), "wb"))
  assert(file:write(image:encode("png"):getString()))
  file:close()
end

function love.load()
  local session = Session.new(scene, function() end)
  local renderer = Renderer.new(session)
  for frame = 1, scene.seconds / FRAME_SECONDS do
    for _ = 1, STEPS_PER_FRAME do
      session:advance(FRAME_SECONDS / STEPS_PER_FRAME, NO_CONTROLS)
    end
    renderer:update(FRAME_SECONDS)
    love.graphics.clear()
    renderer:draw()
    love.graphics.captureScreenshot(function(image)
      write_frame(frame, image)
    end)
    love.graphics.present()
  end
  love.event.quit(0)
end
