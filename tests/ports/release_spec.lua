-- The release's zip, named by SKITTER_RELEASE, as a designer gets it: with LÖVE and nothing else.
local Home = require "install.support.home"

local has = Home.has

local RELEASE = assert(os.getenv "SKITTER_RELEASE", "SKITTER_RELEASE must name the release's zip")
local PLATFORMS = "linux-arm64 linux-x64 macos-arm64 macos-x64 windows-x64\n"
local GAME = "Zoë's $game"

-- Nor does Lua find the system's argparse.
local BARE = [[env PATH="$HOME/bin" LUA_PATH='./?.lua' LUA_CPATH='./?.so' ]]
local SKITTER = BARE .. [[love "$HOME/release/skitter.love" ]]

local SQUARE = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"

describe("the release", function()
  local home

  setup(function()
    home = Home.new()
    home:succeeds("unzip -q %s -d release", RELEASE)
    home:succeeds [[mkdir bin elsewhere; ln -s "$(command -v love)" bin/love]]
    home:succeeds(SKITTER .. "new %s", GAME)
    local driver = Home.ROOT .. "/tests/install/support/driver.lua"
    home:succeeds("cp -r %s driven; cat %s >>driven/main.lua", GAME, driver)
  end)

  before_each(function()
    home:succeeds "rm -rf game game.love .local; cp -r driven game"
  end)

  teardown(function()
    home:remove()
  end)

  local function plays_with_module_in(folder, command)
    local output = home:succeeds("cd elsewhere; xvfb-run -a timeout 100 " .. BARE .. command)
    assert.matches("caught [1-9]%d*, notice none", output)
    assert.are.equal(1, select(2, output:gsub("loaded ", "")), output)
    has(output, "loaded " .. home:path(folder))
  end

  local function platforms_in(folder)
    return home:succeeds("echo $(ls %s/skitter/lib)", folder)
  end

  it("holds every platform, in the folder that skitter new writes", function()
    assert.are.equal(PLATFORMS, platforms_in "release")
    assert.are.equal("", home:succeeds "diff -r release/skitter game/skitter")
    has(home:read "release/skitter/NOTICES", "Peter Melnichenko")
  end)

  it("makes a game that runs as a folder", function()
    plays_with_module_in("game/skitter/lib/", "love ../game")
  end)

  it("makes a game that runs as a .love, and fused", function()
    home:succeeds "cd game; zip -qr ../game.love .; cd ..; rm -r game"
    plays_with_module_in(".local/", "love ../game.love")
    home:succeeds "cat bin/love game.love >fused; chmod +x fused; rm -r game.love .local"
    plays_with_module_in(".local/", "../fused")
  end)

  it("has a folder that works when copied, and that bundle replaces", function()
    home:succeeds "rm -r game/skitter; cp -r release/skitter game/"
    plays_with_module_in("game/skitter/lib/", "love ../game")
    home:succeeds(SKITTER .. "bundle game --for windows,linux-arm64")
    assert.are.equal("linux-arm64 windows-x64\n", platforms_in "game")
    home:succeeds("cd game; " .. SKITTER .. "bundle .")
    assert.are.equal(PLATFORMS, platforms_in "game")
    has(home:fails(SKITTER .. "bundle game --for amiga"), "this skitter has linux-arm64, linux-x64")
  end)

  it("tells its version and its commands, and fails on a mistake", function()
    local version = require("skitter").version
    assert.are.equal(("skitter %s\n"):format(version), home:succeeds(SKITTER .. "--version"))
    has(home:succeeds(SKITTER .. "--help"), "Puts skitter into a game")
    has(home:succeeds(SKITTER .. "play --help"), "--level")
    has(home:fails(SKITTER .. "rn"), "Did you mean 'run'")
    has(home:fails(SKITTER .. "play --levle a.obj"), "Did you mean '--level'")
    has(home:fails(SKITTER .. "play --level"), "requires an argument")
    has(home:fails(SKITTER .. "play nobody.lua"), "there is no file nobody.lua")
    has(home:fails(SKITTER), "needs a display")
  end)

  it("runs, checks and bakes, in the working directory", function()
    has(home:succeeds(SKITTER .. "run ghoul --count 4 -q --picture run.svg"), "charge")
    has(home:read "run.svg", "<svg ")
    has(home:succeeds(SKITTER .. "check game/enemies"), "ok      game/enemies/watchman.lua")
    home:write("level.obj", SQUARE)
    for _ = 1, 2 do
      has(home:succeeds(SKITTER .. "bake level.obj --enemy leaper --store level.bake"), "Stored: ")
    end
    assert.matches("^SKTB", home:read "level.bake")
    local map = Home.ROOT .. "/tests/golden/tiled/yard.json"
    has(home:succeeds(SKITTER .. "bake %s", map), "Floor: ")
  end)

  it("never takes one of its own files, or of its save folder, for the user's", function()
    home:write(".local/share/love/skitter/saved.obj", SQUARE)
    has(home:fails(SKITTER .. "bake saved.obj"), "saved.obj: No such file")
    has(home:fails(SKITTER .. "run skitter/data/enemies/ghoul.lua"), "ghoul.lua: No such file")
    home:succeeds "cp game/enemies/watchman.lua conf.lua"
    has(home:succeeds(SKITTER .. "check conf.lua"), "ok      conf.lua")
  end)

  it("opens the playground on the user's files", function()
    home:plays_with(SKITTER)
  end)

  it("opens the playground with no arguments, on examples that can be edited", function()
    local examples = (".local/share/love/skitter/examples-%s/"):format(require("skitter").version)
    home:write(examples .. "enemies/ghoul.lua", "")
    local quitter = Home.ROOT .. "/tests/install/support/quitter.lua"
    home:succeeds("cp %s %s", quitter, examples .. "enemies/ghoul.lua")
    has(home:succeeds("xvfb-run -a timeout 100 " .. SKITTER), "playing in LÖVE")
    has(home:read(examples .. "enemies/guard.lua"), "ai.behaviour")
  end)
end)
