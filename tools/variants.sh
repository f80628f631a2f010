# ./dev test-variant: the tests again, on another build of the core, in build-NAME/.
#
# A variant is a function named test_variant_NAME. It gets the arguments for ctest, and `build` is
# its own folder.

list_variants() {
  compgen -A function test_variant_ | sed 's/^test_variant_//' | xargs
}

run_variant() {
  local name=${1:-}
  declare -F "test_variant_$name" >/dev/null || die "name one of these variants: $(list_variants)"
  shift
  build=$root/build-$name
  stamp=$build/dev.stamp
  "test_variant_$name" "$@"
}

# Takes CMake's options, then "--", then the targets.
build_variant() {
  local options=()
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  locked configure -DSKITTER_TESTS=ON "${options[@]}"
  locked quietly compile "$@"
}

# SIMD is all in the core, so one VM is enough.
test_variant_scalar() {
  locked need "${test_packages[@]}"
  build_variant -DSKITTER_SIMD=OFF -- all
  run_ctest --tests-regex '^(core|lua5.4)/' "$@"
}

# The one hash test compares this build's results with the others'.
test_variant_unoptimised() {
  locked need "${test_packages[@]}"
  build_variant -DCMAKE_BUILD_TYPE=Debug -- native_lua5.4
  run_ctest --tests-regex '^lua5.4/world_spec$' "$@"
}

# For a C host that has a Recast of its own.
test_variant_system-recast() {
  locked need "${build_packages[@]}" "${test_libraries[@]}" librecast-dev
  build_variant -DSKITTER_LUA=OFF -DSKITTER_SYSTEM_RECAST=ON -- nav_bake_test
  run_ctest --tests-regex '^core/nav_bake_test$' "$@"
}

test_variant_threads() {
  locked need "${build_packages[@]}" "${test_libraries[@]}"
  build_variant -DSKITTER_SANITIZE=thread -DSKITTER_LUA=OFF -- threads_test
  run_ctest --tests-regex '^core/threads_test$' "$@"
}

# AddressSanitizer and UBSan. The limits are left out: they are tried under a cap on memory, which
# a sanitizer cannot start under.
test_variant_address() {
  locked need "${test_packages[@]}"
  build_variant -DSKITTER_SANITIZE=address,undefined,float-cast-overflow -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS=-O1 -DCMAKE_CXX_FLAGS=-O1 -- all
  export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
  run_ctest --tests-regex '^(core/|fuzz/|love/(debugger|misuse)|luajit/|lua5.4/)' \
    --exclude-regex '/limits_spec' "$@"
}

# Takes a platform. Its modules are made as for a release, in the same folder.
build_port_with_tests() {
  choose_platform "$1"
  locked prepare_platform
  locked prepare_platform_tests
  locked configure_platform -DSKITTER_TESTS=ON
  locked quietly compile all
}

test_variant_arm64() {
  locked need qemu-user
  build_port_with_tests linux-arm64
  run_ctest "$@"
}

test_variant_windows() {
  locked need "${wine_packages[@]}"
  build_port_with_tests windows-x64
  start_wine
  run_ctest "$@"
}
