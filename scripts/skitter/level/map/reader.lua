-- The files that a map names: tilesets and templates, in XML, JSON or Lua.
local files = require "skitter.support.files"
local refusal = require "skitter.level.flat.refusal"
local tiled_file = require "skitter.level.map.formats"
local tmx = require "skitter.level.tiled.tmx"

local MOST_BYTES = 64e6

local external = {}

---@param map table
---@return string? path of the file that `require` got it from
local function required_from(map)
  for name, module in pairs(package.loaded) do
    if rawequal(module, map) and type(name) == "string" then
      local in_game = name:gsub("%.", "/") .. ".lua"
      return files.is_file(in_game) and in_game or package.searchpath(name, package.path)
    end
  end
end

---Where the paths in a map start from, unless the game says.
---@param map table
---@return string folder with its final slash, or ""
function external.folder_of(map)
  return files.folder_of(tiled_file.paths[map] or required_from(map) or "")
end

---LÖVE takes no ".." in a path.
---@param folder string
---@param name string
---@return string
local function join(folder, name)
  if name:find "^[/\\]" or name:find "^%a:" then
    return name
  end
  name = name:gsub("^%./", "")
  while name:find "^%.%./" and folder:find "[^./\\][/\\]$" do
    folder, name = files.folder_of(folder:sub(1, -2)), name:sub(4)
  end
  return folder .. name
end

---@param bytes string
---@param path string
---@return table?
---@return string? message
local function decode(bytes, path)
  local first = bytes:match "^[\239\187\191]*%s*(.?)"
  if first ~= "<" then
    return tiled_file.decode(bytes, path, first == "{" and "json" or "lua")
  end
  local content, message = refusal.catch(function()
    return tmx.decode(bytes)
  end)
  return content, message and ("%s: %s"):format(path, message)
end

---@param folder string
---@param name string as the map has it
---@return table? content
---@return string folder_or_message where the file's own paths start from, or why it was not read
function external.read(folder, name)
  local path = join(folder, name)
  -- A map must not be able to name another machine, or a device that never ends.
  if path:find "^[/\\][/\\]" or path:find "%z" or not files.is_file(path) then
    return nil, ("there is no file %s"):format(path)
  end
  local bytes, failure = files.read(path, MOST_BYTES)
  if not bytes then
    return nil, failure --[[@as string]]
  end
  local content, message = decode(bytes, path)
  return content, content and files.folder_of(path) or message --[[@as string]]
end

return external
