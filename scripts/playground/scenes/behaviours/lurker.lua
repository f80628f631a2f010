-- Waits on the ceiling over its post, drops on whoever passes, and climbs back.
local ai = require "skitter.ai"

---@param me skitter.Agent
---@return skitter.Point
local function post(me)
  return me.memory.post or me:position()
end

return ai.behaviour {
  name = "lurker",
  body = { radius = 0.35, height = 0.7, speed = 4, crawl = true, legs = { reach = 1.4 } },
  senses = { sight = { range = 14, fov = 360 } },
  tree = ai.sequence {
    ai.ambush { around = post, radius = 7, range = 1.5 },
    ai.optional(ai.timeout(4, ai.flee { surface = "wall", distance = 6, speed = 5 })),
  },
}
