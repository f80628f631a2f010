-- Shoots from a distance, and takes cover when the player comes close.
local ai = require "skitter.ai"

---@param me skitter.Agent
---@return boolean
local function shoot(me)
  local target = me:sees_target() and me:target()
  if target and me:can_shoot(target, { radius = 0.1 }) then
    me:emit("arrow", { from = me:eye(), velocity = me:aim(target, { speed = 20 }) })
  end
  return true
end

return ai.behaviour {
  name = "archer",
  body = { speed = 3 },
  senses = { sight = { range = 25, fov = 240 } },
  tree = ai.priority {
    ai.cooldown(
      4,
      ai.sequence { ai.target_within(4), ai.timeout(6, ai.take_cover { peek = true }) }
    ),
    ai.parallel {
      ai.keep_distance { min = 7, max = 11 },
      ai.loop(ai.sequence { ai.wait(1.5), ai.action(shoot) }),
    },
    ai.wander { radius = 5 },
  },
}
