# Small functions that the rest of ./dev shares.

say() {
  printf 'dev: %s\n' "$*" >&2
}

die() {
  say "$@"
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

count_cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# Runs a command while no other ./dev of this checkout is installing or building. Standard input is
# left for the program that the user asked for.
locked() {
  (
    if have flock; then
      flock 9
    fi
    "$@" </dev/null 9<&-
  ) 9<"$root/dev"
}

# Shows a command's output, on standard error, only if it fails.
quietly() {
  local output
  if ! output=$("$@" 2>&1); then
    printf '%s\n' "$output" >&2
    return 1
  fi
}
