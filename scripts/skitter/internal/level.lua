-- Levels from files.
local check = require "skitter.internal.check"
local data = require "skitter.internal.data"
local files = require "skitter.internal.files"
local native = require "skitter.internal.native"

local OPTIONS = { "scale", "up", "units_per_metre", "skip", "layers" }

---@param name string
---@param patterns any
---@return string[]
local function check_patterns(name, patterns)
  patterns = type(patterns) == "string" and { patterns } or patterns
  check.type("load_level", name, patterns, "table")
  for key, pattern in pairs(patterns) do
    if type(key) ~= "number" or type(pattern) ~= "string" then
      check.fail("load_level", '%s must be an array of Lua patterns, such as { "^trigger" }', name)
    end
  end
  return patterns
end

---@param part { object: string, group: string, material: string }
---@param patterns string[]
---@return boolean
local function matches(part, patterns)
  for _, pattern in ipairs(patterns) do
    for _, name in ipairs { part.object, part.group, part.material } do
      local valid, found = pcall(string.find, name, pattern)
      if not valid then
        check.fail("load_level", '"%s" is not a Lua pattern: %s', pattern, found)
      elseif found and name ~= "" then
        return true
      end
    end
  end
  return false
end

---@param part table
---@param layers table<string, string[]>
---@return string?
local function layer_of(part, layers)
  for _, layer in ipairs(data.sorted_keys(layers)) do
    if matches(part, layers[layer]) then
      return layer
    end
  end
end

---@param path string
---@param options? skitter.LoadLevelOptions
---@return skitter.Level?
---@return string? message
return function(path, options)
  check.type("load_level", "path", path, "string")
  options = check.options("load_level", options, OPTIONS)
  local scale = options.scale or 1
  if type(scale) ~= "number" or not (scale > 0 and scale < math.huge) then
    check.fail("load_level", "scale must be a number above 0, got %s", check.describe(scale))
  end
  local skip = check_patterns("skip", options.skip or {})
  check.optional("load_level", "layers", options.layers, "table")
  local layers = {}
  for layer, patterns in pairs(options.layers or {}) do
    check.type("load_level", "each key of layers", layer, "string")
    layers[layer] = check_patterns("layers." .. layer, patterns)
  end
  local level = native.level { up = options.up, units_per_metre = options.units_per_metre }

  local bytes, message = files.read(path)
  if not bytes then
    return nil, message
  end
  local model, parts = native.read_model(bytes, path)
  if not model then
    return nil, parts
  end
  for index, part in ipairs(parts) do
    if not matches(part, skip) then
      local added, reason = native.add_part(level, model, index, scale, layer_of(part, layers))
      if not added then
        model:free()
        return nil, ("%s: %s"):format(path, reason)
      end
    end
  end
  model:free()
  return level
end
