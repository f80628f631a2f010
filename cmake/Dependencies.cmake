# Defines skitter_recast, skitter_cglm and JSON_INCLUDE_DIR, for the libraries that the core uses.

include(${CMAKE_CURRENT_LIST_DIR}/Recast.cmake)

# Only cglm's inline headers are used.
add_library(skitter_cglm INTERFACE)
find_path(CGLM_INCLUDE_DIR cglm/struct.h)
if(NOT CGLM_INCLUDE_DIR)
  message(FATAL_ERROR "cglm was not found. Install libcglm-dev, or run ./dev build.")
endif()
target_include_directories(skitter_cglm SYSTEM INTERFACE ${CGLM_INCLUDE_DIR})

# glTF's JSON is parsed by a library that is all headers, so a game ships nothing for it.
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp)
if(NOT JSON_INCLUDE_DIR)
  message(FATAL_ERROR "nlohmann/json was not found. Install nlohmann-json3-dev, or run ./dev build.")
endif()

# The Lua module unpacks Tiled's compressed layers. The C library has no need of it.
if(SKITTER_LUA)
  find_package(ZLIB QUIET)
  if(NOT ZLIB_FOUND)
    message(FATAL_ERROR "zlib was not found. Install zlib1g-dev, or run ./dev build.")
  endif()
endif()
