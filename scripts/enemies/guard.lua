-- Walks a round. It chases the player on sight, looks into noises and alerts, searches where the
-- trail ends, and goes back to its round. Give it `memory.route` to choose the round.
local ai = require "skitter.ai"
local m = ai.metres

---Notes where there is something to look into.
---@param me skitter.Agent
---@return boolean
local function note_clue(me)
  local news = me:message "alert" or me:message "heard"
  me.memory.clue = news and news.position or me:last_seen() or me.memory.clue
  return me.memory.clue ~= nil
end

---@param me skitter.Agent
---@return boolean
local function has_news(me)
  return (me:message "alert" or me:message "heard") ~= nil
end

---@param me skitter.Agent
---@return skitter.Vec
local function clue(me)
  return me.memory.clue
end

local investigate = ai.state {
  name = "investigate",
  params = { speed = m(3.5), within = m(1.5) },
  enter = function(me, _, params)
    me:go_to(me.memory.clue, { speed = params.speed, stop_distance = params.within })
  end,
  tick = function(me)
    return me:move_status() == "moving" and me:sleep "move" or "success"
  end,
}

---@param me skitter.Agent
local function strike(me)
  me:emit("hit", { target = me:target() })
end

---@param me skitter.Agent
---@return boolean
local function has_lost_sight(me)
  return not me:sees_target()
end

-- The target is forgotten by the time that a chase fails, so its place is noted as sight is lost.
local track_target = ai.state {
  name = "track_target",
  tick = function(me)
    note_clue(me)
    return me:sleep "sight"
  end,
}

local attack = ai.selector {
  ai.sequence {
    ai.chase { speed = m(4.5) },
    ai.action(strike),
    ai.optional(ai.timeout(1, ai.look_at())),
  },
  -- Out of reach, so it keeps watch.
  ai.timeout(1, ai.look_at()),
}

return ai.behaviour {
  name = "guard",
  body = { radius = m(0.4), height = m(1.8), speed = m(2) },
  senses = {
    sight = { range = m(14), fov = 110, awareness = 0.3 },
    hearing = { range = m(25) },
    forget = 3,
  },
  tree = ai.machine {
    initial = "round",
    states = {
      round = ai.selector {
        ai.patrol {
          pause = 1.5,
          route = function(me)
            return me.memory.route
          end,
        },
        ai.timeout(4, ai.look_around()),
      },
      attack = ai.race { attack, track_target() },
      suspicious = ai.sequence {
        ai.action(note_clue),
        investigate(),
        ai.search { around = clue, radius = m(4), duration = 6 },
      },
    },
    transitions = {
      { from = { "round", "suspicious" }, to = "attack", when = ai.sees_target },
      { from = { "round", "suspicious" }, to = "suspicious", when = has_news },
      { from = "attack", to = "suspicious", after = "end", when = has_lost_sight },
      { from = "attack", to = "attack", after = "end" },
      { from = "suspicious", to = "round", after = "end" },
    },
  },
}
