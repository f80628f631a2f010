-- A coroutine cannot be saved, so a task keeps a journal from which replay.lua makes it again.
--
-- A segment runs from one pause to the next. It holds the task's variables at its start, the tables
-- that it could read, and what its calls gave. So when the task comes round to a pause that it has
-- been at before, the segments in between can be dropped, and an endless loop takes bounded memory.
local calls = require "skitter.save.tasks.calls"
local frames = require "skitter.save.tasks.frames"
local snapshot = require "skitter.save.tasks.snapshot"

---What one call gave, or with `failed` raised, in its array part.
---@class skitter.Call
---@field name string
---@field count integer of results
---@field failed? true
---@field tables integer how many of the snapshot's had been taken once it returned

---@class skitter.Segment
---@field place string see frames.read
---@field visit integer how often the task had paused there, modulo VISIT_CYCLE
---@field values table<integer, any> by slot
---@field unsaved table<integer, true> slots that keep whatever a replay puts in them
---@field replaced table<integer, true> slots that changed in the segments dropped just before
---@field snapshot skitter.TableSnapshot
---@field tables integer how many of the snapshot's were taken at the start
---@field calls skitter.Call[]
---@field size integer of the journal up to its end, in values
---@field has_object? boolean whether a variable holds state that is not saved; nor is this
---@field key? string the same for segments that can stand in for each other; not saved

---@class skitter.Journal
---@field segments? skitter.Segment[] nil once it has grown too large
---@field visits table<string, integer> by place
---@field index? skitter.SnapshotIndex of the last segment
---@field listener? skitter.Listener

local MOST_VALUES = 50000

-- An object or a closure in a variable may be the task's own, and change as it loops. Only running
-- every round brings that back, so none is dropped until the journal has this many values.
local VALUES_KEPT_FOR_OBJECTS = 5000

-- Pauses on one line look alike. A whole number of these visits later, a line with up to four is at
-- the same one again.
local VISIT_CYCLE = 12

local journal = {}

---@return skitter.Journal
function journal.new()
  return { segments = {}, visits = {} }
end

local identities, identity_count = setmetatable({}, { __mode = "k" }), 0

---@param value any
---@return string
local function identify(value)
  local kind = type(value)
  if kind == "nil" or kind == "boolean" or kind == "number" or kind == "string" then
    return tostring(value)
  elseif not identities[value] then
    identity_count = identity_count + 1
    identities[value] = "#" .. identity_count
  end
  return identities[value]
end

---A replay cannot write the slots that are unsaved, so those must be the same already.
---@param segment skitter.Segment
---@param slots skitter.Slot[]
---@return string
function journal.key_of(segment, slots)
  local key = segment.visit .. " " .. segment.place
  for i, slot in ipairs(slots) do
    if segment.unsaved[i] then
      key = ("%s %d=%s"):format(key, i, identify(slot.value))
    end
  end
  return key
end

---@param closure function
---@return boolean
local function has_upvalues(closure)
  -- The VMs differ in what C functions hold, and in whether the globals are an upvalue.
  local info = debug.getinfo(closure, "Su")
  local own = info.nups - (debug.getupvalue(closure, 1) == "_ENV" and 1 or 0)
  return info.what ~= "C" and own > 0
end

---@param value any
---@param world skitter.World
---@return boolean
local function may_hold_state(value, world)
  local kind = type(value)
  if kind == "function" then
    return has_upvalues(value)
  end
  return kind == "thread" or (kind == "table" and not rawequal(value, world))
end

---The segment that would begin now. It changes nothing.
---@param self skitter.Journal
---@param thread thread
---@param me skitter.Agent
---@return skitter.Segment
---@return skitter.SnapshotIndex
function journal.capture(self, thread, me)
  local place, slots = frames.read(thread)
  local index = { taken = {}, earlier = self.index and self.index.taken or {} }
  local tables, values, unsaved = { tables = {}, contents = {} }, {}, {}
  local size, has_object = 1 + #slots + snapshot.add(tables, index, me), false
  for i, slot in ipairs(slots) do
    local value = slot.value
    if slot.kind ~= "fixed" and type(value) == "table" then
      size = size + snapshot.add(tables, index, value)
    end
    if slot.kind ~= "fixed" and snapshot.holds_whole(index, value, me.world) then
      values[i] = value
    else
      unsaved[i] = true
      has_object = has_object or may_hold_state(value, me.world)
    end
  end

  ---@type skitter.Segment
  local segment = {
    place = place,
    visit = ((self.visits[place] or 0) + 1) % VISIT_CYCLE,
    values = values,
    unsaved = unsaved,
    replaced = {},
    snapshot = tables,
    tables = #tables.tables,
    calls = {},
    size = size,
    has_object = has_object,
  }
  segment.key = journal.key_of(segment, slots)
  return segment, index
end

---@param segments skitter.Segment[]
---@return integer
local function size_of(segments)
  return segments[1] and segments[#segments].size or 0
end

---Drops the segments from an earlier one that the new one can stand in for.
---@param segments skitter.Segment[]
---@param new skitter.Segment
local function drop_loop(segments, new)
  local first = #segments
  while first > 1 and segments[first].key ~= new.key do
    first = first - 1
  end
  if first <= 1 then
    return
  end
  local old = segments[first]
  for slot, value in pairs(new.values) do
    new.replaced[slot] = old.replaced[slot] or not rawequal(old.values[slot], value) or nil
  end
  for i = #segments, first, -1 do
    segments[i] = nil
  end
end

---@param self skitter.Journal
---@param name string
---@param worked boolean
---@param ... any
---@return any ...
local function note_call(self, name, worked, ...)
  local segment = self.segments and self.segments[#self.segments]
  if segment then
    local call = { name = name, count = select("#", ...), failed = not worked or nil, ... }
    local size = segment.size + 1 + call.count
    for i = 1, call.count do
      if type(call[i]) == "table" then
        size = size + snapshot.add(segment.snapshot, self.index, call[i])
      end
    end
    call.tables = #segment.snapshot.tables
    segment.calls[#segment.calls + 1], segment.size = call, size
    self.segments = size <= MOST_VALUES and self.segments or nil
  end
  calls.divert(self.listener)
  if not worked then
    error(..., 0)
  end
  return ...
end

---Begins a segment, and gives the listener that fills it; nil if the journal has been given up.
---@param self skitter.Journal
---@param thread thread about to be resumed
---@param me skitter.Agent
---@return skitter.Listener?
function journal.begin_segment(self, thread, me)
  local segments = self.segments
  if not segments then
    return nil
  end
  local segment, index = journal.capture(self, thread, me)
  self.index, self.visits[segment.place] = index, segment.visit
  if not segment.has_object or size_of(segments) > VALUES_KEPT_FOR_OBJECTS then
    drop_loop(segments, segment)
  end
  segment.size = segment.size + size_of(segments)
  segments[#segments + 1] = segment
  self.segments = segment.size <= MOST_VALUES and segments or nil

  self.listener = self.listener
    or function(name, method, ...)
      calls.divert(nil)
      return note_call(self, name, pcall(method, ...))
    end
  return self.listener
end

return journal
