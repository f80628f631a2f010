-- Says where, in the data of a save, something is that cannot be saved.
local check = require "skitter.support.check"
local data = require "skitter.support.data"

local unsavable = {}

-- The game's tables, and the save's own round them. See bindings/serialize/values.h.
local DEEPEST, OWN_DEPTH = 100, 4
local LONGEST_PATH = 24

---Words a path such as { "records", 3, "memory", "weapon", "fire" }.
---@param records table[]
---@param keys any[]
---@return string
local function describe_path(records, keys)
  local entity, field, first = records[keys[2]].entity, keys[3], 4
  local text = field
  if field == "states" or field == "params" then
    local part = field == "states" and "state" or "params"
    text, first = ("in '%s', %s"):format(entity._compiled.nodes[keys[4]].name, part), 5
  elseif field == "mail" then
    text, first = "messages", 5
  end
  for i = first, math.min(#keys, LONGEST_PATH) do
    local key = keys[i]
    local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$"
    text = text .. (is_name and "." .. key or ("[%s]"):format(tostring(key)))
  end
  return ("%s: %s"):format(entity, #keys > LONGEST_PATH and text .. "..." or text)
end

---@alias skitter.Way { holder: table?, key: any, depth: integer }

---Goes through the tables nearest first, until one is wanted, and gives the keys that lead to it.
---@param saved table
---@param is_wanted fun(value: table, depth: integer): boolean
---@return any[]?
local function find(saved, is_wanted)
  ---@type table<table, skitter.Way>
  local ways, queue = { [saved] = { depth = 0 } }, { saved }
  for _, holder in ipairs(queue) do
    local depth = ways[holder].depth
    if is_wanted(holder, depth) then
      local keys, way = {}, ways[holder]
      while way.holder do
        keys[way.depth], way = way.key, ways[way.holder]
      end
      return keys
    end
    for key, value in next, holder do
      if data.is_copyable(value) and not ways[value] then
        ways[value], queue[#queue + 1] = { holder = holder, key = key, depth = depth + 1 }, value
      end
    end
  end
end

---@param saved table
---@param keys any[]
---@param what string
local function fail(saved, keys, what)
  local place = describe_path(saved.records, keys)
  check.fail("save", "%s is %s, which cannot be saved; keep such things in agent.user", place, what)
end

---@param saved table
---@param keys { from: table, [integer]: any } as the encoder gave them
---@param what string
function unsavable.refuse(saved, keys, what)
  local whole = find(saved, function(value)
    return rawequal(value, keys.from)
  end) or {}
  for _, key in ipairs(keys) do
    whole[#whole + 1] = key
  end
  fail(saved, whole, what)
end

---A table's depth is by the shortest way to it, so that a graph is as deep as it looks.
---@param saved table
function unsavable.check_depth(saved)
  local keys = find(saved, function(_, depth)
    return depth >= DEEPEST + OWN_DEPTH
  end)
  if keys then
    fail(saved, keys, ("nested past the limit of %d tables"):format(DEEPEST))
  end
end

return unsavable
