-- Lurks on the ceiling, creeps along it until it is over the player, drops, and flees up a wall.
local ai = require "skitter.ai"
local m = ai.metres

local KEEP_HIGH = { floor = 8, wall = 2, ceiling = 1 }

-- In metres: how far it roams, how near to overhead it must be, and how near a landing is a hit.
local ROAM, POUNCE, BITE = 10, 2.5, 1.5

---Somewhere high to wait; any floor will do on a level with nothing to climb.
---@param me skitter.Agent
---@return skitter.Vec
local function hiding_place(me)
  local radius = ROAM * me.world.units_per_metre
  for _, surface in ipairs { "ceiling", "wall", "floor" } do
    local place = me.world:random_point { near = me, radius = radius, surface = surface }
    if place then
      return place
    end
  end
  return me:position()
end

---@param me skitter.Agent
---@return skitter.Vec
local function above_target(me)
  local prey = me:last_seen() or me:position()
  local above = me.world:raycast(
    prey - me.world.gravity:normalized() * me:radius(),
    prey - me.world.gravity * 2
  )
  return above and above.position or prey
end

---@param me skitter.Agent
---@return boolean
local function can_pounce(me)
  local prey = me:sees_target() and me:last_seen()
  local aside = prey and (prey - me):flat(me.world.gravity:normalized())
  return aside and aside:length() < POUNCE * me.world.units_per_metre or false
end

local pounce = ai.state {
  name = "pounce",
  enter = function(me)
    me:launch(me:last_seen() or me:position())
    me:sleep "move"
  end,
  tick = function(me)
    local target = me:target()
    if target and me:distance_to(target) < BITE * me.world.units_per_metre then
      me:emit("hit", { target = target })
    end
    return "success"
  end,
}

return ai.behaviour {
  name = "stalker",
  body = { radius = m(0.35), height = m(0.7), speed = m(2.5), crawl = true },
  senses = { sight = { range = m(14), fov = 360 } },
  tree = ai.priority {
    ai.cooldown(
      3,
      ai.sequence {
        can_pounce,
        pounce,
        ai.optional(ai.flee { surface = "wall", distance = m(6), speed = m(5) }),
      }
    ),
    ai.when(ai.sees_target, ai.timeout(1.5, ai.crawl { to = above_target, crawl = KEEP_HIGH })),
    ai.sequence { ai.crawl { to = hiding_place, crawl = KEEP_HIGH }, ai.named("lurk", ai.wait(2)) },
  },
}
