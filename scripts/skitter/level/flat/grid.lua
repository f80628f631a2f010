-- 2D levels from rows of characters.
local Plan = require "skitter.level.flat.plan"
local check = require "skitter.support.check"
local data = require "skitter.support.data"
local refusal = require "skitter.level.flat.refusal"

local CALL = "grid_level"
local OPTIONS =
  { "cell", "solid", "pits", "terrain", "units_per_metre", "view", "one_way", "ladders", "slopes" }
local NO_TERRAINS =
  { wall = true, walls = true, pit = true, pits = true, floor = true, [""] = true }
local UTF8_CHARACTER = "[^\128-\191][\128-\191]*"

---@class skitter.GridOptions
---@field cell? number the side of a character's square; default 1
---@field solid? string | string[] the characters that are walls; default "#"
---@field pits? string | string[] those that block walking, but not sight
---@field terrain? table<string, string | string[]> those of each terrain, by its name
---@field units_per_metre? number default `cell`
---@field view? "top" | "side" default "top"
---@field one_way? string | string[] in a side view, those that are passed from below
---@field ladders? string | string[] likewise, those that are ladders
---@field slopes? string likewise, a rising one and a falling one; default "/\"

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
    { kind = "one_way", option = "one_way", characters = options.one_way or "" },
    { kind = "ladder", option = "ladders", characters = options.ladders or "" },
  }
  for _, name in ipairs(names) do
    kinds[#kinds + 1] =
      { kind = name, option = "terrain." .. name, characters = options.terrain[name] }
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

---By default they are those of "/" and "\" that stand for nothing else.
---@param options skitter.GridOptions
---@param places table<string, integer>
---@return table<string, boolean> rises by character: whether to the right
local function find_slopes(options, places)
  check.optional(CALL, "slopes", options.slopes, "string")
  local slopes, characters = {}, options.slopes or options.view == "side" and "/\\" or ""
  if not (characters == "" or characters:find "^[ -~][ -~]$") then
    check.fail(CALL, 'slopes must be two ASCII characters, as in "/\\", or ""')
  end
  for i = 1, #characters do
    local character = characters:sub(i, i)
    if options.slopes and (places[character] or slopes[character]) then
      check.fail(CALL, '"%s" in slopes also stands for something else', character)
    elseif not places[character] then
      slopes[character] = i == 1
    end
  end
  return slopes
end

---@param plan skitter.FloorPlan
---@param rows string[]
---@param slopes table<string, boolean>
---@param cell number
local function add_slopes(plan, rows, slopes, cell)
  local wanted = table.concat(data.sorted_keys(slopes)):gsub("%p", "%%%0")
  for y, row in ipairs(wanted ~= "" and rows or {}) do
    for x, character in row:gmatch("()([" .. wanted .. "])") do
      local left, right, bottom = (x - 1) * cell, x * cell, y * cell
      local top = { slopes[character] and right or left, bottom - cell }
      plan:add_shape("walls", { { left, bottom }, top, { right, bottom } })
    end
  end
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
  Plan.check_view(CALL, options)
  rows = read_rows(rows)
  local kinds = list_kinds(options)
  local places = assign(kinds)
  local slopes = find_slopes(options, places)
  narrow(rows, places)
  local cell, columns = options.cell or 1, measure(rows)

  local level, message = refusal.catch(function()
    Plan.limit_extent(columns, #rows)
    local grid = { x = 0, y = 0, width = cell, height = cell, columns = columns, rows = #rows }
    local plan, cells = Plan.new(cell, options, nil, grid), table.concat(rows)
    for place, each in ipairs(kinds) do
      local wanted = { [128 + place] = true }
      for byte = 0, 127 do
        wanted[byte] = places[string.char(byte)] == place
      end
      if each.characters ~= "" or each.option:find "^terrain" then
        plan:add_grid(each.kind, cells, wanted, grid)
      end
    end
    add_slopes(plan, rows, slopes, cell)
    return plan:finish()
  end)
  if not level then
    check.fail(CALL, "%s", message)
  end
  return level --[[@as skitter.Level]]
end
