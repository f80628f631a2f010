-- Conditions, actions, waits and tasks.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local node = require "skitter.ai.node"

local leaves = {}

---Done at once. It fails if it returns `false`, or `nil` and a reason.
---@param action fun(me: skitter.Agent): any, string?
---@return skitter.Node
function leaves.action(action, ...)
  check.no_options("ai.action", ...)
  check.type("ai.action", "the argument", action, "function")
  return node.new("action", { action = action })
end

---A coroutine that ends as an action does. `me:wait` and `me:wait_move` pause it.
---@param task fun(me: skitter.Agent): any, string?
---@return skitter.Node
function leaves.task(task, ...)
  check.no_options("ai.task", ...)
  check.type("ai.task", "the argument", task, "function")
  return node.new("task", { task = task })
end

---@param seconds skitter.Number
---@return skitter.Node
function leaves.wait(seconds, ...)
  check.no_options("ai.wait", ...)
  return node.new("wait", { number = node.check_number("ai.wait", "seconds", seconds) })
end

---Whether the target is in sight now.
---@type skitter.Condition
function leaves.sees_target(me)
  if me == nil then
    return check.fail("ai.sees_target", "is a condition as it stands; leave out the brackets")
  end
  return me:sees_target()
end
node.special[leaves.sees_target] = { test = "sees_target" }

---Whether the target is that near, or was when it was last seen.
---@param distance skitter.Number | skitter.Metres
---@return skitter.Condition
function leaves.target_within(distance, ...)
  check.no_options("ai.target_within", ...)
  node.check_number("ai.target_within", "the distance", distance)
  local function is_within(me)
    local known = me:sees_target() and me:target() or me:last_seen()
    local limit = type(distance) == "function" and distance(me) or distance
    return known ~= nil and me:distance_to(known) <= data.copy(limit, me.world.units_per_metre)
  end
  if type(distance) ~= "function" then
    node.special[is_within] = { test = "target_within", number = distance }
  end
  return is_within
end

local SURFACES = { "air", "floor", "wall", "ceiling", "water" }

---Whether the agent is on that kind of surface, or on any.
---@param kind? skitter.Surface
---@return skitter.Condition
function leaves.grounded(kind, ...)
  check.no_options("ai.grounded", ...)
  local number = -1
  if kind ~= nil then
    check.one_of("ai.grounded", "surface", kind, SURFACES)
  end
  for i, name in ipairs(SURFACES) do
    number = name == kind and i - 1 or number
  end
  local function is_grounded(me)
    local surface = me:grounded()
    return surface == kind or (kind == nil and surface ~= "air")
  end
  node.special[is_grounded] = { test = "grounded", number = number }
  return is_grounded
end

return leaves
