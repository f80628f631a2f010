-- The names by which a game picks layers and values from a map. One that ends in "?" may be absent.
local check = require "skitter.support.check"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

local MOST_LISTED = 40

local names = {}

---Raises unless the argument is a name, an array of them, or nil.
---@param call string
---@param what string
---@param given any
---@param takes_numbers? boolean as the values of an IntGrid, which may have no names
---@return string[]?
function names.check(call, what, given, takes_numbers)
  local list = {}
  for key, name in pairs(type(given) == "table" and given or { given }) do
    local is_value = takes_numbers and type(name) == "number" and name % 1 == 0
    if type(key) ~= "number" or not (type(name) == "string" or is_value) then
      check.fail(call, "%s must be a layer's name or an array of names", what)
    end
    list[key] = is_value and ("%.0f"):format(name) or name
  end
  return given ~= nil and list or nil
end

---@param given any
---@return boolean
function names.are_optional(given)
  for _, name in ipairs(type(given) == "table" and given or { given }) do
    if type(name) ~= "string" or name:sub(-1) ~= "?" then
      return false
    end
  end
  return true
end

---@param what string such as "room"
---@param name string
---@param listed string[] what there is
---@param known? string[] every name that would do; default `listed`
function names.refuse(what, name, listed, known)
  local nearest = native.unknown(what, name, known or listed):match "; did you mean '(.*)'%?$"
  local quoted = {}
  for i = 1, math.min(#listed, MOST_LISTED) do
    quoted[i] = ('"%s"'):format(listed[i])
  end
  quoted[#quoted + 1] = #listed > MOST_LISTED and "and more" or #listed == 0 and "none" or nil
  local hint = nearest and (' (did you mean "%s"?)'):format(nearest) or ""
  refusal.raise(
    'no %s is called "%s"%s; the map has %s',
    what,
    name,
    hint,
    table.concat(quoted, ", ")
  )
end

---All that a map can be asked for.
---@class skitter.map.Index
---@field what string such as "layer", for messages
---@field known table<string, boolean>
---@field listed string[] those to show, in the map's order

---Those of the wanted names that the map has, without any "?". Refuses others that have none.
---@param wanted string[]
---@param index skitter.map.Index
---@return string[]
function names.find(wanted, index)
  local found = {}
  for _, name in ipairs(wanted) do
    local bare = not index.known[name] and name:match "^(.*)%?$"
    if index.known[bare or name] then
      found[#found + 1] = bare or name
    elseif not bare then
      local known = {}
      for other in pairs(index.known) do
        known[#known + 1] = other
      end
      table.sort(known)
      names.refuse(index.what, name, index.listed, known)
    end
  end
  return found
end

---@param ranks skitter.map.Ranks
---@param wanted string[]
---@return boolean
function names.has_any(ranks, wanted)
  for _, name in ipairs(wanted) do
    if ranks[name] then
      return true
    end
  end
  return false
end

---@param name string
---@return boolean
function names.means_walls(name)
  local singular = name:lower():gsub("s$", "")
  return singular == "wall" or singular == "collision"
end

return names
