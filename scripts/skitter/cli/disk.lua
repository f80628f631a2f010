-- The files that the command lists and writes.
local files = require "skitter.internal.files"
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

---Replaces a file whole, or leaves it as it was.
---@param path string
---@param text string
function disk.write(path, text)
  local written, message = files.write(path, text)
  if not written then
    report.refuse("%s", message)
  end
end

---Refuses now what `write` would refuse after a long run.
---@param path string
function disk.check_writable(path)
  if disk.is_folder(path) then
    report.refuse("cannot write %s: it is a folder", path)
  end
  local trial = ("%s.%s.trial"):format(path, tostring({}):match "%x+$")
  local written, message = files.write(trial, "")
  if not written then
    report.refuse(
      "cannot write %s: %s",
      path,
      tostring(message):sub(#("cannot write : " .. trial) + 1)
    )
  end
  os.remove(trial)
end

return disk
