-- Misuses skitter.love among all else, as misuse_spec.lua does outside LÖVE.
local Debugger = require "skitter.love"
local Scene = require "spec.support.misuse.scene"

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.load()
  local tally = {}
  for seed in Scene.seeds() do
    Scene.new(seed, tally):add_tools(Debugger):play()
    local graphics = love.graphics
    assert(graphics.getStackDepth() == 0 and not graphics.getShader(), "graphics state has leaked")
  end
  local count, missed, shallow = Scene.review(tally, "^debugger:")
  assert(count >= 7 and #missed == 0 and #shallow == 0, table.concat(shallow, " "))
  love.event.quit(0)
end
