-- Tiled's Lua and JSON exports, read as data.
local files = require "skitter.support.files"
local luajit = require "skitter.support.luajit"
local native = require "skitter.loader.native"

local file = {}

---Where each table that has been decoded came from.
---@type table<table, string>
file.paths = setmetatable({}, { __mode = "k" })

local BYTE_ORDER_MARK = "^\239\187\191"

---Keeps the ASCII of UTF-16, which is enough to tell a map from a model.
---@param text string
---@return string
local function narrow(text)
  return files.is_utf16(text) and text:gsub("[%z\254\255]", "") or text
end

---@param bytes string
---@return "lua" | "json" | nil
function file.format_of(bytes)
  local head = narrow(bytes:sub(1, 256)):gsub(BYTE_ORDER_MARK, "")
  if head:find "^%s*return%s*{" or head:find "^%s*%-%-" then
    return "lua"
  end
  local json = head:find "^%s*{" and narrow(bytes)
  if json and json:find('"tilewidth"', 1, true) then
    -- A glTF file could have any key among its extras, but it must have an asset.
    return (json:find '"orientation"%s*:' or not json:find '"asset"%s*:') and "json" or nil
  end
end

---The chunk sees no globals, and is stopped if it runs on.
---@param text string
---@param path string
---@return any
---@return string? message
local function run_lua(text, path)
  local chunk, message = load(text, "@" .. path, "t", {})
  if not chunk then
    return nil, message
  end
  luajit.interpret(chunk)
  local finished, result = native.guarded(true, chunk)
  if not finished then
    return nil, result:match "[^\n]*" .. "; a Tiled export holds only data"
  end
  return result
end

---@param text string
---@param path string
---@return any
---@return string? message
local function decode_json(text, path)
  local installed, json = pcall(require, "dkjson")
  if not installed then
    return nil, path .. ": reading JSON needs the dkjson module; install it, or export as Lua"
  end
  local finished, value, _, message = pcall(json.decode, text)
  if not finished or message then
    return nil, ("%s: this is not valid JSON: %s"):format(path, message or "it nests too deeply")
  end
  return value
end

---@param bytes string
---@param path string
---@param format? "lua" | "json" default: as for a map
---@return table? map
---@return string? message
function file.decode(bytes, path, format)
  if files.is_utf16(bytes) then
    return nil, path .. " is saved as UTF-16; save it as UTF-8"
  end
  local read = (format or file.format_of(bytes)) == "json" and decode_json or run_lua
  local map, message = read((bytes:gsub(BYTE_ORDER_MARK, "")), path)
  if type(map) ~= "table" then
    return nil, message or path .. ": this is not a Tiled map"
  end
  file.paths[map] = path
  return map
end

return file
