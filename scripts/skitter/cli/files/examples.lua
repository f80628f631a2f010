-- The playground's example behaviours, in a place where they can be edited.
local files = require "skitter.internal.files"
local home = require "skitter.cli.files.install"
local host = require("skitter.internal.native").host
local skitter = require "skitter"
local system = require "skitter.cli.files.system"

local FOLDERS = { "enemies/", "playground/scenes/behaviours/" }

local examples = {}

---Those in skitter.love are copied to its save folder. A copy that is there is left as it is.
---@return string folder laid out as `home.data` is
function examples.editable_folder()
  if not home.is_packed then
    return home.data
  end
  local copies = ("%s/examples-%s/"):format(love.filesystem.getSaveDirectory(), skitter.version)
  for _, folder in ipairs(FOLDERS) do
    host.make_folder(copies .. folder:sub(1, -2))
    for _, name in ipairs(system.names_in(home.data .. folder)) do
      local path = folder .. name
      if not system.kind_of(copies .. path) then
        assert(files.write(copies .. path, home.read(home.data .. path)))
      end
    end
  end
  return copies
end

return examples
