-- 3D levels from OBJ, glTF and GLB files.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local files = require "skitter.support.files"
local native = require "skitter.loader.native"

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

---@param names string[]
---@param patterns string[]
---@return boolean
local function matches(names, patterns)
  for _, pattern in ipairs(patterns) do
    for _, name in ipairs(names) do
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

---@alias skitter.LayerRule { name: string, patterns: string[] }

---@param option string
---@param layers any
---@return skitter.LayerRule[] rules in the order of their names
local function check_rules(option, layers)
  check.type("load_level", option, layers, "table")
  for name in pairs(layers) do
    check.type("load_level", "each key of " .. option, name, "string")
  end
  local rules = {}
  for i, name in ipairs(data.sorted_keys(layers)) do
    rules[i] = { name = name, patterns = check_patterns(option .. "." .. name, layers[name]) }
  end
  return rules
end

---@param names string[]
---@param rules skitter.LayerRule[]
---@return string?
local function layer_of(names, rules)
  for _, rule in ipairs(rules) do
    if matches(names, rule.patterns) then
      return rule.name
    end
  end
end

---A name stands for itself too, as it does in a 2D map, where a "?" after it lets it be absent.
---@param names string[]
---@param terrains skitter.LayerRule[]
---@param found table<string, boolean> gains the patterns that match
---@return integer? index
local function terrain_of(names, terrains, found)
  local first
  for index, terrain in ipairs(terrains) do
    for _, pattern in ipairs(terrain.patterns) do
      local bare = pattern:gsub("%?$", "")
      if matches(names, { "^" .. bare:gsub("%p", "%%%0") .. "$", bare }) then
        first, found[pattern] = first or index, true
      end
    end
  end
  return first
end

---@param terrains skitter.LayerRule[]
---@param found table<string, boolean>
---@return string? failure
local function missing_terrain(terrains, found)
  for _, terrain in ipairs(terrains) do
    for _, pattern in ipairs(terrain.patterns) do
      if not found[pattern] and not pattern:find "%?$" then
        local format = 'terrain.%s names "%s", which no object, material or layer matches; '
          .. 'write "%s?" if it may be absent'
        return format:format(terrain.name, pattern, pattern)
      end
    end
  end
end

---A part is skipped with its parent, and takes any layer or terrain that it lacks from that.
---@param level skitter.Level
---@param model skitter.Model
---@param scale number
---@param skip string[]
---@param rules skitter.LayerRule[]
---@param terrains skitter.LayerRule[] in the order of their numbers
---@return string? failure
local function add_parts(level, model, scale, skip, rules, terrains)
  local skipped, layers, grounds, found = {}, {}, {}, {}
  for index = 1, math.huge do
    local object, group, material, parent, group_is_list = model:part(index)
    if not object then
      return missing_terrain(terrains, found)
    end
    local names = { object, group, material }
    for name in (group_is_list and group:gsub("%s#.*", "") or ""):gmatch "[^ \t]+" do
      names[#names + 1] = name
    end
    skipped[index] = skipped[parent] or matches(names, skip)
    if not skipped[index] then
      layers[index] = layer_of(names, rules) or layers[parent]
      names[#names + 1] = layers[index]
      grounds[index] = terrain_of(names, terrains, found) or grounds[parent]
      local count = level:triangle_count()
      local added, failure = model:add_part(index, level, scale, layers[index])
      if not added then
        return failure
      end
      native.set_terrain(level, grounds[index] or 0, count)
    end
  end
end

---Checks the options, and gives the function that loads the file's bytes by them.
---@param path string
---@param options skitter.LoadLevelOptions
---@return fun(bytes: string): skitter.Level?, string?
return function(path, options)
  if options.file_up ~= nil then
    check.one_of("load_level", "file_up", options.file_up, { "y", "z" })
  end
  local scale = options.scale or 1
  if type(scale) ~= "number" or not (scale > 0 and scale < math.huge) then
    check.fail("load_level", "scale must be a number above 0, got %s", check.describe(scale))
  end
  local skip = check_patterns("skip", options.skip or {})
  local rules = check_rules("layers", options.layers or {})
  local terrains = check_rules("terrain", options.terrain or {})
  local level = native.level { up = options.up, units_per_metre = options.units_per_metre }
  for _, terrain in ipairs(terrains) do
    native.add_terrain(level, terrain.name)
  end

  local function read_beside(relative)
    return files.read(files.folder_of(path) .. relative, native.max_file_bytes)
  end
  return function(bytes)
    local model, message = native.read_model(bytes, path, read_beside, options.file_up)
    if not model then
      return nil, message
    end
    local failure = add_parts(level, model, scale, skip, rules, terrains)
    model:free()
    if failure then
      return nil, ("%s: %s"):format(path, failure)
    end
    return level
  end
end
