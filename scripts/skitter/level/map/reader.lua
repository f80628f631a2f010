-- Reads the files that a map names: tilesets, templates and rooms.
local files = require "skitter.support.files"
local formats = require "skitter.level.map.formats"

---@alias skitter.map.File { path: string, bytes: string? } with no bytes if it could not be read

---@class skitter.map.Reader
---@field files skitter.map.File[] those asked for so far
---@field private contents table<string, table> by path
local Reader = {}
Reader.__index = Reader

---@return skitter.map.Reader
function Reader.new()
  return setmetatable({ files = {}, contents = {} }, Reader)
end

---LÖVE takes no ".." and no backslash in a path.
---@param folder string
---@param name string
---@return string
function Reader.join(folder, name)
  name = name:gsub("\\", "/")
  if name:find "^/" or name:find "^%a:" then
    return name
  end
  folder, name = folder:gsub("[^/\\]$", "%0/"), name:gsub("^%./", "")
  while name:find "^%.%./" and folder:find "[^./\\][/\\]$" do
    folder, name = files.folder_of(folder:sub(1, -2)), name:sub(4)
  end
  return folder .. name
end

---@param folder string
---@param name string as the map has it
---@return table? content
---@return string folder_or_message where the file's own paths start from, or why it was not read
function Reader:read(folder, name)
  local path = Reader.join(folder, name)
  if not self.contents[path] then
    -- A map must not be able to name another machine, or a device that never ends.
    local is_safe = not (name:find "^[/\\][/\\]" or path:find "%z")
    ---@type string?, string?
    local bytes, message = nil, ("there is no file %s"):format(path)
    if is_safe and files.is_file(path) then
      bytes, message = files.read(path, formats.MOST_BYTES)
    end
    self.files[#self.files + 1] = is_safe and { path = path, bytes = bytes } or nil
    if bytes then
      self.contents[path], message = formats.decode(bytes, path, formats.of(bytes, path) or "lua")
    end
    if message then
      return nil, message
    end
  end
  return self.contents[path], files.folder_of(path)
end

return Reader
