-- The three ways to install the rock, on both VMs. Each compiles the core, so all share ccache's
-- objects with the main build, and none reaches the network.
local Home = require "install.support.home"

local has = Home.has

local VMS = { { name = "lua5.4", version = "5.4" }, { name = "luajit", version = "5.1" } }

local ROUTES = {
  { name = "luarocks make", folder = "source", words = "make" },
  { name = "a packed rock", folder = ".", words = "install source/build/rock/*.src.rock" },
  { name = "a git URL", folder = ".", words = "install source/build/rock/*.rockspec" },
}

-- Its dependencies are the system's here. Another generator would spell the compiler's arguments
-- differently, and miss the cache.
local SETTINGS = ([[
rocks_servers = {}
rocks_provided = { argparse = "0.7.1-1" }
cmake_generator = %q
]]):format(os.getenv "CMAKE_GENERATOR" or "Unix Makefiles")

local function share_compiler_cache(home)
  local variables = home.environment
  variables.CMAKE_BUILD_PARALLEL_LEVEL = home:succeeds("nproc"):match "%d+"
  if home:try "command -v ccache" then
    variables.CCACHE_DIR = Home.run("ccache", "--get-config", "cache_dir"):match "[^\n]*"
    variables.CCACHE_BASEDIR = home.root
    -- ccache takes the locale for a part of a compiler's input.
    for _, name in ipairs { "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES" } do
      variables[name] = os.getenv(name)
    end
    variables.CMAKE_C_COMPILER_LAUNCHER = "ccache"
    variables.CMAKE_CXX_COMPILER_LAUNCHER = "ccache"
  end
end

describe("the rock", function()
  local home

  setup(function()
    home = Home.new()
    share_compiler_cache(home)
    home.environment.SKITTER_DOWNLOADS = os.getenv "SKITTER_DOWNLOADS"
    home.environment.TMPDIR = home:path "tmp"
    home.environment.LUAROCKS_CONFIG = home:write("luarocks.lua", SETTINGS)
    home:succeeds(
      [[mkdir source tmp
      tar -C %s -c --exclude='./build*' --exclude=./.git --exclude=./.tools . | tar -x -C source
      cp source/tests/install/support/job.lua .
      cd source
      git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm Test
      ./dev rock]],
      Home.ROOT
    )
  end)

  teardown(function()
    home:remove()
  end)

  for _, route in ipairs(ROUTES) do
    for _, vm in ipairs(VMS) do
      it(("installs from %s, and works on %s"):format(route.name, vm.name), function()
        local tree = home:path "tree"
        local luarocks = ("luarocks --lua-version %s --tree %%s "):format(vm.version)
        home:succeeds "rm -rf tree game"
        home:succeeds("cd %s; " .. luarocks .. route.words, route.folder, tree)

        -- With the source out of the way, nothing can come from there.
        home:succeeds "mv source hidden"
        finally(function()
          home:succeeds "mv hidden source"
        end)
        local output = home:succeeds('eval "$(' .. luarocks .. 'path)"; %s job.lua', tree, vm.name)
        has(output, ("done on %s with %s/"):format(vm.name, tree))
        has(home:succeeds "tree/bin/skitter run ghoul --count 4 -q", "charge")
        home:succeeds "tree/bin/skitter new game"
        output = home:succeeds "cd game; LUA_PATH='./?.lua;./?/init.lua' luajit ../job.lua"
        has(output, "done on luajit with ./skitter/")
        if route == ROUTES[1] then
          home:plays_with "tree/bin/skitter"
        end
      end)
    end
  end
end)
