-- Loads the C module, and tells it which stack frames are skitter's own.
require("skitter.support.luajit").protect "skitter"

local bundle = require "skitter.loader.bundle"
local bundled_module = require "skitter.loader.bundled_module"
local platforms = require "skitter.loader.platforms"

-- As SKT_VERSION in runtime/include/skitter/base.h.
local VERSION = "0.2.0"

local NAME = "skitter.native"

local package_folder = debug.getinfo(1, "S").source:match "^(.*)loader[/\\]native%.lua$" or "?"
local folder = package_folder:sub(2)

---@param format string
---@param ... any
---@return any never
local function refuse(format, ...)
  error(format:format(...), 0)
end

---@return string
local function how_to_install()
  if rawget(_G, "love") then
    return "Run `skitter bundle` on this game's folder."
  end
  local text = "To get one, run `luarocks --lua-version %s make` in skitter's source."
  return text:format(jit and "5.1" or "5.4")
end

---@param unbundled? string this platform, if the package is a bundle that lacks it
---@return table
local function load_installed(unbundled)
  local found, module = pcall(require, NAME)
  if found then
    return module
  elseif unbundled then
    local text = "%s has no native module for %s. Run `skitter bundle --for %s` on the game, "
      .. "naming its other platforms too."
    refuse(text, folder, unbundled, unbundled)
  end
  local problem = package.searchpath(NAME, package.cpath) and "could not be loaded"
    or "was not found"
  local text = "skitter's native module for %s %s. %s\n%s"
  return refuse(text, jit and "LuaJIT" or _VERSION, problem, how_to_install(), module)
end

---@return table
local function load_module()
  if not jit and _VERSION ~= "Lua 5.4" then
    refuse(
      "skitter runs on Lua 5.4 and LuaJIT, and this is %s. Start it with one of those.",
      _VERSION
    )
  end
  -- A bundle's modules are for LuaJIT.
  local entries = jit and bundled_module.read_manifest(folder)
  if not entries then
    return load_installed()
  end
  local platform = platforms.of_luajit()
  local path = bundle.module_path(platform)
  if not entries[path] then
    return load_installed(platform)
  end
  return bundled_module.open(folder, path, entries[path])
end

---@class skitter.Native
local native = load_module()

if native.version ~= VERSION then
  refuse(
    "skitter's Lua files in %s are version %s, but its native module, %s, is version %s. "
      .. "Remove the one that you do not want, and install or bundle skitter again.",
    folder,
    VERSION,
    package.loaded[NAME] and package.searchpath(NAME, package.cpath) or "in the bundle",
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
