-- Races a recorded lap, and steers round whoever is in the way.
local ai = require "skitter.ai"

-- Above 1, everyone drives faster than the recording.
local PACE = 1

---@param key string
---@return fun(me: skitter.Agent): any
local function own(key)
  return function(me)
    return me.memory[key]
  end
end

return ai.behaviour {
  name = "rival",
  body = { radius = 0.7, height = 1.2 },
  senses = { sight = false },
  memory = { start = 0, rate = 1, offset = 0, react = true },
  tree = ai.follow_ghost {
    ghost = own "lap",
    start = own "start",
    offset = own "offset",
    react = function(me)
      return me.memory.react and { width = 1.8 }
    end,
    loop = true,
    rate = function(me)
      return PACE * me.memory.rate
    end,
  },
}
