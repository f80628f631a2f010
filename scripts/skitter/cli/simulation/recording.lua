-- Watches a run: tells the timeline as it happens, and keeps what the summary and picture need.

---A spell in one state.
---@class skitter.cli.Stint
---@field state string
---@field began number
---@field points skitter.Vec[]
---@field curve? skitter.Path the first that it set out on

---A spell off the floor.
---@class skitter.cli.Passage
---@field surface skitter.Surface
---@field points skitter.Vec[]
---@field normals skitter.Vec[]

---@class skitter.cli.Track
---@field agent skitter.Agent
---@field number integer
---@field name string
---@field stints skitter.cli.Stint[] only the latest, unless it is drawn
---@field passages skitter.cli.Passage[]
---@field passage? skitter.cli.Passage the one under way
---@field is_drawn boolean
---@field stateless_since? number

---A count for each name, and the names in the order first met.
---@class skitter.cli.Tally
---@field [integer] { name: string, count: integer, seconds: number }
---@field by_name table<string, { name: string, count: integer, seconds: number }>

---@class skitter.cli.Recording
---@field world skitter.World
---@field player skitter.Target
---@field tell fun(time: number, who: string, what: string)
---@field tracks skitter.cli.Track[]
---@field by_agent table<skitter.Agent, skitter.cli.Track>
---@field most_drawn integer
---@field player_trail skitter.Vec[]
---@field marks { type: string, position: skitter.Vec }[]
---@field states skitter.cli.Tally
---@field events skitter.cli.Tally
local Recording = {}
Recording.__index = Recording

Recording.IDLE = "(idle)"

-- A tree that has ended is in no state until its next tick. Gaps and repeats shorter than this are
-- not news.
local BRIEF_SECONDS = 0.5
local TRAIL_METRES = 0.25

---@param player skitter.Target
---@param most_drawn integer how many enemies' trails to keep
---@param tell fun(time: number, who: string, what: string)
---@return skitter.cli.Recording
function Recording.new(player, most_drawn, tell)
  return setmetatable({
    world = player.world,
    player = player,
    tell = tell,
    tracks = {},
    by_agent = {},
    most_drawn = most_drawn,
    player_trail = { player:position() },
    marks = {},
    states = { by_name = {} },
    events = { by_name = {} },
  }, Recording)
end

---@param tally skitter.cli.Tally
---@param name string
local function count(tally, name)
  local row = tally.by_name[name]
  if not row then
    row = { name = name, count = 0, seconds = 0 }
    tally.by_name[name], tally[#tally + 1] = row, row
  end
  row.count = row.count + 1
end

---@param agent skitter.Agent
---@return skitter.cli.Track
function Recording:track_of(agent)
  if not self.by_agent[agent] then
    local number = #self.tracks + 1
    self.tracks[number] = {
      agent = agent,
      number = number,
      name = ("%s %d"):format(agent._compiled and agent._compiled.name or "agent", number),
      stints = {},
      passages = {},
      is_drawn = number <= self.most_drawn,
    }
    self.by_agent[agent] = self.tracks[number]
  end
  return self.by_agent[agent]
end

---@param agent skitter.Agent
---@param last? skitter.cli.Stint
---@param state string
---@return string
local function describe_change(agent, last, state)
  local text = last and ("%s -> %s"):format(last.state, state) or state
  local history = agent:history()
  for i = #history, 1, -1 do
    local entry = history[i]
    local is_relevant = state == Recording.IDLE or (last and entry.state == last.state)
    if is_relevant and entry.event == "failure" then
      return ("%s  (%s failed%s)"):format(
        text,
        entry.state,
        entry.reason and ": " .. entry.reason or ""
      )
    elseif is_relevant and entry.event ~= "entered" then
      break
    end
  end
  return text
end

---@param track skitter.cli.Track
---@param state string
function Recording:begin_stint(track, state)
  local agent, last, now = track.agent, track.stints[#track.stints], self.world:time()
  self.tell(now, track.name, describe_change(agent, last, state))
  count(self.states, state)
  if last then
    table.insert(last.points, agent:position())
  end
  local stint = { state = state, began = now, points = { agent:position() } }
  track.stints[track.is_drawn and #track.stints + 1 or 1] = stint
end

---@param track skitter.cli.Track
function Recording:follow_state(track)
  local state, last, now = track.agent:state(), track.stints[#track.stints], self.world:time()
  local gap_began = track.stateless_since
  track.stateless_since = not state and (gap_began or now) or nil
  if state then
    local is_repeat = last and gap_began and now - last.began >= BRIEF_SECONDS
    if not last or last.state ~= state or is_repeat then
      self:begin_stint(track, state)
    end
  elseif gap_began and now - gap_began >= BRIEF_SECONDS then
    if not last or last.state ~= Recording.IDLE then
      self:begin_stint(track, Recording.IDLE)
    end
  end
end

---@param points skitter.Vec[]
---@param entity skitter.Entity
---@return boolean grew
local function extend(points, entity)
  local has_moved = entity:distance_to(points[#points])
    >= TRAIL_METRES * entity.world.units_per_metre
  if has_moved then
    points[#points + 1] = entity:position()
  end
  return has_moved
end

---@param track skitter.cli.Track
local function follow_surface(track)
  local agent, passage = track.agent, track.passage
  local surface = agent:grounded()
  if passage and passage.surface == surface then
    if extend(passage.points, agent) then
      table.insert(passage.normals, agent:up())
    end
    return
  elseif passage then
    table.insert(passage.points, agent:position())
  end
  track.passage = nil
  if surface ~= "floor" then
    track.passage = { surface = surface, points = { agent:position() }, normals = { agent:up() } }
    table.insert(track.passages, track.passage)
  end
end

---@param track skitter.cli.Track
function Recording:follow(track)
  self:follow_state(track)
  if track.is_drawn then
    follow_surface(track)
  end
  local stint = track.stints[#track.stints]
  if not stint then
    return
  end
  local row = self.states.by_name[stint.state]
  row.seconds = row.seconds + 1 / self.world.rate
  if track.is_drawn and extend(stint.points, track.agent) and not stint.curve then
    local path = track.agent:path()
    stint.curve = path and path.on_spline and path or nil
  end
end

---Call after every step.
---@param agents skitter.Agent[]
function Recording:step(agents)
  for _, agent in ipairs(agents) do
    self:follow(self:track_of(agent))
  end
  if self.most_drawn > 0 and self.player:alive() then
    extend(self.player_trail, self.player)
  end
end

local VERBS =
  { seen = "sees", lost = "loses", hit = "hits", heard = "hears", bumped = "bumps into" }
local ACTIONS = {
  jump = "jumps",
  launch = "launches itself",
  landed = "lands",
  crouch = "crouches",
  stand = "stands up",
  stuck = "is stuck",
}
local LEAPS = { sprint_jump = "sprint-jumps", drop = "drops" }

---@param event skitter.Event
---@return string
function Recording:describe(event)
  local verb, data = VERBS[event.type], type(event.data) == "table" and event.data or {}
  if event.type == "jump" and LEAPS[data.move] then
    return LEAPS[data.move]
  elseif not verb then
    return ACTIONS[event.type] or ('emits "%s"'):format(event.type)
  end
  local other = data.target or data.source or data.other
  if other == self.player then
    return verb .. " the player"
  end
  local unnamed = event.type == "bumped" and "a wall" or "something"
  return ("%s %s"):format(verb, self.by_agent[other] and self.by_agent[other].name or unnamed)
end

---@param event skitter.Event
function Recording:note(event)
  local agent = event.agent
  local track = agent and self:track_of(agent)
  count(self.events, event.type)
  local what = event.type == "error" and "has an error" or self:describe(event)
  self.tell(event.time, track and track.name or "world", what)

  local is_marked = event.type == "seen" or event.type == "hit"
  if is_marked and track and track.is_drawn and track.agent:alive() then
    table.insert(self.marks, { type = event.type, position = track.agent:position() })
  end
end

return Recording
