-- Goes round to the target's side or back, by a route that keeps out of its view.
local ai = require "skitter.ai"

local CHECK_SECONDS = 0.3

-- The cosine of the least angle from the target's facing that counts as its side.
local ABREAST = 0.1

-- It chooses again once the place straight behind the target has moved by this share of `distance`.
local STALE = 0.6

---@param me skitter.Agent
---@param target skitter.Entity
---@param point skitter.Vec
---@return boolean
local function is_on_flank(me, target, point)
  local bearing = (point - target):flat(me.world.gravity:normalized()):normalized()
  return bearing:dot(target:facing()) <= ABREAST
end

---@param me skitter.Agent
---@param target skitter.Entity
---@param params table
---@return boolean
local function set_off(me, target, params)
  local spot = me.world:query({
    around = target,
    radius = 1.25 * params.distance,
    spacing = params.distance / 4,
    distance = { from = target, min = 0.7 * params.distance },
    visible_from = target,
    reachable_from = me,
    prefer = { behind = target, near = me },
    weights = { near = 0.1 },
  })[1]
  if not spot or not is_on_flank(me, target, spot.position) then
    return false
  end
  me:claim(spot.position)
  return me:go_to(spot.position, { speed = params.speed, avoid_view = target }) == true
end

return ai.state {
  name = "flank",
  params = { distance = ai.metres(3) },
  types = { distance = "positive", speed = "amount" },

  -- It keeps track of its target while it is out of sight.
  enter = function(me, state)
    state.target, state.rear = me:target(), nil
  end,

  tick = function(me, state, params)
    local target, status = state.target, state.rear and me:move_status()
    if not (target and target:alive()) then
      return "failure", "no_target"
    elseif status == "stuck" or status == "unreachable" then
      return "failure", status
    end

    local rear = target:position() - target:facing() * params.distance
    local is_stale = not state.rear or rear:distance(state.rear) > STALE * params.distance
    if status == "arrived" and not is_stale and is_on_flank(me, target, me:position()) then
      if me:target() ~= target then
        me:set_target(target)
      end
      me:face(target)
      return "success"
    elseif is_stale or status ~= "moving" then
      if not me.world:can_query() then
        return "running"
      elseif not set_off(me, target, params) then
        return "failure", "no_flank"
      end
      state.rear = rear
    end
    return me:sleep(CHECK_SECONDS, "move")
  end,
}
