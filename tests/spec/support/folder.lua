-- A temporary folder of scripts, and other processes.
local host = require("skitter.loader.native").host
local shell = require "skitter.cli.shell"

local Folder = {}
Folder.__index = Folder

Folder.IS_WINDOWS = package.config:sub(1, 1) == "\\"

-- The interpreters' names on the PATH. Windows adds ".exe" only to a name with no dot.
Folder.LUAJIT, Folder.LUA = "luajit", Folder.IS_WINDOWS and "lua5.4.exe" or "lua5.4"
Folder.this_vm = jit and Folder.LUAJIT or Folder.LUA
Folder.other_vm = jit and Folder.LUA or Folder.LUAJIT

local TEMPORARY = os.getenv(Folder.IS_WINDOWS and "TEMP" or "TMPDIR") or "/tmp"

local count = 0

function Folder.new()
  local stem = ("%s/skitter-%d-%s"):format(TEMPORARY, os.time(), tostring(Folder):match "%x+$")
  while true do
    count = count + 1
    local path = ("%s-%d"):format(host.to_utf8(stem), count)
    -- False if another process has taken the name.
    local is_new, cause = host.make_folder(path)
    assert(is_new ~= nil, cause)
    if is_new then
      return setmetatable({ root = assert(host.resolve(path)) }, Folder)
    end
  end
end

function Folder:path(name)
  return self.root .. "/" .. name
end

function Folder:write(name, text)
  local path = self:path(name)
  host.make_folder(path:match "^(.*)/")
  assert(host.write(path, text))
  return path
end

function Folder:read(name)
  return assert(host.read(self:path(name)))
end

function Folder:names()
  local names = assert(host.list(self.root))
  table.sort(names)
  return names
end

function Folder:remove()
  assert(host.remove_all(self.root))
end

-- os.execute takes the ANSI code page, which under Wine agrees with Latin-1.
local function to_ansi(text)
  return (
    text:gsub("([\194\195])(.)", function(first, second)
      return string.char(first:byte() % 4 * 64 + second:byte() % 64)
    end)
  )
end

local function command_line(words, variables, redirections)
  local parts = { not Folder.IS_WINDOWS and "env" or nil }
  for _, variable in ipairs(variables) do
    parts[#parts + 1] = Folder.IS_WINDOWS and ('set "%s" &&'):format(variable)
      or shell.quote(variable)
  end
  for _, word in ipairs(words) do
    -- On Windows, a backslash before the closing quote would escape it.
    parts[#parts + 1] = shell.quote(tostring(word)):gsub('\\"$', '\\\\"')
  end
  local line = table.concat(parts, " ") .. redirections
  return Folder.IS_WINDOWS and to_ansi(line) or line
end

local function capture(words, variables, is_joined)
  local logs = Folder.new()
  local out, err = shell.quote(logs:path "out"), shell.quote(logs:write("err", ""))
  local redirections = (" >%s 2>%s"):format(out, is_joined and "&1" or err)
  local result, _, status = os.execute(command_line(words, variables, redirections))
  status = status or (Folder.IS_WINDOWS and result or result / 256) -- LuaJIT gives what C does
  local function printed(name)
    return Folder.IS_WINDOWS and logs:read(name):gsub("\r\n", "\n") or logs:read(name)
  end
  result = { status = status, out = printed "out", err = printed "err" }
  logs:remove()
  assert(status ~= 127, ("cannot run %s: %s%s"):format(words[1], result.out, result.err))
  return result
end

-- Gives the process's `status`, `out` and `err`. Each of `variables` is NAME=value.
function Folder.execute(words, variables)
  return capture(words, variables or {})
end

-- Gives all that the process printed.
function Folder.run(...)
  return capture({ ... }, {}, true).out
end

return Folder
