-- A bundle is the package with its own libraries, as `skitter bundle` puts it into a game. Its
-- manifest has a heading, and then each file's digest, size and path on a line.
local files = require "skitter.internal.files"

local bundle = { MANIFEST = "manifest.txt", HEADING = "skitter bundle 1", LIBRARIES = "lib/" }

bundle.MODULE = bundle.LIBRARIES .. "native.so"

-- In LÖVE's save folder.
local UNPACKED = "skitter-libraries/"

local MENDING = "Run `skitter bundle` on the game again, and see that nothing, such as a "
  .. ".gitignore or the step that packs it, leaves files out or changes them."

---@class skitter.BundleEntry
---@field path string within the bundle
---@field size integer
---@field digest string

---@param folder string with its final slash
---@return skitter.BundleEntry[]? entries nil if the folder is no bundle
function bundle.read_manifest(folder)
  local text = files.read(folder .. bundle.MANIFEST)
  if not text or text:match "^[^\r\n]*" ~= bundle.HEADING then
    return nil
  end
  local entries = {}
  for digest, size, path in text:gmatch "\n(%d+) (%d+) ([^\r\n]+)" do
    entries[#entries + 1] = { path = path, size = tonumber(size), digest = digest }
  end
  return entries
end

---@param path string
---@return boolean
local function is_on_disk(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close() == true
end

---@param kept string the folder in use
local function remove_other_versions(kept)
  local filesystem = love.filesystem
  for _, version in ipairs(filesystem.getDirectoryItems(UNPACKED)) do
    local folder = UNPACKED .. version .. "/"
    if folder ~= kept then
      for _, name in ipairs(filesystem.getDirectoryItems(folder)) do
        filesystem.remove(folder .. name)
      end
      filesystem.remove(UNPACKED .. version)
    end
  end
end

---Where the system can open a library. It cannot look into a .love or a fused game, so from there
---the library is copied to the save folder.
---@param path string
---@param bytes string
---@param version string
---@return string? place
---@return string? message
local function place_on_disk(path, bytes, version)
  local filesystem = rawget(_G, "love") and love.filesystem
  local source = filesystem and filesystem.getRealDirectory(path)
  if not source then
    return path
  elseif is_on_disk(source .. "/" .. path) then
    return source .. "/" .. path
  end

  local folder = UNPACKED .. version .. "/"
  local copy = folder .. path:match "[^/]*$"
  if files.read(copy) ~= bytes then
    filesystem.createDirectory(folder)
    local written, message = files.write(copy, bytes)
    if not written then
      local text = "skitter must unpack its libraries to the save folder, %s: %s"
      return nil, text:format(filesystem.getSaveDirectory(), message)
    end
    remove_other_versions(folder)
  end
  return filesystem.getSaveDirectory() .. "/" .. copy
end

---The places of a bundle's libraries, in the order to load them, with the native module last.
---@param folder string
---@param entries skitter.BundleEntry[]
---@return string[]? places
---@return string? message
function bundle.unpack(folder, entries)
  local places, last = {}, entries[#entries]
  if not last or last.path ~= bundle.MODULE then
    return nil, ("%s%s is damaged. %s"):format(folder, bundle.MANIFEST, MENDING)
  end
  for _, entry in ipairs(entries) do
    if entry.path:sub(1, #bundle.LIBRARIES) == bundle.LIBRARIES then
      local path = folder .. entry.path
      local bytes = files.read(path)
      -- Loading a library that has been cut short would end the process.
      if not bytes or #bytes ~= entry.size then
        return nil, ("%s is %s. %s"):format(path, bytes and "damaged" or "missing", MENDING)
      end
      local place, message = place_on_disk(path, bytes, last.digest)
      if not place then
        return nil, message
      end
      places[#places + 1] = place
    end
  end
  return places
end

return bundle
