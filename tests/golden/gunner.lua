-- The behaviour in save_v2.bin.
local ai = require "skitter.ai"

local count_hurts = ai.state {
  name = "count_hurts",
  tick = function(me)
    for _, amount in ipairs(me:messages "hurt") do
      me.memory.hurt = 10 * me.memory.hurt + amount
    end
    return "running"
  end,
}

return ai.behaviour {
  name = "gunner",
  memory = { hurt = 0 },
  tree = ai.parallel {
    ai.task(function(me)
      for number = 1, 5 do
        me:emit("shot", { number = number })
        me:wait(1)
      end
      me:wait(99)
    end),
    count_hurts {},
  },
}
