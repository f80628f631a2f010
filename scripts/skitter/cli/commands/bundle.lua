-- skitter bundle: puts skitter into a game, so that players install nothing.
local atomic_write = require "skitter.cli.files.atomic_write"
local bundle = require "skitter.loader.bundle"
local bundle_files = require "skitter.cli.bundle.contents"
local console = require "skitter.cli.console"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local modules = require "skitter.cli.bundle.native_modules"
local skitter = require "skitter"
local system = require "skitter.cli.files.system"

local MOST_NAMED = 5

---@param folder string
---@param path string within it
---@param entry? skitter.BundleEntry
---@return boolean
local function is_users_work(folder, path, entry)
  if not entry then
    return path ~= bundle.MANIFEST
  end
  -- A library that differs has been damaged, and holds nobody's work.
  return not bundle_files.is_library(path)
    and entry.digest ~= bundle_files.digest(path, files.read(folder .. path) or "")
end

---The files that have been added to a bundle, or edited in it.
---@param folder string
---@param entries table<string, skitter.BundleEntry>
---@return string[]
local function changes_in(folder, entries)
  local changed = {}
  for _, path in ipairs(system.files_in(folder)) do
    if is_users_work(folder, path, entries[path]) then
      table.insert(changed, path)
    end
  end
  return changed
end

---@param folder string
---@param force? boolean
local function check_replaceable(folder, force)
  local entries = bundle.parse_manifest(files.read(folder .. bundle.MANIFEST))
  if not entries then
    local text = "%s was not made by skitter bundle, and has been left as it is; move it away first"
    return console.refuse(text, folder:sub(1, -2))
  end
  local changed = force and {} or changes_in(folder, entries)
  if changed[1] then
    console.refuse(
      "%s holds changes that would be lost: %s%s. Move them out of it, or pass --force",
      folder,
      table.concat(changed, ", ", 1, math.min(#changed, MOST_NAMED)),
      #changed > MOST_NAMED and (" and %d more"):format(#changed - MOST_NAMED) or ""
    )
  end
end

---@param options skitter.cli.Options
---@return boolean passed
return function(options)
  local game = options.folder
  local folder = system.join(game, bundle_files.FOLDER)
  if system.kind_of(game) ~= "folder" then
    console.refuse("%s is not a folder; name your game's, or start one with skitter new", game)
  elseif system.kind_of(system.join(game, "skitter.lua")) then
    console.refuse('%s/skitter.lua would hide the bundle from require "skitter"; rename it', game)
  elseif system.kind_of(folder:sub(1, -2)) then
    check_replaceable(folder, options.force)
  end

  local chosen = modules.choose(modules.find(), options.platforms)
  local contents, size = bundle_files.gather(chosen), 0
  atomic_write.into_folder(game, contents)
  for _, bytes in pairs(contents) do
    size = size + #bytes
  end
  local names = table.concat(data.sorted_keys(chosen), ", ")
  console.say("Wrote %s: skitter %s for %s, %.1f MB", folder, skitter.version, names, size / 1e6)
  if not system.kind_of(system.join(game, "main.lua")) then
    console.warn(("warning: %s has no main.lua; LÖVE looks for skitter beside that"):format(game))
  end
  return true
end
