# The geometry layer and its tests alone, for `./dev test-variant neon`. They hold all of the SIMD
# code, and need no C++ library to be built for Arm.
cmake_minimum_required(VERSION 3.18)
project(skitter_neon LANGUAGES C)
enable_testing()

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)

get_filename_component(runtime ../../runtime ABSOLUTE)
file(GLOB sources CONFIGURE_DEPENDS ${runtime}/base/*.c ${runtime}/geometry/*.c)
list(FILTER sources EXCLUDE REGEX "/gltf[^/]*$")
add_library(skitter_internals STATIC ${sources} no_gltf.c)
target_include_directories(skitter_internals PUBLIC ${runtime} ${runtime}/include)
target_link_libraries(skitter_internals PUBLIC m)

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
foreach(name bvh_test bvh_scalar_test bvh_sweep_test level_test obj_test)
  add_executable(${name} ../core/${name}.c)
  target_link_libraries(${name} PRIVATE skitter_internals ${CMOCKA_LIBRARY})
  add_test(NAME neon/${name} COMMAND ${name})
endforeach()
include(../core/ScalarBvh.cmake)
