-- Crawls all over whatever it is on.
local ai = require "skitter.ai"

local function somewhere(me)
  local surfaces = { "wall", "ceiling", "floor" }
  return me.world:random_point { near = me, radius = 4, surface = surfaces[me:random(1, 3)] } or me
end

return ai.behaviour {
  name = "rider",
  body = { radius = 0.35, height = 0.7, speed = 2, crawl = true, legs = { reach = 1.4 } },
  tree = ai.sequence { ai.crawl { to = somewhere }, ai.wait(0.5) },
}
