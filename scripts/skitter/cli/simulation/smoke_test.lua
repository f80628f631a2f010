-- Runs one behaviour through a short scene that gives it something of everything to react to.
local Builder = require "skitter.cli.level.builder"
local console = require "skitter.cli.console"
local enemy = require "skitter.cli.simulation.enemy"
local skitter = require "skitter"

local ARENA, WALL, HEIGHT = { -20, -20, 20, 20 }, { 9, -12, 10, -3 }, 6

-- Two, so that they can call to each other. Both start facing east.
local SPAWNS = { { 0, 0 }, { -4, 5 } }

-- The target goes from each waypoint to the next in a straight line. It hides behind the wall,
-- comes up close, circles, and then leaves for long enough to be searched for and forgotten.
local WAYPOINTS = {
  { time = 0, 12, -7 },
  { time = 2, 12, -7, noise = true },
  { time = 4, 12, 0 },
  { time = 7, 4, 0 },
  { time = 9, 1, 0, noise = true },
  { time = 11, 1, 0 },
  { time = 13, -3, 4 },
  { time = 15, -5, -3 },
  { time = 18, 5, 2, noise = true },
  { time = 18, 500, 0 },
  { time = 45, 500, 0 },
}
local NOISE_RADIUS = 40

---@class skitter.cli.SmokeTest
---@field build skitter.cli.Builder
---@field world skitter.World
---@field target skitter.Target
---@field states string[] in the order first entered
---@field entered table<string, boolean>
---@field faults string[]
---@field physics fun(agents: skitter.Agent[])
local SmokeTest = {}
SmokeTest.__index = SmokeTest

---The arena grows with a body that would not fit in it, and has a ceiling for one that crawls.
---@param options skitter.cli.Options
---@param compiled skitter.CompiledBehaviour
---@return skitter.cli.SmokeTest
local function new_test(options, compiled)
  local size = enemy.size(compiled)
  local build = Builder.new(options, math.max(options.units_per_metre or 1, size.radius or 0))
  build:room(ARENA, HEIGHT)
  build:block(WALL, 0, HEIGHT)
  if enemy.crawls(compiled) then
    build:ceiling(ARENA, HEIGHT)
  end
  local world = skitter.world { level = build.level, print_errors = false }
  return setmetatable({
    build = build,
    world = world,
    target = world:add_target { position = build:point(WAYPOINTS[1][1], WAYPOINTS[1][2], 0) },
    states = {},
    entered = {},
    faults = {},
    physics = enemy.physics(),
  }, SmokeTest)
end

---@param path string
---@return boolean
function SmokeTest:spawn(path)
  for _, post in ipairs(SPAWNS) do
    local placing = { position = self.build:point(post[1], post[2], 0) }
    local accepted, agent, reason, message = pcall(self.world.spawn, self.world, path, placing)
    if not accepted or not agent then
      table.insert(self.faults, message or reason or ("%s: %s"):format(path, console.cause(agent)))
      return false
    end
  end
  return true
end

function SmokeTest:step()
  self.world:step()
  for event in self.world:events() do
    if event.type == "error" then
      table.insert(self.faults, enemy.error_text(event))
    end
  end
  local agents = self.world:agents()
  self.physics(agents)
  for _, agent in ipairs(agents) do
    local state = agent:state()
    if state and not self.entered[state] then
      self.entered[state] = true
      table.insert(self.states, state)
    end
  end
end

---@param from table a waypoint
---@param to table the next
function SmokeTest:play(from, to)
  local build, target = self.build, self.target
  local start, finish = build:point(from[1], from[2], 0), build:point(to[1], to[2], 0)
  local steps = math.ceil((to.time - from.time) * self.world.rate)
  for step = 1, steps do
    if target:alive() then
      target:set_position(start + (finish - start) * (step / steps))
    end
    self:step()
  end
  if steps == 0 and target:alive() then
    target:teleport(finish)
  elseif to.noise and target:alive() then
    self.world:noise { position = target, radius = NOISE_RADIUS * build.unit, source = target }
  end
end

---@param path string
---@param compiled skitter.CompiledBehaviour
---@param options skitter.cli.Options
---@return skitter.cli.SmokeTest
return function(path, compiled, options)
  local test = new_test(options, compiled)
  if test:spawn(path) then
    for i = 2, #WAYPOINTS do
      test:play(WAYPOINTS[i - 1], WAYPOINTS[i])
    end
  end
  for _, text in ipairs(enemy.remove_all(test.world)) do
    table.insert(test.faults, text)
  end
  return test
end
