-- Starts other programs, and quotes words for a shell. It works without the native module.
local console = require "skitter.cli.console"

local IS_WINDOWS = package.config:sub(1, 1) == "\\"
local NOT_FOUND = 127

local shell = {}

---A word as a person would type it.
---@param word string
---@return string
function shell.quote(word)
  if IS_WINDOWS then
    return word:find "^[%w_.:/\\-]+$" and word or '"' .. word .. '"'
  end
  return word:find "^[%w_./-]+$" and word or "'" .. word:gsub("'", [['\'']]) .. "'"
end

---For a POSIX shell. On Windows the command runs inside LÖVE, and starts nothing.
---@param words string[] any NAME=value, then the program and its arguments
---@param if_missing string the refusal if the program is not on the PATH
---@return boolean succeeded
function shell.run(words, if_missing)
  local line = { "env" }
  for _, word in ipairs(words) do
    table.insert(line, shell.quote(word))
  end
  console.flush()
  local result, _, status = os.execute(table.concat(line, " "))
  status = status or result / 256 -- Lua 5.1 and LuaJIT give what wait() does
  if status == NOT_FOUND then
    console.refuse("%s", if_missing)
  end
  return status == 0
end

return shell
