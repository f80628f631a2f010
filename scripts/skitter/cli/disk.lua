-- The files that the command lists and writes.
local report = require "skitter.cli.report"

local disk = {}

---@param path string
---@return boolean
function disk.is_folder(path)
  local file = path ~= "" and io.open(path .. "/.")
  if file then
    file:close()
  end
  return file and true or false
end

---Every .lua file in and below a folder, in order, without the hidden ones.
---@param folder string
---@return string[]
function disk.lua_files(folder)
  local prefix = folder:gsub("/*$", "") .. "/"
  local start = prefix:find "^/" and prefix or "./" .. prefix
  local quoted = "'" .. start:gsub("'", [['\'']]) .. "'"
  -- LuaJIT does not give a pipe's exit status, so success is marked in the output.
  local filter = "-mindepth 1 -name '.*' -prune -o -name '*.lua' ! -type d -print0"
  local pipe = assert(io.popen(("find -L %s %s && printf listed"):format(quoted, filter)))
  local listing = pipe:read "*a"
  pipe:close()
  if not listing:find "listed$" then
    report.refuse("cannot list all of the folder %s", folder)
  end

  local paths = {}
  for path in listing:gmatch "(%Z+)%z" do
    paths[#paths + 1] = prefix .. path:sub(#start + 1):gsub("^/", "")
  end
  table.sort(paths)
  return paths
end

---@param path string
---@return file* file
---@return string name
local function open_beside(path)
  -- A table's address differs between processes, so two runs do not share a draft.
  local name = ("%s.%s.tmp"):format(path, tostring({}):match "%x+$")
  local file, message = io.open(name, "wb")
  if not file then
    report.refuse("cannot write %s: %s", path, tostring(message):sub(#name + 3))
  end
  return assert(file), name
end

---Refuses now what `write` would refuse after a long run.
---@param path string
function disk.check_writable(path)
  if disk.is_folder(path) then
    report.refuse("cannot write %s: it is a folder", path)
  end
  local file, name = open_beside(path)
  file:close()
  os.remove(name)
end

---Replaces a file whole, or leaves it as it was.
---@param path string
---@param text string
function disk.write(path, text)
  local file, name = open_beside(path)
  local _, write_failure = file:write(text)
  local _, close_failure = file:close()
  local failure = write_failure or close_failure or select(2, os.rename(name, path))
  if failure then
    os.remove(name)
    report.refuse("cannot write %s: %s", path, failure)
  end
end

return disk
