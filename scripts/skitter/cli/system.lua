-- All that the command asks of the operating system beyond Lua's own io: a POSIX shell, and ldd.
local report = require "skitter.cli.report"

require("skitter.internal.luajit").interpret_this_file()

local system = {}

---@param word string
---@return string
local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---A path that no program can take for an option.
---@param path string
---@return string
function system.as_operand(path)
  return path:find "^%.?/" and path or "./" .. path
end

---A path as a person would type it into a shell.
---@param path string
---@return string
function system.for_shell(path)
  path = path:find "^%-" and system.as_operand(path) or path
  return path:find "^[%w_./-]+$" and path or quote(path)
end

---Runs a script in which $1, $2 and so on are paths.
---@param script string
---@param ... string
---@return boolean succeeded
---@return string output with the errors
local function shell(script, ...)
  local words = { "set --" }
  for i, path in ipairs { ... } do
    words[i + 1] = quote(system.as_operand(path))
  end
  -- LuaJIT does not give a pipe's exit status, so success is marked in the output.
  local line = "%s; export LC_ALL=C; { %s; } 2>&1 && printf + || printf -"
  local pipe = assert(io.popen(line:format(table.concat(words, " "), script)))
  local output = pipe:read "*a"
  pipe:close()
  return output:sub(-1) == "+", output:sub(1, -2)
end

---@param line string
---@return boolean succeeded
local function execute(line)
  local result = os.execute(line)
  return result == true or result == 0
end

---A link counts as what it leads to, and one that leads nowhere as "other".
---@param path string
---@return "folder" | "file" | "other" | nil
function system.kind_of(path)
  local _, kind = shell(
    [[if [ -d "$1" ]; then printf folder; elif [ -f "$1" ]; then printf file
    elif [ -e "$1" ] || [ -L "$1" ]; then printf other; fi]],
    path
  )
  return path ~= "" and kind:match "^%a+$" or nil
end

---The absolute path, through any links.
---@param path string
---@return string
function system.resolve(path)
  local resolved, output = shell('readlink -f "$1"', path)
  return resolved and output:sub(1, -2) or path
end

local LISTINGS = {
  entries = 'find "$1" -mindepth 1 -maxdepth 1 -print0',
  files = 'find "$1" ! -type d -print0',
  visible_files = [[find -L "$1" -mindepth 1 -name '.*' -prune -o ! -type d -print0]],
}

---Paths within a folder, in order. Files are listed to any depth.
---@param folder string
---@param what "entries" | "files" | "visible_files"
---@return string[]
function system.list(folder, what)
  local start = system.as_operand(folder:gsub("/*$", "") .. "/")
  local listed, listing = shell(LISTINGS[what], start)
  if not listed then
    report.refuse("cannot list all of the folder %s", folder)
  end
  local paths = {}
  for path in listing:gmatch "(%Z+)%z" do
    paths[#paths + 1] = path:sub(#start + 1):gsub("^/", "")
  end
  table.sort(paths)
  return paths
end

---With its parents.
---@param path string
---@return boolean made
---@return string? cause
function system.make_folder(path)
  local made, output = shell('mkdir -p "$1"', path)
  return made, output:match ": ([^:\n]*)\n$"
end

---With all that it holds. Links are not followed.
---@param path string
function system.remove_folder(path)
  shell('rm -rf "$1"', path)
end

---The shared libraries that a module loads, by the names that it asks for.
---@param module string
---@return table<string, string | false> paths false for one that is missing
function system.libraries_of(module)
  local listed, output = shell('ldd "$1"', module)
  if not listed then
    report.refuse("cannot tell which libraries %s needs: %s", module, output)
  end
  local libraries = {}
  for name, place in output:gmatch "(%S+) => ([^\n]*)" do
    libraries[name] = place:match "^(.*) %(0x%x+%)$" or false
  end
  return libraries
end

---@param name string
---@return boolean
function system.has_program(name)
  return (shell("command -v " .. quote(name)))
end

---@return boolean
function system.has_display()
  return execute '[ -n "$DISPLAY$WAYLAND_DISPLAY" ] || [ "$(uname)" = Darwin ]'
end

---@return boolean
function system.errors_go_to_terminal()
  return execute "[ -t 2 ]"
end

---Runs a program on this command's own input and output.
---@param words string[]
---@param environment table<string, string>
---@return boolean succeeded
function system.run(words, environment)
  local parts = {}
  for name, value in pairs(environment) do
    parts[#parts + 1] = name .. "=" .. quote(value)
  end
  for _, word in ipairs(words) do
    parts[#parts + 1] = quote(word)
  end
  report.flush()
  return execute(table.concat(parts, " "))
end

return system
