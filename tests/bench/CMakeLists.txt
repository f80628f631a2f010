# The "benchmarks" target builds every *_bench.c and *_bench.cpp, and writes halls.obj beside them.
add_custom_target(benchmarks)

find_program(LUA_PROGRAM NAMES lua5.4 luajit lua)
function(add_halls name rooms)
  add_custom_command(
    OUTPUT ${name}.obj
    COMMAND ${LUA_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/halls.lua ${rooms} > ${name}.part
    COMMAND ${CMAKE_COMMAND} -E rename ${name}.part ${name}.obj
    DEPENDS halls.lua
    VERBATIM)
  add_custom_target(${name} DEPENDS ${name}.obj)
  add_dependencies(benchmarks ${name})
endfunction()
add_halls(halls 40)
add_halls(great_halls 127) # ten times the area
set(halls ${CMAKE_CURRENT_BINARY_DIR}/halls.obj)

get_filename_component(levels ${PROJECT_SOURCE_DIR}/../shared/levels ABSOLUTE)
add_library(bench_harness STATIC EXCLUDE_FROM_ALL harness.c)
target_link_libraries(bench_harness PUBLIC skitter_internals)
target_compile_definitions(bench_harness PRIVATE BENCH_HALLS="${halls}" BENCH_LEVELS="${levels}"
  BENCH_GREAT_HALLS="${CMAKE_CURRENT_BINARY_DIR}/great_halls.obj")

file(GLOB programs CONFIGURE_DEPENDS *_bench.c *_bench.cpp)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE bench_harness embree_peer)
  add_dependencies(benchmarks ${name})
endforeach()

add_recast_library(detour STATIC
                   ${recast_source}/Detour/Source/*.cpp ${recast_source}/DetourCrowd/Source/*.cpp)
target_include_directories(detour SYSTEM PUBLIC
                           ${recast_source}/Detour/Include ${recast_source}/DetourCrowd/Include)
target_link_libraries(paths_bench PRIVATE detour)

# The Lua benchmarks load their peers as modules, so that both sides run in one process.
foreach(vm lua5.4 luajit)
  foreach(peer crowd_peer paths_peer)
    if(TARGET native_${vm})
      add_library(${peer}_${vm} MODULE EXCLUDE_FROM_ALL ${peer}.cpp)
      target_include_directories(${peer}_${vm} SYSTEM PRIVATE
        $<TARGET_PROPERTY:native_${vm},INCLUDE_DIRECTORIES>)
      target_link_libraries(${peer}_${vm} PRIVATE detour bench_harness)
      set_target_properties(${peer}_${vm} PROPERTIES
        PREFIX "" OUTPUT_NAME ${peer} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${vm})
      add_dependencies(benchmarks ${peer}_${vm})
    endif()
  endforeach()
endforeach()
