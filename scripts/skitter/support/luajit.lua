-- Keeps LuaJIT's compiler from changing results. Does nothing on Lua 5.4.
local luajit = {}

---@param fn function along with the functions that are written inside it
function luajit.interpret(fn)
  if jit then
    jit.off(fn, true)
  end
end

---Keeps from the compiler each function in a chunk that names `pairs` or `next`.
---@param fn any a function, or the prototype of one
local function interpret_table_loops(fn)
  local util = require "jit.util"
  for index = 1, util.funcinfo(fn).gcconsts or 0 do
    local constant = util.funck(fn, -index)
    if constant == "pairs" or constant == "next" then
      jit.off(fn)
    elseif type(constant) == "proto" then
      interpret_table_loops(constant)
    end
  end
end

---@param chunk function
function luajit.interpret_table_loops(chunk)
  if jit then
    interpret_table_loops(chunk)
  end
end

---@type table<string, boolean>
local protected_packages = {}

---@param module_name any
---@return boolean?
local function is_protected(module_name)
  return type(module_name) == "string" and protected_packages[module_name:match "^[^.]*"]
end

---Wraps the first of `require`'s searchers, so that the others keep their places.
local function intercept_require()
  local searchers = rawget(package, "loaders")
  local search_first = searchers[1]
  searchers[1] = function(name)
    for index = 1, is_protected(name) and #searchers or 0 do
      local chunk = (index == 1 and search_first or searchers[index])(name)
      if type(chunk) == "function" then
        interpret_table_loops(chunk)
        return chunk
      end
    end
    return search_first(name)
  end
end

---Keeps the loops over `pairs` and `next` in a package's modules in the interpreter. Compiled,
---one can skip entries or never end: the LuaJIT of March 2022, which Debian 12 ships, does both.
---@param package_name string
function luajit.protect(package_name)
  if not jit then
    return
  elseif not next(protected_packages) then
    intercept_require()
  end
  protected_packages[package_name] = true

  -- The modules that are being loaded just now have their names as their first arguments.
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sf")
    if not frame then
      return
    elseif frame.what == "main" and is_protected(select(2, debug.getlocal(level, -1))) then
      interpret_table_loops(frame.func)
    end
  end
end

---On ARM64, compiled code may round a * b + c once, where the interpreter and x64 round it twice.
---LuaJIT from before December 2022 has no "fma" flag, and does so unless all fusing is off.
function luajit.forbid_fused_arithmetic()
  if jit and jit.arch == "arm64" and jit.opt and not pcall(jit.opt.start, "-fma") then
    jit.opt.start "-fuse"
  end
end

return luajit
