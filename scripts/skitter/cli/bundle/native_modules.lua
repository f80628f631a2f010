-- The native modules for LuaJIT, which LÖVE needs whichever Lua the command runs on.
local bundle = require "skitter.loader.bundle"
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local platforms = require "skitter.loader.platforms"
local system = require "skitter.cli.files.system"

local modules = {}

---@alias skitter.cli.Modules table<string, string> paths by platform

-- From the folder of Lua 5.4's module to that of LuaJIT's.
local WAYS_TO_LUAJIT = {
  "luajit/skitter/", -- in a rock
  "../../luajit/skitter/", -- in a build folder
  "../../5.1/skitter/", -- under a prefix
}

---The module that was built for this machine, in a checkout or an install.
---@return string path
function modules.for_this_machine()
  local own = host.to_utf8(package.searchpath("skitter.native", package.cpath) or "")
  for _, way in ipairs(jit and { "" } or WAYS_TO_LUAJIT) do
    local path = files.folder_of(own) .. way .. platforms.module_name(host.platform)
    if system.kind_of(path) == "file" then
      return system.resolve(path)
    end
  end
  return console.refuse(
    "LÖVE runs LuaJIT, and skitter has no native module for it here. Install LuaJIT's headers "
      .. "(libluajit-5.1-dev on Debian), then build and install skitter again."
  )
end

---All that are built.
---@return skitter.cli.Modules
function modules.find()
  local found, folder = {}, install.package
  if not system.kind_of(folder .. bundle.LIBRARIES) then
    found[host.platform] = modules.for_this_machine()
    folder = files.folder_of(found[host.platform])
  end
  for _, platform in ipairs(platforms.RELEASED) do
    local path = folder .. bundle.module_path(platform)
    if system.kind_of(path) == "file" then
      found[platform] = path
    end
  end
  return found
end

---@param built skitter.cli.Modules
---@param lists string[] platforms or systems, with commas between them; none for all
---@return skitter.cli.Modules
function modules.choose(built, lists)
  if not lists[1] then
    return built
  end
  local chosen, names = {}, data.sorted_keys(built)
  for wanted in (table.concat(lists, ",") .. ","):gmatch "%s*([^,]-)%s*," do
    local is_built = false
    for _, platform in ipairs(names) do
      if wanted:lower() == platform or wanted:lower() == platforms.system_of(platform) then
        chosen[platform], is_built = built[platform], true
      end
    end
    if not is_built then
      local text = "--for: no module is built for '%s'; this skitter has %s"
      console.refuse(text, wanted, table.concat(names, ", "))
    end
  end
  return chosen
end

return modules
