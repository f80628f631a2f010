cmake_minimum_required(VERSION 3.18)
project(skitter VERSION 0.1.0 DESCRIPTION "Enemy AI for games" LANGUAGES C CXX)

option(SKITTER_LUA "Build the Lua modules" ON)
option(SKITTER_TESTS "Build the tests and benchmarks" OFF)
option(SKITTER_SIMD "Use SSE2 or NEON where the target has them" ON)
set(SKITTER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Fused multiply-adds would make results depend on the compiler and the build type.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wshadow -ffp-contract=off -fno-math-errno)
endif()
if(SKITTER_SANITIZE)
  add_compile_options(-fsanitize=${SKITTER_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${SKITTER_SANITIZE})
endif()

include(cmake/Dependencies.cmake)

add_subdirectory(runtime)
add_library(skitter::skitter ALIAS skitter)
if(SKITTER_LUA)
  include(cmake/LuaHeaders.cmake)
  add_subdirectory(bindings)
endif()
include(cmake/Install.cmake)

if(SKITTER_TESTS)
  enable_testing()
  add_subdirectory(examples/c_host)
  add_subdirectory(tests)
endif()
