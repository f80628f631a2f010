-- Tells apart behaviours that one function has made from different values. Their trees are the
-- same, so a save could not otherwise say which of them an agent had.
local data = require "skitter.support.data"
local native = require "skitter.loader.native"

local captures = {}

-- A captured table may be the whole game, so only small ones count, and only their surface.
local MOST_FIELDS, DEEPEST = 64, 2

---@param value table
---@return boolean
local function is_small_and_plain(value)
  local count = 0
  for _ in next, value do
    count = count + 1
    if count > MOST_FIELDS then
      return false
    end
  end
  return getmetatable(value) == nil
end

---@param fn function
---@return table<string, any>
local function upvalues_of(fn)
  local values = {}
  local info = debug.getinfo(fn, "Su")
  for i = 1, info.what == "C" and 0 or info.nups do
    local name, value = debug.getupvalue(fn, i)
    if name ~= "_ENV" then
      values[name] = value
    end
  end
  return values
end

---@param fields table
---@param describe_item fun(item: any): string
---@return string
local function digest_fields(fields, describe_item)
  local parts = {}
  for key, item in next, fields do
    local name = type(key) == "table" and "" or data.summary(key)
    parts[#parts + 1] = name .. "=" .. describe_item(item)
  end
  table.sort(parts)
  return ("%.0f"):format(native.revision(table.concat(parts, ",")))
end

---Functions inside tables are left out: those tables are modules, with state of their own.
---@param value any
---@param depth integer
---@return string
local function describe_data(value, depth)
  if type(value) ~= "table" then
    return data.summary(value)
  elseif depth == 0 or not is_small_and_plain(value) then
    return ""
  end
  return digest_fields(value, function(item)
    return describe_data(item, depth - 1)
  end)
end

---@param value any
---@param known table<function, string> since many nodes share their functions
---@return string
local function describe(value, known)
  if type(value) ~= "function" then
    return describe_data(value, DEEPEST)
  elseif not known[value] then
    known[value] = digest_fields(upvalues_of(value), function(item)
      return describe_data(item, DEEPEST)
    end)
  end
  return known[value]
end

---@param node skitter.Node
---@param texts string[]
---@param known table<function, string>
local function describe_tree(node, texts, known)
  local function describe_item(item)
    return describe(item, known)
  end
  local own = node.condition or node.action or node.task or node.clean_up or node.number
  texts[#texts + 1] = describe_item(own)
  if node.definition then
    texts[#texts + 1] = digest_fields(node.params, describe_item)
    texts[#texts + 1] = digest_fields(node.definition, describe_item)
  end
  for _, child in ipairs(node.children) do
    describe_tree(child, texts, known)
  end
end

---A digest of a behaviour's defaults, and of the plain values that its functions hold just now.
---@param behaviour skitter.Behaviour
---@return number
function captures.of(behaviour)
  local defaults = { behaviour.body, behaviour.senses, behaviour.memory, behaviour.team }
  local texts = { describe_data(defaults, DEEPEST + 1) }
  texts[2] = behaviour.choose_target and describe(behaviour.choose_target, {})
  describe_tree(behaviour.tree --[[@as skitter.Node]], texts, {})
  return native.revision(table.concat(texts, ";"))
end

return captures
