-- Files: in LÖVE through love.filesystem first, so that a packed game finds its own.
local host = require("skitter.loader.native").host

local files = {}

---What the paths of LÖVE's files start with. In a game it is nothing, so a relative path is the
---game's own. The command sets it, so that a relative path is in the working directory.
---@type string?
files.love_root = nil

---@param path string
---@return string? path for love.filesystem; nil if it is not to be looked for there
function files.path_in_love(path)
  local root = files.love_root
  if type(rawget(_G, "love")) ~= "table" or not love.filesystem then
    return nil
  elseif root then
    return path:sub(1, #root) == root and path:sub(#root + 1) or nil
  end
  return (path:gsub("^%./", ""))
end

---@param path string
---@return string? inside its path for love.filesystem, if it is one of LÖVE's files or folders
---@return table? info
function files.find_in_love(path)
  local inside = files.path_in_love(path)
  local info = inside and love.filesystem.getInfo(inside)
  return info and inside, info
end

---@param path string
---@return skitter.FileKind?
---@return integer size
---@return string? inside its path for love.filesystem, if that is to read it
local function locate(path)
  local inside, info = files.find_in_love(path)
  -- LÖVE gives a symbolic link a type and a size of its own, but reads what it leads to.
  if info and info.type ~= "directory" then
    return "file", info.size, inside
  end
  return host.kind(path)
end

---@param path string
---@return boolean
function files.is_file(path)
  return locate(path) == "file"
end

---Text that changes with a file's size and with the time when it was written; nil for no file.
---@param path string
---@return string?
function files.stamp(path)
  local inside, info = files.find_in_love(path)
  if info and info.type == "file" then
    return ("%s %s"):format(info.size, info.modtime)
  elseif info and info.type == "symlink" then
    path = ("%s/%s"):format(love.filesystem.getRealDirectory(inside --[[@as string]]), inside)
  end
  local kind, size = host.kind(path)
  return kind == "file" and ("%s %s"):format(size, (host.written(path))) or nil
end

---@param path string
---@param limit? integer the most bytes to accept
---@return string? bytes
---@return string? message
function files.read(path, limit)
  local kind, size, inside = locate(path)
  if kind == "folder" then
    return nil, ("cannot read %s: Is a directory"):format(path)
  end
  if not limit or (size or 0) <= limit then
    -- A pipe or a link does not tell its size, so one byte more shows whether it is too large.
    local read = inside and love.filesystem.read or host.read
    local bytes, cause = read(inside or path, limit and limit + 1)
    if not bytes then
      return nil, ("cannot read %s: %s"):format(path, cause)
    elseif not limit or #bytes <= limit then
      return bytes
    end
  end
  return nil, ("cannot read %s: it is larger than the limit of %d MB"):format(path, limit / 1e6)
end

---By its byte-order mark, or by the zeros between its first letters.
---@param text string
---@return boolean
function files.is_utf16(text)
  return (text:find "^\255\254" or text:find "^\254\255" or text:find "^.?%z.%z") ~= nil
end

---A name beside `path` for work that is not yet whole.
---@param path string
---@return string
function files.temporary_name(path)
  -- A table's address differs between processes, so two of them do not share a name.
  return ("%s.%s.tmp"):format(path, tostring({}):match "%x+$")
end

---Replaces a file whole, or leaves it as it was, even in a power cut. In a LÖVE game a relative
---path is in the save folder.
---@param path string
---@param bytes string
---@return true?
---@return string? message
---@return string? cause the message without the path
function files.write(path, bytes)
  local temporary, folder, cause = files.temporary_name(path), "", nil
  local is_absolute = path:find "^[/\\]" or path:find "^%a:"
  if files.path_in_love(path) and not is_absolute then
    -- LÖVE makes its save folder on the first write, but does not tell of every failure.
    cause = select(2, love.filesystem.write(temporary, ""))
    folder = love.filesystem.getSaveDirectory() .. "/"
  end
  cause = cause
    or select(2, host.write(folder .. temporary, bytes))
    or select(2, host.rename(folder .. temporary, folder .. path))
  if cause then
    host.remove(folder .. temporary)
    return nil, ("cannot write %s: %s"):format(path, cause), cause
  end
  return true
end

---With its final slash; "" for a bare name.
---@param path string
---@return string
function files.folder_of(path)
  return path:match "^.*[/\\]" or ""
end

return files
