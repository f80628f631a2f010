-- Night watch: steal the gem from the vault and get out. Save a map in Tiled, or an enemy, while
-- you play. From the top of the checkout: ./dev love examples/stealth
local Heist = require "heist"
local actors = require "view.actors"
local hud = require "view.hud"
local overlays = require "skitter.love"
local scenery = require "view.scenery"

local heist, debugger, is_debugging
local down = love.keyboard.isDown

function love.load()
  heist = Heist.new()
  debugger = overlays.new(heist.room.world)
end

---@param dt number
function love.update(dt)
  local x = (down { "d", "right" } and 1 or 0) - (down { "a", "left" } and 1 or 0)
  local y = (down { "s", "down" } and 1 or 0) - (down { "w", "up" } and 1 or 0)
  heist:steer(x, y, down { "lshift", "rshift" })
  heist:update(math.min(dt, 1 / 30))
  if debugger.world ~= heist.room.world then
    debugger = overlays.new(heist.room.world, { overlays = debugger.overlays })
  end
  for event in heist.room.world:events() do
    heist:react(event)
    debugger:event(event)
  end
end

function love.draw()
  scenery.draw_ground(heist)
  actors.draw_lights(heist)
  scenery.draw_walls(heist.room)
  actors.draw(heist)
  hud.draw(heist)
  debugger[is_debugging and "draw" or "draw_panels"](debugger)
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    heist:shove()
  elseif key == "e" then
    heist:throw()
  elseif key == "r" then
    love.load()
  elseif key == "tab" then
    is_debugging = not is_debugging
  elseif key == "escape" then
    love.event.quit()
  else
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
