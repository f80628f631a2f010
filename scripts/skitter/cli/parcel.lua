-- The files of a bundle: the package without the command, the libraries, and their licences.
local bundle = require "skitter.internal.bundle"
local data = require "skitter.internal.data"
local home = require "skitter.cli.home"
local native = require "skitter.internal.native"
local report = require "skitter.cli.report"
local system = require "skitter.cli.system"

local parcel = { FOLDER = "skitter/" }

---@param bytes string
---@return string
function parcel.digest(bytes)
  return ("%.0f"):format(native.revision(bytes))
end

---@param add fun(path: string, source: string)
local function add_libraries(add)
  local module = home.luajit_module()
  local libraries = system.libraries_of(module)
  for _, name in ipairs(data.sorted_keys(libraries)) do
    if name:find "^libRecast" or name:find "^libDetour" then
      if not libraries[name] then
        report.refuse("%s needs %s, which is missing; install Recast and Detour", module, name)
      end
      add(bundle.LIBRARIES .. name, libraries[name] --[[@as string]])
    end
  end
  add(bundle.MODULE, module)
end

---@return table<string, string> bytes by path within the game
function parcel.gather()
  local contents, manifest = {}, { bundle.HEADING }
  local function add(path, source)
    local bytes = home.read(source)
    contents[parcel.FOLDER .. path] = bytes
    manifest[#manifest + 1] = ("%s %d %s"):format(parcel.digest(bytes), #bytes, path)
  end

  for _, path in ipairs(system.list(home.package, "visible_files")) do
    if path:find "%.lua$" and not path:find "^cli/" and not path:find "^data/" then
      add(path, home.package .. path)
    end
  end
  add("LICENSE", home.licences .. "LICENSE")
  add("NOTICES", home.licences .. "NOTICES")
  add_libraries(add)
  contents[parcel.FOLDER .. bundle.MANIFEST] = table.concat(manifest, "\n") .. "\n"
  return contents
end

return parcel
