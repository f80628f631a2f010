-- Routes the calls by which a game changes a world to that world's rewind, if it has one.
-- Calls from behaviours go straight through: a replay makes those again by itself.
local inputs = require "skitter.rewind.inputs"
local methods = require "skitter.world.methods"
local native = require "skitter.loader.native"
local playback = require "skitter.rewind.playback"
local skitter = require "skitter"

local World = native.types.world

---@param class table
---@param subject any
---@return skitter.Rewind?
local function rewind_of(class, subject)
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

---Sends the game's calls of a method to `handler`, while the world has a rewind.
---@param class table
---@param name string
---@param handler fun(rewind: skitter.Rewind, subject: any, ...): ...
local function intercept(class, name, handler)
  local method = class[name]
  class[name] = function(subject, ...)
    local rewind = rewind_of(class, subject)
    if rewind then
      return handler(rewind, subject, ...)
    end
    return method(subject, ...)
  end
end

---@param name string
---@param method function
---@return fun(rewind: skitter.Rewind, subject: any, ...): ...
local function recorder_of(name, method)
  return function(rewind, subject, ...)
    if rewind:replaying() and name == "random" then
      -- The game still needs its number, but the agent's stream has to go as recorded.
      rewind._spare_agent = rewind._spare_agent or skitter.world():spawn()
      return method(rewind._spare_agent, ...)
    elseif rewind:replaying() then
      return nil, "replaying"
    end
    rewind._busy = true
    local result, reason, message = playback.finish_call(rewind, pcall(method, subject, ...))
    local batch = playback.batch_for_input(rewind)
    if batch and name == "set_position" and select(3, ...) == nil then
      inputs.add_report(batch, method, subject, ...)
    elseif batch and name == "send" then
      inputs.add_call(batch, method, subject, ...)
    elseif batch then
      inputs.add_order(batch, result, method, subject, ...)
    end
    if name == "spawn" and result then
      rewind._memories:add(result)
    end
    if reason then
      return result, reason, message
    end
    return result
  end
end

for class, flags in pairs(methods.flags) do
  for name, flag in pairs(flags) do
    if flag == "recorded" then
      intercept(class, name, recorder_of(name, class[name]))
    end
  end
end

intercept(World, "step", function(rewind, _, ...)
  return rewind:step(...)
end)

intercept(World, "update", function(rewind, _, ...)
  return rewind:update(...)
end)

-- New defaults in memory are not the game's writing.
intercept(World, "reload", function(rewind, ...)
  playback.sync_memories(rewind)
  local reloaded, message = playback.direct.reload(...)
  playback.notice_level(rewind)
  rewind._memories:scan()
  return reloaded, message
end)

intercept(World, "set_level", function(rewind, ...)
  playback.direct.set_level(...)
  playback.reset(rewind)
end)

-- The game has loaded a save of its own, which the recording does not lead to.
intercept(World, "restore", function(rewind, ...)
  local restored, message = playback.direct.restore(...)
  if restored then
    playback.reset(rewind)
  end
  return restored, message
end)
