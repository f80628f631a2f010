-- Goes through the stock states that the example enemies leave out.
local ai = require "skitter.ai"
local skitter = require "skitter"

local loop = skitter.spline { { -12, 0, 6 }, { -6, 0, 12 }, { 0, 0, 6 }, closed = true }

local function some_speed(me)
  return 2 + me:random()
end

return ai.behaviour {
  name = "rambler",
  think_rate = 20,
  tree = ai.random {
    ai.timeout(4, ai.wander { pause = 0.5, speed = some_speed }),
    ai.timeout(5, ai.parallel { ai.patrol { route = loop }, ai.look_around }),
    ai.cooldown(
      3,
      ai.sequence { ai.sees_target, ai.timeout(3, ai.chase), ai.flee { distance = 6 } }
    ),
    ai.search { duration = 3 },
  },
}
