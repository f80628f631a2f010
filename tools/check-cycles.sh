#!/usr/bin/env bash
# Checks that no modules of runtime/ and bindings/ depend on each other in a ring, and that no
# movement mode depends on another. Run it from the top of the checkout.
#
# X.c and X.h are one module. It depends on those whose headers it includes, and on those whose
# functions and tables it uses, wherever they are declared.
set -euo pipefail

mapfile -t files < <(find runtime bindings -name '*.[ch]' -o -name '*.[ch]pp' | sort)

# A line for each module and one that it depends on. The files are read twice.
edges=$(awk '
  function module_of(path) {
    sub(/\.[a-z]+$/, "", path)
    return path
  }
  function depend_on(other) {
    if (other != "" && other != own) print own, other
  }
  FNR == 1 {
    own = module_of(FILENAME)
    top = FILENAME ~ /^runtime/ ? "runtime/" : "bindings/"
  }
  { sub(/\/\/.*/, "") }
  pass == 1 && FILENAME ~ /\.c(pp)?$/ && /^[A-Za-z]/ && !/^(static|typedef|extern) / &&
      match($0, /(skt|bind|host)_[a-z0-9_]+(\(|\[| =)/) {
    name = substr($0, RSTART, RLENGTH)
    sub(/[^a-z0-9_]+$/, "", name)
    definer[name] = own
  }
  pass == 2 && /^#include "/ {
    split($0, quoted, "\"")
    depend_on(module_of((quoted[2] ~ /^skitter\// ? "runtime/include/" : top) quoted[2]))
  }
  pass == 2 && /^ / {
    count = split($0, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) depend_on(definer[words[i]])
  }
' pass=1 "${files[@]}" pass=2 "${files[@]}" | sort -u)

status=0
tsort <<<"$edges" >/dev/null || status=1
if grep -E '^runtime/motion/modes/.* runtime/motion/modes/' <<<"$edges" >&2; then
  echo "a mode may not depend on another" >&2
  status=1
fi
exit "$status"
