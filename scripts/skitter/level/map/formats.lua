-- The XML, JSON and Lua that maps are saved as, read as data.
local files = require "skitter.support.files"
local native = require "skitter.loader.native"
local tmx = require "skitter.level.tiled.tmx"

---@alias skitter.map.Format "xml" | "json" | "lua"

local formats = {}

formats.MOST_BYTES = 256e6

local BYTE_ORDER_MARK = "\239\187\191"
local BY_EXTENSION = {
  tmx = "xml",
  tsx = "xml",
  tx = "xml",
  tmj = "json",
  tsj = "json",
  tj = "json",
  json = "json",
  ldtk = "json",
  ldtkl = "json",
  lua = "lua",
}

---Keeps the ASCII of UTF-16, which is enough to tell a map from a model.
---@param text string
---@return string
local function narrow(text)
  return files.is_utf16(text) and text:gsub("[%z\254\255]", "") or text
end

---@param bytes string
---@return string
local function head_of(bytes)
  return narrow(bytes:sub(1, 1024)):match "^[\239\187\191]*%s*(.*)"
end

---By its first characters, or else by its name.
---@param bytes string
---@param path string
---@return skitter.map.Format?
function formats.of(bytes, path)
  local head = head_of(bytes)
  return head:find "^<" and "xml"
    or (head:find "^{" and "json")
    or ((head:find "^return%s*{" or head:find "^%-%-") and "lua")
    or BY_EXTENSION[path:lower():match "%.(%w+)$"]
end

---@param bytes string
---@param path string
---@return skitter.map.Format? format nil for what is left to the readers of 3D files
function formats.of_level(bytes, path)
  local format, has_map_name = formats.of(bytes, path), formats.of("", path) ~= nil
  if format == "xml" and not (has_map_name or head_of(bytes):find "<map[%s>]") then
    return nil
  elseif format == "json" then
    local text = narrow(bytes)
    local function has(key)
      return text:find(('"%s"'):format(key), 1, true)
    end
    -- A glTF file could have any key among its extras, but it must have an asset.
    if has "jsonVersion" or has "tilewidth" or has_map_name then
      local is_gltf = has "asset" and not (has "orientation" or has "defs" or has "layers")
      return not is_gltf and format or nil
    end
    return nil
  end
  return format
end

---Whether Lua that compiles has a loop, a function or a "..". Marking those where they stand in a
---string or a comment leaves it valid.
---@param text string
---@return boolean
local function has_code(text)
  local marked = text:find("..", 1, true) and text:gsub("%.%.[^/]", "..@") or text
  for _, word in ipairs { "while", "for", "repeat", "goto", "function" } do
    if marked:find(word, 1, true) then
      marked = marked:gsub("%f[%w_]" .. word .. "%f[^%w_]", "%0@")
    end
  end
  return marked ~= text and not load(marked, "", "t", {})
end

---With no code, no globals and no string methods, a chunk's time and memory go by its length.
---@param text string
---@param path string
---@return any
---@return string? message
local function run_lua(text, path)
  local chunk, message = load(text, "=", "t", {})
  if chunk and has_code(text) then
    return nil, path .. ": a Tiled export holds only data, and this code could be an endless loop"
  elseif chunk then
    local string_methods = getmetatable ""
    debug.setmetatable("", nil)
    local finished, result = pcall(chunk)
    debug.setmetatable("", string_methods)
    if finished then
      return result
    end
    message = tostring(result) .. "; a Tiled export holds only data"
  end
  return nil, path .. assert(message):gsub("^[^:]", ": %0")
end

---@param bytes string
---@param format skitter.map.Format
---@return string? cause
local function find_fault(bytes, format)
  if #bytes > formats.MOST_BYTES then
    return ("a map's file can be at most %d MB"):format(formats.MOST_BYTES / 1e6)
  elseif not bytes:find "[^%s\239\187\191]" then
    return "the file is empty"
  elseif bytes:find "^version https://git%-lfs" then
    return "this is a Git LFS pointer, not the file itself; run `git lfs pull`"
  elseif format ~= "xml" and files.is_utf16(bytes) then
    return "it is saved as UTF-16; save it as UTF-8"
  end
end

---Tiled's XML is given in the form of its JSON.
---@param bytes string
---@param path string
---@param format skitter.map.Format
---@return table? content
---@return string? message
function formats.decode(bytes, path, format)
  local content
  local cause = find_fault(bytes, format)
  if cause then
    return nil, ("%s: %s"):format(path, cause)
  elseif format == "lua" then
    content, cause = run_lua(bytes:sub(1, 3) == BYTE_ORDER_MARK and bytes:sub(4) or bytes, path)
    if cause then
      return nil, cause
    end
  elseif format == "json" then
    content, cause = native.parse_json(bytes)
  else
    content, cause = native.parse_xml(bytes)
    content = content and tmx.convert(content)
  end
  if type(content) ~= "table" then
    return nil, ("%s: %s"):format(path, cause or "this is not a Tiled map")
  end
  return content
end

return formats
