-- What a 2D level was made from, and the objects that were drawn on that map.
local check = require "skitter.support.check"
local names = require "skitter.level.map.names"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

---@class skitter.LevelSource
---@field objects fun(layers?: string[]): skitter.MapObject[] may raise a refusal
---@field path? string if `load_level` read it
---@field options? skitter.LoadLevelOptions that it was given
---@field files? { path: string, bytes: string }[] the map, then its tilesets, templates or rooms
local Source = {}

-- A source hangs from its level. In a weak table, LuaJIT would never collect one whose `classify`
-- can reach the level.
local get_attached = rawget(debug, "getuservalue") or rawget(debug, "getfenv")
local attach = rawget(debug, "setuservalue") or rawget(debug, "setfenv")

local sources = {}

---@param level skitter.Level
---@param objects fun(layers?: string[]): skitter.MapObject[]
---@return skitter.Level
function sources.attach(level, objects)
  attach(level, setmetatable({ objects = objects }, Source))
  return level
end

---@param level skitter.Level
---@return skitter.LevelSource? source nil unless it was made from a map of Tiled's or LDtk's
function sources.of(level)
  local source = get_attached(level)
  return getmetatable(source) == Source and source or nil
end

function native.types.level:objects(layers, ...)
  check.method("objects", self, native.types.level, ...)
  layers = names.check("objects", "layers", layers)
  local source = sources.of(self)
  if not source then
    check.fail("objects", "only a level that was made from a Tiled or LDtk map has objects")
  end
  ---@cast source skitter.LevelSource
  local objects, cause = refusal.catch(function()
    return source.objects(layers)
  end)
  if not objects then
    return nil, source.path and ("%s: %s"):format(source.path, cause) or cause
  end
  return objects
end

return sources
