-- An empty world, and nodes that write down what happens to them.
local ai = require "skitter.ai"
local skitter = require "skitter"

local Stage = {}
Stage.__index = Stage

function Stage.new(options)
  options = options or {}
  options.print_errors = false
  return setmetatable({ world = skitter.world(options), log = {} }, Stage)
end

-- A state that runs until `memory[name]` holds its outcome, or succeeds on tick number `ticks`.
function Stage:state(name, ticks)
  return ai.state {
    name = name,
    enter = function(_, state)
      state.ticks = 0
      table.insert(self.log, "+" .. name)
    end,
    tick = function(me, state)
      state.ticks = state.ticks + 1
      local outcome = me.memory[name]
      me.memory[name] = nil
      return outcome or (state.ticks == ticks and "success" or "running")
    end,
    exit = function(_, _, _, outcome)
      table.insert(self.log, ("-%s:%s"):format(name, outcome))
    end,
  }()
end

function Stage:action(name, result)
  return ai.action(function()
    table.insert(self.log, name)
    return result
  end)
end

function Stage.flag(name)
  return function(me)
    return me.memory[name]
  end
end

function Stage:spawn(tree, memory)
  return assert(self.world:spawn(ai.behaviour { name = "actor", tree = tree }, { memory = memory }))
end

-- What has been written since the last call.
function Stage:take()
  local text = table.concat(self.log, " ")
  for i = #self.log, 1, -1 do
    self.log[i] = nil
  end
  return text
end

function Stage:run(steps)
  self.world:step(steps)
  return self:take()
end

function Stage:events(type)
  local found = {}
  for event in self.world:events() do
    found[#found + 1] = event.type == type and event or nil
  end
  return found
end

return Stage
