#!/bin/sh
# Starts the skitter command on the package that was installed beside this file.
prefix=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")

# Takes an interpreter, the version in its folders' names, and the command's arguments.
start_on() {
  vm=$1 version=$2
  shift 2
  if [ -e "$prefix/lib/lua/$version/skitter/native.so" ] && command -v "$vm" >/dev/null; then
    package="$prefix/share/lua/$version/?.lua;$prefix/share/lua/$version/?/init.lua"
    modules="$prefix/lib/lua/$version/?.so"
    # Lua 5.4 prefers the variables that end in _5_4. ";;" stands for the default path.
    export LUA_PATH_5_4="$package;${LUA_PATH_5_4:-${LUA_PATH:-;}}" LUA_CPATH_5_4="$modules;;"
    export LUA_PATH="$package;${LUA_PATH:-;}" LUA_CPATH="$modules;;"
    exec "$vm" "$prefix/share/skitter/command.lua" "$@"
  fi
}

start_on lua5.4 5.4 "$@"
start_on luajit 5.1 "$@"
echo "skitter: neither lua5.4 nor luajit is on the PATH with its module in $prefix/lib/lua" >&2
exit 1
