-- The level that the command line names.
local report = require "skitter.cli.report"
local skitter = require "skitter"

local level_file = {}

---@param options skitter.cli.Options
function level_file.check_options(options)
  if not options.level and (options.scale or options.skip[1]) then
    local option = options.scale and "--scale" or "--skip"
    report.refuse("%s applies to a file, and needs --level", option)
  end
end

---@param options skitter.cli.Options
---@return skitter.Level level
---@return string name
function level_file.open(options)
  local accepted, level, message = pcall(skitter.load_level, options.level, {
    scale = options.scale,
    skip = options.skip,
    up = options.up,
    units_per_metre = options.units_per_metre,
  })
  if not accepted or not level then
    report.refuse("%s", message or report.cause(level))
  end
  return assert(level), options.level:match "[^/\\]*$"
end

return level_file
