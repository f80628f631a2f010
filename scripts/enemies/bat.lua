-- Sleeps on the ceiling, wakes at a noise, swoops on the player, and goes back to its roost. Where
-- there is no ceiling it roosts on the floor.
local ai = require "skitter.ai"
local m = ai.metres

-- In metres: how far above its first place it looks for a ceiling, and how near is at the roost.
local HIGHEST_ROOST, AT_ROOST = 12, 1

---@param me skitter.Agent
---@return skitter.Vec
local function find_roost(me)
  local world = me.world
  local centre = me:position() + me:up() * me:radius()
  local reach = me:up() * (HIGHEST_ROOST * world.units_per_metre)
  local hit = me:body().crawl and world:raycast(centre, centre + reach)
    or world:raycast(centre, centre - reach)
  return hit and hit.position or me:position()
end

local roost = ai.state {
  name = "roost",
  enter = function(me)
    me.memory.roost = me.memory.roost or find_roost(me)
    if
      not me:flying() and me:distance_to(me.memory.roost) < AT_ROOST * me.world.units_per_metre
    then
      return "success"
    end
    -- With nothing to land on, it hovers there.
    if not me:land(me.memory.roost) then
      me:go_to(me.memory.roost, { closest = true })
    end
    me:sleep "move"
  end,
  tick = function(me)
    return me:move_status() == "moving" and me:sleep "move" or "success"
  end,
}

---@param me skitter.Agent
local function wake(me)
  local heard = me:message "heard"
  me.memory.noise = heard and heard.position or me:position()
  me:take_off()
end

---@param me skitter.Agent
---@return skitter.Vec
local function noise(me)
  return me.memory.noise
end

---@param me skitter.Agent
---@return boolean
local function is_hunting(me)
  return me:flying() and me:target() ~= nil
end

local swoop = ai.sequence {
  ai.chase { within = m(6) },
  ai.optional(ai.charge { speed = m(9), overshoot = m(1.5) }),
  ai.optional(ai.retreat_on_spline { look_after = 1 }),
}

return ai.behaviour {
  name = "bat",
  body = { radius = m(0.25), height = m(0.5), speed = m(5), fly = true, crawl = true },
  senses = { sight = { range = m(12), fov = 360 }, forget = 3 },
  tree = ai.priority {
    ai.when(is_hunting, swoop),
    ai.on(
      "heard",
      ai.sequence {
        ai.action(wake),
        ai.optional(ai.timeout(5, ai.orbit { around = noise, radius = m(2.5) })),
      }
    ),
    ai.sequence { roost, ai.named("sleep", ai.wait(5)) },
  },
}
