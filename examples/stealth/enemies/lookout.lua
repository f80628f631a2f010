-- Stands on the island and sweeps a lamp over the water. On sight, it shouts to the watchmen.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
local function shout(me)
  me:report(assert(me:target()), { radius = 16 * me.world.units_per_metre })
  me:emit "shout"
end

return ai.behaviour {
  name = "lookout",
  body = { driver = "fixed", radius = m(0.38), turn_rate = 120 },
  senses = { sight = { range = m(9), fov = 26, awareness = 0.3 }, hearing = false },
  tree = ai.priority {
    ai.when(
      ai.sees_target,
      ai.parallel { ai.look_at(), ai.loop(ai.sequence { ai.action(shout), ai.wait(2) }) }
    ),
    ai.look_around { sweep = 240, period = 16 },
  },
}
