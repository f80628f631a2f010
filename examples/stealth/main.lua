-- Night watch: steal the gem and get out. love.physics owns every body; skitter says where the
-- watchmen want to go. From the top of the checkout: ./dev love examples/stealth
local Heist = require "heist"
local actors = require "view.actors"
local hud = require "view.hud"
local map = require "maps.courtyard"
local overlays = require "skitter.love"
local scenery = require "view.scenery"

local LONGEST_FRAME = 1 / 30

local heist, debugger
local is_debugging = false

function love.load()
  if heist then
    heist:close()
  end
  heist = Heist.new(map)
  debugger = overlays.new(heist.world)
end

---@param less string[]
---@param more string[]
---@return number
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param dt number
function love.update(dt)
  heist:steer(
    axis({ "a", "left" }, { "d", "right" }),
    axis({ "w", "up" }, { "s", "down" }),
    love.keyboard.isDown { "lshift", "rshift" }
  )
  heist:update(math.min(dt, LONGEST_FRAME))
  for event in heist.world:events() do
    heist:react(event)
    debugger:event(event)
  end
end

function love.draw()
  scenery.draw_ground(heist)
  actors.draw_lights(heist)
  scenery.draw_walls(heist)
  actors.draw(heist)
  hud.draw(heist)
  if is_debugging then
    debugger:draw()
  end
end

---@param key string
function love.keypressed(key)
  if key == "e" then
    heist:use_door()
  elseif key == "space" then
    heist:shove()
  elseif key == "r" then
    love.load()
  elseif key == "tab" then
    is_debugging = not is_debugging
  elseif key == "escape" then
    love.event.quit()
  elseif is_debugging then
    debugger:keypressed(key)
  end
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
  if is_debugging then
    debugger:mousepressed(x, y, button)
  end
end
