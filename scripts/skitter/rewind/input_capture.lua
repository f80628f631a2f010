-- Routes the calls by which a game changes a world to that world's rewind, if it has one.
-- Calls from behaviours go straight through: a replay makes those again by itself.
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"

local World = native.types.world

---The world's own methods, for the rewind to call.
---@type table<string, function>
local direct = {}

---@param class table
---@param subject any
---@return skitter.Rewind?
local function listener_of(class, subject)
  if getmetatable(subject) ~= class then
    return nil
  end
  local world = class == World and subject or subject.world
  local rewind = world._rewind
  if rewind and not rewind._busy and not world._closed and not native.in_hook(world) then
    return rewind
  end
  return nil
end

---@param class table
---@param name string
local function capture(class, name)
  local method = class[name]
  class[name] = function(subject, ...)
    local rewind = listener_of(class, subject)
    if rewind then
      return rewind:_input(name, method, subject, ...)
    end
    return method(subject, ...)
  end
end

for class, flags in pairs(methods.flags) do
  for name, flag in pairs(flags) do
    if flag == "recorded" then
      capture(class, name)
    end
  end
end

-- The rewind has its own version of each of these.
local TAKEN_OVER = { update = "update", step = "step", reload = "_reload", restore = "_restore" }

for name, own in pairs(TAKEN_OVER) do
  local method = World[name]
  direct[name] = method
  World[name] = function(world, ...)
    local rewind = listener_of(World, world)
    if rewind then
      return rewind[own](rewind, ...)
    end
    return method(world, ...)
  end
end

return direct
