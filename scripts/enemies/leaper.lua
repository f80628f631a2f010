-- Hunts across gaps, up ledges and under beams. Its body says what it can do; routes do the rest.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
---@return boolean
local function has_target(me)
  return me:target() ~= nil
end

---Where the trail ends, a chase would stand and wait.
---@param me skitter.Agent
---@return boolean
local function is_on_the_trail(me)
  return me:sees_target() or me:move_status() == "moving"
end

---@param me skitter.Agent
local function bite(me)
  me:emit("hit", { target = me:target() })
end

return ai.behaviour {
  name = "leaper",
  body = {
    speed = m(3),
    jump = { height = m(1.2), distance = m(3), sprint_distance = m(6) },
    drop = m(4),
    crouch = m(1),
  },
  senses = { sight = { range = m(20), fov = 160 }, forget = 8 },
  tree = ai.priority {
    ai.sequence {
      ai.sees_target,
      ai.when(is_on_the_trail, ai.chase { speed = m(5) }),
      ai.action(bite),
      ai.named("gloat", ai.wait(1)),
    },
    ai.when(has_target, ai.search { radius = m(6), speed = m(4) }),
    ai.wander { radius = m(15), pause = 0.5 },
  },
}
