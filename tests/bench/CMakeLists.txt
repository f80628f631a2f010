# The "benchmarks" target builds every *_bench.c and *_bench.cpp, and writes halls.obj beside them.
add_custom_target(benchmarks)

find_program(LUA_PROGRAM NAMES lua5.4 luajit lua)
set(halls ${CMAKE_CURRENT_BINARY_DIR}/halls.obj)
add_custom_command(
  OUTPUT ${halls}
  COMMAND ${LUA_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/halls.lua > halls.part
  COMMAND ${CMAKE_COMMAND} -E rename halls.part ${halls}
  DEPENDS halls.lua
  VERBATIM)
add_custom_target(halls DEPENDS ${halls})
add_dependencies(benchmarks halls)

add_library(bench_embree INTERFACE)
foreach(version 4 3)
  find_path(EMBREE${version}_INCLUDE_DIR embree${version}/rtcore.h)
  find_library(EMBREE${version}_LIBRARY embree${version})
  if(EMBREE${version}_INCLUDE_DIR AND EMBREE${version}_LIBRARY)
    target_include_directories(bench_embree SYSTEM INTERFACE ${EMBREE${version}_INCLUDE_DIR})
    target_link_libraries(bench_embree INTERFACE ${EMBREE${version}_LIBRARY})
    target_compile_definitions(bench_embree INTERFACE BENCH_EMBREE_VERSION=${version})
    break()
  endif()
endforeach()

get_filename_component(levels ${PROJECT_SOURCE_DIR}/../shared/levels ABSOLUTE)
add_library(bench_harness STATIC EXCLUDE_FROM_ALL harness.c)
target_link_libraries(bench_harness PUBLIC skitter_internals)
target_compile_definitions(bench_harness PRIVATE BENCH_HALLS="${halls}" BENCH_LEVELS="${levels}")

file(GLOB programs CONFIGURE_DEPENDS *_bench.c *_bench.cpp)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE bench_harness bench_embree)
  add_dependencies(benchmarks ${name})
endforeach()
