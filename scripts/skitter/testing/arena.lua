-- An arena runs a world, and fails a test with a timeline when it does not go as expected.
local ai = require "skitter.ai"
local check = require "skitter.support.check"
local native = require "skitter.loader.native"
local node = require "skitter.ai.node"
local skitter = require "skitter"

local NEAR_METRES = 0.1
local PATIENCE_SECONDS, LONGEST_RUN_SECONDS = 30, 1000000

---@class skitter.Arena
---@field world skitter.World
---@field player skitter.Target nil unless asked for
---@field _log skitter.Timeline
---@field _allow_errors boolean?
local Arena = { __name = "skitter.arena" }
Arena.__index = Arena

---The states and events so far, as text.
---@return string
function Arena:timeline(...)
  check.method("timeline", self, Arena, ...)
  self._log:catch_up(self.world)
  return self._log:text()
end

---Fails the test, with the timeline, unless `value` is true.
---@param value any
---@param message? string
function Arena:expect(value, message, ...)
  check.method("expect", self, Arena, ...)
  if not value then
    local text = "%s%s, at %.2f s. Timeline:\n%s"
    local what = message or "an expectation failed"
    error(text:format(native.caller(), what, self.world:time(), self._log:text()), 0)
  end
end

---@param arena skitter.Arena
local function catch_up(arena)
  local first_error = arena._log:catch_up(arena.world)
  if first_error and not arena._allow_errors then
    arena:expect(false, ("%s\nA script failed"):format(first_error))
  end
end

---As `world:spawn`, but it also takes a bare tree, and fails the test if there is no agent.
---@param source? string | skitter.Behaviour | skitter.Node
---@param options? skitter.SpawnOptions
---@return skitter.Agent
function Arena:spawn(source, options, ...)
  check.method("spawn", self, Arena, ...)
  if node.is(source) then
    source = ai.behaviour {
      tree = source --[[@as skitter.Node]],
    }
  end
  local agent, reason, detail = self.world:spawn(source --[[@as string]], options)
  self:expect(agent, ("could not spawn: %s"):format(detail or reason))
  return agent --[[@as skitter.Agent]]
end

---Steps until `is_done` gives a true value, which it returns, or the time is up.
---@param arena skitter.Arena
---@param call string
---@param seconds any
---@param is_done fun(): any
---@return any
local function advance(arena, call, seconds, is_done)
  if type(seconds) ~= "number" or not (seconds >= 0 and seconds <= LONGEST_RUN_SECONDS) then
    local found = check.describe(seconds)
    check.fail(call, "seconds must be from 0 to %d, got %s", LONGEST_RUN_SECONDS, found)
  end
  local rounding = 1e-6
  for _ = 1, math.ceil((seconds - rounding) * arena.world.rate) do
    arena.world:step()
    catch_up(arena)
    local result = is_done()
    if result then
      return result
    end
  end
end

---@param seconds number
---@param each? fun() called after every step
function Arena:run(seconds, each, ...)
  check.method("run", self, Arena, ...)
  check.optional("run", "what to call after each step", each, "function")
  advance(self, "run", seconds, function()
    if each then
      each()
    end
  end)
end

---@param arena skitter.Arena
---@param call string
---@param what string
---@param within? number
---@param is_done fun(): any
---@return any
local function await(arena, call, what, within, is_done)
  within = within or PATIENCE_SECONDS
  local result = advance(arena, call, within, is_done)
  arena:expect(result, ("waited %g s for %s"):format(within, what))
  return result
end

---Runs at least one step, until the condition gives a true value, and returns that.
---@param condition fun(): any
---@param within? number seconds before the test fails; default 30
---@return any
function Arena:run_until(condition, within, ...)
  check.method("run_until", self, Arena, ...)
  check.type("run_until", "the condition", condition, "function")
  return await(self, "run_until", "the condition", within, condition)
end

---@param arena skitter.Arena
---@param call string
---@param what string
---@param within? number
---@param matches fun(entry: skitter.TimelineEntry): any
---@return skitter.TimelineEntry
local function await_entry(arena, call, what, within, matches)
  local entries = arena._log.entries
  local checked = #entries
  return await(arena, call, what, within, function()
    while checked < #entries do
      checked = checked + 1
      if matches(entries[checked]) then
        return entries[checked]
      end
    end
  end)
end

---@param call string
---@param arena skitter.Arena
---@param agent any
local function check_agent(call, arena, agent)
  if getmetatable(agent) ~= native.types.agent then
    check.fail(call, "it takes an agent, got %s", check.describe(agent))
  elseif agent.world ~= arena.world then
    check.fail(call, "%s belongs to another world", tostring(agent))
  end
end

---@param call string
---@param arena skitter.Arena
---@param agent any
---@param state any
local function check_agent_and_state(call, arena, agent, state)
  check_agent(call, arena, agent)
  check.type(call, "the state's name", state, "string")
end

---Runs until the agent is in the state, or enters it if only for an instant.
---@param agent skitter.Agent
---@param state string
---@param within? number
function Arena:run_until_state(agent, state, within, ...)
  check.method("run_until_state", self, Arena, ...)
  check_agent_and_state("run_until_state", self, agent, state)
  if agent:state() ~= state then
    local what = ("%s to enter '%s'"):format(tostring(agent), state)
    await_entry(self, "run_until_state", what, within, function(entry)
      return entry.agent == agent and entry.state == state and entry.change == "entered"
    end)
  end
end

---Runs until the state next ends, and tells how.
---@param agent skitter.Agent
---@param state string
---@param within? number
---@return skitter.Outcome
---@return string? reason
function Arena:run_until_end(agent, state, within, ...)
  check.method("run_until_end", self, Arena, ...)
  check_agent_and_state("run_until_end", self, agent, state)
  local what = ("'%s' of %s to end"):format(state, tostring(agent))
  local found = await_entry(self, "run_until_end", what, within, function(entry)
    return entry.agent == agent and entry.state == state and entry.change ~= "entered"
  end)
  local outcome = found.change --[[@as skitter.Outcome]]
  return outcome, found.reason
end

---Runs until the next event of that type, and returns it.
---@param type string
---@param within? number
---@return skitter.Event
function Arena:run_until_event(type, within, ...)
  check.method("run_until_event", self, Arena, ...)
  check.type("run_until_event", "the type", type, "string")
  local what = ("a '%s' event"):format(type)
  return await_entry(self, "run_until_event", what, within, function(entry)
    return entry.event and entry.event.type == type
  end).event
end

---The events so far, of one type or all, and of one agent or all.
---@param type? string
---@param agent? skitter.Agent
---@return skitter.Event[]
function Arena:events(type, agent, ...)
  check.method("events", self, Arena, ...)
  check.optional("events", "the type", type, "string")
  if agent ~= nil then
    check_agent("events", self, agent)
  end
  catch_up(self)
  local found = {}
  for _, entry in ipairs(self._log.entries) do
    local event = entry.event
    if event and (not type or event.type == type) and (not agent or event.agent == agent) then
      found[#found + 1] = event
    end
  end
  return found
end

---The names of the states that the agent has entered, in order.
---@param agent skitter.Agent
---@return string[]
function Arena:states(agent, ...)
  check.method("states", self, Arena, ...)
  check_agent("states", self, agent)
  catch_up(self)
  local names = {}
  for _, entry in ipairs(self._log.entries) do
    if entry.agent == agent and entry.change == "entered" then
      names[#names + 1] = entry.state
    end
  end
  return names
end

---@param agent skitter.Agent
---@param state string
function Arena:expect_state(agent, state, ...)
  check.method("expect_state", self, Arena, ...)
  check_agent_and_state("expect_state", self, agent, state)
  local found = agent:state() or "no state"
  self:expect(found == state, ("%s is in '%s', not '%s'"):format(tostring(agent), found, state))
end

---@param type string
---@param count integer how many there must have been so far
function Arena:expect_events(type, count, ...)
  check.method("expect_events", self, Arena, ...)
  check.type("expect_events", "the type", type, "string")
  check.type("expect_events", "the count", count, "number")
  local found = #self:events(type)
  self:expect(found == count, ("there were %d '%s' events, not %g"):format(found, type, count))
end

---@param found skitter.Point
---@param wanted skitter.Point
---@param within? number default 0.1 m
function Arena:expect_near(found, wanted, within, ...)
  check.method("expect_near", self, Arena, ...)
  check.optional("expect_near", "the distance", within, "number")
  found, wanted = skitter.vec(found), skitter.vec(wanted)
  within = within or NEAR_METRES * self.world.units_per_metre
  local distance = found:distance(wanted)
  local text = "%s is %g from %s, not within %g"
  self:expect(distance <= within, text:format(tostring(found), distance, tostring(wanted), within))
end

return Arena
