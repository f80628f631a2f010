-- Custom properties, in one form whether they came as Lua or as JSON.
local fields = require "skitter.level.map.fields"
local refusal = require "skitter.level.flat.refusal"

---A property that points at an object.
---@class skitter.tiled.Reference
---@field id any
---@field may_be_class? true a Lua export writes a class whose one member is `id` in the same way
local Reference = {}

local DEEPEST = 32

local properties = {}

---@param value table
---@param depth integer
---@param convert fun(item: any, depth: integer, is_in_list: boolean): any
---@return table
local function map_items(value, depth, convert)
  if depth > DEEPEST then
    refusal.raise("a property is nested more than %d deep", DEEPEST)
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = convert(item, depth + 1, type(key) == "number")
  end
  return result
end

---JSON gives a type to each property and to each item of a list, but not to a class's members.
---@param value any
---@param depth integer
---@param has_type boolean
---@return any
local function from_json(value, depth, has_type)
  if has_type and type(value) == "table" then
    if value.type == "object" then
      return setmetatable({ id = value.value }, Reference)
    end
    value = value.value
  end
  return type(value) == "table" and map_items(value, depth, from_json) or value
end

---@param value any
---@param depth integer
---@param may_refer boolean
---@return any
local function from_lua(value, depth, may_refer)
  if type(value) ~= "table" then
    return value
  end
  local is_only_id = next(value) == "id" and next(value, "id") == nil
  if may_refer and is_only_id and type(value.id) == "number" then
    return setmetatable({ id = value.id, may_be_class = true }, Reference)
  end
  return map_items(value, depth, from_lua)
end

---By name. JSON has listed them as records since Tiled 1.2.
---@param owner table
---@param inherited? table<string, any>
---@return table<string, any>
function properties.of(owner, inherited)
  local found = {}
  for name, value in pairs(inherited or {}) do
    found[name] = value
  end
  for key, entry in pairs(fields.table(owner, "properties")) do
    if type(key) == "string" then
      found[key] = from_lua(entry, 1, true)
    elseif type(entry) == "table" and type(entry.name) == "string" then
      found[entry.name] = from_json(entry, 1, true)
    end
  end
  return found
end

---A copy in which each reference is its object. One that is unset, or whose object was deleted,
---becomes nil, or in a list `false`.
---@param found table<string, any>
---@param find_object fun(id: any): table?
---@return table<string, any>
function properties.follow_references(found, find_object)
  local function follow(value, depth, is_in_list)
    if getmetatable(value) ~= Reference then
      return type(value) == "table" and map_items(value, depth, follow) or value
    end
    local object = find_object(value.id)
    if not object and value.may_be_class and value.id ~= 0 then
      return { id = value.id }
    elseif not object and is_in_list then
      return false
    end
    return object
  end
  return map_items(found, 0, follow)
end

---Before version 0.16, Tiled had only text properties.
---@param found table<string, any>
---@return boolean? nil if they do not say
function properties.collidable(found)
  if found.collidable == nil then
    return nil
  end
  return found.collidable == true or found.collidable == "true"
end

return properties
