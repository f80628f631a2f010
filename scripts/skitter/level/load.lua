-- Loads a level file of any kind, for the command and the playground.
local Map = require "skitter.level.tiled.flattened"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"
local skitter = require "skitter"
local tiled_file = require "skitter.level.map.formats"

local any_file = {}

local PIT_NAMES = { pit = true, pits = true, water = true }
local ONLY_TILED = { walls = true, pits = true, tile_shapes = true }
local ONLY_MODELS = { scale = true, up = true, file_up = true, skip = true, layers = true }

---@class skitter.AnyLevelOptions: skitter.LoadLevelOptions, skitter.TiledOptions

---@class skitter.LevelFacts
---@field kind "model" | "tiled"
---@field up "y" | "z"
---@field units_per_metre number
---@field map? table a Tiled map, for `skitter.tiled_objects`

---Leaves out empty lists, which is what a command line gives for an option that was not used.
---@param options table
---@param foreign table<string, boolean>
---@return table kept
---@return string? stray the first option that is for the other kind of file
local function split_options(options, foreign)
  local kept = {}
  for _, name in ipairs(data.sorted_keys(options)) do
    local value = options[name]
    if type(value) ~= "table" or next(value) ~= nil then
      if foreign[name] then
        return kept, name
      end
      kept[name] = value
    end
  end
  return kept
end

---@param path string
---@param bytes string
---@param options table
---@return skitter.Level?
---@return string? message
---@return skitter.LevelFacts?
local function load_tiled(path, bytes, options)
  local source, failure = tiled_file.decode(bytes, path)
  if not source then
    return nil, failure
  end
  local map, message = refusal.catch(function()
    return Map.new(source)
  end)
  if not map then
    return nil, ("%s: %s"):format(path, message)
  end

  options.bytes = nil
  options.pits = options.pits or not options.walls and map:names_among(PIT_NAMES) or nil
  options.units_per_metre = options.units_per_metre or math.min(map.tile_width, map.tile_height)
  local level, reason = skitter.tiled_level(source, options)
  if not level then
    return nil, ("%s: %s"):format(path, reason)
  end
  return level,
    nil,
    { kind = "tiled", up = "z", units_per_metre = options.units_per_metre, map = source }
end

---@param path string
---@param bytes string
---@param options table
---@return skitter.Level?
---@return string? message
---@return skitter.LevelFacts?
local function load_model(path, bytes, options)
  options.bytes = bytes
  local level, message = skitter.load_level(path, options)
  if not level then
    return nil, message
  end
  local units = options.units_per_metre or 1
  return level, nil, { kind = "model", up = options.up or "y", units_per_metre = units }
end

---Tells OBJ, glTF, GLB and Tiled's Lua and JSON apart by their content. When no layers of a Tiled
---map are named, those called "water" or "pits" are its pits.
---@param path string
---@param options? skitter.AnyLevelOptions
---@return skitter.Level? level
---@return string? message
---@return skitter.LevelFacts? facts
function any_file.load(path, options)
  check.type("load_level", "path", path, "string")
  check.optional("load_level", "options", options, "table")
  options = options or {}
  local bytes, message = options.bytes, nil
  if not bytes then
    bytes, message = files.read(path, native.max_file_bytes)
  end
  if not bytes then
    return nil, message
  end
  local is_tiled = tiled_file.format_of(bytes)
  local kept, stray = split_options(options, is_tiled and ONLY_MODELS or ONLY_TILED)
  if stray and is_tiled then
    return nil, ("%s is a Tiled map, and %s applies only to 3D files"):format(path, stray)
  elseif stray then
    return nil, ("%s is not a Tiled map, and %s applies only to those"):format(path, stray)
  end
  return (is_tiled and load_tiled or load_model)(path, bytes, kept)
end

return any_file
