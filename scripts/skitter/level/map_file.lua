-- 2D levels from the files that Tiled and LDtk save.
local Project = require "skitter.level.ldtk.project"
local Reader = require "skitter.level.map.reader"
local Rules = require "skitter.level.map.rules"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local formats = require "skitter.level.map.formats"
local ldtk_level = require "skitter.level.ldtk.level"
local refusal = require "skitter.level.flat.refusal"
local sources = require "skitter.level.sources"
local tiled = require "skitter.level.tiled.level"

local CALL = "load_level"

---@param content table
---@param reader skitter.map.Reader
---@param folder string
---@param options skitter.LoadLevelOptions
---@return skitter.Level
local function build(content, reader, folder, options)
  local is_ldtk = Project.is_ldtk(content)
  local rules = Rules.new(CALL, options, is_ldtk)
  if is_ldtk then
    return ldtk_level(Project.new(content, reader, folder), rules, options)
  end
  for _, name in ipairs { "room", "world", "depth" } do
    if options[name] then
      refusal.raise("this is not an LDtk project, and %s applies only to those", name)
    end
  end
  return tiled.from_file(content, reader, folder, rules)
end

---Checks the options, and gives the function that loads the file's bytes by them.
---@param path string
---@param options skitter.LoadLevelOptions
---@param format skitter.map.Format
---@return fun(bytes: string, reader?: skitter.map.Reader): skitter.Level?, string?
return function(path, options, format)
  Rules.new(CALL, options, true)
  check.optional(CALL, "room", options.room, "string")
  check.optional(CALL, "world", options.world, "string")
  check.optional(CALL, "depth", options.depth, "number")

  return function(bytes, reader)
    local content, failure = formats.decode(bytes, path, format)
    if not content then
      return nil, failure
    end
    reader = reader or Reader.new()
    reader.files[1] = { path = path, bytes = bytes }
    local level, cause = refusal.catch(function()
      return build(content, reader, options.folder or files.folder_of(path), options)
    end)
    if not level then
      return nil, ("%s: %s"):format(path, cause)
    end
    local source = assert(sources.of(level))
    source.path, source.options, source.files = path, data.copy(options), reader.files
    return level
  end
end
