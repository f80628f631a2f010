-- What `cmake --install` gives, used from outside the checkout.
local Home = require "install.support.home"
local markdown = require "spec.support.markdown"

local has = Home.has

describe("the installed package", function()
  local home, prefix

  setup(function()
    home = Home.new()
    prefix = home:install()
    local pc = home:succeeds("find %s -name skitter.pc", prefix)
    home.environment.PKG_CONFIG_PATH = pc:match "^(.*)/"
    home:succeeds(
      "cp -r %s/examples/c_host %s/tests/install/support/job.lua .",
      Home.ROOT,
      Home.ROOT
    )
  end)

  teardown(function()
    home:remove()
  end)

  local function catches_the_thief(output)
    assert.matches("seen\n.*caught\n.*patrol: success\n.*chase: success\n", output)
  end

  it("builds the C host through the CMake package", function()
    home:succeeds("cmake -S c_host -B made -DCMAKE_PREFIX_PATH=%s; cmake --build made", prefix)
    catches_the_thief(home:succeeds "made/c_host")
  end)

  it("builds the C host through pkg-config", function()
    home:succeeds "cc c_host/*.c $(pkg-config --cflags --libs skitter) -o host"
    catches_the_thief(home:succeeds "./host")
  end)

  it("compiles and runs the code of docs/embedding_c.md", function()
    local code, printed = {}, nil
    for _, block in ipairs(markdown.page("docs/embedding_c.md").blocks) do
      if block.language == "c" then
        code[#code + 1] = ('#line %d "embedding_c.md"\n%s'):format(block.line, block.code)
      elseif block.language == "text" then
        printed = block.code
      end
    end
    home:write("game.c", table.concat(code))
    home:succeeds "cc -std=c11 -Wall -Wextra -Werror game.c $(pkg-config --cflags --libs skitter)"
    assert.are.equal(printed, home:succeeds "./a.out")
  end)

  it("has headers that each compile alone, as C and as C++", function()
    local flags = "-fsyntax-only -Wall -Wextra -Werror -pedantic $(pkg-config --cflags skitter)"
    for _, compiler in ipairs { "cc -std=c11 -x c", "c++ -std=c++11 -x c++" } do
      assert.are.equal(
        "",
        home:succeeds(("%s %s prefix/include/skitter/*.h"):format(compiler, flags))
      )
    end
  end)

  for vm, version in pairs { ["lua5.4"] = "5.4", luajit = "5.1" } do
    it("exports only its entry point for " .. vm, function()
      local listing = "nm -D --defined-only -j prefix/lib/lua/%s/skitter/native.so"
      assert.are.equal("luaopen_skitter_native\n", home:succeeds(listing:format(version)))
    end)

    it("does the main job on " .. vm, function()
      local package = ("%s/share/lua/%s/"):format(prefix, version)
      local output = home:succeeds(
        "LUA_PATH=%s LUA_CPATH=%s %s job.lua",
        ("%s?.lua;%s?/init.lua"):format(package, package),
        ("%s/lib/lua/%s/?.so"):format(prefix, version),
        vm
      )
      has(output, ("done on %s with %s"):format(vm, package))
    end)
  end

  it("has the command, with the example enemies", function()
    has(home:succeeds "skitter run ghoul --count 4 -q", "charge")
  end)

  it("opens the playground", function()
    home:plays_with "skitter"
  end)

  it("bundles the released modules that lie beside its own, which they win over", function()
    local platform = require("skitter.loader.native").host.platform
    local lib = "prefix/lib/lua/5.1/skitter/lib/"
    finally(function()
      home:succeeds("rm -r %s", lib)
    end)
    home:write(lib .. "windows-x64/native.dll", "for Windows")
    home:write(lib .. "macos-arm64/native.so", "for a new Mac")
    home:write(lib .. "macos-x64/native.so", "for an old Mac")
    local function bundled(command)
      return home:succeeds(command .. " >/dev/null; echo $(ls game/skitter/lib)")
    end
    assert.are.equal(platform .. " macos-arm64 macos-x64 windows-x64\n", bundled "skitter new game")
    assert.are.equal("macos-arm64 macos-x64\n", bundled "skitter bundle game --for macos")
    assert.are.equal(
      "macos-x64 windows-x64\n",
      bundled "skitter bundle game --for windows,macos-x64"
    )
    assert.are.equal("for Windows", home:read "game/skitter/lib/windows-x64/native.dll")

    home:write(lib .. platform .. "/native.so", "released")
    home:succeeds "skitter bundle game --for linux"
    assert.are.equal("released", home:read("game/skitter/lib/" .. platform .. "/native.so"))
  end)

  it("says what the playground lacks", function()
    has(home:fails "skitter play", "needs a display")
    has(home:fails "skitter play nobody.lua", "there is no file nobody.lua")
    has(home:fails "skitter play --walls Rocks", "needs --level")
  end)
end)
