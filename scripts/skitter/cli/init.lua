-- The skitter command.
local arguments = require "skitter.cli.arguments"
local report = require "skitter.cli.report"

local COMMANDS = {
  run = require "skitter.cli.run",
  check = require "skitter.cli.check",
}

local cli = {}

---@param words string[] the command line
---@return integer status for the shell
function cli.main(words)
  local finished, result = xpcall(function()
    local options = arguments.parse(words)
    local passed = COMMANDS[options.command](options)
    report.flush()
    return passed
  end, report.explain)
  if not finished then
    report.warn(tostring(result))
  end
  return finished and result and 0 or 1
end

return cli
