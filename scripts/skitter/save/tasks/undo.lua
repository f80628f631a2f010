-- Notes the Lua data that a replay could change, to put it back afterwards: memories, and the
-- game's own variables and tables that a task's function leads to.
local entities = require "skitter.world.entities"
local native = require "skitter.loader.native"
local snapshot = require "skitter.save.tasks.snapshot"

---@class skitter.Undo
---@field contents table<table, table>
---@field upvalues { holder: function, index: integer, value: any }[]

-- Of the game's, the nearest to the tasks first.
local MOST_FIELDS = 100000

local undo = {}

---@param value any
---@return boolean
local function is_the_games(value)
  if type(value) == "function" then
    local info = debug.getinfo(value, "S")
    return info.what ~= "C" and not native.is_own_source(info.source)
  end
  return type(value) == "table"
    and getmetatable(value) ~= native.types.world
    and not rawequal(value, package.loaded)
end

---@param self skitter.Undo
---@param holder function
---@param reach fun(value: any)
---@return integer fields
local function note_function(self, holder, reach)
  local count = debug.getinfo(holder, "u").nups
  for index = 1, count do
    local _, value = debug.getupvalue(holder, index)
    table.insert(self.upvalues, { holder = holder, index = index, value = value })
    reach(value)
  end
  return count
end

---@param self skitter.Undo
---@param source table
---@param reach fun(value: any)
---@param most integer
---@return integer fields
local function note_table(self, source, reach, most)
  ---@type table?, integer
  local contents, count = self.contents[source], 0
  if not contents then
    contents, count = snapshot.shallow_copy(source, most)
    self.contents[source] = contents
  end
  if entities.is(source) then
    reach(source.memory)
    reach(source.user)
    return count
  end
  for _, value in next, contents or {} do
    reach(value)
  end
  -- An object's methods lead to the variables that they change.
  reach(debug.getmetatable(source))
  return contents and count or 1
end

---@param tables table[] all of which are noted
---@param functions function[]
---@return skitter.Undo
function undo.note(tables, functions)
  local self, queue, queued = { contents = {}, upvalues = {} }, {}, {}
  local function reach(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not queued[value] then
      queued[value] = true
      queue[#queue + 1] = is_the_games(value) and value or nil
    end
  end
  for _, body in ipairs(functions) do
    reach(body)
  end
  for _, source in ipairs(tables) do
    self.contents[source] = self.contents[source] or snapshot.shallow_copy(source, math.huge)
    reach(source)
  end
  reach(_G)

  local fields = 0
  for _, value in ipairs(queue) do
    if fields >= MOST_FIELDS then
      break
    elseif type(value) == "function" then
      fields = fields + note_function(self, value, reach)
    else
      fields = fields + note_table(self, value, reach, MOST_FIELDS - fields)
    end
  end
  return self
end

---@param self skitter.Undo
function undo.apply(self)
  for target, contents in pairs(self.contents) do
    snapshot.overwrite(target, contents)
  end
  for _, upvalue in ipairs(self.upvalues) do
    debug.setupvalue(upvalue.holder, upvalue.index, upvalue.value)
  end
end

return undo
