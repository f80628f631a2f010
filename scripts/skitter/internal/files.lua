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

---By its byte-order mark, or by the zeros between its first letters.
---@param text string
---@return boolean
function files.is_utf16(text)
  return (text:find "^\255\254" or text:find "^\254\255" or text:find "^.?%z.%z") ~= nil
end

---A name beside `path` for work that is not yet whole.
---@param path string
---@return string
function files.draft_name(path)
  -- A table's address differs between processes, so two of them do not share a draft.
  return ("%s.%s.tmp"):format(path, tostring({}):match "%x+$")
end

---Writes in place, and may leave a part. A full disk can show as late as the closing.
---@param path string
---@param bytes string
---@return boolean written
---@return string? cause
function files.put(path, bytes)
  local file, failure = io.open(path, "wb")
  if not file then
    return false, tostring(failure):sub(#path + 3)
  end
  local _, write_failure = file:write(bytes)
  local _, close_failure = file:close()
  return not (write_failure or close_failure), write_failure or close_failure
end

---Replaces a file whole, or leaves it as it was. In LÖVE a relative path is in the save folder.
---@param path string
---@param bytes string
---@return true?
---@return string? message
---@return string? cause the message without the path
function files.write(path, bytes)
  local filesystem, draft = love_filesystem(), files.draft_name(path)
  local folder, cause = "", nil
  if filesystem and not path:find "^/" and not path:find "^%a:" then
    -- LÖVE makes its save folder on the first write, but does not tell of every failure.
    cause = select(2, filesystem.write(draft, ""))
    folder = filesystem.getSaveDirectory() .. "/"
  end
  cause = cause
    or select(2, files.put(folder .. draft, bytes))
    or select(2, os.rename(folder .. draft, folder .. path))
  if cause then
    os.remove(folder .. draft)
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
