-- Five rivals from one lap, and a wreck on the racing line for them to get round.
local ai = require "skitter.ai"
local skitter = require "skitter"

local RIVALS = {
  { name = "Ash", start = 2.0, offset = 0, rate = 0.96 },
  { name = "Birch", start = 1.5, offset = -1.5, rate = 0.98 },
  { name = "Cedar", start = 1.0, offset = 1.5, rate = 1.0 },
  { name = "Elm", start = 0.5, offset = 0, rate = 1.03 },
  { name = "Fir", start = 0.0, offset = -1, rate = 1.06 },
}

---@param key string
---@return fun(me: skitter.Agent): any
local function own(key)
  return function(me)
    return me.memory[key]
  end
end

---@param lap skitter.Ghost
---@return skitter.World
return function(lap)
  local rival = ai.behaviour {
    name = "rival",
    body = { radius = 0.7, height = 1.2 },
    senses = { sight = false },
    tree = ai.follow_ghost {
      ghost = lap,
      loop = true,
      react = { width = 2.5 },
      start = own "start",
      offset = own "offset",
      rate = own "rate",
    },
  }

  local world = skitter.world()
  world:add_target { position = lap:sample(7), radius = 0.8 }
  for _, memory in ipairs(RIVALS) do
    world:spawn(rival, { position = lap:sample(memory.start), memory = memory })
  end
  return world
end
