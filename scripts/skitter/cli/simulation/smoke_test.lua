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
---@field world skitter.World
---@field states string[] in the order first entered
---@field faults string[]

---The arena grows with a body that would not fit in it, and has a ceiling for one that crawls.
---@param options skitter.cli.Options
---@param compiled skitter.CompiledBehaviour
---@return skitter.cli.Builder
local function build_arena(options, compiled)
  local unit = math.max(options.units_per_metre or 1, enemy.size(compiled).radius or 0)
  local build = Builder.new(options, unit)
  build:room(ARENA, HEIGHT)
  build:block(WALL, 0, HEIGHT)
  if (compiled.traits.body or {}).crawl then
    build:ceiling(ARENA, HEIGHT)
  end
  return build
end

---Moves the target from one waypoint to the next.
---@param target skitter.Target
---@param build skitter.cli.Builder
---@param from table
---@param to table
---@param step fun()
local function walk(target, build, from, to, step)
  local start, finish = build:point(from[1], from[2], 0), build:point(to[1], to[2], 0)
  local steps = math.ceil((to.time - from.time) * target.world.rate)
  for i = 1, steps do
    if target:alive() then
      target:set_position(start + (finish - start) * (i / steps))
    end
    step()
  end
  if steps == 0 and target:alive() then
    target:teleport(finish)
  elseif to.noise and target:alive() then
    target.world:noise { position = target, radius = NOISE_RADIUS * build.unit, source = target }
  end
end

---@param path string
---@param compiled skitter.CompiledBehaviour
---@param options skitter.cli.Options
---@return skitter.cli.SmokeTest
return function(path, compiled, options)
  local build, physics = build_arena(options, compiled), enemy.physics()
  local world = skitter.world { level = build.level, print_errors = false }
  local target = world:add_target { position = build:point(WAYPOINTS[1][1], WAYPOINTS[1][2], 0) }
  local states, entered, faults = {}, {}, {}
  for _, post in ipairs(SPAWNS) do
    local placing = { position = build:point(post[1], post[2], 0) }
    local accepted, agent, reason, message = pcall(world.spawn, world, path, placing)
    if not accepted or not agent then
      faults[1] = message or reason or ("%s: %s"):format(path, console.cause(agent))
      break
    end
  end

  local function step()
    world:step()
    enemy.take_errors(world, faults)
    local agents = world:agents()
    physics(agents)
    for _, agent in ipairs(agents) do
      local state = agent:state()
      if state and not entered[state] then
        states[#states + 1], entered[state] = state, true
      end
    end
  end
  for i = 2, faults[1] and 0 or #WAYPOINTS do
    walk(target, build, WAYPOINTS[i - 1], WAYPOINTS[i], step)
  end
  return { world = world, states = states, faults = enemy.remove_all(world, faults) }
end
