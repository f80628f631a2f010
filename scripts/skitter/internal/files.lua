-- Reads files: in LÖVE through love.filesystem first, so that a packed game finds its own.
local files = {}

---@param path string
---@return string? bytes
---@return string? message
function files.read(path)
  local filesystem = type(rawget(_G, "love")) == "table" and love.filesystem
  local inside = path:gsub("^%./", "")
  if filesystem and filesystem.getInfo(inside, "file") then
    local bytes, message = filesystem.read(inside)
    return bytes, not bytes and ("cannot read %s: %s"):format(path, message) or nil
  end

  local file, message = io.open(path, "rb")
  if not file then
    return nil, "cannot read " .. tostring(message)
  end
  local bytes, reason = file:read "*a"
  file:close()
  if not bytes then
    return nil, ("cannot read %s: %s"):format(path, reason)
  end
  return bytes
end

---With its final slash; "" for a bare name.
---@param path string
---@return string
function files.folder_of(path)
  return path:match "^.*[/\\]" or ""
end

return files
