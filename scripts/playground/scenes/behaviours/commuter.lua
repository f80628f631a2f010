-- Goes to any place at all, by the lift if need be, and rests there.
local ai = require "skitter.ai"

return ai.behaviour {
  name = "commuter",
  body = { radius = 0.3, height = 1.3, speed = 2.4 },
  tree = ai.wander { radius = 30, pause = 2 },
}
