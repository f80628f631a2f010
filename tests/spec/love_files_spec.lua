-- Which files a LÖVE game reads. It needs no window.
local Folder = require "spec.support.folder"
local lfs = require "lfs"

local BEHAVIOUR = 'local ai = require "skitter.ai" return ai.behaviour { tree = ai.wait(1) }'

local CONF = [[
function love.conf(game)
  game.identity = "files"
  for name in pairs(game.modules) do
    game.modules[name] = false
  end
end]]

local MAIN = [[
local skitter = require "skitter"

local function restores(path)
  local world = skitter.world()
  assert(world:spawn(path))
  return skitter.world():restore(world:save()) == true
end

local behaviour = love.filesystem.read "own.lua"
print("level", skitter.load_level("linked.obj"):triangle_count())
print("own", restores "own.lua", restores "./own.lua", restores "linked.lua")
love.filesystem.write("planted.lua", behaviour)
love.filesystem.write("own.lua", behaviour)
print("planted", restores "planted.lua", restores "own.lua", restores "beside.lua")
os.exit(0)]]

-- A port's module is for another processor or system than this machine's LÖVE.
local is_port = Folder.IS_WINDOWS or (os.getenv "SKITTER_BUILD" or ""):find "%-linux%-arm64$"
local has_love = jit and not is_port and pcall(Folder.run, "love", "--version")

describe("a LÖVE game", function()
  local test = has_love and it or pending
  test("reads through links, and lets a save load only from its source", function()
    local folder, home = Folder.new(), lfs.currentdir()
    finally(function()
      lfs.chdir(home)
      folder:remove()
    end)
    folder:write("game/conf.lua", CONF)
    folder:write("game/main.lua", MAIN)
    folder:write("game/own.lua", BEHAVIOUR)
    local level = folder:write("art/floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n")
    assert(lfs.link(level, folder:path "game/linked.obj", true))
    assert(lfs.link(folder:write("beside.lua", BEHAVIOUR), folder:path "game/linked.lua", true))

    assert(lfs.chdir(folder.root))
    local result = Folder.execute({ "love", "game" }, { "XDG_DATA_HOME=" .. folder:path "data" })
    assert.equal("level\t1\nown\ttrue\ttrue\ttrue\nplanted\tfalse\tfalse\tfalse\n", result.out)
  end)
end)
