-- ai.state: reusable states, and the checking of their parameters.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local native = require "skitter.loader.native"
local node = require "skitter.ai.node"

---@alias skitter.Outcome "success" | "failure" | "halted"
---@alias skitter.Hook fun(me: skitter.Agent, state: table, params: table): string?, string?
---@alias skitter.FiniteType "number" | "amount" | "positive" | "fraction" | "angle"
---@alias skitter.NumberType skitter.FiniteType | "limit" | "range"
---@alias skitter.PlaceType "entity" | "point" | "route"
---@alias skitter.OtherType "boolean" | "interval" | "crawl" | "ghost" | skitter.PlaceType
---@alias skitter.ParamType skitter.NumberType | skitter.OtherType | string[]

---@class skitter.StateDefinition
---@field name string
---@field params? table defaults by name; a name in the array part has none
---@field types? table<string, skitter.ParamType> what each parameter must be
---@field enter? skitter.Hook
---@field tick? skitter.Hook returns "running", "success" or "failure", and a reason
---@field exit? fun(me: skitter.Agent, state: table, params: table, outcome: skitter.Outcome)
---@field reload? skitter.Hook runs if the script changes while the state is running

local FIELDS = { "name", "params", "types", "enter", "tick", "exit", "reload" }

local RANGES = {
  number = { low = -math.huge, high = math.huge, text = "a number" },
  amount = { low = 0, high = math.huge, text = "a number, 0 or more" },
  positive = { low = 1e-30, high = math.huge, text = "a number above 0" },
  fraction = { low = 0, high = 1, text = "a number from 0 to 1" },
  angle = { low = 0, high = 360, text = "an angle from 0 to 360 degrees" },
  limit = { low = 0, high = math.huge, text = "a number, 0 or more", endless = true },
  range = { low = 1e-30, high = math.huge, text = "a number above 0", endless = true },
}
local TYPES = { "boolean", "interval", "entity", "point", "route", "crawl", "ghost" }
for _, name in ipairs(data.sorted_keys(RANGES)) do
  table.insert(TYPES, name)
end

---@param call string
---@param name string
---@param value any
local function check_point(call, name, value)
  if not entities.is(value) and not pcall(native.check_point, value) then
    check.fail(call, "%s must be a point or an entity, got %s", name, check.describe(value))
  end
end

---@param call string
---@param name string
---@param value any
local function check_route(call, name, value)
  if getmetatable(value) == native.types.spline then
    return
  elseif type(value) ~= "table" or value[1] == nil or type(value[1]) == "number" then
    check.fail(
      call,
      "%s must be a spline or an array of points, as in { {0, 0, 0}, {5, 0, 2} }",
      name
    )
  end
  local count = 0
  for key in pairs(value) do
    count = count + (type(key) == "number" and 1 or 0)
  end
  for i = 1, count do
    check_point(call, ("%s[%d]"):format(name, i), value[i])
  end
end

---@param call string
---@param name string
---@param value any
---@param wanted? skitter.ParamType
local function check_param(call, name, value, wanted)
  if value == nil or wanted == nil then
    return
  elseif type(wanted) == "table" then
    check.one_of(call, name, value, wanted)
  elseif wanted == "boolean" then
    check.type(call, name, value, "boolean")
  elseif wanted == "interval" then
    check_param(call, name, value, type(value) == "boolean" and "boolean" or "limit")
  elseif wanted == "entity" then
    if not entities.is(value) then
      check.fail(call, "%s must be an entity, got %s", name, check.describe(value))
    end
  elseif wanted == "point" then
    check_point(call, name, value)
  elseif wanted == "crawl" then
    native.crawl { crawl = value }
  elseif wanted == "ghost" then
    if getmetatable(value) ~= native.types.ghost then
      check.fail(call, "%s must be a ghost, got %s", name, check.describe(value))
    end
  elseif wanted == "route" then
    check_route(call, name, value)
  else
    local range, number = RANGES[wanted], data.copy(value, 1)
    if type(number) ~= "number" or not (number >= range.low and number <= range.high) then
      check.fail(call, "%s must be %s, got %s", name, range.text, check.describe(number))
    elseif math.abs(number) == math.huge and not range.endless then
      check.fail(call, "%s must be finite, got %s", name, check.describe(number))
    end
  end
end

---@param definition skitter.StateDefinition
---@return table defaults
---@return string[]? names nil if it declares none, and so takes any
local function read_declarations(definition)
  local defaults, declared = {}, {}
  for key, value in pairs(definition.params or {}) do
    if type(key) == "number" then
      check.type("ai.state", "a parameter's name", value, "string")
      declared[value] = true
    else
      defaults[key], declared[key] = value, true
    end
  end
  for name, wanted in pairs(definition.types or {}) do
    if type(wanted) ~= "table" then
      check.one_of("ai.state", "type", wanted, TYPES)
    end
    declared[name] = true
  end
  return defaults, (definition.params or definition.types) and data.sorted_keys(declared) or nil
end

---Defines a reusable state, and gives the function that makes a node of it.
---@param definition skitter.StateDefinition
---@return fun(params?: table): skitter.Node
return function(definition, ...)
  check.no_options("ai.state", ...)
  check.type("ai.state", "the definition", definition, "table")
  check.options("ai.state", definition, FIELDS)
  check.type("ai.state", "name", definition.name, "string")
  check.optional("ai.state", "params", definition.params, "table")
  check.optional("ai.state", "types", definition.types, "table")
  for _, hook in ipairs { "enter", "tick", "exit", "reload" } do
    check.optional("ai.state", hook, definition[hook], "function")
  end
  local call, types = definition.name, definition.types or {}
  local defaults, names = read_declarations(definition)

  local function check_computed(name, value)
    check_param(call, name, value, types[name])
  end

  local function constructor(given, ...)
    check.no_options(call, ...)
    if getmetatable(given) == native.types.agent then
      check.fail(call, "makes a node for a tree; it cannot be called with an agent")
    end
    check.optional(call, "its parameters", given, "table")
    given = names and check.options(call, given, names) or given or {}
    local params = data.assign(data.assign({}, defaults), given)
    for name, value in pairs(params) do
      if type(value) ~= "function" then
        check_param(call, name, value, types[name])
      end
    end
    local fields = { name = call, definition = definition, params = params, check = check_computed }
    return node.new("state", fields)
  end
  node.special[constructor] = { is_state = true }
  return constructor
end
