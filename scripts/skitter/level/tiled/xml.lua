-- Reads the XML that Tiled writes: elements, attributes and text.
local refusal = require "skitter.level.flat.refusal"

---@class skitter.tiled.Element
---@field [integer] skitter.tiled.Element its children
---@field tag string
---@field attributes table<string, string>
---@field text string

local DEEPEST = 64
local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', apos = "'" }

local xml = {}

---@param code integer
---@return string
local function to_utf8(code)
  if code < 0x80 then
    return string.char(code)
  end
  local tail, room = "", 0x40
  while code >= room do
    tail = string.char(0x80 + code % 0x40) .. tail
    code, room = math.floor(code / 0x40), math.floor(room / 2)
  end
  return string.char(0x100 - 2 * room + code) .. tail
end

---@param name string between & and ;
---@return string?
local function entity(name)
  local hexadecimal = name:match "^#x(%x+)$"
  local code = hexadecimal and tonumber(hexadecimal, 16) or tonumber(name:match "^#(%d+)$" or "")
  return ENTITIES[name] or (code and code >= 0 and code < 0x110000 and to_utf8(code) or nil)
end

---@param text string
---@return string
local function unescape(text)
  return (text:gsub("&([#%w]+);", entity))
end

---@param text string
---@param at integer of its "<"
---@return skitter.tiled.Element
---@return integer next
---@return boolean is_empty whether the tag closes itself
local function read_tag(text, at)
  local tag, after = text:match("^<([%w_:.-]+)()", at)
  local attributes = {}
  while tag do
    local name, _, value, rest = text:match("^%s+([%w_:.-]+)%s*=%s*([\"'])(.-)%2()", after)
    if not name then
      break
    end
    attributes[name], after = unescape(value), rest
  end
  local slash, rest = text:match("^%s*(/?)>()", after or at)
  if not (tag and slash) then
    refusal.raise "this is not valid XML"
  end
  return { tag = tag, attributes = attributes, text = "" }, rest, slash == "/"
end

---Raises a refusal unless the text is whole.
---@param text string
---@return skitter.tiled.Element root
function xml.parse(text)
  local document = { tag = "", attributes = {}, text = "" }
  local open, at = { document }, 1
  for _ = 1, #text do
    local start = text:find("<", at, true)
    if not start then
      break
    end
    local parent = open[#open]
    parent.text = parent[1] and "" or parent.text .. unescape(text:sub(at, start - 1))
    local skipped = text:match("^<!%-%-.-%-%->()", start) or text:match("^<[?!][^>]*>()", start)
    local closed, after = text:match("^</([%w_:.-]+)%s*>()", start)
    if skipped then
      at = skipped
    elseif closed == parent.tag then
      open[#open], at = nil, after
    elseif #open > DEEPEST then
      refusal.raise("its elements are nested more than %d deep", DEEPEST)
    else
      local element, rest, is_empty = read_tag(text, start)
      parent[#parent + 1], at = element, rest
      open[#open + 1] = not is_empty and element or nil
    end
  end
  if #open > 1 or not document[1] then
    refusal.raise "its XML ends early; the file is cut off"
  end
  return document[1]
end

return xml
