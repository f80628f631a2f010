-- Where skitter's own files are, in a checkout or once installed (see cmake/Install.cmake).
local binary = require "skitter.internal.binary"
local files = require "skitter.internal.files"
local report = require "skitter.cli.report"
local skitter = require "skitter"
local system = require "skitter.cli.system"

local home = {}

local MODULE = "skitter/native.so"

local this_file = system.resolve(debug.getinfo(1, "S").source:sub(2))

-- Each ends in a slash. The first holds the package.
home.lua = this_file:match "^(.*/)[^/]+/cli/home%.lua$"
home.package = this_file:match "^(.*/)cli/home%.lua$"

local is_installed = system.kind_of(home.package .. "data") == "folder"
home.data = is_installed and home.package .. "data/" or home.lua
home.licences = is_installed and home.data or home.lua .. "../"

---@param path string
---@return string
function home.read(path)
  local bytes, message = files.read(path)
  if not bytes then
    report.refuse("%s; install skitter again", message)
  end
  return bytes --[[@as string]]
end

---A bare name that is no file of the user's, such as "ghoul", stands for that example.
---@param name string
---@return string path
function home.enemy(name)
  local example = ("%senemies/%s.lua"):format(home.data, name)
  local is_example = name:find "^[%w_]+$" and system.kind_of(example)
  return is_example and system.kind_of(name) ~= "file" and example or name
end

---@return string[] paths the likeliest first
local function places_for_luajit()
  local own = package.searchpath("skitter.native", package.cpath) or MODULE
  local folder = own:sub(1, -#MODULE - 1)
  local places = {
    own,
    folder .. "skitter/luajit/" .. MODULE, -- in a rock for 5.4
    folder .. "../luajit/" .. MODULE, -- in a build folder
    folder .. "../5.1/" .. MODULE,
  }
  for pattern in ((os.getenv "LUA_CPATH" or "") .. ";/usr/local/lib/lua/5.1/?.so"):gmatch "[^;]+" do
    places[#places + 1] = pattern:gsub("%?", "skitter/native")
  end
  return places
end

---The native module that LÖVE needs, whichever Lua the command runs on.
---@return string path
function home.luajit_module()
  for _, path in ipairs(places_for_luajit()) do
    local bytes = files.read(path)
    if bytes and binary.vm_of(bytes) == "LuaJIT" and binary.has_version(bytes, skitter.version) then
      return path
    end
  end
  return report.refuse(
    "LÖVE runs LuaJIT, and skitter %s has its native module here only for Lua 5.4. Install "
      .. "LuaJIT's headers (libluajit-5.1-dev on Debian), then build and install skitter again; "
      .. "or name a LuaJIT build in LUA_CPATH.",
    skitter.version
  )
end

return home
