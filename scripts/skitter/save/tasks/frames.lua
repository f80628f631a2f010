-- Reads and writes the local variables of a paused coroutine, in a form that both VMs share.
local native = require "skitter.loader.native"

local frames = {}

---A `for` loop's counter and last value are slots too. What cannot be written is "fixed".
---@class skitter.Slot
---@field kind "variable" | "counter" | "last" | "fixed"
---@field level integer
---@field index integer
---@field value any

-- The variables that a generic `for` keeps to itself. A numeric one has three.
local GENERIC_FOR_SIZE = jit and 3 or 4

local number_type = rawget(math, "type")

local ARRAY_ITERATOR = ipairs {}

-- A loop that ends beyond this counts as endless.
local FARTHEST_END = 0x7fffffff

---Lua 5.4 keeps the rounds that are left of such a loop, in place of its limit.
---@param counter number
---@return boolean
local function counts_rounds(counter)
  return number_type ~= nil and number_type(counter) == "integer"
end

---@param thread thread
---@param level integer
---@param index integer
---@return any
local function get(thread, level, index)
  return (select(2, debug.getlocal(thread, level, index)))
end

---@param thread thread
---@param level integer
---@param index integer of the loop's counter
---@return number
local function last_of_loop(thread, level, index)
  local counter, last = get(thread, level, index), get(thread, level, index + 1)
  if counts_rounds(counter) then
    -- The count has no sign, so a negative one is vast.
    last = last < 0 and math.huge or counter + (last + 0.0) * get(thread, level, index + 2)
  end
  return math.abs(last) <= FARTHEST_END and last or math.huge
end

---@param slots skitter.Slot[]
---@param kind string
---@param level integer
---@param index integer
---@param value any
local function add(slots, kind, level, index, value)
  slots[#slots + 1] = { kind = kind, level = level, index = index, value = value }
end

---@param slots skitter.Slot[]
---@param thread thread
---@param level integer
---@param index integer of the loop's first hidden variable
---@return integer count of its hidden variables
local function read_loop(slots, thread, level, index)
  local first = get(thread, level, index)
  if type(first) == "number" then
    add(slots, "counter", level, index, first)
    add(slots, "last", level, index, last_of_loop(thread, level, index))
    return 3
  end
  -- Only `ipairs` has a place that means the same in another run. For other iterators, the loop's
  -- first variable shows how far it has got.
  local is_array = first == ARRAY_ITERATOR
  local kind, place = is_array and "variable" or "fixed", is_array and 2 or GENERIC_FOR_SIZE
  add(slots, "fixed", level, index, first)
  add(slots, kind, level, index + 1, get(thread, level, index + 1))
  add(slots, kind, level, index + place, get(thread, level, index + place))
  return GENERIC_FOR_SIZE
end

---@param slots skitter.Slot[]
---@param words string[] gains the variables' names
---@param thread thread
---@param level integer
local function read_frame(slots, words, thread, level)
  local index = 1
  while true do
    local name, value = debug.getlocal(thread, level, index)
    if name and name:sub(1, 4) == "(for" then
      words[#words + 1] = "for"
      index = index + read_loop(slots, thread, level, index)
    elseif name and name:sub(1, 1) ~= "(" then
      words[#words + 1] = name
      add(slots, "variable", level, index, value)
      index = index + 1
    else
      return
    end
  end
end

---Each function's first line, or false if it is not the game's.
---@type table<function, integer | false>
local first_lines = setmetatable({}, { __mode = "k" })

---@param running function
---@return integer | false
local function first_line_of(running)
  if first_lines[running] == nil then
    local info = debug.getinfo(running, "S")
    local is_own = info.what == "C" or native.is_own_source(info.source)
    first_lines[running] = not is_own and info.linedefined
  end
  return first_lines[running]
end

---@param thread thread
---@return string place the lines at which it is paused, and the variables in scope there
---@return skitter.Slot[]
function frames.read(thread)
  -- Level 0 is the yield.
  local words, slots, level = {}, {}, 1
  local info = debug.getinfo(thread, level, "fl")
  while info do
    local first_line = first_line_of(info.func)
    if first_line then
      words[#words + 1] = info.currentline - first_line
      read_frame(slots, words, thread, level)
    end
    level = level + 1
    info = debug.getinfo(thread, level, "fl")
  end
  return table.concat(words, " "), slots
end

---A VM takes for granted that a loop's numbers stay all integers, or all floats.
---@param old number
---@param new number
---@return number
local function of_same_type(old, new)
  local change = new - old
  local is_whole = change % 1 == 0 and math.abs(change) <= FARTHEST_END
  return (is_whole and old + math.floor(change)) or (counts_rounds(old) and old) or new + 0.0
end

---@param thread thread
---@param slot skitter.Slot
---@param last number
local function write_last(thread, slot, last)
  local level, index = slot.level, slot.index
  local counter, step = get(thread, level, index), get(thread, level, index + 2)
  if counts_rounds(counter) then
    debug.setlocal(thread, level, index + 1, math.floor(math.max((last - counter) / step, 0)))
  else
    debug.setlocal(thread, level, index + 1, of_same_type(get(thread, level, index + 1), last))
  end
end

---Write a coroutine's slots in the order in which they were read.
---@param thread thread
---@param slot skitter.Slot
---@param value any
function frames.write(thread, slot, value)
  if slot.kind == "variable" then
    debug.setlocal(thread, slot.level, slot.index, value)
  elseif slot.kind == "counter" then
    debug.setlocal(thread, slot.level, slot.index, of_same_type(slot.value, value))
  elseif slot.kind == "last" and math.abs(value) <= FARTHEST_END then
    write_last(thread, slot, value)
  end
end

return frames
