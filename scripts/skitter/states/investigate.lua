-- Walks to what it has heard, half seen or been told of, and looks about there.
local ai = require "skitter.ai"
local skitter = require "skitter"

local SWEEP_DEGREES = 300

-- A newer clue this many metres from the last is another place to go to.
local ELSEWHERE_METRES, CHECK_SECONDS = 1, 0.25

---@param me skitter.Agent
---@return skitter.Vec?
---@return number age
local function freshest_clue(me)
  local clue, age = me:last_heard()
  for _, known in ipairs(me:known()) do
    -- Of noises, `last_heard` has the one that matters most.
    if
      known.attitude == "hostile"
      and known.sense ~= "hearing"
      and known.age <= (age or math.huge)
    then
      return known.position, known.age
    end
  end
  return clue, age or 0
end

---@param me skitter.Agent
---@param state table
---@param params table
---@param clue skitter.Vec
local function set_off(me, state, params, clue)
  state.clue, state.look_until = clue, nil
  me:watch(clue)
  me:go_to(clue, { speed = params.speed, stop_distance = params.within, closest = true })
end

return ai.state {
  name = "investigate",
  params = { look = 3, within = ai.metres(0.5) },
  types = { at = "point", speed = "amount", within = "amount", look = "limit" },

  enter = function(me, state, params)
    local clue = params.at and skitter.vec(params.at) or freshest_clue(me)
    if not clue then
      return "failure", "no_clue"
    end
    state.noted_at = me:time()
    set_off(me, state, params, clue)
  end,

  reload = function(me, _, params)
    me:set_speed(params.speed)
  end,

  tick = function(me, state, params)
    local now = me:time()
    if me:sees_target() or now >= (state.look_until or math.huge) then
      return "success"
    end

    local clue, age = freshest_clue(me)
    local is_news = not params.at and now - age > state.noted_at
    if
      clue
      and is_news
      and clue:distance(state.clue) > ELSEWHERE_METRES * me.world.units_per_metre
    then
      state.noted_at = now
      set_off(me, state, params, clue)
    end
    if me:move_status() ~= "moving" and not state.look_until then
      state.look_until = now + params.look
      me:sweep_gaze(SWEEP_DEGREES, math.max(1, math.min(params.look, 4)))
    end
    return me:sleep(math.min(CHECK_SECONDS, (state.look_until or math.huge) - now), "sight")
  end,
}
