-- Keeps with a leader or a place as one of a flock, for ever. The core keeps the fliers of a team
-- `spacing` apart, and has each match the pace of those beside it.
local ai = require "skitter.ai"
local skitter = require "skitter"

local CHECK_SECONDS = 0.5

-- It heads for where its leader will be in this many seconds.
local LEAD_SECONDS = 1

-- Reused, so that a large flock makes little garbage.
local order = { closest = true }

return ai.state {
  name = "flock",
  params = { spacing = ai.metres(1.5) },
  types = { with = "point", spacing = "positive", speed = "amount" },

  tick = function(me, _, params)
    local goal, is_led = params.with, skitter.is_entity(params.with)
    if not goal or (is_led and (goal == me or not goal:alive())) then
      return "failure", "no_leader"
    end
    order.speed, order.spacing, order.stop_distance = params.speed, params.spacing, params.spacing
    if is_led then
      -- One that stopped for a leader who is on the move would hold up all those behind it.
      local lead = goal:velocity() * LEAD_SECONDS
      order.stop_distance = lead:length() > me:radius() and 0 or params.spacing
      goal = goal:position() + lead
    end
    if not me:go_to(goal, order) then
      return "failure", "unreachable"
    end
    return me:sleep(CHECK_SECONDS)
  end,
}
