-- skitter play, from outside LÖVE: starts the playground in it.
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local modules = require "skitter.cli.bundle.native_modules"
local play_options = require "skitter.cli.play_options"
local system = require "skitter.cli.files.system"

---@param wanted playground.Options
---@return string[]
local function command_line(wanted)
  local words = { "love", install.data .. "playground" }
  for _, path in ipairs(wanted.scripts) do
    table.insert(words, system.as_operand(path))
  end
  if wanted.level then
    table.insert(words, "--level=" .. wanted.level)
  end
  for _, name in ipairs(data.sorted_keys(wanted.level_options)) do
    local given = wanted.level_options[name]
    for _, value in ipairs(type(given) == "table" and given or { given }) do
      table.insert(words, ("--%s=%s"):format(name:gsub("_", "-"), value))
    end
  end
  return words
end

---Where LÖVE is to find the package, its module, and the rocks that this command found.
---@return string[]
local function search_paths()
  local module = modules.for_this_machine()
  local module_pattern = files.folder_of(module) .. "../?" .. module:match "%.%a+$"
  return {
    ("LUA_PATH=%s?.lua;%s?/init.lua;;%s"):format(
      install.lua,
      install.lua,
      host.to_utf8(package.path)
    ),
    ("LUA_CPATH=%s;;"):format(module_pattern),
  }
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local words = command_line(play_options(options, install.data))
  if not system.has_program "love" then
    console.refuse(
      "the playground needs LÖVE 11, and love is not on the PATH. Install it (the package love on "
        .. "Debian). With no window, skitter run plays an enemy and draws the run."
    )
  end
  return system.run(words, search_paths())
end
