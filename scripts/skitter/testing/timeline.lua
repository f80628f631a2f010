-- What has happened in a world: its agents' changes of state and its events, in order.

---@class skitter.TimelineEntry
---@field time number
---@field agent? skitter.Agent
---@field event? skitter.Event for an event
---@field state? string for a change of state
---@field change? "entered" | skitter.Outcome
---@field reason? string

---@class skitter.Timeline
---@field entries skitter.TimelineEntry[]
---@field private read table<integer, { time: number, count: integer }> by agent id
local Timeline = {}
Timeline.__index = Timeline

local MOST_LINES = 60

---@return skitter.Timeline
function Timeline.new()
  return setmetatable({ entries = {}, read = {} }, Timeline)
end

---A history is a short window, so the place reached in it is kept as a time and a count.
---@param agent skitter.Agent
function Timeline:add_changes(agent)
  local read = self.read[agent.id] or { time = -math.huge, count = 0 }
  self.read[agent.id] = read
  local to_skip = read.count
  for _, item in ipairs(agent:history()) do
    if item.time == read.time and to_skip > 0 then
      to_skip = to_skip - 1
    elseif item.time >= read.time then
      read.count = item.time == read.time and read.count + 1 or 1
      read.time, to_skip = item.time, 0
      self.entries[#self.entries + 1] = {
        time = item.time,
        agent = agent,
        state = item.state,
        change = item.event,
        reason = item.reason,
      }
    end
  end
end

---Takes in what is new, and gives the message of the first script error among it.
---@param world skitter.World
---@return string?
function Timeline:catch_up(world)
  local first_error
  for event in world:events() do
    self.entries[#self.entries + 1] = { time = event.time, agent = event.agent, event = event }
    first_error = first_error or (event.type == "error" and event.data.message or nil)
  end
  for _, agent in ipairs(world:agents()) do
    self:add_changes(agent)
  end
  return first_error
end

---@param entry skitter.TimelineEntry
---@return string
local function describe(entry)
  local what = entry.event and ("event %s"):format(entry.event.type)
    or ("%s %s"):format(entry.state, entry.change)
  local why = entry.reason and (" (%s)"):format(entry.reason) or ""
  return ("%8.2f s  %s: %s%s"):format(entry.time, tostring(entry.agent or "world"), what, why)
end

---The latest entries, a line each.
---@return string
function Timeline:text()
  local first = math.max(1, #self.entries - MOST_LINES + 1)
  local lines = { first > 1 and ("  (%d earlier entries)"):format(first - 1) or nil }
  for i = first, #self.entries do
    lines[#lines + 1] = describe(self.entries[i])
  end
  return lines[1] and table.concat(lines, "\n") or "  (no states and no events)"
end

return Timeline
