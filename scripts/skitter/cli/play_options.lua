-- What `skitter play` is to show, checked before any window opens.
local console = require "skitter.cli.console"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local level_file = require "skitter.cli.level.file"
local system = require "skitter.cli.files.system"

---@param path string
---@return string
local function existing(path)
  if system.kind_of(path) ~= "file" then
    console.refuse("there is no file %s", path)
  end
  return path
end

---@param options skitter.cli.Options
---@param examples string the folder that holds the example enemies
---@return playground.Options
return function(options, examples)
  local scripts = {}
  for i, name in ipairs(options.enemies) do
    scripts[i] = existing(install.enemy(name, examples))
  end
  level_file.check_options(options)
  if not options.level and (options.up or options.units_per_metre) then
    console.refuse "the playground's own levels are in metres with y up; name another with --level"
  end
  local level = options.level and existing(options.level)
  local display = (os.getenv "DISPLAY" or "") .. (os.getenv "WAYLAND_DISPLAY" or "")
  if host.platform:find "^linux" and display == "" then
    console.refuse(
      "the playground needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. With no "
        .. "window, skitter run plays an enemy and draws the run."
    )
  end
  return { scripts = scripts, level = level, level_options = level_file.options_of(options) }
end
