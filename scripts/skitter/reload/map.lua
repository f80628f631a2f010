-- Watches the files that a world's level was loaded from, and loads it again when they change.
local Reader = require "skitter.level.map.reader"
local data = require "skitter.support.data"
local events = require "skitter.world.events"
local files = require "skitter.support.files"
local formats = require "skitter.level.map.formats"
local map_file = require "skitter.level.map_file"
local native = require "skitter.loader.native"
local script_errors = require "skitter.script.errors"
local sources = require "skitter.level.sources"

-- A larger file is read only when its size or its time has changed. File times can be as coarse as
-- two seconds, so it is read once more when those have passed.
local MOST_BYTES_TO_POLL, SETTLING_SECONDS = 64e3, 3

-- As for scripts: an editor leaves a file missing or empty for a moment as it saves.
local CHECKS_TO_MISS_A_FILE = 4

---@class skitter.WatchedFile
---@field bytes? string as last read; nil if it could not be
---@field stamp? string
---@field settles_at? integer when to read it once more

---@class skitter.MapWatcher
---@field world skitter.World
---@field source? skitter.LevelSource
---@field known table<string, skitter.WatchedFile> by path
---@field failure? { message: string, files: skitter.map.File[], checks: integer, told: boolean? }
local MapWatcher = {}
MapWatcher.__index = MapWatcher

---@param world skitter.World
---@return skitter.MapWatcher
function MapWatcher.new(world)
  return setmetatable({ world = world, known = {} }, MapWatcher)
end

---@param path string
---@param is_thorough boolean
---@return string? bytes that it holds now
function MapWatcher:read(path, is_thorough)
  local file, stamp = self.known[path] or {}, files.stamp(path)
  local is_due = is_thorough or not file.bytes or #file.bytes <= MOST_BYTES_TO_POLL
  if stamp ~= file.stamp then
    file.stamp, file.settles_at, is_due = stamp, os.time() + SETTLING_SECONDS, true
  elseif file.settles_at and os.time() >= file.settles_at then
    file.settles_at, is_due = nil, true
  end
  if is_due then
    file.bytes = stamp and files.read(path, formats.MOST_BYTES)
  end
  self.known[path] = file
  return file.bytes
end

---@param list skitter.map.File[]
---@param is_thorough boolean
---@return string[] paths of those that now hold something else
function MapWatcher:changes(list, is_thorough)
  local paths = {}
  for _, file in ipairs(list) do
    local bytes = self:read(file.path, is_thorough)
    if bytes ~= file.bytes then
      paths[#paths + 1] = file.path
    else
      self.known[file.path].bytes = file.bytes -- so that the next comparison is of addresses
    end
  end
  return paths
end

---Raises on any fault, and then nothing has changed.
---@param world skitter.World
---@param source skitter.LevelSource
---@param reader skitter.map.Reader
local function load_again(world, source, reader)
  local path = assert(source.path)
  local bytes, message = files.read(path, formats.MOST_BYTES)
  reader.files[1] = { path = path, bytes = bytes }
  if not bytes then
    error(message, 0)
  end
  -- The metre stays, even if the tiles have another size now.
  local options = data.copy(source.options or {})
  options.units_per_metre = world.units_per_metre
  local level, cause = map_file(path, options, formats.of(bytes, path) or "xml")(bytes, reader)
  if not level then
    error(cause, 0)
  end
  sources.repeat_additions(source, level)
  native.set_level(world, level)
  world.level = level
end

---@param changed string[]
function MapWatcher:replace(changed)
  local source, reader = assert(self.source), Reader.new()
  local loaded, cause = pcall(load_again, self.world, source, reader)
  if loaded then
    self.source, self.failure = sources.of(self.world.level), nil
    events.emit(self.world, "reloaded", nil, { file = source.path, changed = changed })
    return
  end
  local message = tostring(cause):gsub("^.-set_level: ", "")
  if not message:find(source.path, 1, true) then
    message = ("%s: %s"):format(source.path, message)
  end
  local told = self.failure and self.failure.told
  self.failure = { message = message, files = reader.files, checks = 0, told = told }
end

---On a fault the old level runs on.
---@param is_thorough boolean whether to read even large files that seem unchanged
---@return string? message
function MapWatcher:check(is_thorough)
  local source = self.world.level and sources.of(self.world.level)
  if source ~= self.source then
    self.source, self.known, self.failure = source, {}, nil
  end
  if not (source and source.files) or source.options.bytes then
    return
  end

  local changed = self:changes(source.files, is_thorough)
  if #changed == 0 then
    -- A broken edit has been undone, and whatever shows its error needs to know.
    if self.failure and self.failure.told then
      events.emit(self.world, "reloaded", nil, { file = source.path, changed = changed })
    end
    self.failure = nil
  elseif not self.failure or self:changes(self.failure.files, is_thorough)[1] then
    self:replace(changed)
  end

  local failure, is_mid_save = self.failure, false
  if not failure then
    return
  end
  for _, path in ipairs(changed) do
    is_mid_save = is_mid_save or (self.known[path].bytes or "") == ""
  end
  failure.checks = failure.checks + 1
  if failure.checks == (is_mid_save and CHECKS_TO_MISS_A_FILE or 1) then
    failure.told = true
    script_errors.report(self.world, failure.message)
  end
  return failure.message
end

return MapWatcher
