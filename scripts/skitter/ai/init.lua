-- The language in which behaviours are written.
local behaviour = require "skitter.ai.behaviour"
local check = require "skitter.support.check"
local composites = require "skitter.ai.composites"
local data = require "skitter.support.data"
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
  token = decorators.token,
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
function ai.metres(metres, ...)
  check.no_options("ai.metres", ...)
  check.type("ai.metres", "the length", metres, "number")
  return setmetatable({ metres = metres }, data.Metres) --[[@as number]]
end

-- A constructor left uncalled in a tree would otherwise pass for a condition.
for name, constructor in pairs(ai) do
  node.special[constructor] = node.special[constructor] or { constructor = name }
end

-- Stock states require this module, exactly as a designer's copy of one does.
package.loaded["skitter.ai"] = ai

---Waits hidden, overhead if it can crawl, then drops or leaps on the target.
---@type fun(params?: skitter.AmbushParams): skitter.Node
ai.ambush = require "skitter.states.ambush"

---Keeps with a leader or a place as one of a flock, for ever.
---@type fun(params: skitter.FlockParams): skitter.Node
ai.flock = require "skitter.states.flock"

---Circles round an entity or a place, for ever.
---@type fun(params?: skitter.OrbitParams): skitter.Node
ai.orbit = require "skitter.states.orbit"

---Goes round to the target's side or back, out of its view.
---@type fun(params?: skitter.FlankParams): skitter.Node
ai.flank = require "skitter.states.flank"

---Keeps a place in a leader's formation, for ever.
---@type fun(params: skitter.FollowParams): skitter.Node
ai.follow = require "skitter.states.follow"

---Holds a line of fire from between two distances, for ever.
---@type fun(params?: skitter.KeepDistanceParams): skitter.Node
ai.keep_distance = require "skitter.states.keep_distance"

---Shares out the places round the target with others, for ever.
---@type fun(params?: skitter.SurroundParams): skitter.Node
ai.surround = require "skitter.states.surround"

---Hides, and moves again when its cover is turned, for ever.
---@type fun(params?: skitter.TakeCoverParams): skitter.Node
ai.take_cover = require "skitter.states.take_cover"

---Closes in, winds up, and hits or misses.
---@type fun(params?: skitter.AttackParams): skitter.Node
ai.attack = require "skitter.states.attack"

---Winds up, then runs straight through where the target stood.
---@type fun(params?: skitter.ChargeParams): skitter.Node
ai.charge = require "skitter.states.charge"

---Runs at the target until it is within reach.
---@type fun(params?: skitter.ChaseParams): skitter.Node
ai.chase = require "skitter.states.chase"

---Goes to a place over floors, walls and ceilings.
---@type fun(params?: skitter.CrawlParams): skitter.Node
ai.crawl = require "skitter.states.crawl"

---Runs until it is that far away.
---@type fun(params?: skitter.FleeParams): skitter.Node
ai.flee = require "skitter.states.flee"

---Races a recorded run.
---@type fun(params: skitter.FollowGhostParams): skitter.Node
ai.follow_ghost = require "skitter.states.follow_ghost"

---Sweeps the gaze from side to side, for ever.
---@type fun(params?: skitter.LookAroundParams): skitter.Node
ai.look_around = require "skitter.states.look_around"

---Keeps the gaze on something, for ever.
---@type fun(params?: skitter.LookAtParams): skitter.Node
ai.look_at = require "skitter.states.look_at"

---Walks a route, for ever.
---@type fun(params?: skitter.PatrolParams): skitter.Node
ai.patrol = require "skitter.states.patrol"

---Runs on, and curves round until it heads at the target.
---@type fun(params?: skitter.RetreatOnSplineParams): skitter.Node
ai.retreat_on_spline = require "skitter.states.retreat_on_spline"

---Looks about a place until it sees a target or the time is up.
---@type fun(params?: skitter.InvestigateParams): skitter.Node
ai.investigate = require "skitter.states.investigate"

---@type fun(params?: skitter.SearchParams): skitter.Node
ai.search = require "skitter.states.search"

---Strolls between random places, for ever.
---@type fun(params?: skitter.WanderParams): skitter.Node
ai.wander = require "skitter.states.wander"

-- A misspelt last child would be a nil that nothing could notice.
return setmetatable(ai, {
  __index = function(_, name)
    check.one_of("ai", "node", name, data.sorted_keys(ai))
  end,
})
