-- The files of a bundle: the package without the command, native modules, and their licences.
local bundle = require "skitter.loader.bundle"
local data = require "skitter.support.data"
local install = require "skitter.cli.files.install"
local native = require "skitter.loader.native"
local system = require "skitter.cli.files.system"

local bundle_files = { FOLDER = "skitter/" }

---@param path string within the bundle
---@return boolean
function bundle_files.is_library(path)
  return path:sub(1, #bundle.LIBRARIES) == bundle.LIBRARIES
end

---A text's is the same with either line ending, since git may change them.
---@param path string within the bundle
---@param bytes string
---@return string
function bundle_files.digest(path, bytes)
  local content = bundle_files.is_library(path) and bytes or bytes:gsub("\r\n", "\n")
  return ("%.0f"):format(native.revision(content))
end

---@param modules skitter.cli.Modules
---@return table<string, string> bytes by path within the game
function bundle_files.gather(modules)
  local contents, manifest = {}, { bundle.HEADING }
  local function add(path, source)
    local bytes = install.read(source)
    contents[bundle_files.FOLDER .. path] = bytes
    table.insert(manifest, ("%s %d %s"):format(bundle_files.digest(path, bytes), #bytes, path))
  end

  for _, path in ipairs(system.files_in(install.package, true)) do
    if path:find "%.lua$" and not path:find "^cli/" and not path:find "^data/" then
      add(path, install.package .. path)
    end
  end
  add("LICENSE", install.licences .. "LICENSE")
  add("NOTICES", install.licences .. "NOTICES")
  for _, platform in ipairs(data.sorted_keys(modules)) do
    add(bundle.module_path(platform), modules[platform])
  end
  contents[bundle_files.FOLDER .. bundle.MANIFEST] = table.concat(manifest, "\n") .. "\n"
  return contents
end

return bundle_files
