-- The skitter command.
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

local cli = {}

---LuaRocks starts a rock for Lua 5.1 on plain Lua, unless it has been set up for LuaJIT.
---@param words string[]
---@return boolean passed
local function start_again_on_luajit(words)
  if not system.has_program "luajit" then
    report.refuse "this skitter is for LuaJIT, and luajit is not on the PATH; install it"
  end
  local line = { "luajit", words[0] }
  for _, word in ipairs(words) do
    table.insert(line, word)
  end
  return system.run(line, { LUA_PATH = package.path, LUA_CPATH = package.cpath })
end

---@param words string[]
---@return boolean passed
local function obey(words)
  if _VERSION == "Lua 5.1" and not jit then
    return start_again_on_luajit(words)
  end
  local loaded, problem = pcall(require, "skitter")
  if not loaded then
    report.refuse("%s", problem)
  elseif not pcall(require, "argparse") then
    report.refuse "the command needs argparse: install the rock, or lua-argparse on Debian"
  end
  local options = require("skitter.cli.arguments").parse(words)
  local passed = require("skitter.cli." .. options.command)(options)
  report.flush()
  return passed
end

---@param words string[] the command line, with the script at 0
---@return integer status for the shell
function cli.main(words)
  local finished, result = xpcall(function()
    return obey(words)
  end, report.explain)
  if not finished then
    report.warn(tostring(result))
  end
  return finished and result and 0 or 1
end

return cli
