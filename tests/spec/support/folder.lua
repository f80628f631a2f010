-- A temporary folder of scripts, and other processes. None of it needs a shell.
local host = require("skitter.loader.native").host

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

local function capture(words, variables, errors_name)
  local logs, texts = Folder.new(), {}
  for i, word in ipairs(words) do
    texts[i] = tostring(word)
  end
  local status, cause = host.run(texts, variables, logs:path "out", logs:path(errors_name))
  local function printed(name)
    local text = status and logs:read(name) or ""
    return Folder.IS_WINDOWS and text:gsub("\r\n", "\n") or text
  end
  local result = { status = status, out = printed "out", err = printed(errors_name) }
  logs:remove()
  assert(status, ("cannot run %s: %s"):format(words[1], cause))
  return result
end

-- Gives the process's `status`, `out` and `err`. Each of `variables` is NAME=value.
function Folder.execute(words, variables)
  return capture(words, variables or {}, "err")
end

-- Gives all that the process printed.
function Folder.run(...)
  return capture({ ... }, {}, "out").out
end

return Folder
