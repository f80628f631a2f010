# The toolchain of the released modules. tools/ports.sh names the platform, and fills prefix/ in the
# build folder with the tools and libraries for it.
if(NOT SKITTER_PREFIX)
  set(SKITTER_PREFIX ${CMAKE_BINARY_DIR}/prefix)
endif()
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SKITTER_PLATFORM SKITTER_PREFIX)

if(SKITTER_PLATFORM MATCHES "^windows")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
elseif(SKITTER_PLATFORM MATCHES "^macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true) # nothing is installed from these builds
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()
if(SKITTER_PLATFORM STREQUAL "linux-arm64")
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${SKITTER_PREFIX}/root)
endif()

set(CMAKE_C_COMPILER ${SKITTER_PREFIX}/bin/zig-cc)
set(CMAKE_CXX_COMPILER ${SKITTER_PREFIX}/bin/zig-c++)
set(CMAKE_AR ${SKITTER_PREFIX}/bin/zig-ar CACHE INTERNAL "")
set(CMAKE_RANLIB ${SKITTER_PREFIX}/bin/zig-ranlib CACHE INTERNAL "")

# zig adds debug information unless told not to. LuaJIT needs the tables to raise errors through C.
set(CMAKE_C_FLAGS_INIT "-g0 -fasynchronous-unwind-tables")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)

set(CMAKE_FIND_ROOT_PATH ${SKITTER_PREFIX})
set(CMAKE_PREFIX_PATH ${SKITTER_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
