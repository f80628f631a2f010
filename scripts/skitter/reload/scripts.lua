-- The behaviour files of one world: loads each once, and loads it again when it has changed.
local Loader = require "skitter.reload.loader"
local agent_reload = require "skitter.reload.agents"
local behaviours = require "skitter.ai.behaviour"
local compiler = require "skitter.script.compiled_behaviour"
local data = require "skitter.support.data"
local events = require "skitter.world.events"
local files = require "skitter.support.files"
local native = require "skitter.loader.native"
local script_errors = require "skitter.script.errors"

-- An editor leaves a file missing or empty for a moment as it saves. That is told of only once it
-- has lasted this many checks.
local CHECKS_TO_MISS_A_FILE = 4

---@class skitter.Script
---@field path string
---@field module skitter.Module
---@field compiled skitter.CompiledBehaviour
---@field unfinished? { agents: skitter.Agent[], old: skitter.OldBehaviour, changed: string[] }
---@field reported_edit? string[] the files of a broken edit that has been told of
---@field failure? { message: string, reads: table<string, string | false>, checks: integer }

---@class skitter.Scripts
---@field world skitter.World
---@field loader skitter.Loader
---@field list skitter.Script[] in the order first spawned
---@field by_path table<string, skitter.Script>
---@field without_file table<skitter.Behaviour, skitter.CompiledBehaviour>
local Scripts = {}
Scripts.__index = Scripts

---@param world skitter.World
---@return skitter.Scripts
function Scripts.new(world)
  local without_file = setmetatable({}, { __mode = "kv" })
  local loader = Loader.new(world._loop_guard)
  local scripts =
    { world = world, loader = loader, list = {}, by_path = {}, without_file = without_file }
  return setmetatable(scripts, Scripts)
end

---Lua blames the first line of a call; this moves on to the line of the option that it names.
---@param message string
---@return string
local function point_at_option(message)
  local path, first, cause = message:match "^([^\n]-):(%d+): ([^\n]*)"
  local key = cause
    and (cause:match "unknown [%w. ]*option '([%w_]+)'" or cause:match ": [%w.]-([%w_]+) must ")
  local source = key and files.read(path)
  local number = 0
  for line in (source and source:gsub("\r\n?", "\n") .. "\n" or ""):gmatch "(.-)\n" do
    number = number + 1
    if number >= tonumber(first) and line:find("%f[%w_]" .. key .. "%s*=[^=]") then
      return ("%s:%d%s"):format(path, number, message:sub(#path + #first + 2))
    end
  end
  return message
end

---@param path string
---@return skitter.Script?
---@return string? message
function Scripts:load(path)
  local loaded, result = native.guarded(self.world._loop_guard, function()
    local module = self.loader:load(path, files.folder_of(path))
    if not behaviours.is(module.value) then
      error(path .. " must end with `return ai.behaviour { ... }`", 0)
    end
    local compiled =
      compiler.compile(module.value, self.world.units_per_metre, Loader.closure(module))
    return { path = path, module = module, compiled = compiled }
  end)
  if loaded then
    return result
  end
  -- A loop that the guard stopped has skipped the loader's own tidying.
  self.loader.loading = {}
  local message = point_at_option(script_errors.trim_traceback(result))
  if not message:find(path, 1, true) then
    message = ("%s: %s"):format(path, message)
  end
  return nil, message
end

---Saves name files, so on Windows a relative path is respelt in the way that every platform reads.
---@param path string
---@return string
local function portable(path)
  local is_windows = package.config:sub(1, 1) == "\\"
  local is_relative = not path:find "^[/\\]" and not path:find "^%a:"
  return is_windows and is_relative and path:gsub("\\", "/") or path
end

---@param source string | skitter.Behaviour
---@return skitter.CompiledBehaviour?
---@return string? message
function Scripts:get_compiled(source)
  if type(source) ~= "string" then
    local compiled = self.without_file[source]
      or compiler.compile(source, self.world.units_per_metre)
    self.without_file[source] = compiled
    return compiled
  end
  source = portable(source)
  if not self.by_path[source] then
    local script, message = self:load(source)
    if not script then
      return nil, message
    end
    self.by_path[source] = script
    table.insert(self.list, script)
  end
  return self.by_path[source].compiled
end

---Takes a script as another world has it, so that it runs here even if its file is now broken.
---@param script skitter.Script
function Scripts:share(script)
  if not self.by_path[script.path] then
    local module = script.module
    local compiled =
      compiler.compile(module.value, self.world.units_per_metre, Loader.closure(module))
    self.by_path[script.path] = { path = script.path, module = module, compiled = compiled }
    table.insert(self.list, self.by_path[script.path])
  end
end

---@param compiled skitter.CompiledBehaviour
---@return skitter.Agent[]
function Scripts:agents_in(compiled)
  local agents = {}
  for _, agent in ipairs(self.world:agents()) do
    if agent._compiled == compiled then
      agents[#agents + 1] = agent
    end
  end
  return agents
end

---Loads and checks the new code, and only then puts it to use.
---@param script skitter.Script
---@param changed string[]
---@return string? message
function Scripts:replace(script, changed)
  local edited, message = self:load(script.path)
  if not edited then
    return message
  end
  local before = script.compiled
  local agents = self:agents_in(before)
  local overrides = {}
  for i, agent in ipairs(agents) do
    overrides[i] = agent._overrides or false
  end
  local fits, reason = pcall(agent_reload.check_traits, self.world, edited.compiled, overrides)
  if not fits then
    return ("%s: %s"):format(script.path, (tostring(reason):gsub("^.-try_traits: ", "")))
  end

  script.unfinished = { agents = agents, old = agent_reload.describe(before), changed = changed }
  script.module, script.compiled = edited.module, edited.compiled
  self:finish_reload(script)
end

---@param script skitter.Script
---@param changed string[]
function Scripts:announce_reload(script, changed)
  events.emit(self.world, "reloaded", nil, { file = script.path, changed = changed })
  script.reported_edit = nil
end

---A reload that runs out of memory is taken up again by the next check.
---@param script skitter.Script
function Scripts:finish_reload(script)
  local job = script.unfinished
  if job then
    agent_reload.apply(job.agents, job.old, script.compiled)
    self:announce_reload(script, job.changed)
    script.unfinished = nil
  end
end

---A restore puts every agent in its script's present behaviour by itself.
function Scripts:drop_unfinished_reloads()
  for _, script in ipairs(self.list) do
    script.unfinished = nil
  end
end

---@param message string
---@return boolean
local function tells_of_memory(message)
  return (message:find "not enough memory" or message:find "out of memory") ~= nil
end

---@param reads table<string, string | false>
---@return boolean
function Scripts:still_reads(reads)
  for path, source in pairs(reads) do
    if (self.loader:read(path) or false) ~= source then
      return false
    end
  end
  return true
end

---@param script skitter.Script
---@param reported table<string, boolean> in this check, since behaviours share modules
---@return string? message
function Scripts:check(script, reported)
  self:finish_reload(script)
  local loader = self.loader
  loader.reads = {}
  local changed = loader:changes(script.module)
  if #changed == 0 then
    script.failure = nil
    -- A broken edit has been undone, and whatever shows its error needs to know.
    if script.reported_edit then
      self:announce_reload(script, script.reported_edit)
    end
    return
  end

  -- Code that is broken is not run again until something that it read has changed.
  local is_broken = script.failure and not tells_of_memory(script.failure.message)
  if not (is_broken and self:still_reads(script.failure.reads)) then
    local message = self:replace(script, changed)
    script.failure = message and { message = message, reads = data.copy(loader.reads), checks = 0 }
  end
  local failure = script.failure
  if not failure then
    return
  end

  failure.checks = failure.checks + 1
  local mid_save = false
  for _, path in ipairs(changed) do
    mid_save = mid_save or not (loader:read(path) or ""):find "%S"
  end
  local cause =
    failure.message:gsub("^" .. script.path:gsub("%p", "%%%0") .. ": ", ""):match "[^\n]*"
  if failure.checks == (mid_save and CHECKS_TO_MISS_A_FILE or 1) then
    script.reported_edit = changed
    if not reported[cause] then
      reported[cause] = true
      script_errors.report(self.world, failure.message)
    end
  end
  return failure.message
end

---One broken file does not hold up the others.
---@return true?
---@return string? message
function Scripts:reload()
  local messages, reported = {}, {}
  for _, script in ipairs(self.list) do
    messages[#messages + 1] = self:check(script, reported)
    self.loader.reads = nil
  end
  if #messages > 0 then
    return nil, table.concat(messages, "\n")
  end
  return true
end

return Scripts
