-- Raises mistakes at the caller's line, in the same words as the C side.
local native = require "skitter.loader.native"

local check = {}

local NONE = {}

---@param call string the name of the call that went wrong
---@param format string
---@param ... any
function check.fail(call, format, ...)
  error(native.caller() .. call .. ": " .. format:format(...), 0)
end

---@param value any
---@return string
function check.describe(value)
  if type(value) == "string" then
    return ('the string "%s"'):format(value:sub(1, 60))
  elseif value ~= value then
    return "NaN"
  elseif value == nil or type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  return "a " .. type(value)
end

---@param call string
---@param name string
---@param value any
---@param wanted string a Lua type
function check.type(call, name, value, wanted)
  if type(value) ~= wanted then
    check.fail(call, "%s must be a %s, got %s", name, wanted, check.describe(value))
  end
end

---@param call string
---@param name string
---@param value any
---@param wanted string a Lua type
function check.optional(call, name, value, wanted)
  if value ~= nil then
    check.type(call, name, value, wanted)
  end
end

---@param call string
---@param what string such as "option"
---@param given any
---@param names string[]
function check.one_of(call, what, given, names)
  for _, name in ipairs(names) do
    if name == given then
      return
    end
  end
  check.fail(call, "%s", native.unknown(what, tostring(given), names))
end

---On Lua 5.4 `require` also gives the path of the file, which lands in the next argument of a call
---such as `tiled_level(require "yard")`.
---@generic T
---@param value T
---@return T? nil for such a path
function check.without_loader_data(value)
  if type(value) == "string" and (value:find "%.lua$" or value == ":preload:") then
    return nil
  end
  return value
end

---Refuses a table with keys other than `names`. Gives an empty table for nil.
---@param call string
---@param options any
---@param names string[]
---@return table
function check.options(call, options, names)
  check.optional(call, "options", options, "table")
  for key in pairs(options or {}) do
    if type(key) ~= "string" then
      check.fail(call, "options need names, as in { %s = ... }", names[1] or "name")
    end
    check.one_of(call, "option", key, names)
  end
  return options or {}
end

---Refuses options after the last argument that a call takes. Other values may follow, as they do
---from a function with several results.
---@param call string
---@param ... any
function check.no_options(call, ...)
  for i = 1, select("#", ...) do
    local surplus = select(i, ...)
    for key in pairs(type(surplus) == "table" and not getmetatable(surplus) and surplus or NONE) do
      if type(key) == "string" then
        check.fail(call, "unknown option '%s'; it takes none there", key:sub(1, 60))
      end
    end
  end
end

---The check that a method begins with.
---@param call string
---@param self any
---@param class table with a `__name` such as "skitter.world", or a `__noun` for messages
---@param ... any what follows its last argument, as for `no_options`
function check.method(call, self, class, ...)
  check.no_options(call, ...)
  if getmetatable(self) ~= class then
    local name = class.__name:match "%a+$"
    local noun = class.__noun or (name:find "^[aeiou]" and "an " or "a ") .. name
    check.fail(call, "must be called on %s, with a colon", noun)
  end
end

return check
