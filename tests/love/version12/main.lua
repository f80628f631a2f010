-- The playground, the debugger and the physics example do the same under an imitation of LÖVE 12.
local imitation = require "imitation"

local graphics, ROOT = love.graphics, os.getenv "SKITTER_ROOT"

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

-- These keep their shaders and meshes.
local function forget_drawing_modules()
  for name in pairs(package.loaded) do
    if name:find "^playground" or name:find "^skitter%.love" then
      package.loaded[name] = nil
    end
  end
end

local function on_screen(draw)
  local pixels
  graphics.clear()
  draw()
  graphics.captureScreenshot(function(captured)
    pixels = captured
  end)
  graphics.present()
  return pixels
end

local function on_canvas(draw)
  local canvas = graphics.newCanvas()
  graphics.setCanvas(canvas)
  draw()
  graphics.setCanvas()
  return canvas:newImageData()
end

local function pictures()
  forget_drawing_modules()
  local app = require("playground.app").new(ROOT .. "/scripts/", { scripts = {} })
  for _ = 1, 30 do
    app:update(1 / 30)
  end
  local function draw_stage()
    app.renderer:draw()
  end
  local function draw_overlays()
    local debugger =
      require("skitter.love").new(app.session.world, { overlays = { navmesh = true } })
    debugger:draw { view_projection = app.renderer:view_projection(), panels = false }
  end
  return { stage = on_screen(draw_stage), overlays = on_canvas(draw_overlays) }
end

local function is_blank(pixels)
  return not pixels:getString():find "[^%z]"
end

-- Rolls a ball into a block, and gives where it stops.
local function collision()
  local bodies = dofile(ROOT .. "/examples/stealth/bodies.lua")
  local physics = love.physics.newWorld()
  local ball = require("skitter").world():add_target { radius = 10 }
  local vec = require("skitter").vec
  bodies.block(physics, { position = vec(60, 0, 0), min = vec(50, -50, 0), max = vec(70, 50, 0) })
  bodies.attach(physics, ball)
  ball.user:setLinearVelocity(100, 0)
  for _ = 1, 60 do
    physics:update(1 / 60)
  end
  return ball.user:getX()
end

local function window_depth()
  local game = { window = {}, modules = {} }
  require "playground.window"(game)
  return game.window.depth
end

function love.load()
  local usual, stop = pictures(), collision()
  assert(math.abs(stop - 40) < 1 and window_depth() == 24)

  imitation.begin()
  for name, pixels in pairs(pictures()) do
    local path = ("%s/version12-%s.png"):format(os.getenv "SKITTER_BUILD", name)
    assert(require("skitter.support.files").write(path, pixels:encode("png"):getString()))
    assert(not is_blank(pixels), name .. " is blank")
    assert(pixels:getString() == usual[name]:getString(), name .. " is drawn differently")
  end
  assert(collision() == stop and window_depth() == true)
  for call in ("newMesh attachAttribute newShader newCircleShape newRectangleShape"):gmatch "%S+" do
    assert(imitation.calls[call], call .. " was never called")
  end
  love.event.quit(0)
end
