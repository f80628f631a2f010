-- Waits hidden, overhead if it can crawl, and drops or leaps on the target when that comes near.
local ai = require "skitter.ai"

local CHECK_SECONDS = 0.1

-- How long it stays put, in view, before it looks for a better place.
local PATIENCE_SECONDS = 2

-- The gap in metres between the two bodies within which a landing is a hit.
local REACH_METRES = 0.8

local ALL_ROUND = { fov = 360, range = math.huge }

-- What to try, in order. Few look up, so any ceiling is better than a hidden floor.
local FOR_CRAWLERS = {
  { surface = "ceiling", hidden = true },
  { surface = "ceiling" },
  { surface = "any", hidden = true },
}
local FOR_WALKERS = { { hidden = true } }

---@param me skitter.Agent
---@param state table
---@param params table
local function hide(me, state, params)
  local around = params.around or me
  for _, choice in ipairs(me:body().crawl and FOR_CRAWLERS or FOR_WALKERS) do
    local spot = (state.prey or not choice.hidden)
      and me.world:query({
        around = around,
        radius = params.radius,
        surface = choice.surface,
        hidden_from = choice.hidden and state.prey or nil,
        reachable_from = me,
        prefer = { above = choice.surface and around, near = not choice.surface and around or nil },
      })[1]
    if spot and me:go_to(spot.position, { speed = params.speed }) then
      me:claim(spot.position)
      state.crouches = spot.crouch == true
      return
    end
  end
end

---Where the prey will be by the time that a drop from here lands.
---@param me skitter.Agent
---@param prey skitter.Entity
---@return skitter.Vec
local function landing_place(me, prey)
  local up, feet = -me.world.gravity:normalized(), prey:position()
  local height = math.max((me:position() - feet):dot(up), me:height())
  local lead = prey:velocity():flat(up) * math.sqrt(2 * height / me.world.gravity:length())
  local waist = feet + up * (prey:height() / 2)
  local wall = lead:length() > 0 and me.world:raycast(waist, waist + lead)
  return feet + (wall and lead:normalized() * math.max(wall.distance - me:radius(), 0) or lead)
end

---@type skitter.Hook
local function lie_in_wait(me, state, params)
  local prey, now = state.prey, me:time()
  local landing = prey and me:can_see(prey, ALL_ROUND) and landing_place(me, prey)
  local is_near = landing
    and (landing - me):flat(me.world.gravity:normalized()):length() <= params.range
  if landing and is_near and me:grounded() ~= "air" then
    state.has_sprung = true
    me:crouch(false)
    me:launch(landing)
    me:emit("ambush", { target = prey })
    return me:sleep "move"
  end

  local is_moving = me:move_status() == "moving"
  local is_exposed = landing and not is_moving and me:grounded() ~= "ceiling"
  if not state.hid_at or (is_exposed and now > state.hid_at + PATIENCE_SECONDS) then
    if not me.world:can_query() then
      return "running"
    end
    state.hid_at = now
    hide(me, state, params)
  end
  me:crouch(state.crouches == true and me:move_status() ~= "moving")
  return me:sleep(CHECK_SECONDS, "sight")
end

return ai.state {
  name = "ambush",
  params = { radius = ai.metres(10), range = ai.metres(3) },
  types = { around = "point", radius = "positive", range = "amount", speed = "amount" },

  enter = function(me, state)
    state.prey, state.hid_at, state.crouches, state.has_sprung = nil, nil, false, false
    me:sweep_gaze(360, 3)
  end,

  tick = function(me, state, params)
    -- In hiding it would forget a target.
    local prey = not state.has_sprung and me:target() or state.prey
    state.prey = prey and prey:alive() and prey or nil
    if not state.has_sprung then
      return lie_in_wait(me, state, params)
    elseif me:move_status() == "moving" then
      return me:sleep "move"
    elseif state.prey then
      local reach = me:radius() + prey:radius() + REACH_METRES * me.world.units_per_metre
      local hits = me:distance_to(prey) <= reach and me:can_see(prey, ALL_ROUND)
      me:emit(hits and "hit" or "missed", { target = prey })
    end
    return "success"
  end,
}
