-- Reads a map's fields, which any tool may have written, and refuses those of the wrong kind.
local check = require "skitter.support.check"
local refusal = require "skitter.level.flat.refusal"

local fields = {}

-- Past this, a float no longer holds every whole pixel.
local LARGEST = 2 ^ 24

---@param owner table
---@param key string | integer
---@param default? number
---@return number
function fields.number(owner, key, default)
  local value = owner[key] == nil and default or owner[key]
  if type(value) ~= "number" or value ~= value then
    refusal.raise("%s must be a number, got %s", key, check.describe(value))
  elseif math.abs(value) > LARGEST then
    refusal.raise("%s is %g, and the limit is %d", key, value, LARGEST)
  end
  return value
end

---@param owner table
---@param key string
---@return integer
function fields.count(owner, key)
  local value = fields.number(owner, key)
  if value < 0 or value % 1 ~= 0 then
    refusal.raise("%s must be a whole number, got %g", key, value)
  end
  return math.floor(value)
end

---@param owner table
---@param key string
---@return string? text nil when it is missing or empty
function fields.text(owner, key)
  local value = owner[key]
  return type(value) == "string" and value ~= "" and value or nil
end

---@param owner table
---@param key string
---@return table an empty one when it is missing
function fields.table(owner, key)
  local value = owner[key] or {}
  if type(value) ~= "table" then
    refusal.raise("%s must be a table, got %s", key, check.describe(value))
  end
  return value
end

---@param owner table
---@param key string
---@return table[]
function fields.list(owner, key)
  local list = fields.table(owner, key)
  for i = 1, #list do
    if type(list[i]) ~= "table" then
      refusal.raise("%s[%d] must be a table, got %s", key, i, check.describe(list[i]))
    end
  end
  return list
end

return fields
