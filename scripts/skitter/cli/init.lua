-- The skitter command.
local console = require "skitter.cli.console"
local shell = require "skitter.cli.shell"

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

---LuaRocks starts a rock for Lua 5.1 on plain Lua, which cannot load the native module.
---@param words string[] with the script at 0
---@return boolean passed
local function restart_on_luajit(words)
  local line = { "LUA_PATH=" .. package.path, "LUA_CPATH=" .. package.cpath, "luajit" }
  for i = 0, #words do
    table.insert(line, words[i])
  end
  return shell.run(line, "this skitter is for LuaJIT, and luajit is not on the PATH; install it")
end

---@param words string[] the command line, with the script at 0
---@return integer status for the shell
function cli.main(words)
  local passed = cli.attempt(function()
    if _VERSION == "Lua 5.1" and not jit then
      return restart_on_luajit(words)
    end
    local options = cli.parse(words)
    local result = require("skitter.cli.commands." .. options.command)(options, words)
    console.flush()
    return result
  end)
  return passed and 0 or 1
end

return cli
