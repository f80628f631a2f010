-- skitter play: starts the playground in LÖVE.
local files = require "skitter.internal.files"
local home = require "skitter.cli.home"
local level_file = require "skitter.cli.level_file"
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

local PLAYGROUND = home.data .. "playground"

local LEVEL_OPTIONS = { "scale", "skip", "walls", "pits", "up", "file_up", "units_per_metre" }

---@param path string
---@return string
local function existing(path)
  if system.kind_of(path) ~= "file" then
    report.refuse("there is no file %s", path)
  end
  -- LÖVE looks for a relative path among the playground's own files first.
  local is_ambiguous = path:find "^%-" or system.kind_of(PLAYGROUND .. "/" .. path)
  return is_ambiguous and system.resolve(path) or path
end

---@param options skitter.cli.Options
---@return string[]
local function command_line(options)
  local words = { "love", PLAYGROUND }
  for _, name in ipairs(options.enemies) do
    table.insert(words, existing(home.enemy(name)))
  end
  level_file.check_options(options)
  if not options.level and (options.up or options.units_per_metre) then
    report.refuse "the playground's own levels are in metres with y up; name another with --level"
  elseif options.level then
    table.insert(words, "--level=" .. existing(options.level))
  end
  for _, name in ipairs(LEVEL_OPTIONS) do
    local given = options[name]
    for _, value in ipairs(type(given) == "table" and given or { given }) do
      table.insert(words, ("--%s=%s"):format(name:gsub("_", "-"), value))
    end
  end
  return words
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local words = command_line(options)
  local instead = "With no window, skitter run plays an enemy and draws the run."
  if not system.has_program "love" then
    local text = "the playground needs LÖVE 11, and love is not on the PATH. Install it (the "
      .. "package love on Debian). %s"
    report.refuse(text, instead)
  elseif not system.has_display() then
    local text =
      "the playground needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. %s"
    report.refuse(text, instead)
  end
  local modules = system.resolve(files.folder_of(home.luajit_module()) .. "..")
  return system.run(words, {
    LUA_PATH = ("%s?.lua;%s?/init.lua;%s"):format(home.lua, home.lua, os.getenv "LUA_PATH" or ";"),
    LUA_CPATH = modules .. "/?.so;;",
  })
end
