-- 2D levels from rows of characters.
local Cells = require "skitter.level.flat.cells"
local Plan = require "skitter.level.flat.plan"
local check = require "skitter.support.check"
local polygon = require "skitter.level.flat.polygon"
local refusal = require "skitter.level.flat.refusal"

local CALL = "grid_level"
local OPTIONS = { "cell", "solid", "pits", "units_per_metre" }
local UTF8_CHARACTER = "[^\128-\191][\128-\191]*"

---@class skitter.GridOptions
---@field cell? number the side of a character's square; default 1
---@field solid? string | string[] the characters that are walls; default "#"
---@field pits? string | string[] those that block walking, but not sight
---@field units_per_metre? number default `cell`

---@param kinds table<string, skitter.Barrier>
---@param name string
---@param characters any
---@param kind skitter.Barrier
local function assign(kinds, name, characters, kind)
  local is_list = type(characters) == "table" and #characters > 0
  for _, text in ipairs(is_list and characters or { characters }) do
    check.type(CALL, name, text, "string")
    for character in text:gmatch(UTF8_CHARACTER) do
      if kinds[character] and kinds[character] ~= kind then
        check.fail(CALL, '"%s" is in both solid and pits', character)
      end
      kinds[character] = kind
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
    rows[y] = given[y]:gsub("^\239\187\191", ""):gsub("\r?\n?$", "", 1)
  end
  return rows
end

---@param rows string[]
---@return integer columns
local function measure(rows)
  local columns
  for y = 1, #rows do
    local _, length = rows[y]:gsub(UTF8_CHARACTER, "")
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
  local cell, columns, kinds = options.cell or 1, measure(rows), {}
  assign(kinds, "solid", options.solid or "#", "walls")
  assign(kinds, "pits", options.pits or "", "pits")

  local level, message = refusal.catch(function()
    Plan.limit_extent(columns, #rows)
    local cells = { walls = Cells.new(), pits = Cells.new() }
    for y, row in ipairs(rows) do
      local x = 0
      for character in row:gmatch(UTF8_CHARACTER) do
        if kinds[character] then
          cells[kinds[character]]:add(x, y - 1)
        end
        x = x + 1
      end
    end

    local floor = polygon.box(0, 0, columns * cell, #rows * cell)
    local plan = Plan.new(cell, options.units_per_metre, floor)
    local grid = { x = 0, y = 0, width = cell, height = cell }
    plan:add_cells("walls", cells.walls, grid)
    plan:add_cells("pits", cells.pits, grid)
    return plan:finish()
  end)
  if not level then
    check.fail(CALL, "%s", message)
  end
  return level --[[@as skitter.Level]]
end
