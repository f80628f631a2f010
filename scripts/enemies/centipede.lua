-- Winds over floors, walls and ceilings, and runs down whoever it sees. Its segments follow the way
-- that its head has come, each on a pair of legs.
local ai = require "skitter.ai"
local m = ai.metres

local ROAM_METRES = 8

---@param me skitter.Agent
---@return skitter.Vec
local function somewhere_near(me)
  local radius = ROAM_METRES * me.world.units_per_metre
  local surface = me:body().crawl and "any" or nil
  return me.world:random_point { near = me, radius = radius, surface = surface } or me:position()
end

return ai.behaviour {
  name = "centipede",
  body = {
    radius = m(0.22),
    height = m(0.44),
    speed = m(2),
    crawl = true,
    segments = { count = 14, spacing = m(0.3), legs = { count = 2, reach = m(0.5) } },
  },
  senses = { sight = { range = m(7), fov = 200 } },
  tree = ai.priority {
    ai.cooldown(4, ai.sequence { ai.sees_target, ai.chase { speed = m(3.5) }, ai.attack {} }),
    ai.crawl { to = somewhere_near },
  },
}
