-- One of a squad. Two at a time strike, one goes round the back, and the rest form a ring.
local ai = require "skitter.ai"

return ai.behaviour {
  name = "soldier",
  body = { speed = 3.5 },
  senses = { sight = { range = 25, fov = 240 } },
  tree = ai.priority {
    ai.cooldown(2, ai.sequence { ai.sees_target, ai.token("melee", 2, ai.timeout(4, ai.attack)) }),
    ai.cooldown(8, ai.sequence { ai.sees_target, ai.token("flank", 1, ai.timeout(4, ai.flank)) }),
    ai.surround { distance = 3.5 },
    ai.wander { radius = 5 },
  },
}
