-- Makes worlds, and has their general methods. meta/ describes those that are written in C.
local MapWatcher = require "skitter.reload.map"
local Scripts = require "skitter.reload.scripts"
local attachments = require "skitter.world.attachments"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local events = require "skitter.world.events"
local messages = require "skitter.world.messages"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local restore = require "skitter.save.restore"
local script_errors = require "skitter.script.errors"
local slots = require "skitter.support.slots"
local task_restore = require "skitter.save.tasks.restore"
local vec = require "skitter.vec"
local write = require "skitter.save.write"

---@class skitter.World
---@field _scripts skitter.Scripts
---@field _map skitter.MapWatcher
---@field _removed table<integer, skitter.Entity>
---@field _events table
---@field _next_event fun(): skitter.Event? made once, so that a frame makes no garbage
---@field _known_fixtures table<integer, skitter.Fixture>
---@field _piece_levels table<integer, skitter.Level> by fixture
---@field _half_restored { bytes: string, levels: skitter.Level[] } | false
---@field _watch boolean
---@field _loop_guard boolean
---@field _print_errors boolean
local World = native.types.world

local OPTIONS = {
  "level",
  "seed",
  "rate",
  "threads",
  "watch",
  "gravity",
  "loop_guard",
  "print_errors",
  "state_events",
}

-- Scripts are read this often. An update counts as at least a frame, so a paused game polls too.
local POLL_SECONDS, SHORTEST_FRAME = 0.2, 1 / 240

---@param call string
---@param world any
---@param ... any
local function check_open(call, world, ...)
  check.method(call, world, World, ...)
  if world._closed then
    check.fail(call, "the world is closed")
  end
end

---@param call string
---@param world any
---@param ... any
local function check_between_steps(call, world, ...)
  check_open(call, world, ...)
  if native.in_hook(world) then
    check.fail(call, "cannot %s inside a hook; do it between steps", call)
  end
end

---@param call string
---@param world any
---@param ... any
local function begin_between_steps(call, world, ...)
  check_between_steps(call, world, ...)
  restore.finish(world)
end

---@param call string
---@param world any
---@param ... any
local function begin_stepping(call, world, ...)
  begin_between_steps(call, world, ...)
  if world._has_restored_tasks then
    task_restore.finish(world)
  end
end

---A rewind cuts an update into steps, and sees to the attached bodies itself, once for them all.
---@param world skitter.World
---@param run function
---@param amount any
---@param per_second number how much of the amount makes a second
---@return integer steps
local function run_with_bodies(world, run, amount, per_second)
  if world._rewind then
    return run(world, amount)
  end
  attachments.before_steps(world)
  local steps = run(world, amount)
  attachments.after_steps(world, (amount or 1) / per_second)
  return steps
end

---Runs exactly `n` steps.
---@param n? integer default 1
function World:step(n, ...)
  begin_stepping("step", self, ...)
  run_with_bodies(self, native.step, n, self.rate)
end

---Runs the fixed steps that `dt` covers, up to a quarter of a second, and picks up saved files.
---@param dt number seconds
---@return integer steps
function World:update(dt, ...)
  begin_stepping("update", self, ...)
  if self._watch and type(dt) == "number" and dt >= 0 then
    self._since_poll = self._since_poll + math.max(dt, SHORTEST_FRAME)
    if self._since_poll >= POLL_SECONDS then
      self._since_poll = 0
      self._map:check(false)
      self._scripts:reload()
    end
  end
  return run_with_bodies(self, native.update, dt, 1)
end

---Checks the scripts and the map now. On an error the old ones run on.
---@return true?
---@return string? message
function World:reload(...)
  begin_between_steps("reload", self, ...)
  local map_message = self._map:check(true)
  local reloaded, message = self._scripts:reload()
  if map_message then
    return nil, message and map_message .. "\n" .. message or map_message
  elseif not reloaded then
    return nil, message
  end
  return true
end

---Puts another level under everyone and everything, with the same up axis and `units_per_metre`.
---@param level skitter.Level
function World:set_level(level, ...)
  begin_between_steps("set_level", self, ...)
  native.set_level(self, level)
  self.level = level
end

---The running state as a string. Raises, naming the key, if a memory holds more than plain data.
---@return string
function World:save(...)
  begin_between_steps("save", self, ...)
  return write.save(self)
end

---Goes back to a save from the same level. On failure nothing has changed.
---`scripts` lists the only files and folders that it may load behaviours from.
---@param bytes string
---`levels` has those of its pieces, unless the world has a piece of them now.
---@param options? { scripts: string[]?, levels: skitter.Level[]? }
---@return true?
---@return string? message
function World:restore(bytes, options, ...)
  check_between_steps("restore", self, ...)
  check.type("restore", "the save", bytes, "string")
  options = check.options("restore", options, { "scripts", "levels" })
  local scripts, levels = options.scripts, options.levels
  check.optional("restore", "levels", levels, "table")
  for key, level in pairs(levels or {}) do
    if type(key) ~= "number" or getmetatable(level) ~= native.types.level then
      check.fail("restore", "levels must be an array of levels")
    end
  end
  check.optional("restore", "scripts", scripts, "table")
  for index, entry in ipairs(scripts or {}) do
    if type(entry) ~= "string" or entry == "" then
      check.fail("restore", "scripts[%d] must be a path, got %s", index, check.describe(entry))
    end
  end
  local restored, message = restore.from_bytes(self, bytes, scripts, levels)
  if not restored then
    return nil, message
  end
  attachments.put_bodies(self)
  return true
end

---A digest of the running state, the same on every VM and build.
---@return string
function World:hash(...)
  check_open("hash", self, ...)
  return write.hash(self)
end

---Iterates over the events, taking each as it goes.
---@return fun(): skitter.Event?
function World:events(...)
  check.method("events", self, World, ...)
  return self._next_event
end

---The living entity with that id, or nil.
---@param id integer
---@return skitter.Agent | skitter.Target | nil
function World:entity(id, ...)
  check.method("entity", self, World, ...)
  check.type("entity", "id", id, "number")
  return self[slots.ENTITIES][id]
end

---@class skitter.NoiseOptions
---@field position skitter.Point
---@field radius? number the longest way that it carries; default 10 m
---@field source? skitter.Entity which does not hear it
---@field kind? string such as "gunshot", for those who hear it
---@field data? any likewise
---@field through_walls? boolean or else it goes round them; default false

---A sound. Each agent that hears it gets a "heard" event and a "heard" message.
---@param options skitter.NoiseOptions
function World:noise(options, ...)
  check.no_options("noise", ...)
  local listeners, position = native.noise(self, options)
  for i = 1, #listeners, 3 do
    local heard = {
      position = position,
      source = options.source,
      kind = options.kind,
      data = options.data,
      loudness = listeners[i + 1],
      direction = listeners[i + 2],
    }
    events.emit(self, "heard", listeners[i], heard)
    messages.send(listeners[i], "heard", heard)
    position = vec(position)
  end
end

---Halts every behaviour and frees the world. Closing it again does nothing.
function World:close(...)
  check.method("close", self, World, ...)
  if not self._closed then
    native.close(self)
    self._closed = true
  end
  self[slots.FIXTURES], self._piece_levels = {}, {}
  for _, id in ipairs(data.sorted_keys(self[slots.ENTITIES])) do
    entities.unregister(self, id)
  end
end

methods.declare(World, "recorded", { "noise" })
methods.declare(World, "unrecorded", { "save", "hash", "events", "entity", "close" })

-- A rewind has its own versions of these.
methods.declare(World, "unrecorded", { "step", "update", "reload", "restore", "set_level" })

---@class skitter.WorldOptions
---@field level? skitter.Level default: empty space
---@field seed? integer default 0
---@field rate? number steps a second; default 60
---@field threads? integer default 1
---@field gravity? number in game units a second squared; default 9.81 m
---@field watch? boolean whether `update` picks up saved scripts and maps; default true
---@field loop_guard? boolean whether endless loops in scripts are stopped; default true
---@field print_errors? boolean whether errors also go to standard error; default true
---@field state_events? boolean whether each change of `me:state()` is an event; default false

---@param options? skitter.WorldOptions
---@return skitter.World
return function(options, ...)
  check.no_options("world", ...)
  options = check.options("world", options, OPTIONS)
  check.optional("world", "watch", options.watch, "boolean")
  check.optional("world", "print_errors", options.print_errors, "boolean")

  local world = {
    [slots.ENTITIES] = {},
    [slots.ON_ERROR] = script_errors.on_hook_error,
    [slots.ON_REMOVED] = entities.unregister,
    [slots.ON_MESSAGE] = events.send_as_message,
    level = options.level,
    _removed = setmetatable({}, { __mode = "v" }),
    _attachments = setmetatable({}, { __mode = "k" }),
    _by_identity = setmetatable({}, { __mode = "v" }),
    _closed = false,
    _half_restored = false,
    _has_restored_tasks = false,
    [slots.FIXTURES] = {},
    _known_fixtures = setmetatable({}, { __mode = "v" }),
    _piece_levels = {},
    _events = events.new_store(),
    _watch = options.watch ~= false,
    _since_poll = 0,
    _loop_guard = options.loop_guard ~= false,
    _print_errors = options.print_errors ~= false,
  }
  function world._next_event()
    return events.take(world)
  end
  native.world(world, options)
  world._scripts, world._map = Scripts.new(world), MapWatcher.new(world)
  return setmetatable(world, World)
end
