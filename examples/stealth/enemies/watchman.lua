-- Walks his round, looks into noises, and chases the thief on sight. Edit this during play.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
---@return table?
local function news(me)
  return me:message "reported" or me:message "suspicious" or me:message "heard"
end

---@param me skitter.Agent
local function strike(me)
  me:emit("hit", { target = me:target() })
end

return ai.behaviour {
  name = "watchman",
  body = { radius = m(0.38), speed = m(1.6), costs = { mud = 4 }, falls = true },
  senses = {
    sight = {
      range = m(6.5),
      fov = 70,
      awareness = { near = 0.15, far = 0.7 },
      peripheral = { fov = 180, range = m(2) },
    },
    forget = 8,
  },
  tree = ai.machine {
    initial = "round",
    states = {
      round = ai.patrol {
        pause = 1,
        route = function(me)
          return me.memory.route
        end,
      },
      attack = ai.sequence {
        ai.when(ai.sees_target, ai.chase { speed = m(4) }),
        ai.action(strike),
        ai.wait(0.8),
      },
      suspicious = ai.sequence {
        ai.investigate { speed = m(3), look = 1 },
        ai.search { duration = 6 },
      },
      dazed = ai.named("dazed", ai.wait(2)),
    },
    transitions = {
      {
        to = "dazed",
        when = function(me)
          return me:message "shoved"
        end,
      },
      { from = { "round", "suspicious" }, to = "attack", when = ai.sees_target },
      { from = { "round", "suspicious" }, to = "suspicious", when = news },
      { from = { "attack", "dazed" }, to = "suspicious", after = "end" },
      { from = "suspicious", to = "round", after = "end" },
    },
  },
}
