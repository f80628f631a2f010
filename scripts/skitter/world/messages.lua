-- The messages that have been sent to an agent.
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local native = require "skitter.loader.native"

---What arrives on one tick.
---@class skitter.Delivery
---@field step integer
---@field lists table<string, any[]> by name, each in the order sent
---@field count integer of names
---@field earlier? skitter.Delivery the one that a tick under way may be reading

---@class skitter.Agent
---@field _messages? skitter.Delivery the latest

-- For one agent and one tick. The second is SKT_MAX_MESSAGES.
local MOST_NAMES, MOST_OF_A_NAME = 256, 65535

local messages = {}

---@param agent skitter.Agent
---@param name string
---@param payload any
function messages.send(agent, name, payload)
  local step, delivery = native.send(agent), agent._messages
  if not delivery or delivery.step ~= step then
    if delivery then
      delivery.earlier = nil
    end
    delivery = { step = step, lists = {}, count = 0, earlier = delivery }
    agent._messages = delivery
  end

  local list = delivery.lists[name]
  if not list and delivery.count >= MOST_NAMES then
    check.fail("send", "an agent takes at most %d different messages a tick", MOST_NAMES)
  elseif not list then
    delivery.lists[name] = { payload }
    delivery.count = delivery.count + 1
  elseif #list >= MOST_OF_A_NAME then
    check.fail("send", "an agent takes at most %d messages of one name a tick", MOST_OF_A_NAME)
  else
    list[#list + 1] = payload
  end
end

---The messages of a name that have come for this tick.
---@param agent skitter.Agent
---@param name string
---@return any[]?
function messages.arrived(agent, name)
  local delivery = agent._messages
  if not delivery then
    return nil
  end
  local _, step = agent.world:time()
  if delivery.step ~= step then
    delivery = delivery.earlier
  end
  return delivery and delivery.step == step and delivery.lists[name] or nil
end

---Which of them the outermost `ai.on` of that name is running its child for.
---@param agent skitter.Agent
---@param name string
---@return integer?
local function current_index(agent, name)
  for _, node in ipairs(agent._compiled and agent._compiled.listeners[name] or {}) do
    local index = native.current_message(agent, node)
    if index > 0 then
      return index
    end
  end
end

---The one that an `ai.on` is handling, or else the last.
---@param agent skitter.Agent
---@param name string
---@return any
function messages.current(agent, name)
  local list = messages.arrived(agent, name)
  return list and list[#list > 1 and current_index(agent, name) or #list]
end

---The test of an `ai.on`: how many times to start its child. One that lies inside another of the
---same name has only that one's message to handle.
---@param agent skitter.Agent
---@param name string
---@return integer?
function messages.count_to_handle(agent, name)
  local list = messages.arrived(agent, name)
  return list and (#list > 1 and current_index(agent, name) and 1 or #list)
end

---What a save keeps: only what is still on its way.
---@param agent skitter.Agent
---@param step integer the present one
---@return table?
function messages.to_saved(agent, step)
  local delivery = agent._messages
  return delivery and delivery.step > step and { step = delivery.step, lists = delivery.lists }
    or nil
end

---@param saved? table
---@return skitter.Delivery?
function messages.from_saved(saved)
  if not saved then
    return nil
  end
  local lists = saved.lists or {}
  -- Format 1 has one message of each name.
  for name, payload in pairs(saved.messages or {}) do
    lists[name] = { payload }
  end
  return { step = saved.step, lists = lists, count = #data.sorted_keys(lists) }
end

return messages
