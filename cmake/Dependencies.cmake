# Defines skitter_recast and skitter_cglm, the libraries that the core stands on.

add_library(skitter_recast INTERFACE)
find_package(recastnavigation CONFIG QUIET)
if(recastnavigation_FOUND)
  target_link_libraries(skitter_recast INTERFACE RecastNavigation::Recast RecastNavigation::Detour)
else()
  # Debian's package has neither CMake nor pkg-config files.
  find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
  find_library(RECAST_LIBRARY Recast)
  find_library(DETOUR_LIBRARY Detour)
  if(NOT RECAST_INCLUDE_DIR OR NOT RECAST_LIBRARY OR NOT DETOUR_LIBRARY)
    message(FATAL_ERROR "Recast and Detour were not found. Install librecast-dev, or run ./dev build.")
  endif()
  target_include_directories(skitter_recast SYSTEM INTERFACE ${RECAST_INCLUDE_DIR})
  target_link_libraries(skitter_recast INTERFACE ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
endif()

# Only cglm's inline headers are used.
add_library(skitter_cglm INTERFACE)
find_path(CGLM_INCLUDE_DIR cglm/struct.h)
if(NOT CGLM_INCLUDE_DIR)
  message(FATAL_ERROR "cglm was not found. Install libcglm-dev, or run ./dev build.")
endif()
target_include_directories(skitter_cglm SYSTEM INTERFACE ${CGLM_INCLUDE_DIR})
