-- Where the player and the first enemies of a run go, for its picture.
local overlay = require "skitter.cli.picture.overlay"

---@alias skitter.cli.Contact { position: skitter.Vec, normal: skitter.Vec, surface: string }

---@class skitter.cli.Trail
---@field agent skitter.Agent
---@field state? string
---@field surface? skitter.Surface
---@field state_line? skitter.Vec[] since it entered that state
---@field surface_line? skitter.Vec[] since it came to that surface
---@field has_curve? boolean whether that state has set out on one
---@field contacts skitter.cli.Contact[] with walls and ceilings

---@class skitter.cli.Trails
---@field player skitter.Vec[]
---@field enemies skitter.cli.Trail[] by the timeline's numbers
---@field all skitter.Vec[][]
---@field by_state table<string, skitter.Vec[][]>
---@field by_surface table<string, skitter.Vec[][]>
---@field curves skitter.cli.Shape[] the first that each state set out on
---@field marks table<string, skitter.Vec[][]> by the type of event
local Trails = {}
Trails.__index = Trails

-- More trails than this are a tangle.
Trails.MOST = 32

local METRES_BETWEEN_POINTS = 0.25

---@param player skitter.Target
---@return skitter.cli.Trails
function Trails.new(player)
  local line = { player:position() }
  return setmetatable({
    player = line,
    enemies = {},
    all = { line },
    by_state = {},
    by_surface = {},
    curves = {},
    marks = { seen = {}, hit = {} },
  }, Trails)
end

---@param line skitter.Vec[]
---@param entity skitter.Entity
---@return boolean grew
local function extend(line, entity)
  local least = METRES_BETWEEN_POINTS * entity.world.units_per_metre
  local has_moved = entity:distance_to(line[#line]) >= least
  line[#line + 1] = has_moved and entity:position() or nil
  return has_moved
end

---Ends a line where the agent is, and starts the next there.
---@param lines table<string, skitter.Vec[][]>
---@param key string
---@param last? skitter.Vec[]
---@param agent skitter.Agent
---@return skitter.Vec[]
local function start_line(lines, key, last, agent)
  local line = { agent:position() }
  table.insert(last or {}, line[1])
  lines[key] = lines[key] or {}
  table.insert(lines[key], line)
  return line
end

---@param trail skitter.cli.Trail
function Trails:follow_surface(trail)
  local agent, surface = trail.agent, trail.agent:grounded()
  if surface ~= trail.surface then
    trail.surface = surface
    trail.surface_line = start_line(self.by_surface, surface, trail.surface_line, agent)
  elseif surface ~= "floor" and extend(trail.surface_line, agent) and surface ~= "air" then
    local contact = { position = agent:position(), normal = agent:up(), surface = surface }
    table.insert(trail.contacts, contact)
  end
end

---@param trail skitter.cli.Trail
---@param state string
function Trails:follow_state(trail, state)
  local agent = trail.agent
  if state ~= trail.state then
    trail.state, trail.has_curve = state, false
    trail.state_line = start_line(self.by_state, state, trail.state_line, agent)
    table.insert(self.all, trail.state_line)
  elseif extend(trail.state_line, agent) and not trail.has_curve then
    local curve = overlay.shapes(overlay.read(agent.world, "curves", { only = agent }), "lines")[1]
    self.curves[#self.curves + 1], trail.has_curve = curve, curve ~= nil
  end
end

---Call after every step of the timeline.
---@param timeline skitter.cli.Timeline
function Trails:step(timeline)
  if timeline.player:alive() then
    extend(self.player, timeline.player)
  end
  for number = 1, math.min(#timeline.tracks, Trails.MOST) do
    local track = timeline.tracks[number]
    self.enemies[number] = self.enemies[number] or { agent = track.agent, contacts = {} }
    if track.agent:alive() then
      self:follow_surface(self.enemies[number])
      if track.state then
        self:follow_state(self.enemies[number], track.state)
      end
    end
  end
end

---@param event skitter.Event
function Trails:note(event)
  local marks = self.marks[event.type]
  for _, trail in ipairs(marks and self.enemies or {}) do
    if trail.agent == event.agent and trail.agent:alive() then
      table.insert(marks, { trail.agent:position() })
    end
  end
end

return Trails
