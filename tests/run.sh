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

run_with_package() {
  export_lua_environment "$root" "$build"
  LUA_PATH="$root/tests/?.lua;$LUA_PATH"
  LUA_PATH_5_4="$root/tests/?.lua;$LUA_PATH_5_4"
  exec "$@"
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
