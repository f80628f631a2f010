-- Hides from a point, an entity or the target, and moves again when its cover is turned.
local ai = require "skitter.ai"
local skitter = require "skitter"

local CHECK_SECONDS = 0.25

-- How long it hides when `peek` is just true, and how long it then looks.
local HIDING_SECONDS, PEEKING_SECONDS = 2, 1

-- In metres: the nearest that it hides to the threat, the farthest that it steps out to peek, and
-- how far the threat moves before it thinks again on its way.
local TOO_NEAR, PEEK_REACH, STALE = 2, 4, 3

---@param me skitter.Agent
---@param state table
---@param params table
---@return string? reason why it cannot
local function head_for_cover(me, state, params)
  local threat, metre = state.threat, me.world.units_per_metre
  local has_failed_here = state.phase == "hiding"
  local spot = me.world:query({
    around = me,
    radius = params.radius,
    surface = params.surface,
    hidden_from = threat,
    reachable_from = me,
    distance = has_failed_here and { from = me, min = me:radius() }
      or { from = threat, min = TOO_NEAR * metre },
    prefer = { near = me, far_from = threat },
    weights = { far_from = 0.5 },
  })[1]
  if not (spot and me:go_to(spot.position, { speed = params.speed })) then
    return "no_cover"
  end
  me:claim(spot.position)
  me:crouch(false)
  me:look_ahead()
  state.phase, state.spot, state.mark = "going", spot, skitter.vec(threat)
end

---Stands up, or else steps out.
---@param me skitter.Agent
---@param state table
---@param params table
local function come_out(me, state, params)
  local reach = PEEK_REACH * me.world.units_per_metre
  local spot = not state.spot.crouch
    and me.world:query({
      around = me,
      radius = reach,
      surface = params.surface,
      visible_from = state.threat,
      reachable_from = me,
      prefer = { near = me },
    })[1]
  if state.spot.crouch or (spot and me:go_to(spot.position, { speed = params.speed })) then
    me:crouch(false)
    state.phase = "coming_out"
  end
  state.since = me:time()
end

---Goes from phase to phase, and gives whether it needs other cover.
---@param me skitter.Agent
---@param state table
---@param params table
---@return boolean
local function carry_on(me, state, params)
  local now, phase, status = me:time(), state.phase, me:move_status()
  local pause = params.peek == true and HIDING_SECONDS or params.peek
  if status == "moving" then
    return state.mark:distance(state.threat) > STALE * me.world.units_per_metre
  elseif phase == "going" then
    state.phase, state.since = "hiding", now
    me:crouch(state.spot.crouch == true)
    me:watch(state.threat)
    return status ~= "arrived"
  elseif phase == "hiding" and not me:hidden_from(state.threat) then
    return true
  elseif phase == "hiding" and pause and now >= state.since + pause and me.world:can_query() then
    come_out(me, state, params)
  elseif phase == "coming_out" then
    state.phase, state.since = "peeking", now
    me:emit "peek"
  elseif phase == "peeking" and now >= state.since + PEEKING_SECONDS then
    state.phase = "going"
    return not me:go_to(state.spot.position, { speed = params.speed })
  end
  return false
end

return ai.state {
  name = "take_cover",
  params = { radius = ai.metres(12), peek = false },
  types = {
    from = "point",
    peek = "interval",
    radius = "positive",
    speed = "amount",
    surface = { "floor", "wall", "ceiling", "any" },
  },

  enter = function(_, state)
    state.threat, state.phase, state.needs_cover = nil, nil, true
  end,

  tick = function(me, state, params)
    -- In hiding it would forget a target.
    state.threat = params.from or me:target() or state.threat
    if not state.threat or (skitter.is_entity(state.threat) and not state.threat:alive()) then
      return "failure", "no_target"
    end
    state.needs_cover = state.needs_cover or carry_on(me, state, params)
    if state.needs_cover and not me.world:can_query() then
      return "running"
    end
    local reason = state.needs_cover and head_for_cover(me, state, params)
    if reason then
      return "failure", reason
    end
    state.needs_cover = false
    if me:move_status() == "moving" then
      return me:sleep(CHECK_SECONDS, "move")
    end
    return me:sleep(CHECK_SECONDS)
  end,
}
