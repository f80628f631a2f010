-- Notices what a game writes straight into memory between steps, as in `ghoul.memory.hp = 5`.
-- It compares the top level of each memory with a copy.
local slots = require "skitter.support.slots"

---@class skitter.MemoryWatcher
---@field world skitter.World
---@field copies table<skitter.Entity, table>
local MemoryWatcher = {}
MemoryWatcher.__index = MemoryWatcher

---@alias skitter.OnChange fun(entity: any, key: any, value: any, before: any)

---@param world skitter.World
---@return skitter.MemoryWatcher
function MemoryWatcher.new(world)
  return setmetatable({ world = world, copies = {} }, MemoryWatcher)
end

---@param entity any
---@param copy table
---@param on_change? skitter.OnChange
local function compare(entity, copy, on_change)
  local memory = entity.memory
  for key, value in pairs(memory) do
    local before = copy[key]
    if not rawequal(before, value) and (value == value or before == before) then
      copy[key] = value
      if on_change then
        on_change(entity, key, value, before)
      end
    end
  end
  for key, before in pairs(copy) do
    if rawget(memory, key) == nil then
      copy[key] = nil
      if on_change then
        on_change(entity, key, nil, before)
      end
    end
  end
end

---Starts to watch a new entity.
---@param entity any
function MemoryWatcher:add(entity)
  if type(entity.memory) == "table" then
    self.copies[entity] = {}
    compare(entity, self.copies[entity])
  end
end

---Brings the copies up to date, telling of each difference.
---@param on_change? skitter.OnChange
function MemoryWatcher:scan(on_change)
  local copies = self.copies
  for entity in pairs(copies) do
    if entity[slots.ID] < 0 then
      copies[entity] = nil
    end
  end
  for _, entity in pairs(self.world[slots.ENTITIES]) do
    if not copies[entity] then
      self:add(entity)
    elseif type(entity.memory) == "table" then
      compare(entity, copies[entity], on_change)
    end
  end
end

---Undoes the differences.
function MemoryWatcher:revert()
  local changes = {}
  self:scan(function(entity, key, _, before)
    changes[#changes + 1] = { entity = entity, key = key, before = before }
  end)
  for _, change in ipairs(changes) do
    change.entity.memory[change.key] = change.before
    self.copies[change.entity][change.key] = change.before
  end
end

return MemoryWatcher
