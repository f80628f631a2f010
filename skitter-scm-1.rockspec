rockspec_format = "3.0"
package = "skitter"
version = "scm-1"

-- `luarocks make` builds the checkout that it is run in, and reads no address. `./dev rock` writes
-- a copy of this file that names the checkout's own, and packs a source rock.
source = { url = "git+file://." }

description = {
  summary = "Enemy AI for games: behaviours in Lua, on a C core that sees, plans and moves",
  detailed = [[
    For LÖVE, LuaJIT and Lua 5.4. Building needs CMake, C and C++ compilers, cglm, tinygltf,
    nlohmann's JSON, zlib, expat and zstd. It downloads Recast, Clipper and meshoptimizer.
  ]],
  license = "MIT",
  labels = { "ai", "game", "love" },
}

supported_platforms = { "unix" }

-- 5.1 stands for LuaJIT. Only the command uses argparse.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.5", "argparse >= 0.7" }

build = {
  type = "cmake",
  variables = {
    CMAKE_BUILD_TYPE = "Release",
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    SKITTER_ROCK_INCDIR = "$(LUA_INCDIR)",
  },
  install = { bin = { skitter = "scripts/bin/skitter" } },
  copy_directories = { "docs" },
}
