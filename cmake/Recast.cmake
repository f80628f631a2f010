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

set(downloads ${PROJECT_BINARY_DIR}/downloads)
if(DEFINED ENV{SKITTER_DOWNLOADS})
  file(TO_CMAKE_PATH "$ENV{SKITTER_DOWNLOADS}" downloads)
endif()

set(recast_commit e75adf86f91eb3082220085e42dda62679f9a3ea)
set(recast_sha256 c647e307d6cc62ba00bfd888e82da83844bf1e72f2c98bed2f1d95bac229b950)
set(recast_archive ${downloads}/recastnavigation_1.5.1+git20210215.e75adf8.orig.tar.gz)
set(recast_url https://github.com/recastnavigation/recastnavigation/archive/${recast_commit}.tar.gz)
set(recast_source ${PROJECT_BINARY_DIR}/recastnavigation-${recast_commit})

# Debian keeps the same archive, and a build machine often reaches nothing but its mirror.
function(download_recast)
  if(EXISTS /etc/debian_version)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/debian-source.sh ${downloads}
                            source recastnavigation/bookworm OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(NOT EXISTS ${recast_archive})
    file(DOWNLOAD ${recast_url} ${recast_archive}.part STATUS status TLS_VERIFY ON)
    if(NOT status MATCHES "^0;")
      list(GET status 1 reason)
      message(FATAL_ERROR "Recast could not be downloaded: ${reason}. To build offline, save\n"
                          "  ${recast_url}\nas\n  ${recast_archive}")
    endif()
    file(RENAME ${recast_archive}.part ${recast_archive})
  endif()
endfunction()

if(NOT EXISTS ${recast_source}/Recast/Source/RecastRegion.cpp)
  if(NOT EXISTS ${recast_archive})
    message(STATUS "Downloading Recast")
    download_recast()
  endif()
  file(SHA256 ${recast_archive} sha256)
  if(NOT sha256 STREQUAL recast_sha256)
    message(FATAL_ERROR "${recast_archive} has the SHA-256 ${sha256}, not ${recast_sha256}. "
                        "Remove it, and it will be downloaded again.")
  endif()
  # Detour is the benchmarks' peer.
  file(ARCHIVE_EXTRACT INPUT ${recast_archive} DESTINATION ${PROJECT_BINARY_DIR}
       PATTERNS "*/Recast/*" "*/Detour/*" "*/DetourCrowd/*")
endif()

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
