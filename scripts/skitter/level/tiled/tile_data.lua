-- The cells of a tile layer, in every form that they are stored in.
local Plan = require "skitter.level.flat.plan"
local fields = require "skitter.level.map.fields"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

local tile_data = {}

local BYTES_PER_CELL = 4
local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local DIGITS = {}
for i = 1, #ALPHABET do
  DIGITS[ALPHABET:byte(i)] = i - 1
end

---@param group string up to four digits
---@return string
local function decode_group(group)
  local a, b, c, d = group:byte(1, 4)
  local high, middle, low = DIGITS[b] or 0, DIGITS[c] or 0, DIGITS[d] or 0
  local bytes = string.char(
    DIGITS[a] * 4 + math.floor(high / 16),
    high % 16 * 16 + math.floor(middle / 4),
    middle % 4 * 64 + low
  )
  return bytes:sub(1, #group - 1)
end

---@param text string
---@return string
local function decode_base64(text)
  local digits = text:gsub("[%s=]", "")
  if digits:find "[^A-Za-z0-9+/]" then
    refusal.raise "its tiles are not valid base64"
  end
  return (digits:gsub("..?.?.?", decode_group))
end

---@param text string
---@param compression string?
---@param size integer
---@return string
local function unpack_bytes(text, compression, size)
  if not compression then
    return decode_base64(text)
  elseif compression ~= "zlib" and compression ~= "gzip" then
    local advice = "in Map > Map Properties, set Tile Layer Format to CSV or zlib"
    refusal.raise("%s compression is not supported; %s", compression, advice)
  end
  local bytes, reason = native.inflate(decode_base64(text), size)
  if not bytes then
    refusal.raise("its %s data is damaged: %s", compression, reason)
  end
  return bytes --[[@as string]]
end

---@param found number
---@param wanted integer
local function check_count(found, wanted)
  if found ~= wanted then
    refusal.raise("it holds %.0f tiles, but its size needs %d", found, wanted)
  end
end

---@param chunk table a chunk, or a layer that has none
---@param compression string?
---@param width integer
---@param count integer
---@return fun(column: integer, row: integer): any gid 0 for an empty cell; both count from 1
local function open(chunk, compression, width, count)
  if type(chunk.data) == "string" then
    local bytes = unpack_bytes(chunk.data, compression, count * BYTES_PER_CELL)
    check_count(#bytes / BYTES_PER_CELL, count)
    return function(column, row)
      local last = ((row - 1) * width + column) * BYTES_PER_CELL
      local a, b, c, d = bytes:byte(last - 3, last)
      return a + 256 * (b + 256 * (c + 256 * d))
    end
  end

  local data = fields.table(chunk, "data")
  if type(data[1]) == "table" then
    -- Simple Tiled Implementation keeps rows of its own tiles.
    return function(column, row)
      local tile = type(data[row]) == "table" and data[row][column]
      return type(tile) == "table" and tile.gid or 0
    end
  end
  check_count(#data, count)
  return function(column, row)
    return data[(row - 1) * width + column]
  end
end

---@param chunk table
---@param left number
---@param top number
---@param compression string?
---@param visit fun(column: integer, row: integer, gid: any)
local function visit_chunk(chunk, left, top, compression, visit)
  local width, height = fields.count(chunk, "width"), fields.count(chunk, "height")
  if width * height > Plan.MOST_TILES then
    refusal.raise(
      "it spans %d by %d tiles, and the limit is %d in all",
      width,
      height,
      Plan.MOST_TILES
    )
  end
  local gid_at = open(chunk, compression, width, width * height)
  for row = 1, height do
    for column = 1, width do
      local gid = gid_at(column, row)
      if gid ~= 0 then
        visit(math.floor(left) + column - 1, math.floor(top) + row - 1, gid)
      end
    end
  end
end

---Visits the cells that hold a tile. The map's top left cell is 0, 0.
---@param layer table
---@param visit fun(column: integer, row: integer, gid: any)
function tile_data.each(layer, visit)
  local compression = fields.text(layer, "compression")
  if not layer.chunks then
    visit_chunk(layer, 0, 0, compression, visit)
  end
  for _, chunk in ipairs(fields.list(layer, "chunks")) do
    visit_chunk(chunk, fields.number(chunk, "x"), fields.number(chunk, "y"), compression, visit)
  end
end

return tile_data
