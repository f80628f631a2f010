-- The changes of state and the events of a run: told as they happen, and counted.

---One enemy.
---@class skitter.cli.Track
---@field agent skitter.Agent
---@field name string
---@field state? string the last that was told
---@field began number when it entered that
---@field stateless_since? number

---A count for each name, and the names in the order first met.
---@class skitter.cli.Tally
---@field [integer] { name: string, count: integer, seconds: number }
---@field by_name table<string, { name: string, count: integer, seconds: number }>

---@class skitter.cli.Timeline
---@field world skitter.World
---@field player skitter.Target
---@field tell fun(time: number, who: string, what: string)
---@field tracks skitter.cli.Track[]
---@field by_agent table<skitter.Agent, skitter.cli.Track>
---@field states skitter.cli.Tally
---@field events skitter.cli.Tally
local Timeline = {}
Timeline.__index = Timeline

local IDLE = "(idle)"

-- A tree that has ended is in no state until its next tick. Gaps and repeats shorter than this are
-- not told.
local BRIEF_SECONDS = 0.5

---@param player skitter.Target
---@param tell fun(time: number, who: string, what: string)
---@return skitter.cli.Timeline
function Timeline.new(player, tell)
  return setmetatable({
    world = player.world,
    player = player,
    tell = tell,
    tracks = {},
    by_agent = {},
    states = { by_name = {} },
    events = { by_name = {} },
  }, Timeline)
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
function Timeline:track_of(agent)
  if not self.by_agent[agent] then
    local kind = agent._compiled and agent._compiled.name or "agent"
    local name = ("%s %d"):format(kind, #self.tracks + 1)
    self.by_agent[agent] = { agent = agent, name = name, began = 0 }
    table.insert(self.tracks, self.by_agent[agent])
  end
  return self.by_agent[agent]
end

---@param agent skitter.Agent
---@param last? string
---@param state string
---@return string
local function describe_change(agent, last, state)
  local text = last and ("%s -> %s"):format(last, state) or state
  local history = agent:history()
  for i = #history, 1, -1 do
    local entry = history[i]
    local is_relevant = state == IDLE or entry.state == last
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
function Timeline:enter(track, state)
  local now = self.world:time()
  self.tell(now, track.name, describe_change(track.agent, track.state, state))
  count(self.states, state)
  track.state, track.began = state, now
end

---@param track skitter.cli.Track
function Timeline:follow(track)
  local state, now, gap_began = track.agent:state(), self.world:time(), track.stateless_since
  track.stateless_since = not state and (gap_began or now) or nil
  if state then
    if state ~= track.state or (gap_began and now - track.began >= BRIEF_SECONDS) then
      self:enter(track, state)
    end
  elseif gap_began and now - gap_began >= BRIEF_SECONDS and track.state ~= IDLE then
    self:enter(track, IDLE)
  end
  if track.state then
    local row = self.states.by_name[track.state]
    row.seconds = row.seconds + 1 / self.world.rate
  end
end

---Call after every step.
---@param agents skitter.Agent[]
function Timeline:step(agents)
  for _, agent in ipairs(agents) do
    self:follow(self:track_of(agent))
  end
end

local VERBS =
  { seen = "sees", lost = "loses", hit = "hits", heard = "hears", bumped = "bumps into" }
local ACTIONS = {
  jump = "jumps",
  launch = "launches itself",
  jump_windup = "winds up to leap",
  jump_cancelled = "gives up its leap",
  landed = "lands",
  crouch = "crouches",
  stand = "stands up",
  stuck = "is stuck",
}
local LEAPS = { sprint_jump = "sprint-jumps", drop = "drops" }

---@param event skitter.Event
---@return string
function Timeline:describe(event)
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
function Timeline:note(event)
  local agent = event.agent
  local track = agent and self:track_of(agent)
  count(self.events, event.type)
  local what = event.type == "error" and "has an error" or self:describe(event)
  self.tell(event.time, track and track.name or "world", what)
end

return Timeline
