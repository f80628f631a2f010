-- The command line.

---@class playground.Options
---@field scripts string[]
---@field level? string
---@field level_options? table how to read that file

local USAGE = "usage: love playground [ENEMY.lua ...] [--level FILE] [--scale N] [--up y|z] "
  .. "[--file-up y|z] [--units-per-metre N] [--skip PATTERN] [--walls LAYER] [--pits LAYER]"

local READERS = {
  ["--level"] = tostring,
  ["--up"] = tostring,
  ["--file-up"] = tostring,
  ["--skip"] = tostring,
  ["--walls"] = tostring,
  ["--pits"] = tostring,
  ["--scale"] = tonumber,
  ["--units-per-metre"] = tonumber,
}
local LISTS = { skip = true, walls = true, pits = true }

---@param words string[]
---@return playground.Options?
---@return string? mistake
return function(words)
  local scripts, given, i = {}, {}, 1
  while words[i] do
    local word = words[i]
    if word:find "^%-" then
      local name, text = word:match "^([^=]*)=(.*)$"
      if not name then
        name, text, i = word, words[i + 1], i + 1
      end
      local value = READERS[name] and text and READERS[name](text)
      if not READERS[name] then
        return nil, ("there is no option %s\n%s"):format(name, USAGE)
      elseif not value then
        return nil,
          ("%s needs a %s"):format(name, READERS[name] == tonumber and "number" or "value")
      end
      local key = name:sub(3):gsub("%-", "_")
      if LISTS[key] then
        given[key] = given[key] or {}
        table.insert(given[key], value)
      else
        given[key] = value
      end
    else
      table.insert(scripts, word)
    end
    i = i + 1
  end
  local level = given.level
  given.level = nil
  return { scripts = scripts, level = level, level_options = given }
end
