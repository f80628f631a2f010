-- Tasks' journals in a save.
--
-- A journal names tables that may hold anything by now. Those that the save has anyway are named as
-- they are, so that a task's variables still lead to them. Each of the others gets a stand-in.
local data = require "skitter.support.data"
local journal = require "skitter.save.tasks.journal"
local snapshot = require "skitter.save.tasks.snapshot"

---@class skitter.SavedTask
---@field agent skitter.Agent
---@field node integer
---@field segments? skitter.Segment[]
---@field visits table<string, integer>

---@class skitter.SavedTasks
---@field [integer] skitter.SavedTask

---@class skitter.Export
---@field world skitter.World
---@field stand_ins table<table, table> a table that is saved anyway stands for itself
---@field contents table<table, table> since snapshots share those that are unchanged

local store = {}

---@param root table
---@return table<table, table>
local function tables_within(root)
  local found, queue = { [root] = root }, { root }
  for _, source in ipairs(queue) do
    for _, value in next, source do
      if data.is_copyable(value) and not found[value] then
        found[value], queue[#queue + 1] = value, value
      end
    end
  end
  return found
end

---@param export skitter.Export
---@param value any
---@return any nil for what cannot be saved
local function export_value(export, value)
  local stand_ins = export.stand_ins
  if data.is_copyable(value) then
    stand_ins[value] = stand_ins[value] or setmetatable({}, getmetatable(value))
    return stand_ins[value]
  elseif snapshot.is_savable_leaf(value, export.world) then
    return value
  end
end

---@param export skitter.Export
---@param source table
---@param target table
---@return table target
local function export_fields(export, source, target)
  for key, value in next, source do
    if snapshot.is_savable_key(key, export.world) then
      target[key] = export_value(export, value)
    end
  end
  return target
end

---@param export skitter.Export
---@param segment skitter.Segment
---@return skitter.Segment
local function export_segment(export, segment)
  local tables, contents, calls = {}, {}, {}
  local count_within = { [0] = 0 }
  for i, source in ipairs(segment.snapshot.tables) do
    local stand_in, taken = export_value(export, source), segment.snapshot.contents[i]
    if stand_in then
      export.contents[taken] = export.contents[taken] or export_fields(export, taken, {})
      tables[#tables + 1], contents[#contents + 1] = stand_in, export.contents[taken]
    end
    count_within[i] = #tables
  end
  for i, call in ipairs(segment.calls) do
    calls[i] = export_fields(export, call, {})
    calls[i].tables = count_within[call.tables]
  end
  return {
    place = segment.place,
    visit = segment.visit,
    values = export_fields(export, segment.values, {}),
    unsaved = data.copy(segment.unsaved),
    replaced = data.copy(segment.replaced),
    snapshot = { tables = tables, contents = contents },
    tables = count_within[segment.tables],
    calls = calls,
    size = segment.size,
  }
end

---@param export skitter.Export
---@param me skitter.Agent
---@param run skitter.TaskRun
---@return skitter.Segment[]?
local function export_segments(export, me, run)
  if not run.journal.segments then
    return nil
  end
  local segments = {}
  for i, segment in ipairs(run.journal.segments) do
    segments[i] = export_segment(export, segment)
  end
  -- One that has yet to be replayed has its last pause already.
  local last = run.journal.segments[#segments]
  if run.thread then
    last = journal.capture(run.journal, run.thread, me)
    segments[#segments + 1] = export_segment(export, last)
  end
  for _, source in ipairs(last.snapshot.tables) do
    local stand_in = data.is_copyable(source) and export_value(export, source)
    if stand_in and not rawequal(stand_in, source) then
      export_fields(export, source, stand_in)
    end
  end
  return segments
end

---@param world skitter.World
---@param saved table the rest of the save's Lua data
---@return skitter.SavedTasks? nil if no task is running
function store.to_saved(world, saved)
  local tasks, export = {}, nil
  for _, record in ipairs(saved.records) do
    local me = record.entity
    for _, node in ipairs(me._tasks and data.sorted_keys(me._tasks) or {}) do
      export = export
        or {
          world = world,
          stand_ins = tables_within(saved),
          contents = {},
        }
      local run = me._tasks[node]
      local segments, visits = export_segments(export, me, run), data.copy(run.journal.visits)
      tasks[#tasks + 1] = { agent = me, node = node, segments = segments, visits = visits }
    end
  end
  return tasks[1] and tasks or nil
end

return store
