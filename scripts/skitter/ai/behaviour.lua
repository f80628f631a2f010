-- ai.behaviour: a tree together with the body, senses and memory that go with it.
local captures = require "skitter.save.captures"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local native = require "skitter.loader.native"
local node = require "skitter.ai.node"

---@class skitter.Behaviour
---@field name? string default: the file's
---@field body? skitter.Body
---@field senses? skitter.Senses
---@field memory? table each agent starts with its own copy
---@field team? string default "enemy"
---@field think_rate? number ticks a second; default: one on every step
---@field choose_target? fun(me: skitter.Agent, known: skitter.Known[]): skitter.Entity?
---@field tree skitter.Child
---@field _captures? number
local Behaviour = {}

local FIELDS = { "name", "body", "senses", "memory", "team", "think_rate", "choose_target", "tree" }
local MOST_NODES, MOST_DEPTH = native.max_nodes, native.max_depth

local behaviour = {}

---Every behaviour that is still in use, with the order in which they were defined.
---@type table<skitter.Behaviour, integer>
local defined = setmetatable({}, { __mode = "k" })
local definitions_so_far = 0

---The behaviours of a name, newest first. This is how a save finds those that have no file.
---@param name? string
---@return skitter.Behaviour[]
function behaviour.named(name)
  local found = {}
  for candidate in pairs(defined) do
    found[#found + 1] = candidate.name == name and candidate or nil
  end
  table.sort(found, function(a, b)
    return defined[a] > defined[b]
  end)
  return found
end

---@param value any
---@return boolean
function behaviour.is(value)
  return getmetatable(value) == Behaviour
end

---@param subtree skitter.Node
---@param depth integer
---@param count integer of the nodes before it
---@return integer
local function count_nodes(subtree, depth, count)
  if depth > MOST_DEPTH then
    check.fail("ai.behaviour", "the tree is deeper than the limit of %d", MOST_DEPTH)
  elseif count >= MOST_NODES then
    check.fail("ai.behaviour", "the tree has more than the limit of %d nodes", MOST_NODES)
  end
  count = count + 1
  for _, child in ipairs(subtree.children) do
    count = count_nodes(child, depth + 1, count)
  end
  return count
end

---@param definition skitter.Behaviour
---@return skitter.Behaviour
function behaviour.new(definition, ...)
  check.no_options("ai.behaviour", ...)
  check.type("ai.behaviour", "the definition", definition, "table")
  check.options("ai.behaviour", definition, FIELDS)
  check.optional("ai.behaviour", "name", definition.name, "string")
  check.optional("ai.behaviour", "memory", definition.memory, "table")
  check.optional("ai.behaviour", "choose_target", definition.choose_target, "function")
  local rate = definition.think_rate
  if rate ~= nil and not (type(rate) == "number" and rate > 0 and rate <= 1000) then
    check.fail(
      "ai.behaviour",
      "think_rate must be above 0 and at most 1000, got %s",
      check.describe(rate)
    )
  end

  local made = {}
  for _, field in ipairs(FIELDS) do
    made[field] = definition[field]
  end
  made.tree = node.from("ai.behaviour", "tree", definition.tree)
  count_nodes(made.tree, 1, 0)
  native.behaviour(data.copy({ body = made.body, senses = made.senses, team = made.team }, 1))
  made._captures = captures.of(made)

  definitions_so_far = definitions_so_far + 1
  defined[made] = definitions_so_far
  return setmetatable(made, Behaviour)
end

return behaviour
