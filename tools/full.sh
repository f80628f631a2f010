# ./dev test --full: what is too slow for every commit. Other builds, the soak, and the ports.

# Game minutes of the long soak, and how many times their usual seeds the property tests try.
soak_minutes=5
seed_factor=4

run_port_spec() {
  say "tests/ports/$1_spec.lua"
  "$root/tests/run.sh" "$build" lua lua5.4 tests/busted_main.lua "tests/ports/$1_spec.lua"
}

run_long_soak() {
  SKITTER_SOAK=$soak_minutes \
    "$root/tests/run.sh" "$build" lua luajit tests/busted_main.lua tests/spec/soak_spec.lua
}

test_release() {
  locked need llvm
  export SKITTER_RELEASE=$release_zip
  start_wine
  run_port_spec modules
  run_port_spec release
  run_port_spec wine_game
  run_port_spec one_hash
}

run_full_tests() {
  local variant
  (($# == 0)) || die "test --full takes no other arguments"
  (SKITTER_SEEDS=$seed_factor run_tests)
  for variant in $(list_variants); do
    say "the variant $variant"
    (run_variant "$variant")
  done
  run_long_soak
  release
  test_release
  (analyzer_nodes=225000 lint)
  say "every test passed"
}
