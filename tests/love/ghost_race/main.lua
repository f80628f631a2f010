-- Runs examples/ghost_race, and looks for each rival's colour in its picture.

-- LÖVE's own handler would wait on its error screen for ever.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end

package.path = "examples/ghost_race/?.lua;" .. package.path
dofile "examples/ghost_race/main.lua"

local update, draw = love.update, love.draw
local LEGEND_HEIGHT = 120

local function count_colours(image)
  local areas, colours = {}, 0
  for y = LEGEND_HEIGHT, image:getHeight() - 1 do
    for x = 0, image:getWidth() - 1 do
      local red, green, blue = image:getPixel(x, y)
      if math.max(red, green, blue) - math.min(red, green, blue) > 0.3 then
        local key = ("%.2f %.2f %.2f"):format(red, green, blue)
        areas[key] = (areas[key] or 0) + 1
        colours = colours + (areas[key] == 40 and 1 or 0)
      end
    end
  end
  return colours
end

function love.update()
  for _ = 1, 3.6 * 60 do
    update(1 / 60)
  end
end

function love.draw()
  draw()
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(os.getenv "SKITTER_BUILD" .. "/ghost_race.png", "wb"))
    file:write(image:encode("png"):getString())
    file:close()
    assert(count_colours(image) == 5, "five rivals should be in view")
    love.event.quit(0)
  end)
end
