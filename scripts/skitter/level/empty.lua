-- A 3D level to add boxes and meshes to.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local native = require "skitter.loader.native"

local OPTIONS = { "up", "units_per_metre", "terrain" }

---@param level skitter.Level
---@param terrain table
local function add_terrain(level, terrain)
  for name in pairs(terrain) do
    check.type("level", "each key of terrain", name, "string")
  end
  local owners = {}
  for _, name in ipairs(data.sorted_keys(terrain)) do
    local number, layers = native.add_terrain(level, name), terrain[name]
    layers = type(layers) == "table" and layers or { layers }
    for index, key in ipairs(data.sorted_keys(layers)) do
      local layer = type(layers[key]) == "number" and tostring(layers[key]) or layers[key]
      if key ~= index or type(layer) ~= "string" then
        check.fail("level", "terrain.%s must be a layer's name, or an array of them", name)
      elseif (owners[layer] or name) ~= name then
        check.fail("level", "the layer '%s' is both %s and %s", layer, owners[layer], name)
      end
      owners[layer] = name
      native.set_layer_terrain(level, number, layer)
    end
  end
end

---An empty level.
---@param options? skitter.LevelOptions
---@return skitter.Level
return function(options, ...)
  check.no_options("level", ...)
  options = check.options("level", options, OPTIONS)
  check.optional("level", "terrain", options.terrain, "table")
  local level = native.level { up = options.up, units_per_metre = options.units_per_metre }
  add_terrain(level, options.terrain or {})
  return level
end
