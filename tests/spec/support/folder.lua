-- A temporary folder of scripts, and other Lua processes.
local Folder = {}
Folder.__index = Folder

local function quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

local function shell(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

function Folder.new()
  return setmetatable({ root = shell("mktemp -d"):gsub("\n", "") .. "" }, Folder)
end

function Folder:path(name)
  return self.root .. "/" .. name
end

function Folder:write(name, text)
  local path = self:path(name)
  if name:find "/" then
    shell("mkdir -p " .. quote(path:match "^(.*)/"))
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  file:close()
  return path
end

function Folder:remove()
  shell("rm -rf " .. quote(self.root))
end

Folder.this_vm = jit and "luajit" or "lua5.4"
Folder.other_vm = jit and "lua5.4" or "luajit"

-- Gives all that the process printed.
function Folder.run(vm, ...)
  local words = { vm }
  for _, word in ipairs { ... } do
    words[#words + 1] = quote(tostring(word))
  end
  return shell(table.concat(words, " "))
end

return Folder
