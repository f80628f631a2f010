-- Nodes that choose among children, or run several.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local decorators = require "skitter.ai.decorators"
local node = require "skitter.ai.node"

local composites = {}

local DEFAULT_HYSTERESIS = 0.1

---@param kind string
---@return fun(children: skitter.Child[], ...): skitter.Node
local function plain(kind)
  local call = "ai." .. kind
  return function(list, ...)
    check.no_options(call, ...)
    local children = {}
    for i = 1, node.count(call, list, {}) do
      children[i] = node.from(call, "child " .. i, list[i])
    end
    return node.new(kind, { children = children })
  end
end

---Runs its children in order until one fails.
composites.sequence = plain "sequence"

---Runs its children in order until one succeeds.
composites.selector = plain "selector"

---A selector in which, on every tick, a higher child takes over if its leading tests pass.
composites.priority = plain "priority"

---Runs all its children. It fails as soon as one does, and succeeds once all have.
composites.parallel = plain "parallel"

---Runs all its children. The first to end decides.
composites.race = plain "race"

---Reads `{ number, child }` or `{ <key> = number, child }`.
---@param call string
---@param index integer
---@param entry any
---@param key string
---@return skitter.Node
local function option(call, index, entry, key)
  local name = "option " .. index
  if type(entry) ~= "table" or node.is(entry) then
    check.fail(call, "%s must be a pair, as in { %s, child }", name, key)
  end
  local count = node.count(call, entry, { key })
  if count > (entry[key] and 1 or 2) then
    check.fail(call, "%s has more than one child; wrap them in ai.sequence", name)
  end
  local number = node.check_number(call, ("the %s of %s"):format(key, name), entry[key] or entry[1])
  local child = node.from(call, "the child of " .. name, entry[entry[key] and 1 or 2])
  return node.new("option", { number = number, children = { child } })
end

---Runs one child, drawn by weight from those whose leading tests pass.
---@param list (skitter.Child | { [1]: skitter.Number, [2]: skitter.Child })[] a bare child weighs 1
---@return skitter.Node
function composites.random(list, ...)
  check.no_options("ai.random", ...)
  local children = {}
  for i = 1, node.count("ai.random", list, {}) do
    local entry = list[i]
    if type(entry) ~= "table" or node.is(entry) then
      entry = { 1, node.from("ai.random", "child " .. i, entry) }
    end
    children[i] = option("ai.random", i, entry, "weight")
  end
  return node.new("random", { children = children })
end

---Runs the child with the highest score above 0. Another must beat it by `hysteresis` to take over.
---@param list { [integer]: { [1]: skitter.Number, [2]: skitter.Child }, hysteresis: number? }
---@return skitter.Node
function composites.utility(list, ...)
  check.no_options("ai.utility", ...)
  local children = {}
  for i = 1, node.count("ai.utility", list, { "hysteresis" }) do
    children[i] = option("ai.utility", i, list[i], "score")
  end
  check.optional("ai.utility", "hysteresis", list.hysteresis, "number")
  local hysteresis =
    node.check_number("ai.utility", "hysteresis", list.hysteresis or DEFAULT_HYSTERESIS)
  return node.new("utility", { children = children, number = hysteresis })
end

---@class skitter.Machine
---@field initial string
---@field states table<string, skitter.Child>
---@field transitions? skitter.Transition[]

---@class skitter.Transition
---@field from? string | string[] default: any other state
---@field to string
---@field when? skitter.Child a condition
---@field on? string a message
---@field after? "success" | "failure" | "end" once the state has ended so

---@param spec skitter.Transition
---@return skitter.Node[] none or one
local function test_of(spec)
  check.optional("ai.machine", "on", spec.on, "string")
  local message = spec.on
  if spec.when ~= nil then
    local condition = node.from("ai.machine", "when", spec.when)
    -- So that the condition is asked about each message.
    return { message and decorators.on(message, condition) or condition }
  end
  local function has_come(me)
    return me:message(message) ~= nil
  end
  return { message and node.new("condition", { label = message, condition = has_come }) }
end

---@param children skitter.Node[]
---@param spec any
---@param names string[]
---@param ordinals table<string, integer>
local function add_transition(children, spec, names, ordinals)
  check.type("ai.machine", "each transition", spec, "table")
  check.options("ai.machine", spec, { "from", "to", "when", "on", "after" })
  check.type("ai.machine", "a transition's to", spec.to, "string")
  check.one_of("ai.machine", "state", spec.to, names)
  if spec.after ~= nil then
    check.one_of("ai.machine", "outcome", spec.after, { "success", "failure", "end" })
  elseif spec.when == nil and spec.on == nil then
    check.fail("ai.machine", "the transition to '%s' needs when, on or after", spec.to)
  end

  local sources = type(spec.from) == "table" and spec.from or { spec.from or false }
  for _, from in ipairs(sources) do
    if from then
      check.one_of("ai.machine", "state", from, names)
    end
    children[#children + 1] = node.new("transition", {
      label = ("%s -> %s"):format(from or "any", spec.to),
      from = ordinals[from],
      to = ordinals[spec.to],
      after = spec.after,
      children = test_of(spec),
    })
  end
end

---Runs one named state at a time. Each tick, the first transition that applies is taken. A state
---that ends with no `after` transition to take ends the machine.
---@param spec skitter.Machine
---@return skitter.Node
function composites.machine(spec, ...)
  check.no_options("ai.machine", ...)
  spec = check.options("ai.machine", spec, { "initial", "states", "transitions" })
  check.type("ai.machine", "states", spec.states, "table")
  check.type("ai.machine", "initial", spec.initial, "string")
  check.optional("ai.machine", "transitions", spec.transitions, "table")
  local names = data.sorted_keys(spec.states)
  for _, name in ipairs(names) do
    check.type("ai.machine", "each key of states", name, "string")
  end
  check.one_of("ai.machine", "state", spec.initial, names)

  local children, ordinals = {}, {}
  local function add_state(name)
    if not ordinals[name] then
      ordinals[name] = #children
      local child = node.from("ai.machine", ("state '%s'"):format(name), spec.states[name])
      children[#children + 1] = node.new("named", { name = name, children = { child } })
    end
  end
  add_state(spec.initial)
  for _, name in ipairs(names) do
    add_state(name)
  end
  if next(spec.transitions or {}) then
    for i = 1, node.count("ai.machine", spec.transitions, {}) do
      add_transition(children, spec.transitions[i], names, ordinals)
    end
  end
  return node.new("machine", { children = children })
end

return composites
