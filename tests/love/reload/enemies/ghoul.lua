local ai = require "skitter.ai"

return ai.behaviour {
  name = "ghoul",
  body = { radius = 0.4, height = 1.8, speed = 3 },
  senses = { sight = { range = 15, fov = 90 } },
  memory = { hp = 100 },
  tree = ai.priority {
    ai.when(function(me)
      return me.memory.hp < 20
    end, ai.flee { speed = 5 }),
    ai.sequence {
      ai.sees_target,
      ai.charge { speed = 9, overshoot = 3 },
      ai.retreat_on_spline { turn_radius = 4, look_after = 0.25 },
    },
    ai.patrol { route = { { 0, 0, 0 }, { 12, 0, 3 } }, pause = 1 },
  },
}
