-- Change anything here and save: the running game picks it up. Some things to try:
--
--   * Widen `fov` to 180, or raise a speed.
--   * Make him charge: put ai.charge { speed = m(9) } in place of `hunt`.
--   * Make him a coward: put ai.flee { speed = m(5) } there.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
local function strike(me)
  me:emit("hit", { target = me:target() }) -- main.lua gets this as an event
end

-- A sequence runs its steps in order, and stops at the first that fails.
local hunt = ai.sequence {
  ai.chase { speed = m(3.4) },
  ai.action(strike),
}

local look_about = ai.search { radius = m(3), duration = 5 }

return ai.behaviour {
  name = "watchman",
  body = { radius = m(0.35), speed = m(1.6) },
  senses = {
    sight = { range = m(6), fov = 80 },
    hearing = { range = m(12) },
    forget = 2, -- seconds out of sight
  },

  -- He does the first of these that he can. One higher up interrupts those below.
  tree = ai.priority {
    ai.sequence { ai.sees_target, ai.selector { hunt, look_about } },
    ai.on("heard", look_about),
    ai.patrol { pause = 1 },
  },
}
