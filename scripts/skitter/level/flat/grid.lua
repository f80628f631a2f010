-- 2D levels from rows of characters.
local Plan = require "skitter.level.flat.plan"
local check = require "skitter.support.check"
local refusal = require "skitter.level.flat.refusal"

local CALL = "grid_level"
local OPTIONS = { "cell", "solid", "pits", "terrain", "units_per_metre" }
local NO_TERRAINS =
  { wall = true, walls = true, pit = true, pits = true, floor = true, [""] = true }
local UTF8_CHARACTER = "[^\128-\191][\128-\191]*"

---@class skitter.GridOptions
---@field cell? number the side of a character's square; default 1
---@field solid? string | string[] the characters that are walls; default "#"
---@field pits? string | string[] those that block walking, but not sight
---@field terrain? table<string, string | string[]> those of each terrain, by its name
---@field units_per_metre? number default `cell`

---@alias skitter.GridKind { kind: skitter.Barrier, option: string, characters: any }

---@param options skitter.GridOptions
---@return skitter.GridKind[]
local function list_kinds(options)
  check.optional(CALL, "terrain", options.terrain, "table")
  local names = {}
  for name in pairs(options.terrain or {}) do
    if type(name) ~= "string" then
      check.fail(CALL, 'terrain must give characters by name, as in { mud = "m" }')
    elseif NO_TERRAINS[name] then
      check.fail(CALL, 'a terrain cannot be called "%s"', name)
    end
    names[#names + 1] = name
  end
  table.sort(names)
  local kinds = {
    { kind = "walls", option = "solid", characters = options.solid or "#" },
    { kind = "pits", option = "pits", characters = options.pits or "" },
  }
  for i, name in ipairs(names) do
    kinds[i + 2] = { kind = name, option = "terrain." .. name, characters = options.terrain[name] }
  end
  return kinds
end

---@param kinds skitter.GridKind[]
---@return table<string, integer> places in `kinds`, by character
local function assign(kinds)
  local places = {}
  for place, each in ipairs(kinds) do
    local is_list = type(each.characters) == "table" and #each.characters > 0
    for _, text in ipairs(is_list and each.characters or { each.characters }) do
      check.type(CALL, each.option, text, "string")
      for character in text:gmatch(UTF8_CHARACTER) do
        local other = kinds[places[character] or place]
        if other ~= each then
          check.fail(CALL, '"%s" is in both %s and %s', character, other.option, each.option)
        end
        places[character] = place
      end
    end
  end
  return places
end

---Leaves a byte for each character. One that is not ASCII becomes 128 plus its place.
---@param rows string[]
---@param places table<string, integer>
local function narrow(rows, places)
  local function byte_of(character)
    return #character == 1 and character:byte() < 128 and character
      or string.char(128 + (places[character] or 0) % 128)
  end
  for y, row in ipairs(rows) do
    if not row:find "^[\1-\127]*$" then
      rows[y] = row:gsub("^[\128-\191]+", ""):gsub(UTF8_CHARACTER, byte_of)
    end
  end
end

---Rows from a file may have its byte-order mark and its line ends, which are no cells.
---@param given any
---@return string[]
local function read_rows(given)
  if type(given) ~= "table" then
    check.fail(CALL, "rows must be an array of strings, got %s", check.describe(given))
  end
  local rows = {}
  for y = 1, #given do
    check.type(CALL, ("row %d"):format(y), given[y], "string")
    local row = given[y]
    local line_end = row:sub(-2):match "\r?\n?$"
    rows[y] = row:sub(row:sub(1, 3) == "\239\187\191" and 4 or 1, -1 - #line_end)
  end
  return rows
end

---@param rows string[]
---@return integer columns
local function measure(rows)
  local columns
  for y = 1, #rows do
    local length = #rows[y]
    columns = columns or length
    if length ~= columns then
      check.fail(CALL, "row %d has %d characters, but row 1 has %d", y, length, columns)
    end
  end
  if not columns or columns == 0 then
    check.fail(CALL, 'rows is empty; give one string for each row, as in { "###", "#.#", "###" }')
  end
  return columns
end

---A 2D level from strings, with one square for each character.
---@param rows string[] from the top down
---@param options? skitter.GridOptions
---@return skitter.Level
return function(rows, options, ...)
  check.no_options(CALL, ...)
  options = check.options(CALL, check.without_loader_data(options), OPTIONS)
  Plan.check_size(CALL, "cell", options.cell)
  Plan.check_size(CALL, "units_per_metre", options.units_per_metre)
  rows = read_rows(rows)
  local kinds = list_kinds(options)
  local places = assign(kinds)
  narrow(rows, places)
  local cell, columns = options.cell or 1, measure(rows)

  local level, message = refusal.catch(function()
    Plan.limit_extent(columns, #rows)
    local grid = { x = 0, y = 0, width = cell, height = cell, columns = columns, rows = #rows }
    local plan, cells = Plan.new(cell, options.units_per_metre, nil, grid), table.concat(rows)
    for place, each in ipairs(kinds) do
      local wanted = { [128 + place] = true }
      for byte = 0, 127 do
        wanted[byte] = places[string.char(byte)] == place
      end
      plan:add_grid(each.kind, cells, wanted, grid)
    end
    return plan:finish()
  end)
  if not level then
    check.fail(CALL, "%s", message)
  end
  return level --[[@as skitter.Level]]
end
