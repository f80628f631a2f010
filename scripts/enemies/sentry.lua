-- A turret with a searchlight. It sweeps until it sees the player; then its light turns red, it
-- tracks them, and it alerts its side. Draw the light along `gaze()` in the colour `memory.light`.
local ai = require "skitter.ai"
local m = ai.metres

local ALERT_SECONDS = 2

---@param me skitter.Agent
---@param colour string
local function set_light(me, colour)
  me.memory.light = colour
  me:emit("light", { colour = colour })
end

local red_light = ai.state {
  name = "red_light",
  enter = function(me)
    set_light(me, "red")
    return me:sleep()
  end,
  exit = function(me)
    set_light(me, "white")
  end,
}

---@param me skitter.Agent
local function alert_guards(me)
  local alert = { position = me:last_seen(), source = me }
  for _, other in ipairs(me.world:agents()) do
    local is_near = me:distance_to(other) <= me.memory.alert_range
    if is_near and other ~= me and other:team() == me:team() then
      other:send("alert", alert)
    end
  end
end

---@param me skitter.Agent
---@return boolean
local function has_target(me)
  return me:target() ~= nil
end

---Tracking turns the body, so it turns back to its post before it sweeps again.
---@param me skitter.Agent
local function face_post(me)
  me.memory.post = me.memory.post or me:position() + me:facing() * me.world.units_per_metre
  me:face(me.memory.post)
end

local raise_alarm = ai.parallel {
  red_light(),
  ai.look_at(),
  ai.loop(ai.sequence {
    ai.retry(ai.sees_target),
    ai.action(alert_guards),
    ai.wait(ALERT_SECONDS),
  }),
}

return ai.behaviour {
  name = "sentry",
  body = { driver = "fixed", radius = m(0.3), height = m(1.5), turn_rate = 180 },
  senses = { sight = { range = m(18), fov = 40 }, hearing = { range = 0 }, forget = 2 },
  memory = { light = "white", alert_range = m(30) },
  tree = ai.sequence {
    ai.action(face_post),
    ai.priority {
      ai.sequence { has_target, ai.optional(ai.when(has_target, raise_alarm)) },
      ai.look_around { sweep = 140, period = 6 },
    },
  },
}
