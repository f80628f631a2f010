-- The level that the command line names.
local any_level = require "skitter.level.load"
local console = require "skitter.cli.console"

---@class skitter.cli.OpenLevel
---@field level skitter.Level
---@field name string
---@field is_2d? boolean

local level_file = {}

local FOR_FILES = { "scale", "file_up", "skip", "walls", "pits" }

---@param options skitter.cli.Options
function level_file.check_options(options)
  for _, name in ipairs(options.level and {} or FOR_FILES) do
    local value = options[name]
    if value and (type(value) ~= "table" or value[1]) then
      console.refuse("--%s applies to a file, and needs --level", (name:gsub("_", "-")))
    end
  end
end

---Puts advice that names the options of `tiled_level` in terms of the command's.
---@param message string
---@return string
local function reword(message)
  message = message:gsub(", and file_up applies", ", and file-up applies")
  return (message:gsub(", and ([%a-]+) applies only", ", and --%1 applies only"))
end

---@param options skitter.cli.Options
---@return table options those that say how to read the file
function level_file.options_of(options)
  local chosen = { up = options.up, units_per_metre = options.units_per_metre }
  for _, name in ipairs(FOR_FILES) do
    chosen[name] = options[name]
  end
  return chosen
end

---@param options skitter.cli.Options
---@return skitter.cli.OpenLevel
function level_file.open(options)
  local accepted, level, message, facts =
    pcall(any_level.load, options.level, level_file.options_of(options))
  if not accepted or not level then
    console.refuse("%s", reword(message or console.cause(level)))
  end
  local name = options.level:match "[^/\\]*$"
  return { level = assert(level), name = name, is_2d = assert(facts).kind == "tiled" }
end

return level_file
