-- Lurks out of sight, creeps along the ceiling until it is over the player, drops on where they
-- will be, and flees up a wall to hide again.
local ai = require "skitter.ai"
local m = ai.metres

local KEEP_HIGH = { floor = 8, wall = 2, ceiling = 1 }

-- In metres: how far it roams, how near to overhead it must be, how near a landing is a hit, and
-- the least that it drops.
local ROAM, POUNCE, BITE, HEADROOM = 10, 2.5, 1.5, 1.6

---@param me skitter.Agent
---@return skitter.Vec
local function up_of(me)
  return -me.world.gravity:normalized()
end

---Whether it could drop on to a floor from there.
---@param me skitter.Agent
---@param spot skitter.Spot
---@return boolean
local function is_overhead(me, spot)
  local world = me.world
  local centre = spot.position + spot.normal * me:radius()
  local below = world:raycast(centre, centre + world.gravity * 2)
  return below ~= nil and below.distance > HEADROOM * world.units_per_metre
end

---A place on a ceiling or else a wall, some way from here.
---@param me skitter.Agent
---@param watcher? skitter.Vec who must not see it
---@return skitter.Vec?
local function perch(me, watcher)
  local radius = ROAM * me.world.units_per_metre
  for _, surface in ipairs { "ceiling", "wall" } do
    local spots = me.world:query {
      around = watcher or me,
      radius = radius,
      surface = surface,
      hidden_from = watcher,
      reachable_from = me,
      prefer = { near = me.world:random_point { near = me, radius = radius } or me, above = me },
      count = 8,
    }
    for _, spot in ipairs(spots) do
      if is_overhead(me, spot) then
        return spot.position
      end
    end
  end
end

---A perch out of the player's sight; failing that any perch, and then any floor.
---@param me skitter.Agent
---@return skitter.Vec
local function hiding_place(me)
  local prey = me:last_seen()
  local place = prey and perch(me, prey)
    or perch(me)
    or me.world:random_point { near = me, radius = ROAM * me.world.units_per_metre }
    or me:position()
  me:claim(place)
  return place
end

---Where the player will be by the time that a drop from here lands.
---@param me skitter.Agent
---@return skitter.Vec
local function landing_place(me)
  local prey, up = me:last_seen() or me:position(), up_of(me)
  if not me:sees_target() then
    return prey
  end
  local height = math.max((me:position() - prey):dot(up), me:height())
  local lead = me:target():velocity():flat(up) * math.sqrt(2 * height / me.world.gravity:length())
  local knee = prey + up * me:height()
  local wall = lead:length() > 0 and me.world:raycast(knee, knee + lead)
  return prey + (wall and lead:normalized() * math.max(wall.distance - me:radius(), 0) or lead)
end

---@param me skitter.Agent
---@return skitter.Vec
local function above_target(me)
  local prey = landing_place(me)
  local above = me.world:raycast(prey + up_of(me) * me:radius(), prey - me.world.gravity * 2)
  return above and above.position or prey
end

---@param me skitter.Agent
---@return boolean
local function can_pounce(me)
  return me:sees_target()
    and (landing_place(me) - me):flat(up_of(me)):length() < POUNCE * me.world.units_per_metre
end

local pounce = ai.state {
  name = "pounce",
  enter = function(me)
    me:launch(landing_place(me))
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

---@param speed any
---@return skitter.Node
local function hide(speed)
  return ai.sequence {
    ai.crawl { to = hiding_place, crawl = KEEP_HIGH, speed = speed },
    ai.named("lurk", ai.wait(2)),
  }
end

return ai.behaviour {
  name = "stalker",
  body = {
    radius = m(0.35),
    height = m(0.7),
    speed = m(2.5),
    crawl = true,
    legs = { count = 8, reach = m(1.4) },
  },
  senses = { sight = { range = m(14), fov = 360 } },
  tree = ai.priority {
    ai.cooldown(
      1,
      ai.sequence {
        can_pounce,
        pounce,
        ai.optional(ai.flee { surface = "wall", distance = m(6), speed = m(5) }),
        ai.optional(hide(m(4))),
      }
    ),
    ai.when(ai.sees_target, ai.timeout(1, ai.crawl { to = above_target, crawl = KEEP_HIGH })),
    hide(m(2.5)),
  },
}
