-- skitter new and skitter bundle, and the game that they make as its players get it.
local Home = require "install.support.home"

local has = Home.has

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
    for _, name in ipairs { "libRecast", "libDetour", "native.so" } do
      has(output, name)
    end
    for path in output:gmatch "loaded ([^\n]*)" do
      has(path, home:path(folder))
    end
  end

  it("runs as a folder", function()
    plays_with_libraries_in("game/skitter/lib/", "love", "../game")
  end)

  it("runs as a .love, and mends a damaged copy of a library", function()
    pack()
    plays_with_libraries_in(".local/", "love", "../game.love")
    home:succeeds "find .local -name native.so -exec truncate -s 5000 {} +"
    plays_with_libraries_in(".local/", "love", "../game.love")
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

    local function patch_module(change)
      home:write("game/skitter/lib/native.so", change(home:read "game/skitter/lib/native.so"))
    end

    it("that is missing", function()
      home:succeeds "rm game/skitter/lib/native.so"
      has(load_on "luajit", "lib/native.so is missing. Run `skitter bundle`")
      home:succeeds "skitter bundle game; diff -r game driven"
    end)

    it("that is cut short", function()
      home:succeeds "truncate -s 5000 game/skitter/lib/native.so"
      has(load_on "luajit", "lib/native.so is damaged. Run `skitter bundle`")
    end)

    it("whose Recast is missing", function()
      home:succeeds "rm game/skitter/lib/libRecast*"
      assert.matches("libRecast%S+ is missing. Run `skitter bundle`", load_on "luajit")
    end)

    it("for another processor or system", function()
      patch_module(function(bytes)
        return bytes:sub(1, 18) .. "\40" .. bytes:sub(20)
      end)
      has(load_on "luajit", "was built for Linux arm, and this is Linux")
      patch_module(function(bytes)
        return "MZ" .. bytes:sub(3)
      end)
      has(load_on "luajit", "was built for Windows, and this is Linux")
    end)

    it("for another Lua", function()
      has(load_on "lua5.4", "native module for Lua 5.4 was not found. To get one, run `luarocks")
      home:succeeds "cp game/skitter/lib/native.so game/skitter/"
      has(load_on "lua5.4", "was built for LuaJIT, and this is Lua 5.4")
      home:succeeds "rm game/skitter/manifest.txt"
      home:succeeds "cp prefix/lib/lua/5.4/skitter/native.so game/skitter"
      has(load_on "luajit", "was built for Lua 5.4, and this is LuaJIT")
    end)

    it("of another version", function()
      local loader = "game/skitter/internal/native.lua"
      home:write(loader, (home:read(loader):gsub('VERSION = %b""', 'VERSION = "9.9"')))
      assert.matches(
        "are version 9.9, but its native module.*bundle skitter again",
        load_on "luajit"
      )
    end)
  end)
end)
