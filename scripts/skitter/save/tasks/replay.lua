-- Brings a new coroutine to where a saved one was, by running it through its journal. Its calls do
-- nothing, and give what they gave before.
local calls = require "skitter.save.tasks.calls"
local frames = require "skitter.save.tasks.frames"
local journal = require "skitter.save.tasks.journal"
local snapshot = require "skitter.save.tasks.snapshot"

local unpack = table.unpack or unpack

---@class skitter.Cursor
---@field segments skitter.Segment[] the last is only the pause at which it was saved
---@field segment integer
---@field call integer the last one made
---@field tables integer how many of the segment's are back as they were

local replay = {}

---Normally the very next. It may lie further on if the task has left a loop sooner this time,
---having read something of the game's that has changed since.
---@param cursor skitter.Cursor
---@param name string
---@return skitter.Call?
local function advance_to_call(cursor, name)
  for at = cursor.segment, #cursor.segments do
    local segment, is_same = cursor.segments[at], at == cursor.segment
    for index = is_same and cursor.call + 1 or 1, #segment.calls do
      local call = segment.calls[index]
      if call.name == name then
        snapshot.apply(segment.snapshot, is_same and cursor.tables + 1 or 1, call.tables)
        cursor.segment, cursor.call, cursor.tables = at, index, call.tables
        return call
      end
    end
  end
end

---@param cursor skitter.Cursor
---@param place string
---@return skitter.Segment?
local function advance_to_pause(cursor, place)
  for at = cursor.segment + 1, #cursor.segments do
    local segment = cursor.segments[at]
    if segment.place == place then
      snapshot.apply(segment.snapshot, 1, segment.tables)
      cursor.segment, cursor.call, cursor.tables = at, 0, segment.tables
      return segment
    end
  end
end

---A variable that holds a table of the game's keeps it, since the save has only a copy.
---@param thread thread
---@param slots skitter.Slot[]
---@param segment skitter.Segment
---@param is_the_games fun(value: any): boolean
local function write_variables(thread, slots, segment, is_the_games)
  for i, slot in ipairs(slots) do
    local saved = segment.values[i]
    if type(saved) == "table" and is_the_games(slot.value) and not segment.replaced[i] then
      segment.values[i] = slot.value
    elseif not segment.unsaved[i] then
      frames.write(thread, slot, saved)
    end
  end
end

---Raises if the task takes another course.
---@param thread thread that has not begun
---@param me skitter.Agent
---@param segments skitter.Segment[]
---@param is_the_games fun(value: any): boolean
function replay.run(thread, me, segments, is_the_games)
  local cursor = { segments = segments, segment = 0, call = 0, tables = 0 }
  local function answer(name)
    local call = advance_to_call(cursor, name) or { count = 0 }
    if call.failed then
      error(call[1], 0)
    end
    return unpack(call, 1, call.count)
  end

  while true do
    local place, slots = frames.read(thread)
    local segment = coroutine.status(thread) == "suspended" and advance_to_pause(cursor, place)
    if not segment then
      error("it took another course, having read something that is not saved", 0)
    end
    write_variables(thread, slots, segment, is_the_games)
    segment.key = journal.key_of(segment, slots)
    if cursor.segment == #segments then
      return
    end

    calls.divert(answer)
    local resumed, message = coroutine.resume(thread, me)
    calls.divert(nil)
    if not resumed then
      error(tostring(message), 0)
    end
  end
end

return replay
