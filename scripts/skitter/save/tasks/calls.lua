-- Diverts the calls that a running task makes on worlds, entities and fixtures. At all other times
-- their methods are found directly, so that only tasks pay.
local fixtures = require "skitter.world.fixtures"
local native = require "skitter.loader.native"

local calls = {}

---@alias skitter.Listener fun(name: string, method: function, ...): ...

local CLASSES = { native.types.world, native.types.agent, native.types.target, fixtures.Fixture }

-- These yield. The calls that they make are diverted instead.
local PAUSES = { wait = true, wait_move = true }

---@type skitter.Listener?
local listener

---@param value any
---@return boolean
local function is_own_method(value)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  return info and (info.what == "C" or native.is_own_source(info.source))
end

---@param class table
---@return table methods made as they are first used
local function diverted_methods(class)
  local function find(methods, name)
    if PAUSES[name] or not is_own_method(class[name]) then
      return class[name]
    end
    methods[name] = function(...)
      if listener then
        return listener(name, class[name], ...)
      end
      return class[name](...)
    end
    return methods[name]
  end
  return setmetatable({}, { __index = find })
end

local diverted = {}
for i, class in ipairs(CLASSES) do
  diverted[i] = diverted_methods(class)
end

---@param new_listener? skitter.Listener nil ends the diversion
function calls.divert(new_listener)
  listener = new_listener
  local methods = new_listener and diverted or CLASSES
  for i = 1, #CLASSES do
    CLASSES[i].__index = methods[i]
  end
end

return calls
