-- The behaviour in save_v1.bin.
local ai = require "skitter.ai"

return ai.behaviour {
  name = "walker",
  memory = { hp = 100 },
  tree = ai.priority {
    ai.on("halt", ai.named("halted", ai.wait(99))),
    ai.patrol { route = { { 8, 0, 0 }, { -8, 0, 0 } }, speed = 2 },
  },
}
