-- The methods of agents and targets that are written in Lua. meta/ describes the rest.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local events = require "skitter.world.events"
local fixtures = require "skitter.world.fixtures"
local messages = require "skitter.world.messages"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local slots = require "skitter.support.slots"
local task = require "skitter.script.task"

---@class skitter.Agent
---@field _compiled? skitter.CompiledBehaviour
---@field _tasks? table<integer, skitter.TaskRun>
---@field _overrides? table what `spawn` and `set_body` laid over the behaviour's traits
local Agent = native.types.agent

local Target = native.types.target

---Whether it has not been removed, and its world is open.
---@return boolean
function Agent:alive(...)
  check.no_options("alive", ...)
  if type(self) ~= "table" then
    check.method("alive", self, Agent)
  end
  return self[slots.ID] > 0
end
Target.alive = Agent.alive

function Agent:__tostring()
  return ("agent %s%s"):format(
    self.id,
    self._compiled and (" (%s)"):format(self._compiled.name) or ""
  )
end

function Target:__tostring()
  return ("target %s"):format(self.id)
end

---@param call string
---@param agent any
---@param ... any
local function check_alive(call, agent, ...)
  check.method(call, agent, Agent, ...)
  if not agent:alive() then
    check.fail(call, "entity %s has been removed", agent.id)
  end
end

local NO_JUMP = { height = 0, distance = 0, sprint_distance = 0, air_control = false, windup = 0 }

---One table that changes a body as two do in turn.
---@param earlier table
---@param later table
---@return table
local function combine_bodies(earlier, later)
  local body = data.copy(earlier)
  for name, value in pairs(later) do
    local beneath = name == "jump" and body.jump == false and data.copy(NO_JUMP) or body[name]
    local has_fields = (name == "jump" or name == "crawl") and type(beneath) == "table"
    if has_fields and value then
      data.copy_into(beneath, value == true and {} or value)
      value = beneath
    end
    body[name] = value
  end
  return body
end

---Lays fields over its present body. They outlast a reload, as those given to `spawn` do.
---@param fields skitter.Body
function Agent:set_body(fields, ...)
  check_alive("set_body", self, ...)
  check.type("set_body", "the body", fields, "table")
  fields = data.copy(fields, self.world.units_per_metre)
  native.set_body(self, fields)
  local overrides = self._overrides or {}
  overrides.body = combine_bodies(overrides.body or {}, fields)
  self._overrides = overrides
end

---One table that changes senses as two do in turn.
---@param earlier table
---@param later table
---@return table
local function combine_senses(earlier, later)
  local senses = data.copy(earlier)
  for name, value in pairs(later) do
    if type(value) == "table" then
      local beneath = senses[name] or (senses[name] == false and { range = 0 }) or {}
      beneath.keep_range = not value.range and beneath.keep_range or nil
      value = data.assign(beneath, value)
    end
    senses[name] = value
  end
  return senses
end

---Lays fields over its present senses. They outlast a reload, as those given to `spawn` do.
---@param fields skitter.Senses
function Agent:set_senses(fields, ...)
  check_alive("set_senses", self, ...)
  check.type("set_senses", "the senses", fields, "table")
  fields = data.copy(fields, self.world.units_per_metre)
  native.set_senses(self, fields)
  local overrides = self._overrides or {}
  overrides.senses = combine_senses(overrides.senses or {}, fields)
  self._overrides = overrides
end

---Passes what it knows of an entity, if anything, to the friends within earshot. Each gets a
---"reported" event and message.
---@param entity skitter.Entity
---@param options? { radius: number? } default 10 m
---@return skitter.Agent[] told
function Agent:report(entity, options, ...)
  check_alive("report", self, ...)
  local listeners, told = native.report(self, entity, options), {}
  for i = 1, #listeners, 3 do
    told[#told + 1] = listeners[i]
    messages.send(
      listeners[i],
      "reported",
      { target = entity, position = listeners[i + 2], source = self }
    )
  end
  return told
end

---Queues an event for the game.
---@param type string
---@param payload? any the event's `data`; default: an empty table
function Agent:emit(type, payload, ...)
  check_alive("emit", self, ...)
  check.type("emit", "the type", type, "string")
  events.emit(self.world, type, self, payload == nil and {} or payload)
end

---Leaves a message for the agent's next tick.
---@param name string
---@param payload? any default true
function Agent:send(name, payload, ...)
  check.method("send", self, Agent, ...)
  check.type("send", "the name", name, "string")
  messages.send(self, name, payload == nil or payload)
end

---The data of a message that has come for this tick, or nil. Of several with one name, it is the
---one for which `ai.on` has started its child, and elsewhere the last.
---@param name string
---@return any
function Agent:message(name, ...)
  check_alive("message", self, ...)
  check.type("message", "the name", name, "string")
  return messages.current(self, name)
end

---The data of all the messages of a name that have come for this tick, in the order sent.
---@param name string
---@return any[]
function Agent:messages(name, ...)
  check_alive("messages", self, ...)
  check.type("messages", "the name", name, "string")
  return data.assign({}, messages.arrived(self, name) or {})
end

---The link by hand that it is on, or nil, and how far along it is, from 0 to 1.
---@return skitter.Fixture? link
---@return number? progress
function Agent:link(...)
  check_alive("link", self, ...)
  local id, progress, kind = native.link(self)
  if not id then
    return nil
  end
  return fixtures.handle_for(self.world, id, "link", kind), progress
end

---Pauses an `ai.task`.
---@param seconds number
function Agent:wait(seconds, ...)
  check.no_options("wait", ...)
  task.check_inside("wait", self)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then
    check.fail("wait", "seconds must be 0 or more, got %s", check.describe(seconds))
  end
  self:sleep(seconds)
  coroutine.yield()
end

---Pauses an `ai.task` until the move has ended, and for at least one tick.
---@return skitter.MoveStatus
function Agent:wait_move(...)
  check.no_options("wait_move", ...)
  task.check_inside("wait_move", self)
  repeat
    self:sleep "move"
    coroutine.yield()
  until self:move_status() ~= "moving"
  return self:move_status()
end

---@class skitter.Inspection
---@field kind string such as "sequence" or "state"
---@field name? string
---@field label? string a message, a test or a transition
---@field where string the file and line that made it
---@field status "idle" | "running" | skitter.Outcome how it stands, or last ended
---@field children skitter.Inspection[]

---The agent's tree with each node's status, as plain data; nil if it has no behaviour.
---@return skitter.Inspection?
function Agent:inspect(...)
  check_alive("inspect", self, ...)
  local compiled = self._compiled
  if not compiled then
    return nil
  end
  local views = {}
  for index, node in ipairs(compiled.nodes) do
    views[index] = {
      kind = node.kind,
      name = node.name,
      label = node.label or node.test,
      where = node.where,
      status = native.node_status(self, index),
      children = {},
    }
    if index > 1 then
      table.insert(views[compiled.parents[index]].children, views[index])
    end
  end
  return views[1]
end

methods.declare(Agent, "recorded", { "set_body", "set_senses", "report", "send" })
methods.declare(
  Agent,
  "unrecorded",
  { "alive", "emit", "message", "messages", "link", "wait", "wait_move", "inspect" }
)
methods.declare(Target, "unrecorded", { "alive" })
