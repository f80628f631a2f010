-- Files: in LÖVE through love.filesystem first, so that a packed game finds its own.
local files = {}

---@return table?
local function love_filesystem()
  return type(rawget(_G, "love")) == "table" and love.filesystem or nil
end

---@param path string
---@param limit integer
---@return string
local function too_large(path, limit)
  return ("cannot read %s: it is larger than the limit of %d MB"):format(path, limit / 1e6)
end

---@param path string
---@param limit? integer the most bytes to accept
---@return string? bytes
---@return string? message
function files.read(path, limit)
  local filesystem = love_filesystem()
  local inside = path:gsub("^%./", "")
  local info = filesystem and filesystem.getInfo(inside, "file")
  if filesystem and info then
    if limit and (info.size or 0) > limit then
      return nil, too_large(path, limit)
    end
    local bytes, message = filesystem.read(inside)
    return bytes, not bytes and ("cannot read %s: %s"):format(path, message) or nil
  end

  local file, message = io.open(path, "rb")
  if not file then
    return nil, "cannot read " .. tostring(message)
  end
  -- A pipe has no size. A folder has a vast one, and cannot be read.
  local size = limit and file:seek "end"
  if limit and size and file:seek "set" and size > limit and file:read(0) then
    file:close()
    return nil, too_large(path, limit)
  end
  local bytes, reason = file:read "*a"
  file:close()
  if not bytes then
    return nil, ("cannot read %s: %s"):format(path, reason)
  end
  return bytes
end

---Replaces a file whole, or leaves it as it was. In LÖVE a relative path is in the save folder.
---@param path string
---@param bytes string
---@return true?
---@return string? message
function files.write(path, bytes)
  local filesystem = love_filesystem()
  if filesystem and not path:find "^/" and not path:find "^%a:" then
    local written, message = filesystem.write(path, bytes)
    return written or nil, not written and ("cannot write %s: %s"):format(path, message) or nil
  end

  -- A table's address differs between processes, so two of them do not share a draft.
  local draft = ("%s.%s.tmp"):format(path, tostring({}):match "%x+$")
  local file, failure = io.open(draft, "wb")
  if not file then
    return nil, ("cannot write %s: %s"):format(path, tostring(failure):sub(#draft + 3))
  end
  local _, write_failure = file:write(bytes)
  local _, close_failure = file:close()
  failure = write_failure or close_failure or select(2, os.rename(draft, path))
  if failure then
    os.remove(draft)
    return nil, ("cannot write %s: %s"):format(path, failure)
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
