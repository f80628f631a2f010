-- A file that the command was asked to write. It replaces only an earlier one of its own kind.
local console = require "skitter.cli.console"
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host
local system = require "skitter.cli.files.system"

---@class skitter.cli.OutputFile
---@field path string as it was given
---@field kind "picture" | "bake"
local OutputFile = {}
OutputFile.__index = OutputFile

-- A game's own SVG art is not a picture of skitter's.
local SIGNATURES = { picture = '^<svg .-<g id="floor">.-<g id="legend" ', bake = "^SKTB" }

---@param format string
---@param ... any
function OutputFile:refuse(format, ...)
  console.refuse("cannot write %s: %s", self.path, format:format(...))
end

function OutputFile:check_what_is_there()
  local kind = system.kind_of(self.path)
  if kind == "folder" or kind == "other" then
    self:refuse("it is %s", kind == "folder" and "a folder" or "not an ordinary file")
  elseif kind == "file" then
    local bytes, message = files.read(self.path)
    if not bytes then
      console.refuse("%s", message)
    elseif bytes ~= "" and not bytes:find(SIGNATURES[self.kind]) then
      self:refuse("it is not a %s that skitter made; remove it, or choose another name", self.kind)
    end
  end
end

---Refuses now what would be refused after a long run.
---@param path? string
---@param kind "picture" | "bake"
---@return skitter.cli.OutputFile?
function OutputFile.open(path, kind)
  if not path then
    return nil
  end
  local self = setmetatable({ path = path, kind = kind }, OutputFile)
  self:check_what_is_there()
  local probe = files.temporary_name(system.resolve(path))
  local written, cause = host.write(probe, "")
  host.remove(probe)
  if not written or path == "" then
    self:refuse("%s", path == "" and "it has no name" or cause)
  end
  return self
end

---Replaces the file whole, or leaves it as it was.
---@param bytes string
function OutputFile:write(bytes)
  self:check_what_is_there()
  local written, _, cause = files.write(system.resolve(self.path), bytes)
  if not written then
    self:refuse("%s", cause)
  end
end

return OutputFile
