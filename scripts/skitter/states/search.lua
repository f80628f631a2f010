-- Goes to where something was last seen or heard, and looks about near there until time is up.
local ai = require "skitter.ai"
local skitter = require "skitter"

local SWEEP_DEGREES, SWEEP_SECONDS = 120, 2.5

-- How long to stand and look at each place.
local LOOK_SECONDS = 0.8

---@param me skitter.Agent
---@return skitter.Vec
local function freshest_clue(me)
  local seen, seen_age = me:last_seen()
  local heard, heard_age = me:last_heard()
  if seen and heard then
    return seen_age <= heard_age and seen or heard
  end
  return seen or heard or me:position()
end

---@param me skitter.Agent
---@param state table
---@param params table
local function try_another_place(me, state, params)
  state.look_until = nil
  for _, centre in ipairs { state.centre, me:position() } do
    local place = me.world:random_point { near = centre, radius = params.radius }
    if place and me:go_to(place, { speed = params.speed }) then
      return
    end
  end
end

return ai.state {
  name = "search",
  params = { radius = ai.metres(5), duration = 8 },
  types = { around = "point", speed = "amount", radius = "range", duration = "limit" },

  enter = function(me, state, params)
    state.began, state.look_until = me:time(), nil
    state.centre = params.around and skitter.vec(params.around) or freshest_clue(me)
    me:sweep_gaze(SWEEP_DEGREES, SWEEP_SECONDS)
    me:go_to(state.centre, { speed = params.speed, closest = true })
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    local now = me:time()
    local left = state.began + params.duration - now
    if me:sees_target() then
      return "success"
    elseif left <= 0 then
      return "failure", "timeout"
    end

    if state.look_until and now >= state.look_until then
      try_another_place(me, state, params)
    end
    if me:move_status() == "moving" then
      return me:sleep(left, "move", "sight")
    end
    state.look_until = state.look_until or now + LOOK_SECONDS
    return me:sleep(left, state.look_until - now, "sight")
  end,
}
