# A port runs the C tests, and on Windows the specs too.
if(NOT CMAKE_CROSSCOMPILING)
  include(Embree.cmake)
endif()
# Their peers come from Recast's source.
if(NOT CMAKE_CROSSCOMPILING AND NOT SKITTER_SYSTEM_RECAST)
  add_subdirectory(bench)
endif()
add_subdirectory(core)

if(NOT SKITTER_LUA OR (CMAKE_CROSSCOMPILING AND NOT WIN32))
  return()
endif()

# Each module again, with the means to make it and its VM run out of memory.
foreach(vm lua5.4 luajit)
  if(NOT TARGET native_${vm})
    continue()
  endif()
  add_library(rationed_${vm} MODULE support/rationed.c $<TARGET_OBJECTS:native_${vm}>)
  target_include_directories(rationed_${vm} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:native_${vm},INCLUDE_DIRECTORIES>)
  target_include_directories(rationed_${vm} PRIVATE core)
  target_link_libraries(rationed_${vm} PRIVATE skitter skitter_formats)
  link_as_lua_module(rationed_${vm} ${vm})
  set_target_properties(rationed_${vm} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/rationed/${vm}/skitter)
endforeach()

# The libraries that a VM must start with before it can load a sanitised module.
set(preload "")
if(SKITTER_SANITIZE MATCHES "address")
  set(asan libasan.so)
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    set(asan libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  endif()
  foreach(library ${asan} libstdc++.so)
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${library}
                    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(APPEND preload "${path} ")
  endforeach()
endif()
file(WRITE ${PROJECT_BINARY_DIR}/sanitizer-preload "${preload}")

# Programs are looked for when a test runs, so that a missing one fails its tests and no others.
set(run ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR})

# This output names each case as it starts, so that a timeout shows which one hung.
set(busted tests/busted_main.lua --output=gtest)

file(GLOB specs CONFIGURE_DEPENDS spec/*_spec.lua)
foreach(spec IN LISTS specs)
  get_filename_component(name ${spec} NAME_WE)
  foreach(vm lua5.4 luajit)
    add_test(NAME ${vm}/${name} COMMAND ${run} lua ${vm} ${busted} tests/spec/${name}.lua)
    set_tests_properties(${vm}/${name} PROPERTIES TIMEOUT 600)
  endforeach()
endforeach()

# Tests with this label are left to `./dev test --full`: the soak, and the second VM's copies of long
# tests of the core.
set_tests_properties(lua5.4/soak_spec luajit/soak_spec lua5.4/limits_spec lua5.4/tiled_spec
  lua5.4/trips_spec lua5.4/crawl_trips_spec lua5.4/side_trips_spec PROPERTIES LABELS full)

# The longest start first, so that no core idles at the end of a first run.
set_tests_properties(lua5.4/limits_spec luajit/limits_spec lua5.4/script_errors_spec
  luajit/side_trips_spec PROPERTIES COST 30)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_subdirectory(fuzz)

add_test(NAME lint/cycles_spec COMMAND ${run} lua lua5.4 ${busted} tests/lint/cycles_spec.lua)

# These install what has been built and use it as a stranger would, without a sanitizer's runtime.
file(GLOB install_specs CONFIGURE_DEPENDS install/*_spec.lua)
if(NOT SKITTER_SANITIZE)
  foreach(spec IN LISTS install_specs)
    get_filename_component(name ${spec} NAME_WE)
    add_test(NAME install/${name} COMMAND ${run} lua lua5.4 ${busted} tests/install/${name}.lua)
    set_tests_properties(install/${name} PROPERTIES
      TIMEOUT 1500 RESOURCE_LOCK display ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  endforeach()
  # It builds the core again for each way of installing.
  set_tests_properties(install/rock_spec PROPERTIES LABELS full)
endif()

file(GLOB games CONFIGURE_DEPENDS love/*/main.lua)
foreach(main IN LISTS games)
  get_filename_component(game ${main} DIRECTORY)
  get_filename_component(name ${game} NAME)
  add_test(NAME love/${name} COMMAND ${run} love ${game})
  # Two xvfb-runs that start together can pick the same display.
  set_tests_properties(love/${name} PROPERTIES RESOURCE_LOCK display COST 20)
endforeach()
