-- Runs at the target, or to where it was last seen, until it is within reach. If no route leads
-- there, it waits as near as it can get.
local ai = require "skitter.ai"

-- With no `within`, the gap between the two bodies that counts as caught.
local REACH_METRES = 0.7

-- How often to try again from as near as it can get.
local CHECK_SECONDS = 0.1

-- While it waits it keeps abreast of the target, and goes up to this many metres without turning.
local SIDESTEP_METRES = 2

local ALL_ROUND = { fov = 360, range = math.huge }

-- Reused, so that a chasing crowd makes no garbage.
local order = { closest = true }

---@param me skitter.Agent
---@return boolean
local function has_somewhere_to_go(me)
  local path = me:path()
  return path ~= nil
    and (not path.partial or path.length > SIDESTEP_METRES * me.world.units_per_metre)
end

return ai.state {
  name = "chase",
  types = { speed = "amount", within = "amount", crawl = "crawl" },

  enter = function(_, state)
    state.ordered, state.waiting = false, false
  end,

  tick = function(me, state, params)
    local target = me:target()
    if not target then
      return "failure", "no_target"
    end
    local in_sight = me:sees_target()
    local touching = me:radius() + target:radius()
    local within = params.within or touching + REACH_METRES * me.world.units_per_metre
    if me:distance_to(target) <= within and (in_sight or me:can_see(target, ALL_ROUND)) then
      return "success"
    end

    local status = state.ordered and me:move_status()
    if status == "unreachable" or status == "stuck" then
      return "failure", status
    end
    state.ordered = true
    if state.waiting and has_somewhere_to_go(me) then
      state.waiting = false
      me:stop()
    end

    -- Stopping a little inside the range makes sure of being in it.
    order.speed, order.stop_distance = params.speed, in_sight and within * 0.95 or 0
    order.crawl = params.crawl
    local goal = in_sight and target or me:last_seen()

    -- A crawler learns that it falls short only once it has set out.
    state.waiting = state.waiting or (status == "arrived" and me:falls_short())
    if not (goal and me:go_to(goal, order)) then
      return "failure", "unreachable"
    end
    local is_moving = me:move_status() == "moving"
    if not is_moving then
      state.waiting = me:falls_short() or me:distance_to(goal) > touching
    end
    if state.waiting then
      me:face(goal)
      return me:sleep(CHECK_SECONDS, "sight")
    elseif is_moving then
      return me:sleep("move", "sight")
    end
    return in_sight and me:sleep(CHECK_SECONDS, "sight") or me:sleep "sight"
  end,
}
