# Defines the libraries that the core stands on, each as skitter_NAME.

include(${CMAKE_CURRENT_LIST_DIR}/Recast.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Meshoptimizer.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Clipper.cmake)

# Only cglm's inline headers are used.
add_library(skitter_cglm INTERFACE)
find_path(CGLM_INCLUDE_DIR cglm/struct.h)
if(NOT CGLM_INCLUDE_DIR)
  message(FATAL_ERROR "cglm was not found. Install libcglm-dev, or run ./dev build.")
endif()
target_include_directories(skitter_cglm SYSTEM INTERFACE ${CGLM_INCLUDE_DIR})

# tinygltf is compiled in, so that a game ships no library for it. It is slow to compile and needs
# no speed, so it is built once, lightly optimised, and its object joins the core's.
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp)
if(NOT TINYGLTF_INCLUDE_DIR OR NOT JSON_INCLUDE_DIR)
  message(FATAL_ERROR "tinygltf and nlohmann/json were not found. "
                      "Install libtinygltf-dev and nlohmann-json3-dev, or run ./dev build.")
endif()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/tinygltf.cpp
     CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include \"import/gltf_source.hpp\"\n")
add_library(skitter_tinygltf OBJECT ${PROJECT_BINARY_DIR}/tinygltf.cpp)
target_include_directories(skitter_tinygltf PRIVATE ${PROJECT_SOURCE_DIR}/runtime
                                                    ${PROJECT_SOURCE_DIR}/runtime/include)
target_include_directories(skitter_tinygltf SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_compile_options(skitter_tinygltf PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

# The Lua module reads the files of map editors. The C library has no need of these.
if(SKITTER_LUA)
  find_package(ZLIB QUIET)
  find_package(EXPAT QUIET)
  find_path(ZSTD_INCLUDE_DIR zstd.h)
  find_library(ZSTD_LIBRARY zstd)
  if(NOT ZLIB_FOUND OR NOT EXPAT_FOUND OR NOT ZSTD_INCLUDE_DIR OR NOT ZSTD_LIBRARY)
    message(FATAL_ERROR "zlib, expat and zstd were not all found. "
                        "Install zlib1g-dev, libexpat1-dev and libzstd-dev, or run ./dev build.")
  endif()
endif()
