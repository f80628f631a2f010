-- Loads the C module, and tells it which stack frames are skitter's own.

local found, module = pcall(require, "skitter.native")
if not found then
  local vm = jit and "LuaJIT" or _VERSION
  local advice = "Build it (./dev build), and put the folder that holds skitter/native.so "
    .. "on package.cpath."
  error(
    ("skitter's native module for %s could not be loaded. %s\n%s"):format(vm, advice, module),
    0
  )
end

---@class skitter.Native
local native = module

local package_folder = debug.getinfo(1, "S").source:match "^(.*)internal[/\\]native%.lua$" or "?"

---Whether a chunk is part of the package. Stock states are not: they are users of it.
---@param source string
---@return boolean
function native.is_own_source(source)
  return source:sub(1, #package_folder) == package_folder
    and not source:find("^states[/\\]", #package_folder + 1)
end

native.skip_frames(native.is_own_source)

return native
