# Configures and builds build/.

# As old as the start of the last build that succeeded.
stamp=$build/dev.stamp

# Where `./dev release` leaves its modules, and `skitter bundle` looks for those of other platforms.
released_modules=$build/luajit/skitter/lib

export SKITTER_DOWNLOADS=$downloads

# With ccache, the rocks that the tests build come from the same objects as this build.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root}

configure() {
  # CMake refuses a cache that was made before the checkout was moved or copied.
  local cache=$build/CMakeCache.txt
  if [[ -e $cache && ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $root ]]; then
    rm -rf "$cache" "$build/CMakeFiles"
  fi
  if have ccache; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  fi
  if ! quietly cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=Release -DSKITTER_LUA=ON \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@"; then
    has_apt || list_for_other_systems "${build_packages[@]}" "for tests: ${test_libraries[*]}"
    return 1
  fi
}

# Takes a file. Much quicker than asking the build tool. A removed source shows in its folder's time.
is_newer_than_sources() {
  [[ -e $1 && -z $(find "$root"/{CMakeLists.txt,cmake,runtime,bindings} -newer "$1") ]]
}

# Released modules that lag behind the sources would go into bundles with newer Lua files.
compile() {
  is_newer_than_sources "$released_modules" || rm -rf "$released_modules"
  rm -f "$stamp"
  touch "$stamp.new" &&
    cmake --build "$build" --parallel "$(count_cores)" --target "$@" &&
    mv "$stamp.new" "$stamp"
}

build_package() {
  need "${build_packages[@]}"
  configure && compile all
}

build_with_tests() {
  configure -DSKITTER_TESTS=ON && compile "$@"
}

run_ctest() {
  cd "$build" || exit
  ctest --output-on-failure --no-tests=error --parallel "$(count_cores)" "$@"
}

is_built() {
  [[ -e $build/lua5.4/skitter/native.so && -e $build/luajit/skitter/native.so ]] &&
    is_newer_than_sources "$stamp"
}

build_if_stale() {
  if is_built; then
    return
  fi
  need "${build_packages[@]}"
  if [[ ! -e $build/CMakeCache.txt ]]; then
    say "building for the first time"
  fi
  configure && quietly compile all
}

# Writes build/rock/: a rockspec that fetches this checkout's last commit, and a source rock of it.
pack_rock() {
  local spec=skitter-scm-1.rockspec
  need git luarocks zip
  git -C "$root" diff --quiet HEAD || say "a rock holds the last commit, without your changes"
  mkdir -p "$build/rock"
  cd "$build/rock" || exit
  rm -f ./*.rock
  {
    grep -v -e '^source = ' -e '^-- ' "$root/$spec"
    printf 'source = { url = [==[git+file://%s]==] }\n' "$root"
  } >"$spec"
  luarocks pack "$spec"
}
