-- The released skitter/ folder on Windows, as far as Wine and a luajit.exe can show it.
local Folder = require "spec.support.folder"

local GAME = "Zoë's jeu préféré 敵"

it("a bundled game works under Wine, in a folder whose name has spaces and accents", function()
  local folder, root = Folder.new(), os.getenv "SKITTER_ROOT"
  finally(function()
    folder:remove()
  end)
  local game = folder:path(GAME)
  assert.equal("", Folder.run("unzip", "-q", os.getenv "SKITTER_RELEASE", "skitter/*", "-d", game))

  local luajit = root .. "/build-windows-x64/prefix/bin/luajit.exe"
  local program = root .. "/tests/ports/bundled_game.lua"
  local printed = Folder.run("env", "--chdir=" .. game, "wine", luajit, program)
  assert.matches("works on windows-x64 in " .. GAME, printed, 1, true)
end)
