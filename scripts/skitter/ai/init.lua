-- The language in which behaviours are written.
local behaviour = require "skitter.ai.behaviour"
local check = require "skitter.internal.check"
local composites = require "skitter.ai.composites"
local data = require "skitter.internal.data"
local decorators = require "skitter.ai.decorators"
local leaves = require "skitter.ai.leaves"
local node = require "skitter.ai.node"

---@class skitter.ai
local ai = {
  behaviour = behaviour.new,
  state = require "skitter.ai.state",

  sequence = composites.sequence,
  selector = composites.selector,
  priority = composites.priority,
  parallel = composites.parallel,
  race = composites.race,
  random = composites.random,
  utility = composites.utility,
  machine = composites.machine,

  when = decorators.when,
  on = decorators.on,
  named = decorators.named,
  invert = decorators.invert,
  optional = decorators.optional,
  loop = decorators.loop,
  retry = decorators.retry,
  timeout = decorators.timeout,
  cooldown = decorators.cooldown,
  finally = decorators.finally,

  action = leaves.action,
  task = leaves.task,
  wait = leaves.wait,
  sees_target = leaves.sees_target,
  target_within = leaves.target_within,
  grounded = leaves.grounded,
}

---A length that is the same on every level, whatever its units. It may stand in `body`, `senses`,
---`memory`, a state's parameters and `ai.target_within`.
---@param metres number
---@return number
function ai.metres(metres)
  check.type("ai.metres", "the length", metres, "number")
  return setmetatable({ metres = metres }, data.Metres) --[[@as number]]
end

-- A constructor left uncalled in a tree would otherwise pass for a condition.
for name, constructor in pairs(ai) do
  node.special[constructor] = node.special[constructor] or { constructor = name }
end

-- Stock states require this module, exactly as a designer's copy of one does.
package.loaded["skitter.ai"] = ai
ai.charge = require "skitter.states.charge"
ai.chase = require "skitter.states.chase"
ai.crawl = require "skitter.states.crawl"
ai.flee = require "skitter.states.flee"
ai.follow_ghost = require "skitter.states.follow_ghost"
ai.look_around = require "skitter.states.look_around"
ai.look_at = require "skitter.states.look_at"
ai.patrol = require "skitter.states.patrol"
ai.retreat_on_spline = require "skitter.states.retreat_on_spline"
ai.search = require "skitter.states.search"
ai.wander = require "skitter.states.wander"

-- A misspelt last child would be a nil that nothing could notice.
return setmetatable(ai, {
  __index = function(_, name)
    check.one_of("ai", "node", name, data.sorted_keys(ai))
  end,
})
