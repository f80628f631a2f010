-- Walks his round, looks into noises, and chases the thief on sight. Edit this during play.
local ai = require "skitter.ai"
local m = ai.metres

---@param me skitter.Agent
---@return table?
local function news(me)
  return me:message "shoved" or me:message "alert" or me:message "heard"
end

---@param me skitter.Agent
local function note_news(me)
  me.memory.clue = news(me).position
end

---@param me skitter.Agent
local function strike(me)
  me:emit("hit", { target = me:target() })
end

-- A chase ends once the thief is forgotten, so the place is noted while it is still known.
local remember = ai.state {
  name = "remember",
  tick = function(me)
    me.memory.clue = me:last_seen() or me.memory.clue
    return me:sleep "sight"
  end,
}

local investigate = ai.state {
  name = "investigate",
  params = { speed = m(3), within = m(1) },
  enter = function(me, _, params)
    me:go_to(me.memory.clue, { speed = params.speed, stop_distance = params.within })
  end,
  tick = function(me)
    return me:move_status() == "moving" and me:sleep "move" or "success"
  end,
}

return ai.behaviour {
  name = "watchman",
  body = { radius = m(0.38), speed = m(1.6), costs = { mud = 4 }, falls = true },
  senses = { sight = { range = m(6.5), fov = 70, awareness = 0.4 }, forget = 2 },
  tree = ai.machine {
    initial = "round",
    states = {
      round = ai.patrol {
        pause = 1,
        route = function(me)
          return me.memory.route
        end,
      },
      attack = ai.race {
        ai.sequence { ai.chase { speed = m(4) }, ai.action(strike), ai.wait(0.8) },
        remember(),
      },
      startled = ai.action(note_news),
      suspicious = ai.sequence { investigate(), ai.search { radius = m(3), duration = 4 } },
      dazed = ai.named("dazed", ai.sequence { ai.action(note_news), ai.wait(2) }),
    },
    transitions = {
      {
        to = "dazed",
        when = function(me)
          return me:message "shoved"
        end,
      },
      { from = { "round", "suspicious" }, to = "attack", when = ai.sees_target },
      { from = { "round", "suspicious" }, to = "startled", when = news },
      { from = { "attack", "startled", "dazed" }, to = "suspicious", after = "end" },
      { from = "suspicious", to = "round", after = "end" },
    },
  },
}
