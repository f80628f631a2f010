-- Patrols until it sees the player, charges, and curves round for another go. Runs when hurt.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
---@return boolean
local function is_hurt(me)
  return me.memory.hp < 20
end

return ai.behaviour {
  name = "ghoul",
  body = { radius = m(0.4), height = m(1.8), speed = m(3) },
  senses = { sight = { range = m(15), fov = 90 } },
  memory = { hp = 100 },
  tree = ai.priority {
    ai.when(is_hurt, ai.flee { speed = m(5) }),
    ai.sequence {
      ai.sees_target,
      -- A charge that ends against a wall leaves it dazed.
      ai.selector { ai.charge { speed = m(9), overshoot = m(3) }, ai.named("dazed", ai.wait(1)) },
      ai.retreat_on_spline { turn_radius = m(4), look_after = 0.25 },
    },
    ai.patrol { pause = 1 },
  },
}
