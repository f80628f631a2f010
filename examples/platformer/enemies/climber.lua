-- Cannot jump, but takes ladders and steps off ledges.
local ai = require "skitter.ai"
local m = ai.metres

return ai.behaviour {
  name = "climber",
  body = { radius = m(0.35), height = m(1.3), speed = m(2), drop = m(4), links = { "ladder" } },
  senses = { sight = { range = m(9), fov = 200 }, forget = 5 },
  tree = ai.priority {
    ai.on("stomped", ai.named("dazed", ai.wait(2))),
    ai.sequence { ai.sees_target, ai.chase { speed = m(3.2), within = m(0.3) } },
    ai.wander { radius = m(10), pause = 0.6 },
  },
}
