-- The skitter command.
local console = require "skitter.cli.console"

local cli = {}

---@param words string[]
---@return skitter.cli.Options
function cli.parse(words)
  local loaded, problem = pcall(require, "skitter")
  if not loaded then
    console.refuse("%s", problem)
  elseif not pcall(require, "argparse") then
    console.refuse "the command needs argparse: install the rock, or lua-argparse on Debian"
  end
  local host = require("skitter.loader.native").host
  host.use_utf8_console()
  local in_utf8 = {}
  for i, word in ipairs(words) do
    in_utf8[i] = host.to_utf8(word)
  end
  return require("skitter.cli.arguments").parse(in_utf8)
end

---Tells the user of anything that `work` raises.
---@param work fun(): any
---@return any result nil after an error
function cli.attempt(work)
  local finished, result = xpcall(work, console.explain)
  if not finished then
    console.warn(tostring(result))
    return nil
  end
  return result
end

---@param words string[] the command line, with the script at 0
---@return integer status for the shell
function cli.main(words)
  local passed = cli.attempt(function()
    if _VERSION == "Lua 5.1" and not jit then
      return require "skitter.cli.relaunch"(words)
    end
    local options = cli.parse(words)
    local result = require("skitter.cli.commands." .. options.command)(options)
    console.flush()
    return result
  end)
  return passed and 0 or 1
end

return cli
