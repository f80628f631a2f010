-- Runs one behaviour through a short scene that gives it something of everything to react to.
local Builder = require "skitter.cli.level.builder"
local enemy = require "skitter.cli.simulation.enemy"
local report = require "skitter.cli.console"
local skitter = require "skitter"

local ARENA, SCREEN, HEIGHT = { -20, -20, 20, 20 }, { 9, -12, 10, -3 }, 6

-- Two, so that they can call to each other. Both start facing east.
local POSTS = { { 0, 0 }, { -4, 5 } }

-- The target goes from each cue to the next in a straight line. It hides behind the screen, comes
-- out and up close, circles, and then leaves for long enough to be searched for and forgotten.
local CUES = {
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

---@class skitter.cli.Trial
---@field build skitter.cli.Builder
---@field world skitter.World
---@field target skitter.Target
---@field states string[] in the order first entered
---@field entered table<string, boolean>
---@field faults string[]
---@field physics fun(agents: skitter.Agent[])
local Trial = {}
Trial.__index = Trial

---The arena grows with a body that would not fit in it, and has a ceiling for one that crawls.
---@param options skitter.cli.Options
---@param role skitter.Role
---@return skitter.cli.Trial
local function new_trial(options, role)
  local size = enemy.size(role)
  local build = Builder.new(options, math.max(options.units_per_metre or 1, size.radius or 0))
  build:yard(ARENA, HEIGHT)
  build:block(SCREEN, 0, HEIGHT)
  if enemy.crawls(role) then
    build:ceiling(ARENA, HEIGHT)
  end
  local world = skitter.world { level = build.level, print_errors = false }
  return setmetatable({
    build = build,
    world = world,
    target = world:add_target { position = build:point(CUES[1][1], CUES[1][2], 0) },
    states = {},
    entered = {},
    faults = {},
    physics = enemy.physics(),
  }, Trial)
end

---@param path string
---@return boolean
function Trial:spawn(path)
  for _, post in ipairs(POSTS) do
    local placing = { position = self.build:point(post[1], post[2], 0) }
    local accepted, agent, reason, message = pcall(self.world.spawn, self.world, path, placing)
    if not accepted or not agent then
      table.insert(self.faults, message or reason or ("%s: %s"):format(path, report.cause(agent)))
      return false
    end
  end
  return true
end

function Trial:step()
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

---@param from table a cue
---@param to table the next
function Trial:play(from, to)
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
---@param role skitter.Role
---@param options skitter.cli.Options
---@return skitter.cli.Trial
return function(path, role, options)
  local trial = new_trial(options, role)
  if trial:spawn(path) then
    for i = 2, #CUES do
      trial:play(CUES[i - 1], CUES[i])
    end
  end
  for _, text in ipairs(enemy.dismiss(trial.world)) do
    table.insert(trial.faults, text)
  end
  return trial
end
