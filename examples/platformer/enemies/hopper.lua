-- Paces its platform, and follows the player wherever a jump can take it. Change anything here and
-- save: the running game picks it up. Try a jump of 6 m, or ai.charge in place of ai.chase.
local ai = require "skitter.ai"
local m = ai.metres -- a metre is a tile

return ai.behaviour {
  name = "hopper",
  body = {
    radius = m(0.38),
    height = m(0.7),
    speed = m(1.6),
    jump = { height = m(4.2), distance = m(6), air_control = true },
    drop = m(12),
  },
  senses = { sight = { range = m(8), fov = 160 }, forget = 3 },

  -- It does the first of these that it can. One higher up interrupts those below.
  tree = ai.priority {
    ai.on("stomped", ai.named("dazed", ai.wait(2))),
    ai.sequence { ai.sees_target, ai.chase { speed = m(3.5), within = m(0.3) } },
    ai.patrol { pause = 0.4 },
  },
}
