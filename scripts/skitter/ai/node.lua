-- What every node constructor shares. A node is only a description: it holds no agent's state, so
-- one may stand in many trees and in many places of a tree.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local native = require "skitter.loader.native"

---@class skitter.Node
---@field kind string
---@field [string] any
local Node = {}

---@alias skitter.Condition fun(me: skitter.Agent): any
---@alias skitter.Child skitter.Node | skitter.Condition | fun(params?: table): skitter.Node
---@alias skitter.Number number | fun(me: skitter.Agent): number
---@alias skitter.CleanUp fun(me: skitter.Agent, outcome: skitter.Outcome)

local node = {}

---Functions that mean something other than "a condition": constructors, and tests done in C.
---@type table<function, { is_state: boolean?, constructor: string?, test: string?, number: any }>
node.special = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
function node.is(value)
  return getmetatable(value) == Node
end

---@param kind string
---@param fields table
---@return skitter.Node
function node.new(kind, fields)
  fields.kind = kind
  fields.children = fields.children or {}
  fields.where = native.caller():gsub(": $", "")
  return setmetatable(fields, Node)
end

---The function that stands for a condition, or for an invert, sequence or selector of conditions.
---@param subtree skitter.Node
---@return skitter.Condition? nil if it holds any other node
local function as_condition(subtree)
  local parts = {}
  for i, child in ipairs(subtree.children) do
    parts[i] = as_condition(child)
    if not parts[i] then
      return nil
    end
  end
  if subtree.kind == "condition" then
    return subtree.source
  elseif subtree.kind == "invert" then
    return function(me)
      return not parts[1](me)
    end
  elseif subtree.kind == "sequence" or subtree.kind == "selector" then
    local decisive = subtree.kind == "selector"
    return function(me)
      for _, part in ipairs(parts) do
        if (part(me) and true or false) == decisive then
          return decisive
        end
      end
      return not decisive
    end
  end
  return nil
end

---The fields that make a node's own test.
---@param call string
---@param condition any
---@return table
function node.test_fields(call, condition)
  condition = node.is(condition) and as_condition(condition) or condition
  local special = node.special[condition] or {}
  if special.constructor then
    check.fail(call, "the condition is ai.%s itself; call it", special.constructor)
  elseif type(condition) ~= "function" or special.is_state then
    local hint = type(condition) == "boolean" and "; pass the function itself, not its result" or ""
    local is_node = node.is(condition) or special.is_state
    local found = is_node and "a node that does more than test" or check.describe(condition)
    check.fail(call, "the condition must be a function of me, got %s%s", found, hint)
  end
  if special.test then
    return { test = special.test, number = special.number, source = condition }
  end
  return { condition = condition, source = condition }
end

---@param call string
---@param name string
---@param child any
---@return skitter.Node
function node.from(call, name, child)
  if node.is(child) then
    return child
  end
  local special = node.special[child] or {}
  if special.is_state then
    return child()
  elseif special.constructor then
    check.fail(call, "%s is ai.%s itself; call it to make a node", name, special.constructor)
  elseif type(child) == "function" then
    return node.new("condition", node.test_fields(call, child))
  elseif child == nil then
    check.fail(call, "%s is nil; look for a misspelt name or a missing return", name)
  elseif type(child) == "table" and child.tree then
    check.fail(call, "%s is a whole behaviour; use its .tree", name)
  end
  local remedy = type(child) == "table" and "; wrap a list in ai.sequence or ai.selector" or ""
  check.fail(
    call,
    "%s must be a node or a condition, got %s%s",
    name,
    check.describe(child),
    remedy
  )
  return child
end

---The length of a list of children, counting any nil among them so that it can be refused.
---@param call string
---@param list any
---@param options string[] the named keys that it may also have
---@return integer
function node.count(call, list, options)
  if type(list) ~= "table" or node.is(list) then
    check.fail(call, "takes a table of children, as in %s { first, second }", call)
  end
  local count = 0
  for key in pairs(list) do
    if type(key) == "number" then
      count = math.max(count, key)
    elseif #options == 0 then
      check.fail(
        call,
        "takes only children, but has the key '%s'; ai.named gives a name",
        tostring(key)
      )
    else
      check.one_of(call, "option", key, options)
    end
  end
  if count > 1 and list[count] and check.without_loader_data(list[count]) == nil then
    count = count - 1
  end
  if count == 0 then
    check.fail(
      call,
      "needs at least one child; if it has one, that is nil: look for a misspelt name"
    )
  end
  return count
end

---@param call string
---@param name string
---@param number any
---@param least? number default 0
---@return any
function node.check_number(call, name, number, least)
  least = least or 0
  local is_computed = type(number) == "function" and not node.special[number]
  local is_fixed = type(number) == "number" and number >= least
  if not (is_computed or is_fixed or getmetatable(number) == data.Metres) then
    local found = node.is(number) and "a node; the number comes first" or check.describe(number)
    check.fail(call, "%s must be %g or more, or a function of me; got %s", name, least, found)
  end
  return number
end

return node
