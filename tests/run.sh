#!/usr/bin/env bash
# Runs Lua for a test or a benchmark, from the top of the checkout.
# Usage: run.sh BUILD lua VM ARGS... | run.sh BUILD love GAME
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
build=$1 kind=$2
shift 2
source "$root/tools/lua-env.sh"

cd "$root"
export SKITTER_ROOT=$root SKITTER_BUILD=$build

# busted's own Lua comes from the system, and what it needs of C from tools/ports.sh.
run_under_wine() {
  local stand_ins="$root/tests/ports/busted/?.lua"
  local busted="/usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua"
  LUA_PATH="$stand_ins;$LUA_PATH;$busted"
  LUA_PATH_5_4="$stand_ins;$LUA_PATH_5_4;${busted//5.1/5.4}"
  LUA_CPATH="$build/luajit/?.dll;$build/prefix/lib/luajit/?.dll"
  LUA_CPATH_5_4="$build/lua5.4/?.dll;$build/prefix/lib/lua5.4/?.dll"
  export WINEPATH=Z:$build/prefix/bin
  exec wine "$build/prefix/bin/$1.exe" "${@:2}"
}

run_under_qemu() {
  exec qemu-aarch64 -L "$build/prefix/root" "$build/prefix/root/usr/bin/$1" "${@:2}"
}

run_with_package() {
  export_lua_environment "$root" "$build"
  LUA_PATH="$root/tests/?.lua;$LUA_PATH"
  LUA_PATH_5_4="$root/tests/?.lua;$LUA_PATH_5_4"
  case $build in
    *-windows-x64) run_under_wine "$@" ;;
    *-linux-arm64) run_under_qemu "$@" ;;
    *) exec "$@" ;;
  esac
}

# The game is started by a second run of this script, so that a sanitizer leaves the X server alone.
run_game() {
  local seconds=120
  XDG_DATA_HOME=$(mktemp -d)
  trap 'rm -rf "$XDG_DATA_HOME"' EXIT
  export XDG_DATA_HOME SDL_VIDEODRIVER=x11 ALSOFT_DRIVERS=null
  xvfb-run -a timeout --verbose --kill-after=5 "$seconds" "$root/tests/run.sh" "$build" lua love "$1"
}

case $kind in
  lua) run_with_package "$@" ;;
  love) run_game "$1" ;;
  *) echo "run.sh: no kind \"$kind\"" >&2 && exit 2 ;;
esac
