-- Nodes with one child.
local check = require "skitter.support.check"
local messages = require "skitter.world.messages"
local native = require "skitter.loader.native"
local node = require "skitter.ai.node"

local decorators = {}

---@param kind string
---@param fields table
---@param child any
---@param extra any
---@return skitter.Node
local function wrap(kind, fields, child, extra)
  local call = "ai." .. kind
  if check.without_loader_data(extra) ~= nil then
    check.fail(call, "takes one child; wrap several in ai.sequence")
  end
  fields.children = { node.from(call, "the child", child) }
  return node.new(kind, fields)
end

---Runs the child while the condition holds, checked every tick.
---@param condition skitter.Condition | skitter.Node an invert, sequence or selector of conditions
---@param child skitter.Child
---@return skitter.Node
function decorators.when(condition, child, ...)
  return wrap("when", node.test_fields("ai.when", condition), child, ...)
end

---Starts the child for each message of that name, in the order sent; a repeat starts it again.
---@param message string
---@param child skitter.Child
---@return skitter.Node
function decorators.on(message, child, ...)
  check.type("ai.on", "the message", message, "string")
  local function count(me)
    return messages.count_to_handle(me, message)
  end
  return wrap("on", { label = message, condition = count }, child, ...)
end

---Gives a branch a name, for `me:state()`, the history and reloads.
---@param name string
---@param child skitter.Child
---@return skitter.Node
function decorators.named(name, child, ...)
  check.type("ai.named", "the name", name, "string")
  return wrap("named", { name = name }, child, ...)
end

---Swaps success and failure.
---@param child skitter.Child
---@return skitter.Node
function decorators.invert(child, ...)
  return wrap("invert", {}, child, ...)
end

---Succeeds however the child ends.
---@param child skitter.Child
---@return skitter.Node
function decorators.optional(child, ...)
  return wrap("optional", {}, child, ...)
end

---@param kind string
---@return fun(times: skitter.Number | skitter.Child, child?: skitter.Child, ...): skitter.Node
local function repeating(kind)
  return function(times, child, ...)
    if check.without_loader_data(child) == nil and type(times) ~= "number" then
      check.no_options("ai." .. kind, ...)
      return wrap(kind, {}, times)
    end
    node.check_number("ai." .. kind, "the count", times, 1)
    if type(times) == "number" and times ~= math.floor(times) then
      check.fail("ai." .. kind, "the count must be a whole number, got %g", times)
    end
    return wrap(kind, { number = times }, child, ...)
  end
end

---Runs the child again while it succeeds: that many times, or for ever.
decorators.loop = repeating "loop"

---Runs the child again while it fails: that many times in all, or for ever.
decorators.retry = repeating "retry"

---@param kind string
---@return fun(seconds: skitter.Number, child: skitter.Child, ...): skitter.Node
local function timed(kind)
  return function(seconds, child, ...)
    return wrap(kind, { number = node.check_number("ai." .. kind, "seconds", seconds) }, child, ...)
  end
end

---Halts the child and fails once the time is up.
decorators.timeout = timed "timeout"

---Fails for that long after the child has ended, however it ended.
decorators.cooldown = timed "cooldown"

---Lets at most `count` agents at once run the child against one target, in turn; the rest fail.
---@param name string
---@param count integer
---@param child skitter.Child
---@return skitter.Node
function decorators.token(name, count, child, ...)
  check.no_options("ai.token", ...)
  if type(name) ~= "string" or name == "" then
    check.fail("ai.token", "first comes the token's name, got %s", check.describe(name))
  elseif type(count) ~= "number" or not (count >= 1 and count <= 1000 and count % 1 == 0) then
    check.fail(
      "ai.token",
      "the count must be a whole number from 1 to 1000, got %s",
      check.describe(count)
    )
  end
  local function has_token(me)
    return native.ask_token(me, name, count)
  end
  local made = decorators.when(has_token, node.from("ai.token", "the child", child))
  made.label = "token " .. name
  return made
end

---Calls `clean_up` once the child has ended or been halted. The two may come in either order.
---@param clean_up fun(me: skitter.Agent, outcome: skitter.Outcome)
---@param child skitter.Child
---@return skitter.Node
---@overload fun(child: skitter.Node, clean_up: skitter.CleanUp): skitter.Node
function decorators.finally(clean_up, child, ...)
  ---@type any, any
  local first, second = clean_up, child
  if node.is(first) or node.special[first] then
    first, second = second, first
  end
  if node.is(first) then
    check.fail("ai.finally", "the clean-up must be a plain function of me, not a node")
  end
  check.type("ai.finally", "the clean-up", first, "function")
  return wrap("finally", { clean_up = first }, second, ...)
end

return decorators
