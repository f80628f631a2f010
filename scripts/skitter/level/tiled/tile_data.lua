-- The cells of a tile layer, in every form that they are stored in.
local Plan = require "skitter.level.flat.plan"
local fields = require "skitter.level.map.fields"
local native = require "skitter.loader.native"
local refusal = require "skitter.level.flat.refusal"

local tile_data = {}

local BYTES_PER_CELL = 4
local COMPRESSIONS = { zlib = true, gzip = true, zstd = true }

---A chunk of an infinite map, or all of a layer that has none.
---@class skitter.tiled.Chunk: skitter.map.Block
---@field source table

---@param layer table
---@return skitter.tiled.Chunk[]
function tile_data.chunks(layer)
  local chunks = {}
  for i, source in ipairs(layer.chunks and fields.list(layer, "chunks") or { layer }) do
    local columns, rows = fields.count(source, "width"), fields.count(source, "height")
    if columns * rows > Plan.MOST_TILES then
      local format = "it spans %d by %d tiles, and the limit is %d in all"
      refusal.raise(format, columns, rows, Plan.MOST_TILES)
    end
    chunks[i] = {
      source = source,
      column = layer.chunks and math.floor(fields.number(source, "x")) or 0,
      row = layer.chunks and math.floor(fields.number(source, "y")) or 0,
      columns = columns,
      rows = rows,
    }
  end
  return chunks
end

---Simple Tiled Implementation keeps rows of its own tiles.
---@param rows table
---@param chunk skitter.tiled.Chunk
---@return number[]
local function ids_from_sti(rows, chunk)
  local ids = {}
  for row = 1, chunk.rows do
    for column = 1, chunk.columns do
      local tile = type(rows[row]) == "table" and rows[row][column]
      ids[(row - 1) * chunk.columns + column] = type(tile) == "table" and tile.gid or 0
    end
  end
  return ids
end

---@param layer table
---@return string
local function text_format(layer)
  local compression = fields.text(layer, "compression")
  if compression and not COMPRESSIONS[compression] then
    local advice = "in Map > Map Properties, choose another Tile Layer Format"
    refusal.raise("%s compression is not supported; %s", compression, advice)
  end
  return compression or layer.encoding == "csv" and "csv" or "base64"
end

---@param layer table
---@param chunk skitter.tiled.Chunk
---@return string cells four bytes each
function tile_data.decode(layer, chunk)
  local data, count, format = chunk.source.data, chunk.columns * chunk.rows, nil
  if count == 0 then
    return ""
  elseif type(data) == "string" then
    format = text_format(layer)
  else
    data = fields.table(chunk.source, "data")
    data = type(data[1]) == "table" and ids_from_sti(data, chunk) or data
  end
  local cells, cause = native.decode_cells(data, count, format)
  if not cells then
    refusal.raise("its %s data is damaged: %s", format or "tile", cause)
  elseif #cells ~= count * BYTES_PER_CELL then
    local found = math.floor(#cells / BYTES_PER_CELL)
    refusal.raise("it holds %d tiles, but its size needs %d", found, count)
  end
  return cells --[[@as string]]
end

return tile_data
