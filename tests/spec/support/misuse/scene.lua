-- A few worlds, a pool of all that calls have given so far, and random calls on those.
local Rewind = require "skitter.rewind"
local ai = require "skitter.ai"
local behaviours = require "skitter.ai.behaviour"
local nodes = require "skitter.ai.node"
local random_tree = require "spec.support.random_tree"
local recipes = require "spec.support.misuse.recipes"
local skitter = require "skitter"
local spoil = require "spec.support.misuse.spoil"
local testing = require "skitter.testing"

local unpack = table.unpack or unpack
local TRACE = os.getenv "SKITTER_MISUSE_TRACE"

local ROUNDS, CALLS_A_ROUND = 40, 30
local MOST_OF_A_KIND, MOST_ARGUMENTS, MOST_STEPS, DEEPEST_CALL = 8, 4, 5, 3

-- These would soon leave nothing to call, or take most of the time.
local RARITY =
  { ["world:close"] = 12, ["agent:remove"] = 3, ["target:remove"] = 3, ["rewind:close"] = 4 }

-- Where an arena's calls have the seconds to run for.
local SECONDS_AT = {
  ["arena:run"] = 2,
  ["arena:run_until"] = 3,
  ["arena:run_until_event"] = 3,
  ["arena:run_until_state"] = 4,
  ["arena:run_until_end"] = 4,
}

-- Their results hold what the caller has put in.
local ECHOES =
  { ["agent:message"] = true, ["agent:messages"] = true, ["skitter.tiled_objects"] = true }

local Scene = {}
Scene.__index = Scene

function Scene.seeds()
  local range = os.getenv "SKITTER_MISUSE_SEEDS" or "8"
  local seed, last = tonumber(range:match "^(%d+)%-" or 1) - 1, tonumber(range:match "%d+$")
  return function()
    seed = seed + 1
    return seed <= last and seed or nil
  end
end

function Scene:chance(one_in)
  return self.pick(one_in) == 1
end

function Scene:choose(list)
  return list[self.pick(#list)]
end

function Scene:point()
  local x = self.pick(90) / 10 - 4.5
  return { x, self:chance(4) and self.pick(30) / 10 or 0, self.pick(9) - 4.7 }
end

function Scene:one(kind)
  return self.pool[kind] and self:choose(self.pool[kind])
end

function Scene:anything()
  return self:one(self:choose(self.kinds))
end

local function kind_of(value)
  if nodes.is(value) then
    return "node"
  elseif behaviours.is(value) then
    return "behaviour"
  end
  local metatable = getmetatable(value)
  local name = type(metatable) == "table" and rawget(metatable, "__name")
  return name and name:match "^skitter%.(.*)"
end

-- Adds the public functions of a module or a metatable to the calls.
function Scene:discover(prefix, functions, kind)
  local names = {}
  for name, value in pairs(functions) do
    local is_public = not name:find "^_" and not (kind and name == "new")
    names[#names + 1] = type(value) == "function" and is_public and name or nil
  end
  table.sort(names)
  for _, name in ipairs(names) do
    table.insert(self.known, { name = prefix .. name, run = functions[name], kind = kind })
    self.tally[prefix .. name] = self.tally[prefix .. name] or { made = 0, worked = 0 }
  end
end

-- The first of a kind stays for good, and later ones take turns.
function Scene:keep(value, kind)
  kind = kind or kind_of(value)
  if not kind then
    return value
  elseif not self.pool[kind] then
    self.pool[kind] = {}
    table.insert(self.kinds, kind)
    if type(value) ~= "string" and kind ~= "node" and kind ~= "behaviour" then
      self:discover(kind .. ":", getmetatable(value), kind)
    end
  end
  local kept = self.pool[kind]
  kept[#kept < MOST_OF_A_KIND and #kept + 1 or 1 + self.pick(#kept - 1)] = value
  return value
end

local function has_nan(value, depth)
  if type(value) ~= "table" or depth == 0 or (kind_of(value) or "vec"):find "^[^vq]" then
    return value ~= value
  end
  for _, item in next, value do
    if has_nan(item, depth - 1) then
      return true
    end
  end
  return false
end

function Scene:complain(format, ...)
  table.insert(self.faults, ("seed %d, call %d: " .. format):format(self.seed, self.calls, ...))
end

function Scene:arguments_for(call)
  local given = recipes[call.name] and recipes[call.name](self) or {}
  local arguments, first = { call.kind and self:one(call.kind) }, call.kind and 1 or 0
  local last = first + 1
  for i = 1, MOST_ARGUMENTS - first do
    arguments[first + i] = given[i]
    last = given[i] ~= nil and first + i or last
  end
  if self.mode == "extremes" then
    return spoil.to_extremes(self, arguments)
  end
  for _ = 1, self:choose { 0, 0, 1, 1, 1, 2 } do
    local at = self:chance(8) and self.pick(MOST_ARGUMENTS) or first + self.pick(last - first)
    arguments[at] = spoil.somewhere(self, arguments[at])
  end

  -- These are no mistakes, but would take long or fill the terminal.
  local count = arguments[2]
  local is_ghost = type(arguments[1]) == "userdata" and kind_of(arguments[1]) == "ghost"
  if call.name == "ghost:to_table" and is_ghost then
    local rate = type(count) == "table" and rawget(count, "rate") or 60
    local rows = type(rate) == "number" and rate * arguments[1].duration or 0
    arguments[2] = rows > 1e3 and rows < 2e7 and { rate = 1e3 * rate / rows } or count
  elseif call.name:find ":step$" and type(count) == "number" and count < 2 ^ 31 then
    arguments[2] = math.min(count, MOST_STEPS)
  elseif SECONDS_AT[call.name] then
    local seconds = arguments[SECONDS_AT[call.name]]
    if not seconds or (type(seconds) == "number" and seconds > 0.1 and seconds <= 1e6) then
      arguments[SECONDS_AT[call.name]] = 0.1
    end
  elseif call.name == "skitter.world" and type(arguments[1]) == "table" then
    arguments[1] = getmetatable(arguments[1]) == nil and arguments[1] or {}
    arguments[1].print_errors = false
  end
  return arguments
end

function Scene:call(call, subject)
  local arguments = self:arguments_for(call)
  arguments[1] = subject or arguments[1]
  self.calls = self.calls + 1
  if TRACE then
    local text = "%d %.2f %s%s%s\n"
    local indent, described = ("  "):rep(self.depth), spoil.describe(arguments)
    io.stderr:write(text:format(self.calls, os.clock(), indent, call.name, described))
  end

  self.depth = self.depth + 1
  local worked, result, second = pcall(call.run, unpack(arguments, 1, MOST_ARGUMENTS))
  self.depth = self.depth - 1
  local tally = self.tally[call.name]
  tally.made, tally.worked = tally.made + 1, tally.worked + (worked and 1 or 0)
  if not worked then
    return TRACE and io.stderr:write("  ! ", call.name, " ", tostring(result):sub(1, 200), "\n")
  end

  local is_arithmetic = call.name:find "vec" or call.name:find "^ai%."
  if not is_arithmetic and not ECHOES[call.name] and has_nan({ result, second }, 5) then
    self:complain("%s%s gave NaN", call.name, spoil.describe(arguments))
  end
  local is_bytes = type(result) == "string" and result:find "^SKT"
  self:keep(result, is_bytes and call.name or nil)
end

-- Inside a hook, half of the calls on agents are on the hook's own.
function Scene:call_any(me)
  local call = self:choose(self.known)
  if self:chance(RARITY[call.name] or 1) and self.depth < DEEPEST_CALL then
    self:call(call, call.kind == "agent" and self:chance(2) and me or nil)
  end
end

function Scene:call_named(name)
  for _, call in ipairs(self.known) do
    if call.name == name then
      return self:call(call)
    end
  end
end

local function courtyard()
  local level = skitter.level()
  level:add_box { min = { -5, -1, -5 }, max = { 5, 0, 5 } }
  level:add_box { min = { -5, 0, 1 }, max = { -1, 3, 1.5 } }
  level:add_box { min = { 2, 0, -5 }, max = { 5, 1, -2 } }
  level:add_box { min = { -5, 1.3, -5 }, max = { -2, 3, -2 } }
  return level
end

-- Misuses the API from every kind of hook.
local function meddler(scene)
  local meddle = scene.meddle
  local state = ai.state { name = "meddle", enter = meddle, tick = meddle, exit = meddle }
  local task = ai.task(function(me)
    meddle(me)
    me:wait(0.02)
    meddle(me)
  end)
  local tree = ai.parallel { ai.optional(meddle), ai.timeout(0.05, state()), task }
  return ai.behaviour { name = "meddler", tree = ai.finally(meddle, tree) }
end

function Scene:add_world(level)
  local options = { level = level, seed = self.seed, print_errors = false }
  if self.mode == "extremes" then
    options.rate = self:choose { 1, 60, 60, 1000 }
    options.gravity = self:choose { 1e-30, 1e-3, 10, 10, 10, 1e9 }
  end
  local made, world = pcall(skitter.world, options)
  options.gravity = nil
  world = self:keep(made and world or skitter.world(options))
  if world.units_per_metre ~= 1 then
    self:keep(world:add_target())
    self:keep(world:spawn(nil, { body = { driver = "fixed" } }))
    return world
  end
  self:keep(world:add_target { position = { 3, 0, 3 } })
  self:keep(world:spawn(self.pool.behaviour[1], { position = { 0, 0, 0 } }))
  local body = { jump = { height = 1.2, distance = 3 }, drop = 4, crawl = self:chance(2) }
  self:keep(world:spawn(nil, { position = { 1, 0, 3 }, body = body }))
  self:keep(world:add_obstacle { min = { 0, 0, -4 }, max = { 1, 1, -3 } })
  return world
end

-- `tally` counts calls by name, over many scenes. In the mode "meddling", the metamethods of
-- arguments make calls too. In "extremes" only numbers are spoilt, and hooks make no calls.
function Scene.new(seed, tally, mode)
  local self = setmetatable({ seed = seed, tally = tally, mode = mode }, Scene)
  self.pick = random_tree.generator(seed)
  self.pool, self.kinds, self.known, self.faults, self.calls, self.depth = {}, {}, {}, {}, 0, 0
  function self.meddle(me)
    if #self.known > 0 and not self.is_over and mode ~= "extremes" and self:chance(3) then
      self:call_any(kind_of(me) == "agent" and me or nil)
    end
  end

  self:keep(meddler(self))
  self:keep(ai.wander())
  local level = self:keep(courtyard())
  self:keep(skitter.level())
  self:keep(self:add_world(level):save(), "world:save")
  self:keep(level:store_bakes(), "level:store_bakes")
  local odd_space = skitter.level { units_per_metre = self:choose { 1e-6, 1e-3, 1e6 } }
  self:add_world(self:choose { level, level, false, odd_space } or nil)
  self:keep(skitter.spline { { 0, 0, 0 }, { 3, 0, 1 }, { 4, 0, 4 } })

  local departed = self:keep(self.pool.world[1]:spawn(nil))
  self:keep(departed:rotation())
  self:keep(departed:position())
  departed:remove()
  self:discover("skitter.", skitter)
  self:discover("ai.", ai)
  return self
end

-- Adds an arena and a rewind, and in LÖVE a debugger, whose calls then make half of all.
function Scene:add_tools(Debugger)
  local first = #self.known + 1
  local arena = self:keep(testing.arena { size = 10, player = { 2, 0, 2 }, allow_errors = true })
  self:keep(arena.world)
  self.guest = self:keep(arena:spawn(ai.parallel { ai.wander(), ai.loop(ai.wait(0.02)) }))
  self:discover("testing.", testing)

  local rewind = self:keep(Rewind.new(self.pool.world[1], { seconds = 1, interval = 0.1 }))
  self:discover("Rewind.", { new = Rewind.new })
  if Debugger then
    self:keep(Debugger.new(rewind.world, { rewind = rewind }))
    self:discover("Debugger.", { new = Debugger.new })
  end

  local tools = { unpack(self.known, first) }
  for _ = 1, first / #tools - 1 do
    for _, call in ipairs(tools) do
      table.insert(self.known, call)
    end
  end
  return self
end

local READINGS =
  { "position", "velocity", "facing", "up", "gaze", "rotation", "desired_velocity", "eye" }

local function is_finite(vector)
  return math.abs(vector.x + vector.y + vector.z + (vector.w or 0)) < math.huge
end

function Scene:check_agents(world)
  for _, agent in ipairs(world:agents()) do
    for _, reading in ipairs(READINGS) do
      local value = agent[reading](agent)
      if not is_finite(value) then
        self:complain("%s of %s is %s", reading, tostring(agent), tostring(value))
      end
    end
  end
end

local function is_open(world)
  return (pcall(world.time, world))
end

-- Whatever has been done to it, an open world must step on.
function Scene:step_worlds(steps)
  for _, world in ipairs { unpack(self.pool.world) } do
    if TRACE then
      io.stderr:write(("%d %.2f stepping\n"):format(self.calls, os.clock()))
    end
    local stepped, message = pcall(world.step, world, steps)
    if is_open(world) and not stepped then
      self:complain("a world does not step: %s", message)
    elseif is_open(world) and self.mode ~= "meddling" then
      self:check_agents(world)
    end
  end
end

-- A restore refuses NaN and wild numbers in any field, and so checks what no call can read.
function Scene:finish()
  self.is_over = true
  for _, world in ipairs(self.pool.world) do
    if is_open(world) then
      self:check_agents(world)
      local saved, bytes = pcall(world.save, world)
      local message = saved and select(2, world:restore(bytes))
      if message and message:find "the save is damaged" then
        self:complain("a world's own save does not restore: %s", message)
      end
    end
  end
  assert(#self.faults == 0, table.concat(self.faults, "\n", 1, math.min(#self.faults, 5)))
end

local function when_collected(finalize)
  if jit then
    getmetatable(rawget(_G, "newproxy")(true)).__gc = finalize
  else
    setmetatable({}, { __gc = finalize })
  end
end

function Scene:play()
  for _ = 1, ROUNDS do
    for _ = 1, CALLS_A_ROUND do
      if self.mode == "meddling" then
        when_collected(self.meddle)
      end
      self:call_any()
    end
    self:step_worlds(self.pick(8))
  end
  self:finish()
end

-- Of the calls in a tally whose names match: their count, and those that never gave a result.
function Scene.review(tally, pattern)
  local count, unmade, shallow = 0, {}, {}
  for name, calls in pairs(tally) do
    if name:find(pattern) then
      count = count + 1
      table.insert(calls.made == 0 and unmade or calls.worked == 0 and shallow or {}, name)
    end
  end
  return count, unmade, shallow
end

return Scene
