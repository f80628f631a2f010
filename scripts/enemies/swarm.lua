-- One of a pack that scuttles over the floor, and now and then leaps on to a wall or the ceiling
-- and runs along it. Lift mode needs no bake beyond the floor's. Spawn a dozen.
local ai = require "skitter.ai"
local m = ai.metres

local ROAM_METRES = 12

---@param me skitter.Agent
---@return skitter.Vec
local function somewhere_near(me)
  local floor = me.world:nearest(me) or me:position()
  local radius = ROAM_METRES * me.world.units_per_metre
  return me.world:random_point { near = floor, radius = radius } or floor
end

---@param me skitter.Agent
local function nip(me)
  me:emit("hit", { target = me:target() })
end

return ai.behaviour {
  name = "swarm",
  body = {
    radius = m(0.25),
    height = m(0.5),
    speed = m(4),
    turn_rate = 720,
    crawl = true,
    legs = { count = 6, reach = m(0.6) },
  },
  senses = { sight = { range = m(12), fov = 240 } },
  tree = ai.priority {
    ai.cooldown(
      2,
      ai.sequence {
        ai.sees_target,
        ai.chase { speed = m(5.5), crawl = { mode = "lift", chance = 0.3 } },
        ai.action(nip),
      }
    ),
    ai.crawl { to = somewhere_near, crawl = { mode = "lift", chance = 0.5 } },
  },
}
