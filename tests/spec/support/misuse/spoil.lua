-- Wrong values, and putting them in place of right ones.
local spoil = {}

local NAN = 0 / 0

local NUMBERS = { 0, -0.0, -1, 0.5, 1e-3, 1e-9, 1e-30, 1e-44, 5e-324, 360, 1e4, 9e5, -9e5, 1e9 }
for _, huge in ipairs { 2 ^ 31, 2 ^ 32, 2 ^ 53, 2 ^ 63, 1e19, 3e38, 1e39, 1e308, math.huge } do
  NUMBERS[#NUMBERS + 1], NUMBERS[#NUMBERS + 2] = huge, -huge
end
NUMBERS[#NUMBERS + 1] = NAN
NUMBERS[#NUMBERS + 1] = rawget(math, "maxinteger")
NUMBERS[#NUMBERS + 1] = rawget(math, "mininteger")

-- None of these names a file outside the present folder.
local TEXTS = { "", "1", "nan", "a\0b", "%s%n%", "[", "\255\254", "SKTS", ("long"):rep(500) }

local function refuse()
  error "this value refuses"
end

local function odd_tables(scene)
  local cycle, deep = {}, {}
  cycle[1], cycle.x, cycle.min, cycle.body = cycle, cycle, cycle, cycle
  for _ = 1, 150 do
    deep = { deep }
  end
  return {
    {},
    { {}, {}, {} },
    { 1, 2 },
    { "1", "2", "3" },
    { 0, 0, 0 },
    { [true] = 1, [2] = 2 },
    cycle,
    deep,
    setmetatable({}, { __index = refuse, __len = refuse, __tostring = refuse }),
    setmetatable({}, getmetatable(scene:anything())),
  }
end

local function foreign_value(scene)
  local values = { true, false, io.stdout, refuse, coroutine.create(refuse) }
  if jit then
    local ffi = require "ffi"
    values[#values + 1] = ffi.new("int64_t", 5)
    values[#values + 1] = ffi.new "float[3]"
  end
  return scene:choose(values)
end

function spoil.any_value(scene)
  local roll = scene.pick(10)
  if roll <= 2 then
    return scene:choose(NUMBERS)
  elseif roll == 3 then
    return scene:choose(TEXTS)
  elseif roll == 4 then
    return scene:choose(odd_tables(scene))
  elseif roll == 5 then
    return foreign_value(scene)
  elseif roll == 6 then
    return nil
  end
  return scene:anything()
end

local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

local function sorted_keys(value)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  return keys
end

-- The same fields, but reading one makes other calls in the middle of this one.
local function meddling(scene, fields)
  local proxy = fields[1] and { x = fields[1], y = fields[2], z = fields[3] } or fields
  return setmetatable({}, {
    __index = function(_, key)
      scene.meddle()
      return proxy[key]
    end,
  })
end

-- A copy of `value` that is wrong in one place. It mostly keeps the type, to get past more checks.
function spoil.somewhere(scene, value, depth)
  if is_plain(value) and next(value) and (depth or 0) < 6 and not scene:chance(5) then
    if scene.mode == "meddling" and scene:chance(3) then
      return meddling(scene, value)
    end
    local copy, key = {}, scene:choose(sorted_keys(value))
    for name, item in pairs(value) do
      copy[name] = item
    end
    copy[key] = spoil.somewhere(scene, value[key], (depth or 0) + 1)
    return copy
  elseif type(value) == "number" and not scene:chance(6) then
    return scene:choose(NUMBERS)
  elseif type(value) == "string" and scene:chance(2) then
    return scene:chance(2) and scene:choose(TEXTS) or value:sub(1, scene.pick(#value + 1) - 1)
  end
  return spoil.any_value(scene)
end

local EXTREMES = { 0, 1e-44, 1e-30, 1e-9, 1e-3, 0.05, 40, 900, 1e4, 5e5, -5e5, 1e9 }

-- A copy of `value` in which some numbers are as large or as small as a call might accept.
function spoil.to_extremes(scene, value)
  if type(value) == "number" and scene:chance(7) then
    return scene:choose(EXTREMES)
  elseif not is_plain(value) then
    return value
  end
  local copy = {}
  for _, key in ipairs(sorted_keys(value)) do
    copy[key] = spoil.to_extremes(scene, value[key])
  end
  return copy
end

-- Short text for a trace.
function spoil.describe(value, depth)
  if type(value) == "string" then
    return ("%q"):format(value:sub(1, 24):gsub("[^ -~]", "?") .. "")
  elseif not is_plain(value) then
    return (select(2, pcall(tostring, value)))
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for i, key in ipairs(sorted_keys(value)) do
    local name = type(key) == "number" and "" or tostring(key) .. "="
    parts[i] = name .. spoil.describe(value[key], (depth or 4) - 1)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return spoil
