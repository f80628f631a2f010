-- Loads the C module, and tells it which stack frames are skitter's own.
local binary = require "skitter.internal.binary"
local bundle = require "skitter.internal.bundle"
local files = require "skitter.internal.files"

-- As SKT_VERSION in runtime/include/skitter/base.h.
local VERSION = "0.2.0"

local NAME = "skitter.native"

local package_folder = debug.getinfo(1, "S").source:match "^(.*)internal[/\\]native%.lua$" or "?"
local folder = package_folder:sub(2)

---@param format string
---@param ... any
---@return any never
local function refuse(format, ...)
  error(format:format(...), 0)
end

---@param path string
---@param reason any
local function refuse_module(path, reason)
  local advice = binary.explain(files.read(path) or "", tostring(reason))
  refuse("skitter's native module, %s, %s\n%s", path, advice, reason)
end

---With the bundled Recast and Detour loaded first, the system does not look for its own.
---@param entries skitter.BundleEntry[]
---@return table
local function load_bundled(entries)
  local places, message = bundle.unpack(folder, entries)
  if not places then
    return refuse("%s", message)
  end
  local open, reason
  for i, place in ipairs(places) do
    open, reason = package.loadlib(place, i < #places and "*" or "luaopen_skitter_native")
    if not open then
      refuse_module(folder .. bundle.MODULE, reason)
    end
  end
  return open()
end

---@param unsuited? string the path of a bundled module that is not for this host
---@return table
local function load_installed(unsuited)
  local found, module = pcall(require, NAME)
  if not found then
    local path = package.searchpath(NAME, package.cpath)
    if path or (unsuited and jit) then
      refuse_module(path or unsuited --[[@as string]], module)
    end
    local text = "skitter's native module for %s was not found. %s\n%s"
    refuse(text, binary.THIS_VM, binary.how_to_install(), module)
  end
  return module
end

---@return table
local function load_module()
  if not jit and _VERSION ~= "Lua 5.4" then
    refuse(
      "skitter runs on Lua 5.4 and LuaJIT, and this is %s. Start it with one of those.",
      _VERSION
    )
  end
  local entries = bundle.read_manifest(folder)
  if not entries then
    return load_installed()
  elseif jit and binary.suits_this_platform(files.read(folder .. bundle.MODULE) or "") then
    return load_bundled(entries)
  end
  return load_installed(folder .. bundle.MODULE)
end

---@class skitter.Native
local native = load_module()

if native.version ~= VERSION then
  refuse(
    "skitter's Lua files in %s are version %s, but its native module, %s, is version %s. "
      .. "Remove the one that you do not want, and install or bundle skitter again.",
    folder,
    VERSION,
    package.searchpath(NAME, package.cpath) or bundle.MODULE,
    tostring(native.version)
  )
end

---Whether a chunk is part of the package. Stock states and installed examples only use it.
---@param source string
---@return boolean
function native.is_own_source(source)
  return source:sub(1, #package_folder) == package_folder
    and not source:find("^states[/\\]", #package_folder + 1)
    and not source:find("^data[/\\]", #package_folder + 1)
end

native.skip_frames(native.is_own_source)

return native
