#!/usr/bin/env bash
# Checks that a folder of runtime/ includes only the folders before it, and no Lua, and that the
# public headers and bindings/ include only public headers. Paths are from the top of the checkout.
set -euo pipefail

layers=$(sed -n '/^set(layers/,/)$/p' runtime/CMakeLists.txt | sed 's/^set(layers//' | tr ')\n' '  ')

awk -v layers="$layers" '
  function refuse(reason) {
    printf "%s:%d: %s\n", FILENAME, FNR, reason
    failed = 1
  }
  function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : ""
  }
  BEGIN {
    count = split(layers, names, " ")
    for (i = 1; i <= count; i++) rank[names[i]] = i
  }
  FNR == 1 {
    split(FILENAME, place, "/")
    in_core = place[1] == "runtime"
    in_layer = in_core && place[2] != "include"
    own = folder_of(substr(FILENAME, length(place[1]) + 2))
    if (in_layer && !(own in rank)) refuse("its folder is not a layer in runtime/CMakeLists.txt")
  }
  (in_core || place[1] == "bindings") && /^[ \t]*#[ \t]*include/ {
    split($0, quoted, /["<>]/)
    header = quoted[2]
    split(header, parts, "/")
    wanted = folder_of(header)
    if (header ~ /\.\.\// || parts[1] == "runtime") {
      refuse(header " goes round the include path")
    } else if (in_core && header ~ /(^|\/)(lua|lualib|lauxlib|luajit)\.h(pp)?$/) {
      refuse("the core may not include Lua")
    } else if (parts[1] in rank && !in_layer) {
      refuse(header " is not a public header")
    } else if (wanted in rank && own in rank && rank[wanted] > rank[own]) {
      refuse(own "/ may not include " wanted "/, which comes after it")
    }
  }
  END { exit failed }
' "$@"
