-- Checks that a save's Lua data has the form that saves.lua writes. The checksum stops accidents;
-- this stops bytes that were made by other means.
local entities = require "skitter.internal.entities"
local native = require "skitter.internal.native"

require("skitter.internal.luajit").interpret_this_file()

local save_form = {}

---@param holds any
local function expect(holds)
  if not holds then
    error("its Lua data is damaged", 0)
  end
end

---@param value any
---@param wanted type
---@return boolean
local function is_optional(value, wanted)
  return value == nil or type(value) == wanted
end

---These tables are skitter's own, so none is also used for something else.
---@param value any
---@param seen table<table, true>
---@return table
local function own_table(value, seen)
  expect(type(value) == "table" and getmetatable(value) == nil and not seen[value])
  seen[value] = true
  return value
end

---@param outline any
---@param seen table<table, true>
local function check_outline(outline, seen)
  for _, inner in pairs(own_table(outline, seen)) do
    if inner ~= true then
      check_outline(inner, seen)
    end
  end
end

---@param by_node any
---@param seen table<table, true>
local function check_by_node(by_node, seen)
  for index, value in pairs(own_table(by_node, seen)) do
    expect(type(index) == "number" and index > 0 and type(value) == "table")
  end
end

---@param record table
---@param seen table<table, true>
local function check_record(record, seen)
  expect(entities.is(record.entity) and not seen[record.entity])
  seen[record.entity] = true
  expect(is_optional(record.overrides, "table") and is_optional(record.role, "number"))
  if record.mail ~= nil then
    expect(type(own_table(record.mail, seen).step) == "number" and record.mail.earlier == nil)
    own_table(record.mail.messages, seen)
  end
  if record.role then
    expect(getmetatable(record.entity) == native.types.agent)
    check_by_node(record.states, seen)
  end
  if record.params ~= nil then
    expect(record.role)
    check_by_node(record.params, seen)
  end
end

---Raises on any fault.
---@param saved any
function save_form.check(saved)
  local seen, unused = {}, {}
  own_table(saved, seen)
  for _, name in pairs(own_table(saved.fixture_names, seen)) do
    expect(type(name) == "string")
  end
  for number, past in ipairs(own_table(saved.roles, seen)) do
    check_outline(own_table(past, seen).outline, seen)
    expect(is_optional(past.path, "string") and is_optional(past.name, "string"))
    unused[number] = true
  end
  local count = #unused
  for _, record in ipairs(own_table(saved.records, seen)) do
    check_record(own_table(record, seen), seen)
    if record.role then
      expect(record.role % 1 == 0 and record.role >= 1 and record.role <= count)
      unused[record.role] = nil
    end
  end
  expect(next(unused) == nil)
end

---Parameters that were worked out on entry must belong to a state of the role's tree.
---@param params? table
---@param role skitter.Role
function save_form.check_params(params, role)
  for index in pairs(params or {}) do
    expect(role.nodes[index] and role.nodes[index].kind == "state")
  end
end

return save_form
