-- Copying and comparing the plain data that designers write.
local native = require "skitter.loader.native"

local data = {}

---@class skitter.Metres
---@field metres number
data.Metres = {}

---@param value any
---@return boolean
local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---Whether a value is a plain table, a vec or a rotation.
---@param value any
---@return boolean
function data.is_copyable(value)
  local metatable = getmetatable(value)
  return type(value) == "table"
    and (metatable == nil or metatable == native.types.vec or metatable == native.types.quat)
end

---Turns `ai.metres` into game units, if it has those, and gives any other value as it is.
---@param value any
---@param units_per_metre? number
---@return any
function data.in_units(value, units_per_metre)
  if units_per_metre and getmetatable(value) == data.Metres then
    return value.metres * units_per_metre
  end
  return value
end

---A table's copy starts empty, and the table joins `unfilled`.
---@param value any
---@param units_per_metre? number
---@param copies table<table, table>
---@param unfilled table[]
---@return any
local function start_copy(value, units_per_metre, copies, unfilled)
  if not data.is_copyable(value) then
    return data.in_units(value, units_per_metre)
  elseif not copies[value] then
    copies[value], unfilled[#unfilled + 1] = setmetatable({}, getmetatable(value)), value
  end
  return copies[value]
end

---With no recursion, so that a long chain of tables cannot overflow the stack.
---@param units_per_metre? number
---@param copies table<table, table>
---@param unfilled table[]
local function fill_copies(units_per_metre, copies, unfilled)
  for _, original in ipairs(unfilled) do
    local copy = copies[original]
    for key, item in pairs(original) do
      copy[key] = start_copy(item, units_per_metre, copies, unfilled)
    end
  end
end

---Copies plain tables, vecs and rotations all the way down. Given the game's units, it also turns
---`ai.metres` into those.
---@generic T
---@param value T
---@param units_per_metre? number
---@return T
function data.copy(value, units_per_metre)
  if type(value) ~= "table" then
    return value
  end
  local copies, unfilled = {}, {}
  local result = start_copy(value, units_per_metre, copies, unfilled)
  fill_copies(units_per_metre, copies, unfilled)
  return result
end

---As `copy`, but lays the fields over those of a table that exists.
---@param target table
---@param source table
---@param units_per_metre? number
function data.copy_into(target, source, units_per_metre)
  fill_copies(units_per_metre, { [source] = target }, { source })
end

---Lays the fields of one table over those of another, and copies nothing deeper.
---@param target table
---@param source table
---@return table target
function data.assign(target, source)
  for key, value in pairs(source) do
    target[key] = value
  end
  return target
end

---Lua 5.4's `<` would follow the locale.
---@param a string
---@param b string
---@return boolean
local function byte_order(a, b)
  for i = 1, math.min(#a, #b) do
    if a:byte(i) ~= b:byte(i) then
      return a:byte(i) < b:byte(i)
    end
  end
  return #a < #b
end

---@param a any
---@param b any
---@return boolean
local function key_order(a, b)
  if type(a) ~= type(b) then
    return type(a) < type(b)
  elseif type(a) == "number" then
    return a < b
  end
  return byte_order(tostring(a), tostring(b))
end

---A table's keys in an order that is the same on every run.
---@param map table
---@return any[]
function data.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_order)
  return keys
end

local SUMMARY_DEPTH = 4

-- LuaJIT and the C libraries round a number that is exactly half way differently.
local PAST_HALF_WAY = 1 + 2 ^ -52

---Nine digits, spelt alike by every Lua, platform and locale, since summaries reach the hash.
---@param number number
---@return string
local function number_text(number)
  if number ~= number then
    return "nan"
  elseif number == 0 then
    return "0"
  elseif math.abs(number) == math.huge then
    return number > 0 and "inf" or "-inf"
  end
  local text = ("%.9g"):format(number * PAST_HALF_WAY)
  return (text:gsub(",", "."):gsub("(e[+-])0(%d%d)", "%1%2"))
end

---Text that is the same for equal data, near enough to tell whether it has been edited.
---@param value any
---@param depth? integer
---@return string
function data.summary(value, depth)
  depth = depth or 0
  if type(value) == "number" then
    return number_text(value)
  elseif type(value) == "string" or type(value) == "boolean" then
    return tostring(value)
  elseif not is_plain(value) or depth == SUMMARY_DEPTH then
    return type(value)
  end
  local parts = {}
  for i, key in ipairs(data.sorted_keys(value)) do
    parts[i] = data.summary(key, SUMMARY_DEPTH) .. "=" .. data.summary(value[key], depth + 1)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---The keys of a table of defaults, nested as they are, with no values.
---@param defaults table
---@param depth? integer
---@return table
function data.outline(defaults, depth)
  depth = depth or 0
  local outline = {}
  for key, value in pairs(defaults) do
    if type(key) == "string" then
      outline[key] = is_plain(value) and depth < SUMMARY_DEPTH and data.outline(value, depth + 1)
        or true
    end
  end
  return outline
end

---Gives `memory` the defaults that are not in the outline of the old ones. A key that the agent
---has cleared stays cleared.
---@param memory table
---@param defaults table
---@param known table
function data.add_new_defaults(memory, defaults, known)
  for key, value in pairs(defaults) do
    if type(key) == "string" and known[key] == nil and memory[key] == nil then
      memory[key] = data.copy(value)
    elseif is_plain(value) and is_plain(memory[key]) and type(known[key]) == "table" then
      data.add_new_defaults(memory[key], value, known[key])
    end
  end
end

return data
