-- Keeps its place in a formation, and falls in behind its leader where there is no room for that.
local ai = require "skitter.ai"
local skitter = require "skitter"

local CHECK_SECONDS = 0.1

-- It heads for where its place will be in this many seconds, and makes up a lag in about as long.
local LEAD_SECONDS = 0.6

-- To catch up, it goes at most this many times its speed.
local HURRY = 1.35

-- A leader that is slower than this, in metres a second, may turn without the formation doing so.
local STANDSTILL = 0.3

local USUAL_OFFSET_METRES = 2

---@param me skitter.Agent
---@param offset skitter.Vec as if the leader faced +x
---@param heading skitter.Vec
---@return skitter.Vec
local function turned(me, offset, heading)
  local up = -me.world.gravity:normalized()
  local aside = offset:dot(up:cross { 1, 0, 0 })
  return heading * offset.x + up:cross(heading) * aside + up * offset:dot(up)
end

---The floor at a place in the formation, unless something lies between that and the leader.
---@param me skitter.Agent
---@param leader skitter.Vec
---@param place skitter.Vec
---@return skitter.Vec?
local function open_floor(me, leader, place)
  local world = me.world
  local floor = world:nearest(place, { body = me, within = me:height() })
  local waist = world.gravity:normalized() * (-me:height() / 2)
  local is_there = floor and (floor - place):flat(waist:normalized()):length() < me:radius()
  return floor and is_there and not world:raycast(leader + waist, floor + waist) and floor or nil
end

return ai.state {
  name = "follow",
  types = { leader = "entity", offset = "point", speed = "amount" },

  enter = function(me, state)
    state.heading, state.usual_speed = nil, me:body().speed
  end,

  tick = function(me, state, params)
    local leader, metre = params.leader, me.world.units_per_metre
    if not (leader and leader:alive()) or leader == me then
      return "failure", "no_leader"
    end
    local velocity = leader:velocity():flat(me.world.gravity:normalized())
    local is_walking = velocity:length() > STANDSTILL * metre
    state.heading = is_walking and velocity:normalized() or state.heading or leader:facing()

    local offset = skitter.vec(params.offset or { -USUAL_OFFSET_METRES * metre, 0, 0 })
    local place = leader:position() + turned(me, offset, state.heading)
    local lead = velocity * LEAD_SECONDS
    local goal = open_floor(me, leader:position(), place + lead)
    local speed, has_way = params.speed or state.usual_speed, true
    if not goal then
      local gap = math.max(offset:length(), 2 * me:radius() + leader:radius())
      speed = is_walking and HURRY * speed or speed
      has_way = me:go_to(leader, { speed = speed, stop_distance = gap, closest = true }) == true
    elseif is_walking then
      speed = math.min(me:distance_to(goal) / LEAD_SECONDS, HURRY * speed)
      has_way = me:go_to(goal, { speed = speed, closest = true }) == true
    elseif me:distance_to(goal) > me:radius() / 2 then
      has_way = me:go_to(goal, { speed = speed, closest = true }) == true
    elseif me:move_status() ~= "moving" then
      me:face(goal + state.heading * (1000 * metre))
    end
    if not has_way then
      return "failure", "unreachable"
    end
    return me:sleep(CHECK_SECONDS)
  end,
}
