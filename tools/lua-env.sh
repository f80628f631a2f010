# The environment in which Lua 5.4, LuaJIT and LÖVE find the built package.

# Takes the checkout and a build folder. Lua 5.4 prefers the variables that end in _5_4, so each VM
# gets its own module, even when one starts the other.
export_lua_environment() {
  local package="$1/scripts/?.lua;$1/scripts/?/init.lua"
  # The semicolons in ";;" stand for the VM's default path.
  export LUA_PATH_5_4="$package;${LUA_PATH_5_4:-${LUA_PATH:-;}}"
  export LUA_CPATH_5_4="$2/lua5.4/?.so;${LUA_CPATH_5_4:-${LUA_CPATH:-;}}"
  export LUA_PATH="$package;${LUA_PATH:-;}"
  export LUA_CPATH="$2/luajit/?.so;${LUA_CPATH:-;}"

  # A sanitised module can be loaded only by a process that began with the sanitizer's runtime.
  if [[ -s $2/sanitizer-preload ]]; then
    LD_PRELOAD=$(<"$2/sanitizer-preload")
    export LD_PRELOAD
    # The leak checker cannot see into LuaJIT's heap, and would also judge every child process.
    # Lua 5.4 allocates so often that noting a long stack each time would be most of its work.
    export ASAN_OPTIONS=${ASAN_OPTIONS:-detect_leaks=0:malloc_context_size=4}
  fi
}
