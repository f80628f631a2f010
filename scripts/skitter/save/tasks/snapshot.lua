-- What the tables within a task's reach held at one moment.
local data = require "skitter.support.data"
local entities = require "skitter.world.entities"
local fixtures = require "skitter.world.fixtures"
local native = require "skitter.loader.native"

---@class skitter.TableSnapshot
---@field tables table[] plain tables, vecs and entities
---@field contents table[] a shallow copy of each; for an entity, only its `memory`

---What is needed only while a snapshot is being added to.
---@class skitter.SnapshotIndex
---@field taken table<table, table> contents by table
---@field earlier table<table, table> the same for the snapshot before, to share what is unchanged

-- A memory may lead to the whole game. A table past either limit is left out, and so is read in a
-- replay as it is by then.
local MOST_FIELDS, MOST_IN_A_TABLE = 2000, 500

local snapshot = {}

---@param value any
---@param world skitter.World
---@return boolean
function snapshot.is_savable_key(value, world)
  local kind = type(value)
  if kind == "table" then
    return entities.is(value) and value.world == world
  end
  return kind == "number" or kind == "string" or kind == "boolean"
end

---Whether a value that is no table of data can go into a saved journal.
---@param value any
---@param world skitter.World
---@return boolean
function snapshot.is_savable_leaf(value, world)
  if value == nil or snapshot.is_savable_key(value, world) then
    return true
  end
  local metatable = getmetatable(value)
  return metatable == native.types.spline
    or metatable == native.types.ghost
    or (metatable == fixtures.Fixture and value.world == world)
end

---@param source table
---@param contents table
---@return boolean
local function is_unchanged(source, contents)
  for key, value in next, contents do
    if not rawequal(rawget(source, key), value) then
      return false
    end
  end
  for key in next, source do
    if contents[key] == nil then
      return false
    end
  end
  return true
end

---@param source table
---@param most number
---@return table? copy nil if it has too many fields
---@return integer fields that were copied
function snapshot.shallow_copy(source, most)
  local copy, count = {}, 0
  for key, value in next, source do
    copy[key], count = value, count + 1
    if count > most then
      return nil, 0
    end
  end
  return copy, count
end

---@param self skitter.TableSnapshot
---@param index skitter.SnapshotIndex
---@param value any
---@param most number fields
---@return integer size of what has been newly copied
local function take(self, index, value, most)
  if type(value) ~= "table" or index.taken[value] then
    return 0
  end
  local source = entities.is(value) and { memory = value.memory } or value
  if not data.is_copyable(source) then
    return 0
  end
  ---@type table?, integer
  local contents, size = index.earlier[value], 0
  if not (contents and is_unchanged(source, contents)) then
    contents, size = snapshot.shallow_copy(source, most)
  end
  if contents then
    local count = #self.tables + 1
    self.contents[count], self.tables[count], index.taken[value] = contents, value, contents
  end
  return size + 1
end

---Adds a value and what it leads to, the nearest first.
---@param self skitter.TableSnapshot
---@param index skitter.SnapshotIndex
---@param root any
---@return integer size by which the snapshot has grown
function snapshot.add(self, index, root)
  local at, fields = #self.tables + 1, 0
  local size = take(self, index, root, MOST_FIELDS)
  while self.tables[at] and fields < MOST_FIELDS do
    for _, value in next, self.contents[at] do
      fields = fields + 1
      size = size + (type(value) == "table" and take(self, index, value, MOST_IN_A_TABLE) or 0)
    end
    at = at + 1
  end
  return size
end

---Whether a save of the snapshot would have all of a value.
---@param index skitter.SnapshotIndex
---@param root any
---@param world skitter.World
---@return boolean
function snapshot.holds_whole(index, root, world)
  if not data.is_copyable(root) then
    return snapshot.is_savable_leaf(root, world)
  end
  local queue, queued = { root }, { [root] = true }
  for _, source in ipairs(queue) do
    if not index.taken[source] then
      return false
    end
    for key, value in next, source do
      local is_table = data.is_copyable(value)
      local is_savable = is_table or snapshot.is_savable_leaf(value, world)
      if not (is_savable and snapshot.is_savable_key(key, world)) then
        return false
      elseif is_table and not queued[value] then
        queue[#queue + 1], queued[value] = value, true
      end
    end
  end
  return true
end

---Makes a table hold exactly these contents.
---@param target table
---@param contents table
function snapshot.overwrite(target, contents)
  for key in next, target do
    if contents[key] == nil then
      rawset(target, key, nil)
    end
  end
  for key, value in next, contents do
    rawset(target, key, value)
  end
end

---Puts a run of the tables back as they were.
---@param self skitter.TableSnapshot
---@param first integer
---@param last integer
function snapshot.apply(self, first, last)
  for i = first, math.min(last, #self.tables) do
    local target = self.tables[i]
    if entities.is(target) then
      target.memory = self.contents[i].memory
    else
      snapshot.overwrite(target, self.contents[i])
    end
  end
end

return snapshot
