-- Routes the calls by which a game changes a world to that world's rewind, if it has one.
-- Calls from behaviours go straight through: a replay makes those again by itself.
local fixtures = require "skitter.world.fixtures"
local native = require "skitter.loader.native"

require("skitter.support.luajit").interpret_this_file()

require "skitter"

local World, Agent, Target = native.types.world, native.types.agent, native.types.target

---@type table<table<string, any>, string[]>
local INPUTS = {
  [World] = { "spawn", "add_target", "noise", "add_obstacle", "add_area", "add_link" },
  [Target] = { "set_position", "teleport", "set_team", "remove" },
  [fixtures.Fixture] = { "move", "remove" },
  [Agent] = {
    "set_position",
    "teleport",
    "set_team",
    "remove",
    "send",
    "push",
    "go_to",
    "move",
    "follow",
    "launch",
    "set_speed",
    "stop",
    "face",
    "set_target",
    "watch",
    "sweep_gaze",
    "look_ahead",
  },
}

---The world's own methods, for the rewind to call.
---@type table<string, function>
local untapped = {}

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

for class, names in pairs(INPUTS) do
  for _, name in ipairs(names) do
    local method = class[name] --[[@as function]]
    class[name] = function(subject, ...)
      local rewind = listener_of(class, subject)
      if rewind then
        return rewind:_input(name, method, subject, ...)
      end
      return method(subject, ...)
    end
  end
end

-- The rewind has its own version of each of these.
local TAKEN_OVER = { update = "update", step = "step", reload = "_reload", restore = "_restore" }

for name, own in pairs(TAKEN_OVER) do
  local method = World[name]
  untapped[name] = method
  World[name] = function(world, ...)
    local rewind = listener_of(World, world)
    if rewind then
      return rewind[own](rewind, ...)
    end
    return method(world, ...)
  end
end

return untapped
