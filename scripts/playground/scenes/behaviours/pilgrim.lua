-- One of a crowd: circles the monument, rests now and then, and keeps clear of the player.
local ai = require "skitter.ai"
local maths = require "skitter.math"

local STRIDE_RADIANS, NEAREST, FARTHEST = 0.6, 7, 29

---A little farther round, and a little nearer or farther out.
---@param me skitter.Agent
---@return skitter.Point
local function farther_round(me)
  local here = me:position()
  local radius = math.max(NEAREST, math.min(here:length() + 4 * me:random() - 2, FARTHEST))
  local cos, sin = maths.cos(STRIDE_RADIANS), maths.sin(STRIDE_RADIANS)
  local out = here:normalized() * radius
  return { out.x * cos + out.z * sin, 0, out.z * cos - out.x * sin }
end

local process = ai.state {
  name = "process",
  enter = function(me)
    me:go_to(farther_round(me), { speed = 1.2 + 0.6 * me:random(), stop_distance = 1 })
  end,
  tick = function(me)
    return me:move_status() == "moving" and me:sleep "move" or "success"
  end,
}

return ai.behaviour {
  name = "pilgrim",
  body = { radius = 0.3, height = 1.3, speed = 1.5 },
  senses = { sight = { range = 4, fov = 360 }, forget = 1 },
  think_rate = 10,
  tree = ai.priority {
    ai.sequence { ai.sees_target, ai.flee { distance = 5.5, speed = 4 } },
    ai.random { { 6, process }, ai.named("rest", ai.wait(1.5)) },
  },
}
