# Builds for the released platforms, each in build-PLATFORM/. One compiler, zig's clang, makes them
# all. What a build needs of other projects goes in its prefix/, and is made once.

zig_version=0.15.2

platforms=(windows-x64 linux-x64 linux-arm64 macos-arm64 macos-x64)

# The numbers are the oldest glibc and macOS that a module runs on.
declare -A zig_targets=(
  [windows-x64]=x86_64-windows-gnu
  [linux-x64]=x86_64-linux-gnu.2.28
  [linux-arm64]=aarch64-linux-gnu.2.28
  [macos-arm64]=aarch64-macos.11.0
  [macos-x64]=x86_64-macos.10.15
)

# Sets `platform`, `build` and `prefix` for the functions below.
choose_platform() {
  platform=$1
  build=$root/build-$platform
  prefix=$build/prefix
  stamp=$build/dev.stamp
  need_from_conda zig "$zig_version"
  [[ $(zig version) == "$zig_version" ]] || die "the ports need zig $zig_version, not $(zig version)"
  export ZIG_GLOBAL_CACHE_DIR=$root/.tools/zig-cache ZIG_LOCAL_CACHE_DIR=$root/.tools/zig-cache
}

# Runs a function in an empty folder, unless it has succeeded for this prefix since the pins changed.
make_once() {
  local work=$build/work/$1
  if [[ ! $prefix/made/$1 -nt $root/tools/sources.sh ]]; then
    rm -rf "$work"
    mkdir -p "$work" "$prefix"/{bin,include,lib,made}
    (cd "$work" && quietly "$1")
    rm -rf "$work"
    touch "$prefix/made/$1"
  fi
}

# Makefiles and CMake want each tool to be one program.
write_tools() {
  local tool target="-target ${zig_targets[$platform]}"
  for tool in "cc $target" "c++ $target" ar ranlib; do
    printf '#!/bin/sh\nexec zig %s "$@"\n' "$tool" >"$prefix/bin/zig-${tool%% *}"
  done
  chmod +x "$prefix"/bin/zig-*
}

copy_headers() {
  mkdir -p "$prefix"/include/{luajit-2.1,lua5.4} &&
    cp -r "$sources/cglm/usr/include/cglm" "$sources/json/single_include/nlohmann" \
      "$sources/tinygltf/tiny_gltf.h" "$sources"/zlib/{zlib,zconf}.h "$prefix/include" &&
    cp "$sources"/expat/expat/lib/expat{,_external}.h "$sources"/zstd/lib/zstd{,_errors}.h \
      "$prefix/include" &&
    cp "$sources"/luajit/src/{lua,luaconf,lualib,lauxlib}.h "$prefix/include/luajit-2.1" &&
    grep -v '^#error' "$sources/luajit/src/luajit_rolling.h" >"$prefix/include/luajit-2.1/luajit.h" &&
    cp "$sources"/lua/src/{lua,luaconf,lualib,lauxlib}.h "$prefix/include/lua5.4"
}

# Takes the library's name and the compiler's options, then after -- its sources.
make_library() {
  local name=$1 options=() source
  shift
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  for source in "${@:2}"; do
    "$prefix/bin/zig-cc" -c -O2 -g0 -fPIC -fvisibility=hidden -w "${options[@]}" "$source" \
      -o "${source##*/}.o" || return
  done
  "$prefix/bin/zig-ar" rcs "$prefix/lib/lib$name.a" ./*.o
}

# Only the half that unpacks. Left alone, this version defines fdopen away on macOS.
make_zlib() {
  make_library z -Dfdopen=fdopen -- "$sources"/zlib/{adler32,crc32,inffast,inflate,inftrees,zutil}.c
}

make_zstd() {
  make_library zstd -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DZSTDLIB_VISIBLE= -DZSTDERRORLIB_VISIBILITY= -- \
    "$sources"/zstd/lib/common/{entropy_common,error_private,fse_decompress,xxhash,zstd_common}.c \
    "$sources"/zstd/lib/decompress/*.c
}

# Every platform is little-endian. The entropy only salts the parser's own hash tables.
make_expat() {
  printf '#define %s\n' 'BYTEORDER 1234' XML_POOR_ENTROPY XML_STATIC >expat_config.h &&
    make_library expat -I . -- "$sources"/expat/expat/lib/{xmlparse,xmlrole,xmltok}.c
}

# A Windows module names the library that it takes Lua from. This one is lua51.dll, as in LÖVE.
make_luajit_for_windows() {
  cp -r "$sources"/luajit/{src,dynasm,.relver} . &&
    make -C src -j "$(count_cores)" TARGET_SYS=Windows HOST_CC=gcc CC=cc CROSS="$prefix/bin/zig-" \
      TARGET_STRIP=true TARGET_XSHLDFLAGS="-shared -Wl,--out-implib,$prefix/lib/liblua51.a" \
      lua51.dll jit/vmdef.lua &&
    "$prefix/bin/zig-cc" -O2 -o "$prefix/bin/luajit.exe" src/luajit.c "$prefix/lib/liblua51.a" &&
    mkdir -p "$prefix/bin/lua" && cp -r src/jit "$prefix/bin/lua" && cp src/lua51.dll "$prefix/bin"
}

# Lua asks for seeks beyond 2 GB only when Microsoft's compiler builds it.
make_lua_for_windows() {
  cp "$sources"/lua/src/*.[ch] . && mkdir programs && mv lua.c luac.c programs &&
    "$prefix/bin/zig-cc" -O2 -shared -DLUA_BUILD_AS_DLL -DLUA_COMPAT_5_3 ./*.c -o lua54.dll \
      -Dl_fseek=_fseeki64 -Dl_ftell=_ftelli64 -Dl_seeknum=__int64 \
      -Wl,--out-implib,"$prefix/lib/liblua54.a" &&
    "$prefix/bin/zig-cc" -O2 -I. -o "$prefix/bin/lua5.4.exe" programs/lua.c "$prefix/lib/liblua54.a" &&
    cp lua54.dll "$prefix/bin"
}

prepare_platform() {
  need cmake make gcc bzip2 xz-utils
  need_sources cglm json tinygltf zlib zstd expat luajit lua
  make_once write_tools
  make_once copy_headers
  make_once make_zlib
  make_once make_zstd
  make_once make_expat
  if [[ $platform == windows-* ]]; then
    make_once make_luajit_for_windows
    make_once make_lua_for_windows
  fi
}

make_cmocka() {
  cmake -S "$sources/cmocka" -B . --toolchain "$root/cmake/Zig.cmake" -DSKITTER_PREFIX="$prefix" \
    -DSKITTER_PLATFORM="$platform" -DCMAKE_BUILD_TYPE=Release -DWITH_STATIC_LIB=ON \
    -DWITH_EXAMPLES=OFF &&
    cmake --build . --target cmocka-static &&
    cp src/libcmocka-static.a "$prefix/lib/libcmocka.a" &&
    cp "$sources/cmocka/include/cmocka.h" "$prefix/include"
}

# Takes the VM, its headers' folder and its library.
make_lfs() {
  mkdir -p "$prefix/lib/$1" &&
    "$prefix/bin/zig-cc" -O2 -shared -w -I "$prefix/include/$2" "$sources/lfs/src/lfs.c" \
      "$prefix/lib/$3" -o "$prefix/lib/$1/lfs.dll"
}

make_busted_modules() {
  make_lfs luajit luajit-2.1 liblua51.a && make_lfs lua5.4 lua5.4 liblua54.a
}

unpack_arm_system() {
  unpack_for_arm "$prefix/root" "${arm_libraries[@]}"
}

prepare_platform_tests() {
  need_sources cmocka lfs
  make_once make_cmocka
  case $platform in
    windows-x64) make_once make_busted_modules ;;
    linux-arm64) make_once unpack_arm_system ;;
  esac
}

# With a prefix of its own, Wine leaves the user's alone. Its helpers would otherwise inherit the
# output of whichever test came first, and ctest would wait for them.
start_wine() {
  export WINEPREFIX=$root/.tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  export LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent=60 &>/dev/null || true # it may be running already
  wine wineboot &>/dev/null </dev/null
}

# Takes CMake's options.
configure_platform() {
  configure --toolchain "$root/cmake/Zig.cmake" -DSKITTER_PLATFORM="$platform" "$@"
}

build_released_module() {
  say "building for $platform"
  prepare_platform
  configure_platform -DSKITTER_TESTS=OFF
  quietly compile native_luajit
}
