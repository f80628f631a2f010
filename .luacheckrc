-- What every Lua has, and the names that code for both 5.4 and LuaJIT must choose between.
std = "min"
read_globals = {
  "jit",
  "setfenv",
  "unpack",
  coroutine = { fields = { "close", "isyieldable" } },
  package = { fields = { "loaders", "searchers", "searchpath" } },
  table = { fields = { "move", "pack", "unpack" } },
}
globals = { "love" }
max_line_length = 100

files["tests/spec"] = { std = "+busted" }
files["tests/install"] = { std = "lua54+busted" }
files["tests/lint"] = { std = "lua54+busted" }
files["tests/ports/release_spec.lua"] = { std = "lua54+busted" }
files["tests/fuzz"] = { std = "lua54" }
files["scripts/skitter/meta"] = { unused = false, unused_args = false }
