-- Strolls between random places near where it first began, for ever.
local ai = require "skitter.ai"

-- How long to stand before trying again when there is nowhere to go.
local RETRY_SECONDS = 1

---@type skitter.Hook
local function stroll(me, state, params)
  state.pause_until = nil
  state.home = state.home or me:position()
  local place = me.world:random_point { near = state.home, radius = params.radius }
  if place and me:go_to(place, { speed = params.speed }) then
    return me:sleep "move"
  end
  -- It has been put somewhere from which home cannot be reached.
  state.home = nil
  return me:sleep(RETRY_SECONDS)
end

return ai.state {
  name = "wander",
  params = { radius = ai.metres(8), pause = 1 },
  types = { speed = "amount", radius = "range", pause = "limit" },

  enter = stroll,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    if me:move_status() == "moving" then
      return me:sleep "move"
    end
    local now = me:time()
    state.pause_until = state.pause_until or now + params.pause
    if now < state.pause_until then
      return me:sleep(state.pause_until - now)
    end
    return stroll(me, state, params)
  end,
}
