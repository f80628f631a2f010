-- Checks that a save's Lua data has the form that write.lua gives it. The checksum stops accidents;
-- this stops bytes that were made by other means.
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local native = require "skitter.loader.native"

-- Of one call in a task's journal.
local MOST_RESULTS = 16

local validate = {}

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

---@param delivery any
---@param seen table<table, true>
local function check_messages(delivery, seen)
  expect(type(own_table(delivery, seen).step) == "number")
  if delivery.messages ~= nil then
    expect(delivery.lists == nil)
    own_table(delivery.messages, seen)
    return
  end
  for _, list in pairs(own_table(delivery.lists, seen)) do
    own_table(list, seen)
  end
end

---@param events any
---@param seen table<table, true>
local function check_events(events, seen)
  local first = own_table(events, seen).first
  expect(type(first) == "number" and first % 1 == 0 and first >= 1 and first < 1e15)
  for _, event in ipairs(events) do
    expect(type(own_table(event, seen).type) == "string")
  end
end

---@param value any
---@param most number
---@return boolean
local function is_count(value, most)
  return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= most
end

---@param segment table
---@param seen table<table, true>
local function check_segment(segment, seen)
  local snapshot = own_table(segment.snapshot, seen)
  local tables, contents = own_table(snapshot.tables, seen), own_table(snapshot.contents, seen)
  local count = 0
  for i, source in ipairs(tables) do
    -- Snapshots share their contents.
    expect((data.is_copyable(source) or entities.is(source)) and data.is_copyable(contents[i]))
    count = i
  end
  expect(count == #tables and is_count(segment.tables, count) and segment.key == nil)
  expect(type(segment.place) == "string" and is_count(segment.visit, math.huge))
  expect(is_count(segment.size, math.huge))
  own_table(segment.values, seen)
  own_table(segment.unsaved, seen)
  own_table(segment.replaced, seen)
  for _, call in ipairs(own_table(segment.calls, seen)) do
    expect(is_count(own_table(call, seen).count, MOST_RESULTS) and is_count(call.tables, count))
  end
end

---@param tasks any
---@param seen table<table, true>
local function check_tasks(tasks, seen)
  for _, task in ipairs(own_table(tasks, seen)) do
    expect(entities.is(own_table(task, seen).agent) and is_count(task.node, math.huge))
    for _, visit in pairs(own_table(task.visits, seen)) do
      expect(is_count(visit, math.huge))
    end
    local count = 0
    for i, segment in ipairs(task.segments ~= nil and own_table(task.segments, seen) or {}) do
      check_segment(own_table(segment, seen), seen)
      count = i
    end
    expect(task.segments == nil or (count >= 2 and count == #task.segments))
  end
end

---@param record table
---@param seen table<table, true>
local function check_record(record, seen)
  expect(entities.is(record.entity) and not seen[record.entity])
  seen[record.entity] = true
  expect(is_optional(record.overrides, "table") and is_optional(record.role, "number"))
  if record.mail ~= nil then
    check_messages(record.mail, seen)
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

---Raises on any mistake.
---@param saved any
function validate.check(saved)
  local seen, unused = {}, {}
  own_table(saved, seen)
  for _, name in pairs(own_table(saved.fixture_names, seen)) do
    expect(type(name) == "string")
  end
  if saved.events ~= nil then
    check_events(saved.events, seen)
  end
  if saved.tasks ~= nil then
    check_tasks(saved.tasks, seen)
  end
  for number, old in ipairs(own_table(saved.roles, seen)) do
    check_outline(own_table(old, seen).outline, seen)
    expect(is_optional(old.path, "string") and is_optional(old.name, "string"))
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

---Parameters that were worked out on entry must belong to a state of the behaviour's tree.
---@param params? table
---@param compiled skitter.CompiledBehaviour
function validate.check_params(params, compiled)
  for index in pairs(params or {}) do
    expect(compiled.nodes[index] and compiled.nodes[index].kind == "state")
  end
end

return validate
