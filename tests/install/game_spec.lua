-- skitter new and skitter bundle, and the game that they make as its players get it.
local Home = require "install.support.home"

local has = Home.has

local PLATFORM = require("skitter.loader.native").host.platform
local MODULE = ("skitter/lib/%s/native.so"):format(PLATFORM)

local GAME = "Zoë's $game"

describe("a new game", function()
  local home

  setup(function()
    home = Home.new()
    home:install()
    home:succeeds("skitter new %s; skitter bundle %s; mkdir elsewhere", GAME, GAME)
    local driver = Home.ROOT .. "/tests/install/support/driver.lua"
    home:succeeds("cp -r %s driven; cat %s >>driven/main.lua", GAME, driver)
  end)

  before_each(function()
    home:succeeds "rm -rf game game.love .local; cp -r driven game"
  end)

  teardown(function()
    home:remove()
  end)

  local function pack()
    home:succeeds "cd game; zip -qr ../game.love ."
  end

  local function start(...)
    local words = ("%s "):rep(select("#", ...))
    return home:try("cd elsewhere; xvfb-run -a timeout 100 " .. words, ...)
  end

  local function plays_with_libraries_in(folder, ...)
    local succeeded, output = start(...)
    assert(succeeded, output)
    assert.matches("caught [1-9]%d*, notice none", output)
    -- The module alone, and not the system's Recast.
    assert.are.equal(1, select(2, output:gsub("loaded ", "")), output)
    has(output, "loaded " .. home:path(folder))
  end

  it("runs as a folder", function()
    plays_with_libraries_in("game/skitter/lib/", "love", "../game")
  end)

  it("is a platformer with --side", function()
    local driver = "local frames, update = 0, love.update\n"
      .. "function love.update() update(1 / 60); frames = frames + 1\n"
      .. "if frames == 20 then print(love.window.getTitle(), game.world.view,"
      .. " #game.world:agents()); love.event.quit() end end"
    home:succeeds("rm -r game; skitter new --side game; echo %s >>game/main.lua", driver)
    has(select(2, start("love", "../game")), "game\tside\t5")
  end)

  it("runs as a .love, and mends a damaged copy of a library", function()
    pack()
    plays_with_libraries_in(".local/", "love", "../game.love")
    home:succeeds "find .local -name 'skitter-*.so' -print -exec truncate -s 5000 {} + | grep -q ."
    plays_with_libraries_in(".local/", "love", "../game.love")
  end)

  it("removes the copy of another version's module", function()
    pack()
    local copies = ".local/share/love/Zoë-s-game/skitter-libraries/"
    home:write(copies .. "1/native.so", "")
    plays_with_libraries_in(copies, "love", "../game.love")
    home:fails("test -e %s", copies .. "1")
  end)

  it("says why, when it cannot copy its module", function()
    home:write(".local/share/love/Zoë-s-game/skitter-libraries", "a file in the way")
    home:write("game/main.lua", [[print(select(2, pcall(require, "skitter"))) os.exit(0)]])
    pack()
    has(select(2, start("love", "../game.love")), "must copy its native module to the save folder")
  end)

  it("runs with an enemy that is a symbolic link", function()
    home:succeeds "mv game/enemies/watchman.lua game/real.lua"
    home:succeeds "ln -s ../real.lua game/enemies/watchman.lua"
    plays_with_libraries_in("game/skitter/lib/", "love", "../game")
  end)

  it("runs fused", function()
    pack()
    home:succeeds 'cat "$(command -v love)" game.love >fused; chmod +x fused; rm -r game game.love'
    plays_with_libraries_in(".local/", "../fused")
  end)

  it("takes its title from its folder, and carries the licences", function()
    has(home:read "game/conf.lua", ('title = "%s"'):format(GAME))
    has(home:read "game/skitter/NOTICES", "Mikko Mononen")
  end)

  it("has an enemy that passes skitter check", function()
    has(home:succeeds "skitter check game/enemies", "1 behaviour run, 0 faults")
  end)

  describe("is never overwritten", function()
    local function refuses(cause, script)
      local snapshot = "find game -type f -exec cksum {} + | sort; find game | sort"
      local before = home:succeeds(snapshot)
      has(home:fails(script), cause)
      assert.are.equal(before, home:succeeds(snapshot))
    end

    it("by new", function()
      refuses("game is not empty", "skitter new game")
      refuses("game/main.lua is a file", "skitter new game/main.lua")
    end)

    it("by bundle, unless forced", function()
      home:succeeds "echo '-- mine' >>game/skitter/states/chase.lua; touch game/skitter/notes"
      refuses("would be lost: notes, states/chase.lua", "skitter bundle game")
      home:succeeds "skitter bundle game --force; diff -r game driven"
    end)

    it("where it has a skitter folder of its own", function()
      home:succeeds "rm game/skitter/manifest.txt"
      refuses("was not made by skitter bundle", "skitter bundle game --force")
    end)

    it("in part, when there is no room", function()
      local cramped = "trap '' XFSZ; ulimit -f 100; "
      refuses("File too large", cramped .. "skitter bundle game")
      refuses("File too large", cramped .. "skitter new game/another")
    end)
  end)

  describe("says what to do about a native module", function()
    local function load_on(vm)
      return home:fails([[cd game; %s -e 'package.path = "./?.lua;./?/init.lua"' -l skitter]], vm)
    end

    it("that is missing", function()
      home:succeeds("rm game/" .. MODULE)
      has(load_on "luajit", MODULE .. " is missing. Run `skitter bundle`")
      home:succeeds "skitter bundle game; diff -r game driven"
    end)

    it("that is cut short", function()
      home:succeeds("truncate -s 5000 game/" .. MODULE)
      has(load_on "luajit", MODULE .. " is damaged. Run `skitter bundle`")
    end)

    it("that the system refuses, with the system's reason", function()
      home:write("game/" .. MODULE, "MZ" .. home:read("game/" .. MODULE):sub(3))
      local output = load_on "luajit"
      has(output, MODULE .. ", could not be loaded: ")
      has(output, "invalid ELF header\nRun `skitter bundle`")
    end)

    it("that was bundled only for another platform", function()
      local manifest = "game/skitter/manifest.txt"
      home:write(manifest, (home:read(manifest):gsub("lib/linux%-", "lib/macos-")))
      local text = "has no native module for %s. Run `skitter bundle --for %s`"
      has(load_on "luajit", text:format(PLATFORM, PLATFORM))
    end)

    it("for another Lua", function()
      has(load_on "lua5.4", "native module for Lua 5.4 was not found. To get one, run `luarocks")
      home:succeeds("cp game/%s game/skitter/", MODULE)
      local refusal = "for %s could not be loaded. To get one, run `luarocks.*undefined symbol"
      assert.matches(refusal:format "Lua 5.4", load_on "lua5.4")
      home:succeeds "rm game/skitter/manifest.txt"
      home:succeeds "cp prefix/lib/lua/5.4/skitter/native.so game/skitter"
      assert.matches(refusal:format "LuaJIT", load_on "luajit")
    end)

    it("of another version", function()
      local loader = "game/skitter/loader/native.lua"
      home:write(loader, (home:read(loader):gsub('VERSION = %b""', 'VERSION = "9.9"')))
      assert.matches(
        "are version 9.9, but its native module.*bundle skitter again",
        load_on "luajit"
      )
    end)
  end)
end)
