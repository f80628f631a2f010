-- skitter play: starts the playground in LÖVE.
local home = require "skitter.cli.home"
local level_file = require "skitter.cli.level_file"
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

---@param path string
---@return string
local function existing(path)
  if system.kind_of(path) ~= "file" then
    report.refuse("there is no file %s", path)
  end
  return path:find "^%-" and system.as_operand(path) or path
end

---@param options skitter.cli.Options
---@return string[]
local function command_line(options)
  local words = { "love", home.data .. "playground" }
  for _, name in ipairs(options.enemies) do
    table.insert(words, existing(home.enemy(name)))
  end
  level_file.check_options(options)
  if options.level then
    table.insert(words, "--level")
    table.insert(words, existing(options.level))
    for _, name in ipairs { "scale", "up", "units_per_metre" } do
      local value = options[name]
      words[#words + 1] = value and ("--%s=%s"):format(name:gsub("_", "-"), value) or nil
    end
    for _, pattern in ipairs(options.skip) do
      table.insert(words, "--skip=" .. pattern)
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
  local _, modules = home.luajit_module()
  return system.run(words, {
    LUA_PATH = ("%s?.lua;%s?/init.lua;%s"):format(home.lua, home.lua, os.getenv "LUA_PATH" or ";"),
    LUA_CPATH = modules .. "/?.so;;",
  })
end
