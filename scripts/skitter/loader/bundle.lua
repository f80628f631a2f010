-- A bundle is the package with a native module for each platform, as `skitter bundle` puts it into
-- a game. Its manifest has a heading, and then each file's digest, size and path on a line.
local platforms = require "skitter.loader.platforms"

local bundle = { MANIFEST = "manifest.txt", HEADING = "skitter bundle 1", LIBRARIES = "lib/" }

---@class skitter.BundleEntry
---@field size integer
---@field digest string

---@param platform string
---@return string path within the bundle
function bundle.module_path(platform)
  return ("%s%s/%s"):format(bundle.LIBRARIES, platform, platforms.module_name(platform))
end

---Its lines may end in CRLF, as git leaves them on Windows.
---@param text? string
---@return table<string, skitter.BundleEntry>? entries by path; nil if the text is no manifest
function bundle.parse_manifest(text)
  if not text or text:match "^[^\r\n]*" ~= bundle.HEADING then
    return nil
  end
  local entries = {}
  for digest, size, path in text:gmatch "\n(%d+) (%d+) ([^\r\n]+)" do
    entries[path] = { size = tonumber(size), digest = digest }
  end
  return entries
end

return bundle
