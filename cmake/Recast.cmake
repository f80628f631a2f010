# Defines skitter_recast, and recast_objects for the core to take in.
#
# Recast is built here from one pinned source, since its releases cut different voxels and a
# system's build may fuse multiply-adds. Either would change a world's hash.

add_library(skitter_recast INTERFACE)

if(SKITTER_SYSTEM_RECAST)
  if(SKITTER_LUA)
    message(FATAL_ERROR "A Lua module must hold its own Recast, since games ship it. "
                        "Pass -DSKITTER_LUA=OFF along with SKITTER_SYSTEM_RECAST.")
  endif()
  find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
  find_library(RECAST_LIBRARY Recast REQUIRED)
  set(recast_libraries ${RECAST_LIBRARY})
  target_include_directories(skitter_recast SYSTEM INTERFACE ${RECAST_INCLUDE_DIR})
  target_link_libraries(skitter_recast INTERFACE ${recast_libraries})
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Download.cmake)

set(recast_commit e75adf86f91eb3082220085e42dda62679f9a3ea)
set(recast_source ${PROJECT_BINARY_DIR}/recastnavigation-${recast_commit})
# Detour is the benchmarks' peer.
unpack_source(
  UNLESS ${recast_source}/Recast/Source/RecastRegion.cpp
  PACKAGE recastnavigation/bookworm
  FILE recastnavigation_1.5.1+git20210215.e75adf8.orig.tar.gz
  URL https://github.com/recastnavigation/recastnavigation/archive/${recast_commit}.tar.gz
  SHA256 c647e307d6cc62ba00bfd888e82da83844bf1e72f2c98bed2f1d95bac229b950
  PATTERNS "*/Recast/*" "*/Detour/*" "*/DetourCrowd/*")

target_include_directories(skitter_recast SYSTEM INTERFACE ${recast_source}/Recast/Include)

# Its warnings are not ours to mend, and the sanitizers would spend most of their time in it.
function(add_recast_library name kind)
  file(GLOB sources ${ARGN})
  add_library(${name} ${kind} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PUBLIC skitter_recast)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -w)
  endif()
  if(SKITTER_SANITIZE)
    target_compile_options(${name} PRIVATE -O2 -fno-sanitize=all)
  endif()
endfunction()

add_recast_library(skitter_recast_objects OBJECT ${recast_source}/Recast/Source/*.cpp)
set(recast_objects $<TARGET_OBJECTS:skitter_recast_objects>)
