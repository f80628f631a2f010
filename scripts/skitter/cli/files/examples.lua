-- The playground's example behaviours, in a place where they can be edited.
local files = require "skitter.support.files"
local host = require("skitter.loader.native").host
local install = require "skitter.cli.files.install"
local skitter = require "skitter"
local system = require "skitter.cli.files.system"

local FOLDERS = { "enemies/", "playground/scenes/behaviours/" }

local examples = {}

---Those in skitter.love are copied to its save folder. A copy that is there is left as it is.
---@return string folder laid out as `install.data` is
function examples.editable_folder()
  if not install.is_packed then
    return install.data
  end
  local copies = ("%s/examples-%s/"):format(love.filesystem.getSaveDirectory(), skitter.version)
  for _, folder in ipairs(FOLDERS) do
    host.make_folder(copies .. folder:sub(1, -2))
    for _, name in ipairs(system.names_in(install.data .. folder)) do
      local path = folder .. name
      if not system.kind_of(copies .. path) then
        assert(files.write(copies .. path, install.read(install.data .. path)))
      end
    end
  end
  return copies
end

return examples
