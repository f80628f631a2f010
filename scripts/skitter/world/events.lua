-- A world's events. The core keeps the queue; an event made in Lua waits here under a tag.
local entities = require "skitter.world.entities"
local fixtures = require "skitter.world.fixtures"
local messages = require "skitter.world.messages"
local native = require "skitter.loader.native"

---@class skitter.Event
---@field type string
---@field agent? skitter.Agent
---@field time number
---@field data any

local events = {}

---@return table
function events.new_store()
  return { oldest = 1, latest = 0 }
end

---@param world skitter.World
---@param type string
---@param agent? skitter.Agent
---@param data any
function events.emit(world, type, agent, data)
  local event = { type = type, agent = agent, time = world:time(), data = data }
  local store = world._events
  local tag = store.latest + 1
  store[tag] = event
  store.latest = tag
  local waiting = native.emit(world, tag)

  -- More tags than the queue has events: the oldest have been dropped.
  while tag - store.oldest >= waiting do
    store[store.oldest], store.oldest = nil, store.oldest + 1
  end
end

---An event is no reason to refuse a save, as a game cannot know which will be waiting.
---@param world skitter.World
---@param event skitter.Event
---@return skitter.Event
local function savable(world, event)
  local part = native.unsavable_part(world, event)
  if not part then
    return event
  end
  local text = "an unread '%s' event was left out of the save, since its data held %s"
  local data = { message = text:format(event.type, part) }
  return { type = "error", agent = event.agent, time = event.time, data = data }
end

---The waiting events that were made in Lua, with the tag of the first; nil if there are none.
---@param world skitter.World
---@return table?
function events.to_saved(world)
  local store = world._events
  local first = store.latest + 1
  while store[first - 1] do
    first = first - 1
  end
  local saved = { first = first }
  for tag = first, store.latest do
    saved[#saved + 1] = store[tag]
  end
  if native.unsavable_part(world, saved) then
    for i, event in ipairs(saved) do
      saved[i] = savable(world, event)
    end
  end
  return saved[1] and saved or nil
end

---@param saved? table
---@return table store
function events.from_saved(saved)
  local store = events.new_store()
  if saved then
    store.oldest, store.latest = saved.first, saved.first - 1
    for _, event in ipairs(saved) do
      store.latest = store.latest + 1
      store[store.latest] = event
    end
  end
  return store
end

---@param other? skitter.Entity
---@return table
local function sighting(other)
  return { target = other }
end

---@param velocity skitter.Vec
---@param move skitter.Move
---@param duration number
---@return table
local function take_off(_, velocity, move, duration)
  return { velocity = velocity, move = move, duration = duration }
end

---@param position skitter.Vec
---@return table
local function place(_, position)
  return { position = position }
end

local DATA = {
  seen = sighting,
  lost = sighting,
  suspicious = function(other, vector)
    return { target = other, position = vector }
  end,
  fell = place,
  drop_through = place,
  jump = take_off,
  launch = take_off,
  jump_windup = function(_, _, move, duration)
    return { move = move, duration = duration }
  end,
  bumped = function(other, vector)
    return { normal = vector, other = other }
  end,
}

---@param world skitter.World
---@param type string
---@param first any the first of the values that the core gives for that type
---@param ... any
---@return table
local function data_of(world, type, first, ...)
  if type == "state" then
    return { state = first, previous = ... }
  elseif type == "reported" then
    local position, source = ...
    local target = entities.handle_for(world, first, "target")
    return {
      target = target,
      position = position,
      source = entities.handle_for(world, source, "agent"),
    }
  elseif type == "waiting" then
    local stop, is_aboard = ...
    local piece = world._known_fixtures[first] or fixtures.handle_for(world, first, "piece")
    return { piece = piece, stop = stop, aboard = is_aboard }
  elseif type == "footstep" then
    local position, normal, layer = ...
    return { leg = first, position = position, normal = normal, layer = layer }
  elseif type == "ready" then
    return { id = first }
  elseif type == "link" or type == "link_end" then
    local kind, from, to, crossed = ...
    local link = first ~= 0 and fixtures.handle_for(world, first, "link", kind) or nil
    local data = { link = link, kind = kind, from = from, to = to }
    if type == "link_end" then
      data.crossed = crossed
    end
    return data
  end
  return DATA[type] and DATA[type](entities.handle_for(world, first, "target"), ...) or {}
end

---@param world skitter.World
---@param type? string
---@param agent integer
---@param time number
---@param ... any
---@return skitter.Event?
local function from_core(world, type, agent, time, ...)
  if type == nil then
    return nil
  elseif type == "custom" then
    local tag = ...
    local event = world._events[tag]
    world._events[tag] = nil
    return event or events.take(world)
  end
  local data = data_of(world, type, ...)
  return {
    type = type,
    agent = entities.handle_for(world, agent, "agent"),
    time = time,
    data = data,
  }
end

---@param world skitter.World
---@return skitter.Event?
function events.take(world)
  return from_core(world, native.events(world))
end

---The core calls this, inside a step, for an event that is also a message.
---@param world skitter.World
function events.send_as_message(world)
  local event = assert(from_core(world, native.message_event(world)))
  messages.send(event.agent, event.type, event.data)
end

return events
