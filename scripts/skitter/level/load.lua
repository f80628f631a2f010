-- load_level: tells what kind of file it has, and hands it to that reader.
local check = require "skitter.support.check"
local files = require "skitter.support.files"
local formats = require "skitter.level.map.formats"
local map_file = require "skitter.level.map_file"
local mesh_file = require "skitter.level.mesh_file"
local names = require "skitter.level.map.names"
local native = require "skitter.loader.native"

local CALL = "load_level"
local FOR_MODELS = { "scale", "up", "file_up", "skip", "layers" }
local FOR_MAPS = {
  "walls",
  "pits",
  "classify",
  "tile_shapes",
  "folder",
  "room",
  "world",
  "depth",
  "view",
  "one_way",
  "ladders",
}
local OPTIONS = { "bytes", "units_per_metre", "terrain" }
for _, list in ipairs { FOR_MODELS, FOR_MAPS } do
  for _, name in ipairs(list) do
    OPTIONS[#OPTIONS + 1] = name
  end
end

---@param options table
---@param foreign string[]
---@return string? name of the first of them that is given
local function find_stray(options, foreign)
  for _, name in ipairs(foreign) do
    local is_harmless = (name == "walls" or name == "pits") and names.are_optional(options[name])
    if options[name] ~= nil and not is_harmless then
      return name
    end
  end
end

---A 3D level from OBJ, glTF or GLB, or a 2D one from a file of Tiled's or LDtk's.
---@param path string
---@param options? skitter.LoadLevelOptions
---@return skitter.Level?
---@return string? message
return function(path, options, ...)
  check.no_options(CALL, ...)
  check.type(CALL, "path", path, "string")
  if path:find "[%z\n]" or path:find '^%s*{%s*"' then
    check.fail(CALL, "path must name a file; for its content, use (name, { bytes = ... })")
  end
  options = check.options(CALL, options, OPTIONS)
  check.optional(CALL, "bytes", options.bytes, "string")

  local bytes, failure = options.bytes, nil
  if not bytes then
    bytes, failure = files.read(path, native.max_file_bytes)
  end
  local format = formats.of_level(bytes or "", path)
  -- The caller's mistakes are raised whether or not the file is there.
  local load = format and map_file(path, options, format) or mesh_file(path, options)
  if not bytes then
    return nil, failure
  end

  local stray = find_stray(options, format and FOR_MODELS or FOR_MAPS)
  if stray and format then
    return nil, ("%s is a 2D map, and %s applies only to 3D files"):format(path, stray)
  elseif stray then
    return nil, ("%s is not a 2D map, and %s applies only to those"):format(path, stray)
  end
  return load(bytes)
end
