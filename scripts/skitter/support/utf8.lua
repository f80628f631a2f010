-- Makes any bytes into UTF-8 that LÖVE will print and an SVG may hold.

-- The characters beyond ASCII, less U+FFFE and U+FFFF, which XML forbids.
local WELL_FORMED = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\239[\128-\190][\128-\191]",
  "^\239\191[\128-\189]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

---@param bytes string one that may lead, and all that may follow
---@return string
local function mend_character(bytes)
  for _, pattern in ipairs(WELL_FORMED) do
    local character = bytes:match(pattern)
    if character then
      return character
    end
  end
  return "?"
end

---Puts "?" for whatever is not a character.
---@param text string
---@return string
return function(text)
  return (text:gsub("[\128-\255][\128-\191]*", mend_character))
end
