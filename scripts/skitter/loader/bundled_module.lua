-- Opens the native module of a bundle. Until that is done, there are only Lua's and LÖVE's files.
local bundle = require "skitter.loader.bundle"

local ENTRY_POINT = "luaopen_skitter_native"

-- In LÖVE's save folder.
local COPIES = "skitter-libraries/"

local REMEDY = "Run `skitter bundle` on the game again, and see that nothing, such as a "
  .. ".gitignore or the step that packs it, leaves files out or changes them."

local windows = jit and jit.os == "Windows" and require "skitter.loader.windows"
local rename = windows and windows.rename or os.rename
local loadlib = windows and windows.loadlib or package.loadlib

local bundled_module = {}

---Whether LÖVE found the package among the game's files, rather than Lua on its own path.
---@param folder string
---@return boolean
local function is_in_game(folder)
  local filesystem = type(rawget(_G, "love")) == "table" and love.filesystem
  return filesystem and filesystem.getInfo(folder .. "loader/bundle.lua") ~= nil
end

---@param path string
---@return string?
local function read_from_disk(path)
  local file = io.open(path, "rb")
  if not file then
    return nil
  end
  local bytes = file:read "*a"
  file:close()
  return bytes
end

---@param folder string
---@param path string within it
---@return string?
local function read(folder, path)
  local reader = is_in_game(folder) and love.filesystem.read or read_from_disk
  return (reader(folder .. path))
end

---A copy that another game is running may stay, on Windows.
---@param kept string the folder in use
local function remove_other_copies(kept)
  local filesystem = love.filesystem
  for _, version in ipairs(filesystem.getDirectoryItems(COPIES)) do
    local folder = COPIES .. version .. "/"
    if folder ~= kept then
      for _, name in ipairs(filesystem.getDirectoryItems(folder)) do
        filesystem.remove(folder .. name)
      end
      filesystem.remove(COPIES .. version)
    end
  end
end

---Under another name first, since a second run of the game may be about to load it. It needs no
---flush: every run compares it with the original.
---@param copy string in the save folder
---@param bytes string
---@return string? cause of a failure
local function write_copy(copy, bytes)
  local filesystem = love.filesystem
  local temporary = ("%s.%s.tmp"):format(copy, tostring({}):match "%x+$")
  local written, cause = filesystem.write(temporary, bytes)
  -- LÖVE does not tell of every failure.
  if written and filesystem.read(temporary) ~= bytes then
    cause = "it could not be written whole"
  elseif written then
    local saves = filesystem.getSaveDirectory() .. "/"
    cause = select(2, rename(saves .. temporary, saves .. copy))
  end
  filesystem.remove(temporary)
  return cause
end

---@param bytes string
---@param digest string
---@param extension string
---@return string path on the disk
local function copy_to_save_folder(bytes, digest, extension)
  local filesystem, folder = love.filesystem, COPIES .. digest .. "/"
  local copy = ("%sskitter-%s%s"):format(folder, digest, extension)
  if filesystem.read(copy) ~= bytes then
    filesystem.createDirectory(folder)
    local cause = write_copy(copy, bytes)
    -- Another run may have got there first, and Windows does not replace a library that is loaded.
    if cause and filesystem.read(copy) ~= bytes then
      local text = "skitter must copy its native module to the save folder, %s: %s"
      error(text:format(filesystem.getSaveDirectory(), cause), 0)
    end
    remove_other_copies(folder)
  end
  return filesystem.getSaveDirectory() .. "/" .. copy
end

---No system can load a library out of an archive. Windows would lock one in the game's folder
---against the next `skitter bundle`, and macOS refuses one that is marked as a download.
---@param path string among the game's files
---@param bytes string
---@param digest string
---@return function?
---@return string? cause
local function load_in_game(path, bytes, digest)
  local place = love.filesystem.getRealDirectory(path) .. "/" .. path
  if jit.os ~= "Linux" or not read_from_disk(place) then
    place = copy_to_save_folder(bytes, digest, path:match "%.%a+$")
  end
  return loadlib(place, ENTRY_POINT)
end

---@param folder string the package's, with its final slash
---@return table<string, skitter.BundleEntry>? entries nil if it is no bundle
function bundled_module.read_manifest(folder)
  return bundle.parse_manifest(read(folder, bundle.MANIFEST))
end

---Raises if it cannot.
---@param folder string
---@param path string within it
---@param entry skitter.BundleEntry
---@return table module
function bundled_module.open(folder, path, entry)
  local bytes = read(folder, path)
  -- Loading a library that has been cut short would end the process.
  if not bytes or #bytes ~= entry.size then
    error(("%s%s is %s. %s"):format(folder, path, bytes and "damaged" or "missing", REMEDY), 0)
  end

  local open, cause
  if is_in_game(folder) then
    open, cause = load_in_game(folder .. path, bytes, entry.digest)
  else
    -- Lua has just read the package by this path, so its code page can spell it.
    open, cause = package.loadlib(folder .. path, ENTRY_POINT)
  end
  if not open then
    local text = "skitter's native module, %s%s, could not be loaded: %s\n%s"
    error(text:format(folder, path, cause, REMEDY), 0)
  end
  return open()
end

return bundled_module
