-- Tells apart behaviours that one function has made from different values. Their trees are the
-- same, so a save could not otherwise say which of them an agent had.
local data = require "skitter.internal.data"
local native = require "skitter.internal.native"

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

---@param value any
---@param depth integer
---@param known table<any, string>[] by depth, since many nodes share their functions
---@return string
local function describe(value, depth, known)
  if type(value) ~= "function" and type(value) ~= "table" then
    return data.summary(value)
  elseif depth > DEEPEST or (type(value) == "table" and not is_small_and_plain(value)) then
    return ""
  end
  known[depth] = known[depth] or {}
  if not known[depth][value] then
    local parts = {}
    for key, item in next, type(value) == "function" and upvalues_of(value) or value do
      parts[#parts + 1] = describe(key, DEEPEST + 1, known)
        .. "="
        .. describe(item, depth + 1, known)
    end
    table.sort(parts)
    known[depth][value] = ("%.0f"):format(native.revision(table.concat(parts, ",")))
  end
  return known[depth][value]
end

---@param node skitter.Node
---@param texts string[]
---@param known table
local function describe_tree(node, texts, known)
  local own = node.condition or node.action or node.task or node.clean_up or node.number
  texts[#texts + 1] = describe(own, 0, known)
  texts[#texts + 1] = describe(node.params, -1, known)
  texts[#texts + 1] = describe(node.definition, -1, known)
  for _, child in ipairs(node.children) do
    describe_tree(child, texts, known)
  end
end

---A digest of a behaviour's defaults, and of the plain values that its functions hold just now.
---@param behaviour skitter.Behaviour
---@return number
function captures.of(behaviour)
  local known = {}
  local defaults = { behaviour.body, behaviour.senses, behaviour.memory, behaviour.team }
  local texts = { describe(defaults, 0, known) }
  describe_tree(behaviour.tree --[[@as skitter.Node]], texts, known)
  return native.revision(table.concat(texts, ";"))
end

return captures
