-- The level that the command line names.
local console = require "skitter.cli.console"
local skitter = require "skitter"
local sources = require "skitter.level.sources"

---@class skitter.cli.OpenLevel
---@field level skitter.Level
---@field name string
---@field is_2d? boolean

local level_file = {}

local FOR_FILES = {
  "scale",
  "file_up",
  "skip",
  "walls",
  "pits",
  "room",
  "view",
  "one_way",
  "ladders",
  "tile_shapes",
}

-- The pits of a map whose layers the user has not named.
local USUAL_PITS = { top = "pit pits water", side = "pit pits spikes lava" }

---@param view? "top" | "side"
---@return string[]
local function usual_pits(view)
  local names = {}
  for name in USUAL_PITS[view or "top"]:gmatch "%a+" do
    for _, spelling in ipairs { name, (name:gsub("^.", string.upper)), name:upper() } do
      table.insert(names, spelling .. "?")
    end
  end
  return names
end

---@param options skitter.cli.Options
function level_file.check_options(options)
  for _, name in ipairs(options.level and {} or FOR_FILES) do
    local value = options[name]
    if value and (type(value) ~= "table" or value[1]) then
      console.refuse("--%s applies to a file, and needs --level", (name:gsub("_", "-")))
    end
  end
end

---Puts advice that names the options of `load_level` in terms of the command's.
---@param message string
---@return string
local function reword(message)
  message = message:gsub('view = "side"', "--view side"):gsub("^one_way", "--one-way")
  message = message:gsub(", and file_up applies", ", and file-up applies")
  return (message:gsub(", and ([%a-]+) applies only", ", and --%1 applies only"))
end

---@param options skitter.cli.Options | {}
---@return table options those that say how to read the file
function level_file.options_of(options)
  ---@type table<string, any>
  local chosen = { up = options.up, units_per_metre = options.units_per_metre }
  for _, name in ipairs(FOR_FILES) do
    local value = options[name]
    chosen[name] = (type(value) ~= "table" or value[1]) and value or nil
  end
  chosen.pits = chosen.pits or not chosen.walls and usual_pits(chosen.view) or nil
  return chosen
end

---@param options skitter.cli.Options
---@return skitter.cli.OpenLevel
function level_file.open(options)
  local accepted, level, message =
    pcall(skitter.load_level, options.level, level_file.options_of(options))
  if not accepted or not level then
    console.refuse("%s", reword(message or console.cause(level)))
  end
  local name = options.level:match "[^/\\]*$"
  ---@cast level skitter.Level
  return { level = level, name = name, is_2d = sources.of(level) ~= nil }
end

return level_file
