-- Walks a round by way of a ladder, a teleporter and a door. The first two need no code but their
-- kinds in the body. The door is a manual link, which the warden acts out here.
local ai = require "skitter.ai"

local DOOR_SECONDS = 1.2

---@param me skitter.Agent
---@return boolean
local function is_at_door(me)
  local link = me:link()
  return link ~= nil and link.link_kind == "door"
end

---@param me skitter.Agent
---@return boolean
local function is_locked(me)
  local lock = me.memory.lock
  return me.world:time() % lock.period > lock.after
end

local walk_through = ai.state {
  name = "walk_through",
  enter = function(me, state)
    local west, east = me:link():points()
    state.from, state.began = me:position(), me:time()
    state.to = me:facing().x > 0 and east or west
  end,
  tick = function(me, state)
    local share = (me:time() - state.began) / DOOR_SECONDS
    if share >= 1 then
      me:finish_link(true)
      return "success"
    end
    me:set_position(state.from + (state.to - state.from) * share)
  end,
}

local go_another_way = ai.action(function(me)
  me:finish_link(false)
end)

-- It asks where it is instead of waiting for the "link" message, so that a warden whose tree is
-- reloaded in the doorway starts again.
local use_door = ai.sequence {
  is_at_door,
  ai.named("try_handle", ai.wait(0.5)),
  ai.selector { ai.sequence { is_locked, go_another_way }, walk_through },
}

return ai.behaviour {
  name = "warden",
  body = { speed = 2.5, links = { "ladder", "door", "teleporter" } },
  senses = { sight = false },
  memory = { lock = { period = 20, after = 13 } },
  think_rate = 60,
  -- The patrol runs beside the door's branch, so that its order stands in the doorway.
  tree = ai.parallel {
    ai.patrol {
      route = function(me)
        return me.memory.route
      end,
    },
    ai.loop(ai.optional(use_door)),
  },
}
