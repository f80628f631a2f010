-- Reads a map's fields, which any tool may have written, and refuses those of the wrong kind.
local check = require "skitter.internal.check"
local refusal = require "skitter.internal.flat.refusal"

require("skitter.internal.luajit").interpret_this_file()

local fields = {}

-- Past this, a float no longer holds every whole pixel.
local LARGEST = 2 ^ 24

---@param owner table
---@param key string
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

---Custom properties by name. JSON has listed them as records since Tiled 1.2; a reference to an
---object comes out as `{ id = n }`, the way that the Lua export writes it.
---@param owner table
---@param inherited? table<string, any>
---@return table<string, any>
function fields.properties(owner, inherited)
  local properties = {}
  for name, value in pairs(inherited or {}) do
    properties[name] = value
  end
  for key, entry in pairs(fields.table(owner, "properties")) do
    if type(key) == "string" then
      properties[key] = entry
    elseif type(entry) == "table" and type(entry.name) == "string" then
      properties[entry.name] = entry.type == "object" and { id = entry.value } or entry.value
    end
  end
  return properties
end

---Before version 0.16, Tiled had only text properties.
---@param properties table<string, any>
---@return boolean
function fields.is_collidable(properties)
  return properties.collidable == true or properties.collidable == "true"
end

return fields
