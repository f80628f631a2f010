-- skitter check: loads and briefly runs behaviours.
local behaviours = require "skitter.ai.behaviour"
local console = require "skitter.cli.console"
local skitter = require "skitter"
local smoke_test = require "skitter.cli.simulation.smoke_test"
local system = require "skitter.cli.files.system"

---@class skitter.cli.CheckedFile
---@field path string
---@field is_named boolean on the command line, rather than found in a folder
---@field is_behaviour? boolean
---@field states? string[]
---@field faults string[]

---@param folder string
---@return string[]
local function lua_files_in(folder)
  local paths = {}
  for _, path in ipairs(system.files_in(folder, true)) do
    paths[#paths + 1] = path:find "%.lua$" and system.join(folder, path) or nil
  end
  return paths
end

---@param paths string[]
---@return skitter.cli.CheckedFile[]
local function gather(paths)
  local files, by_path = {}, {}
  for _, given in ipairs(paths) do
    local is_folder = system.kind_of(given) == "folder"
    for _, path in ipairs(is_folder and lua_files_in(given) or { given }) do
      if not by_path[path] then
        by_path[path] = { path = path, is_named = false, faults = {} }
        table.insert(files, by_path[path])
      end
      by_path[path].is_named = by_path[path].is_named or not is_folder
    end
  end
  return files
end

---A file that makes a behaviour and gives back nothing has lost its `return`.
---@param module? skitter.Module
---@return boolean
local function is_helper(module)
  if not module or behaviours.is(module.value) then
    return false
  end
  return module.value ~= nil or not module.source:find "%.behaviour%s*[{(]"
end

---@param file skitter.cli.CheckedFile
---@param options skitter.cli.Options
---@param required table<string, boolean> gains the files that a behaviour has loaded
local function check_file(file, options, required)
  local space = skitter.level { up = options.up, units_per_metre = options.units_per_metre }
  local scripts = skitter.world({ level = space })._scripts
  local compiled, message = scripts:get_compiled(file.path)
  if compiled then
    local test = smoke_test(file.path, compiled, options)
    file.is_behaviour, file.states, file.faults = true, test.states, test.faults
    for path in pairs(test.world._scripts.loader.modules) do
      required[path] = true
    end
  elseif file.is_named or not is_helper(scripts.loader.modules[file.path]) then
    file.faults = { message }
  end
end

---@param file skitter.cli.CheckedFile
local function print_result(file)
  if file.faults[1] then
    console.say("FAULT   %s", file.path)
    for _, fault in ipairs(file.faults) do
      console.warn(fault)
    end
  elseif file.is_behaviour then
    local states = file.states[1] and table.concat(file.states, ", ") or "no named state ran"
    console.say("ok      %s: %s", file.path, states)
  else
    console.say("helper  %s", file.path)
  end
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local files, required = gather(options.paths), {}
  for _, file in ipairs(files) do
    check_file(file, options, required)
  end

  local checked, faults = 0, 0
  for _, file in ipairs(files) do
    -- A helper in a subfolder finds its own modules only when a behaviour requires it.
    if required[file.path] and not file.is_behaviour and not file.is_named then
      file.faults = {}
    end
    print_result(file)
    checked, faults = checked + (file.is_behaviour and 1 or 0), faults + #file.faults
  end
  if checked == 0 and faults == 0 then
    console.refuse("no behaviours found in %s", table.concat(options.paths, ", "))
  end
  console.say("%s run, %s", console.count(checked, "behaviour"), console.count(faults, "fault"))
  return faults == 0
end
