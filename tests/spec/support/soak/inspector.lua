-- Watches every agent after every step, by rays against the level's own triangles.
local skitter = require "skitter"

local Inspector = {}
Inspector.__index = Inspector

local LONGEST_STALL, LONGEST_FLIGHT, EVICTION_STEPS = 30 * 60, 10 * 60, 45
local ABOVE_STAIRS_METRES, STAIR_STEPS = 0.6, 15
local UP = skitter.vec(0, 1, 0)
local STALL_METRES, LONGEST_STEP_METRES, OUTSIDE_METRES = 1, 1.5, 2

function Inspector.new(level)
  local self =
    setmetatable({ tracks = {}, faults = {}, events = {}, checks = 0, rescues = 0 }, Inspector)
  self.bare = skitter.world { level = level }
  self.min, self.max = level:bounds()
  return self
end

function Inspector:fault(game, kind, agent)
  local track = self.tracks[agent.id]
  if not track.faults[kind] then
    track.faults[kind] = true
    self.faults[#self.faults + 1] = ("step %d: %s: %s %d, %s, %s, on %s, from %s to %s"):format(
      game.steps,
      kind,
      agent.memory.kind or "player",
      agent.id,
      tostring(agent:state()),
      agent:move_status(),
      agent:grounded(),
      tostring(track.feet),
      tostring(agent:position())
    )
  end
end

local function is_finite(vector)
  return (vector.x + vector.y + vector.z) * 0 == 0
end

function Inspector:is_outside(point)
  local min, max, margin = self.min, self.max, OUTSIDE_METRES
  local beside = math.max(min.x - point.x, point.x - max.x, min.z - point.z, point.z - max.z)
  return beside > margin or point.y < min.y - margin
end

-- Feet take a stair in one step, so a move may also go up, across and down, and a leap may clip one
-- on its way up. A door that has just come down may still be putting somebody out.
function Inspector:has_crossed(game, track, feet, middle)
  local solids = game.steps - game.door_step > EVICTION_STEPS and game.world or self.bare
  local from = track.middle
  local hit = solids:raycast(from, middle)
  if not hit then
    return false
  end
  -- A short body may have no more than its own height clear above it.
  local y = math.max(track.feet.y, feet.y) + math.min(ABOVE_STAIRS_METRES, 0.95 * track.height)
  local up, over = { from.x, y, from.z }, { middle.x, y, middle.z }
  if solids:raycast(up, over) then
    return true
  elseif game.steps - track.met_stair_at < STAIR_STEPS then
    return false
  elseif solids:raycast(from, up) then
    return true
  elseif math.abs(hit.normal.y) < 0.5 then
    track.met_stair_at = game.steps
    return false
  end
  return solids:raycast(over, middle) ~= nil
end

-- A point inside the body. One that has landed askew stands over its feet while it rights itself,
-- and a crawler that turns in a corner lies along `up`. One that has gone through a wall has taken
-- both points with it.
local function find_middle(world, agent, track, feet)
  local reach = 0.7 * track.radius
  local likely, other = feet + agent:up() * reach, feet + UP * reach
  if agent:grounded() == "floor" then
    likely, other = other, likely
  end
  local is_other = track.feet
    and likely ~= other
    and is_finite(likely + other)
    and world:raycast(track.middle, likely)
    and not world:raycast(track.middle, other)
  return is_other and other or likely
end

function Inspector:check_place(game, agent, track, feet)
  local middle = find_middle(game.world, agent, track, feet)
  if not is_finite(middle) then
    self:fault(game, "not a number", agent)
  elseif self:is_outside(feet) then
    self:fault(game, "out of the level", agent)
  elseif track.feet and self:has_crossed(game, track, feet, middle) then
    self:fault(game, "through a wall", agent)
  elseif track.feet and track.feet:distance(feet) > LONGEST_STEP_METRES then
    self:fault(game, "a jump in place", agent)
  end
  track.feet, track.middle = feet, middle
end

function Inspector:check_progress(game, agent, track, feet)
  if not is_finite(agent:facing() + agent:gaze() + agent:velocity()) then
    self:fault(game, "not a number", agent)
  end
  if agent:move_status() ~= "moving" or feet:distance(track.anchor) > STALL_METRES then
    track.anchor, track.stalled_at = feet, game.steps
  elseif game.steps - track.stalled_at > LONGEST_STALL then
    self:fault(game, "stuck without an event", agent)
  end
  if agent:grounded() ~= "air" or track.fixed or agent:flying() then
    track.landed_at = game.steps
  elseif game.steps - track.landed_at > LONGEST_FLIGHT then
    self:fault(game, "never lands", agent)
  end
end

local function new_track(game, agent)
  local body = agent:body()
  return {
    radius = body.radius,
    height = body.height,
    fixed = body.driver == "fixed",
    anchor = agent:position(),
    stalled_at = game.steps,
    landed_at = game.steps,
    met_stair_at = -math.huge,
    faults = {},
  }
end

function Inspector:take_events(game)
  for event in game.world:events() do
    self.events[event.type] = (self.events[event.type] or 0) + 1
    local track = event.agent and self.tracks[event.agent.id]
    if event.type == "stuck" and track then
      track.stalled_at = game.steps
      -- One that was knocked out of the level lands and is stuck at once, as it is put back.
      if track.told_of_landing_at == game.steps then
        track.feet, self.rescues = nil, self.rescues + 1
      end
    elseif event.type == "link_end" and track then
      track.feet = nil
    elseif event.type == "landed" and track then
      track.told_of_landing_at = game.steps
    elseif event.type == "error" and event.agent then
      self.faults[#self.faults + 1] = ("step %d: %s"):format(game.steps, event.data.message)
    end
  end
end

function Inspector:look(game)
  self:take_events(game)
  local known = game.restore_step == game.steps and {} or self.tracks
  self.tracks = {}
  for _, agent in ipairs(game.world:agents()) do
    local track, feet = known[agent.id] or new_track(game, agent), agent:position()
    self.tracks[agent.id] = track
    -- A link by hand may pass through walls, and be of any length.
    if agent:link() then
      track.feet = nil
    elseif feet ~= track.feet then
      self:check_place(game, agent, track, feet)
      self.checks = self.checks + 1
    end
    if (game.steps + agent.id) % 10 == 0 then
      self:check_progress(game, agent, track, feet)
    end
  end
end

return Inspector
