-- The calls that exist at run time, those that are annotated, and those in the reference, are the
-- same calls.
local ai = require "skitter.ai"
local annotations = require "spec.support.annotations"
local markdown = require "spec.support.markdown"
local skitter = require "skitter"
local testing = require "skitter.testing"

local REFERENCE = markdown.read "docs/reference.md"
local CLASSES = annotations.classes()

local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key:sub(1, 1) ~= "_" and key or nil
  end
  table.sort(keys)
  return keys
end

local function functions_in(owner)
  local found = {}
  for name, value in pairs(owner) do
    found[name] = type(value) == "function" or nil
  end
  return found
end

local function set_of(text, pattern, found)
  found = found or {}
  for name in text:gmatch(pattern) do
    found[name] = true
  end
  return found
end

-- skitter.love draws with LÖVE, but needs only this much to be loaded.
local function load_debugger()
  rawset(_G, "love", { graphics = {} })
  package.loaded["skitter.love.batch"] = {}
  local debugger = require "skitter.love"
  rawset(_G, "love", nil)
  return debugger
end

local arena = testing.arena { size = 6, player = { 2, 0, 0 } }
local world = arena.world
local agent = world:spawn(nil)
local recorder = skitter.recorder()
recorder:add(0, agent)

-- Each kind of object: its methods, its annotated classes, and what the reference calls it.
local OBJECTS = {
  { getmetatable(world), "World", "world" },
  { getmetatable(world.level), "Level", "level" },
  { getmetatable(agent), "Agent Entity", "me agent entity" },
  { getmetatable(arena.player), "Target Entity", "entity" },
  { getmetatable(world:add_area { min = { 0, 0, 0 }, max = { 1, 1, 1 } }), "Fixture", "fixture" },
  { getmetatable(skitter.spline { { 0, 0, 0 }, { 1, 0, 0 } }), "Spline", "spline" },
  { getmetatable(recorder), "Recorder", "recorder" },
  { getmetatable(recorder:finish()), "Ghost", "ghost" },
  { getmetatable(skitter.vec()), "Vec", "v" },
  { getmetatable(agent:rotation()), "Quat", "rotation" },
  { getmetatable(arena), "Arena", "arena" },
  { require "skitter.rewind", "Rewind", "rewind Rewind" },
  { load_debugger(), "Debugger", "debugger Debugger" },
}

for _, object in ipairs(OBJECTS) do
  local methods, classes, names = sorted_keys(functions_in(object[1])), object[2], object[3]

  describe(classes:match "%a+", function()
    it("has exactly the methods that are annotated", function()
      local typed = {}
      for class in classes:gmatch "%a+" do
        for method, is_typed in pairs(CLASSES["skitter." .. class].methods) do
          typed[is_typed and method or method .. ", with an untyped parameter"] = true
        end
      end
      assert.is_true(#methods > 0)
      assert.same(methods, sorted_keys(typed))
    end)

    it("has exactly the methods that are in the reference", function()
      local listed = {}
      for name in names:gmatch "%a+" do
        set_of(REFERENCE, "`" .. name .. "[:.]([%w_]+) ?[({]", listed)
      end
      assert.same(methods, sorted_keys(listed))
    end)
  end)
end

describe("the reference", function()
  local Rewind = require "skitter.rewind"
  local holders = {
    world = world,
    agent = arena:spawn(ai.wait(1)),
    target = arena.player,
    fixture = world:add_area { min = { 0, 0, 0 }, max = { 1, 1, 1 }, name = "mud" },
    arena = testing.arena { size = 6, allow_errors = true },
    rewind = Rewind.new(skitter.world()),
  }
  local FIELDS = {
    world = "gravity level rate units_per_metre up",
    agent = "id memory world",
    target = "id world",
    fixture = "id kind name world",
    arena = "world",
    rewind = "world",
  }
  for name, holder in pairs(holders) do
    it(("has every field of %s that does not start with _"):format(name), function()
      local fields = {}
      for key in pairs(holder) do
        fields[key] = type(key) == "string" or nil
      end
      assert.equal(FIELDS[name], table.concat(sorted_keys(fields), " "))
      for field in FIELDS[name]:gmatch "%S+" do
        assert.matches("[`.]" .. field .. "`", REFERENCE)
      end
    end)
  end
end)

local MODULES = {
  skitter = { skitter, "scripts/skitter/init.lua" },
  ai = { ai, "scripts/skitter/ai/init.lua" },
  testing = { testing, "scripts/skitter/testing/init.lua" },
}

for name, module in pairs(MODULES) do
  local members, path = module[1], module[2]

  describe(name, function()
    it("has a type for every function", function()
      for member in pairs(functions_in(members)) do
        local is_typed = annotations.type_of(path, member)
          or annotations.is_typed_at_source(members[member])
        assert(is_typed, member .. " is not annotated")
      end
    end)

    it("has exactly the members that are in the reference", function()
      local below_the_modules = REFERENCE:gsub("\n| `skitter%.%a+` |", "")
      local listed = set_of(below_the_modules, "`" .. name .. "%.([%w_]+)")
      assert.same(sorted_keys(members), sorted_keys(listed))
    end)
  end)
end

for _, path in ipairs(markdown.files("scripts/skitter/states", ".lua")) do
  local name = path:match "([%w_]+)%.lua$"

  it(("ai.%s takes the parameters that are annotated and in the reference"):format(name), function()
    local definition, taken = ai[name]().definition, {}
    for _, declared in ipairs { definition.types, definition.params } do
      for key, value in pairs(declared) do
        taken[type(key) == "number" and value or key] = true
      end
    end
    local class = annotations.type_of(MODULES.ai[2], name):match "params%??: ([%w_.]+)"
    local listed = REFERENCE:match("`ai%." .. name .. " (%b{})")
    assert.same(sorted_keys(taken), sorted_keys(CLASSES[class].fields))
    assert.same(sorted_keys(taken), sorted_keys(set_of(listed, "[%w_]+")))
  end)
end
