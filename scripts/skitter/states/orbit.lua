-- Circles round an entity or a place, for ever. From the side, a flier sweeps to and fro over it.
local ai = require "skitter.ai"
local skitter = require "skitter"

-- It heads for a point this many radii ahead, along the tangent to the circle.
local LEAD = 0.5

-- It takes its next point when it has gone about this share of the way to the last.
local STRIDE_SHARE = 0.2
local LONGEST_SLEEP_SECONDS = 0.5

---From the middle towards its next point.
---@param me skitter.Agent
---@param state table
---@param offset skitter.Vec its own, and level
---@param radius number
---@return skitter.Vec
local function next_bearing(me, state, offset, radius)
  if me.world.view == "side" then
    if offset.x * state.way > radius * 0.8 or me:falls_short() then
      state.way = -state.way
    end
    return skitter.vec(state.way, 0, 0)
  end
  local up = -me.world.gravity:normalized()
  local outward = offset:length() > me:radius() and offset:normalized() or me:facing()
  return outward + up:cross(outward) * LEAD
end

return ai.state {
  name = "orbit",
  params = { radius = ai.metres(4), height = ai.metres(2) },
  types = { around = "point", radius = "positive", height = "number", speed = "amount" },

  enter = function(me, state)
    state.way, state.usual_speed = 1, me:body().speed
  end,

  tick = function(me, state, params)
    ---@type any
    local around = params.around or me:last_seen()
    if not around or (skitter.is_entity(around) and not around:alive()) then
      return "failure", "no_target"
    end
    if me:move_status() == "stuck" then
      me:stop()
      return "failure", "stuck"
    end

    local up, middle = -me.world.gravity:normalized(), skitter.vec(around)
    local bearing = next_bearing(me, state, (me:position() - middle):flat(up), params.radius)
    local goal = middle + bearing * params.radius + up * (me:flying() and params.height or 0)
    if not me:go_to(goal, { speed = params.speed, closest = true }) then
      return "failure", "unreachable"
    end
    local seconds = STRIDE_SHARE * LEAD * params.radius / (params.speed or state.usual_speed)
    return me:sleep(math.min(seconds, LONGEST_SLEEP_SECONDS))
  end,
}
