-- Keeps the gaze on a point, an entity or the target. A body at rest turns with it.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- How often to make sure that a watched entity still exists.
local CHECK_SECONDS = 0.1

return ai.state {
  name = "look_at",
  types = { at = "point" },

  tick = function(me, _, params)
    local at = params.at or (me:sees_target() and me:target()) or me:last_seen()
    if not at or (skitter.is_entity(at) and not at:alive()) then
      return "failure", "no_target"
    end
    me:watch(at)
    return params.at and me:sleep(CHECK_SECONDS) or me:sleep "sight"
  end,
}
