-- LuaRocks starts a rock for Lua 5.1 on plain Lua, unless it has been set up for LuaJIT. That
-- cannot load the native module, so os.execute is its only way to start another program.
local console = require "skitter.cli.console"

local NOT_FOUND = 127 * 256

---@param word string
---@return string
local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---Runs the command again, on LuaJIT.
---@param words string[] with the script at 0
---@return boolean passed
return function(words)
  local line =
    { "LUA_PATH=" .. quote(package.path), "LUA_CPATH=" .. quote(package.cpath), "luajit" }
  for i = 0, #words do
    table.insert(line, quote(words[i]))
  end
  local status = os.execute(table.concat(line, " "))
  if status == NOT_FOUND then
    console.refuse "this skitter is for LuaJIT, and luajit is not on the PATH; install it"
  end
  return status == 0
end
