-- skitter bundle: puts skitter into a game, so that players install nothing.
local binary = require "skitter.internal.binary"
local bundle = require "skitter.internal.bundle"
local draft = require "skitter.cli.draft"
local files = require "skitter.internal.files"
local parcel = require "skitter.cli.parcel"
local report = require "skitter.cli.report"
local skitter = require "skitter"
local system = require "skitter.cli.system"

require("skitter.internal.luajit").interpret_this_file()

local MOST_NAMED = 5

---The files that have been added to a bundle, or edited in it.
---@param folder string
---@param entries skitter.BundleEntry[]
---@return string[]
local function changes_in(folder, entries)
  local digests, changed = {}, {}
  for _, entry in ipairs(entries) do
    digests[entry.path] = entry.digest
  end
  for _, path in ipairs(system.list(folder, "files")) do
    -- A library that differs has been damaged, and holds nobody's work.
    local is_ours = path == bundle.MANIFEST
      or (digests[path] and path:sub(1, #bundle.LIBRARIES) == bundle.LIBRARIES)
      or (digests[path] and digests[path] == parcel.digest(files.read(folder .. path) or ""))
    changed[#changed + 1] = not is_ours and path or nil
  end
  return changed
end

---@param folder string
---@param force? boolean
local function check_replaceable(folder, force)
  local entries = bundle.read_manifest(folder)
  if not entries then
    local text = "%s was not made by skitter bundle, and has been left as it is; move it away first"
    return report.refuse(text, folder:sub(1, -2))
  end
  local changed = force and {} or changes_in(folder, entries)
  if changed[1] then
    report.refuse(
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
  local folder = game .. "/" .. parcel.FOLDER
  if system.kind_of(game) ~= "folder" then
    report.refuse("%s is not a folder; name your game's, or start one with skitter new", game)
  elseif system.kind_of(game .. "/skitter.lua") then
    report.refuse('%s/skitter.lua would hide the bundle from require "skitter"; rename it', game)
  elseif system.kind_of(folder:sub(1, -2)) then
    check_replaceable(folder, options.force)
  end

  local contents, size = parcel.gather(), 0
  draft(game, contents)
  for _, bytes in pairs(contents) do
    size = size + #bytes
  end
  local platform = binary.platform_of(contents[parcel.FOLDER .. bundle.MODULE])
  report.say("Wrote %s: skitter %s for %s, %.1f MB", folder, skitter.version, platform, size / 1e6)
  if not system.kind_of(game .. "/main.lua") then
    report.warn(("warning: %s has no main.lua; LÖVE looks for skitter beside that"):format(game))
  end
  return true
end
