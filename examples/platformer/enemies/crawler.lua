-- Goes round whatever it is on. On seeing the player it creeps overhead, drops, and runs back up.
local ai = require "skitter.ai"
local m = ai.metres

local KEEP_HIGH = { floor = 8, wall = 2, ceiling = 1 }

---The ceiling over the place where the player was last seen.
---@param me skitter.Agent
---@return skitter.Vec
local function overhead(me)
  local head = (me:last_seen() or me:position()) - { 0, me:height() }
  local roof = me.world:raycast(head, head - me.world.gravity)
  return roof and roof.position or head
end

---@param me skitter.Agent
---@return boolean
local function is_over_player(me)
  local offset = me:sees_target() and me:target():position() - me
  return offset and me:grounded() == "ceiling" and offset.y > 0 and math.abs(offset.x) < 40 or false
end

local drop = ai.state {
  name = "drop",
  enter = function(me)
    me.memory.thread = me:position() -- the game draws it
    me:launch(me:last_seen() or me:position())
    me:sleep "move"
  end,
  tick = function()
    return "success"
  end,
  exit = function(me)
    me.memory.thread = nil
  end,
}

---@param me skitter.Agent
---@return skitter.Vec
local function nearby_ceiling(me)
  local radius = 14 * me.world.units_per_metre
  return me.world:random_point { near = me, radius = radius, surface = "ceiling" } or me:position()
end

local climb_back = ai.crawl { to = nearby_ceiling, crawl = KEEP_HIGH, speed = m(4.5) }

return ai.behaviour {
  name = "crawler",
  body = { radius = m(0.45), height = m(0.9), speed = m(2), crawl = true },
  senses = { sight = { range = m(9), fov = 360 }, forget = 1 },
  tree = ai.priority {
    ai.on("stomped", ai.named("dazed", ai.wait(2))),
    ai.cooldown(3, ai.sequence { is_over_player, drop, ai.wait(0.4), ai.optional(climb_back) }),
    ai.when(
      ai.sees_target,
      ai.timeout(0.5, ai.crawl { to = overhead, crawl = KEEP_HIGH, speed = m(3.5) })
    ),
    ai.patrol {},
  },
}
