add_subdirectory(core)
add_subdirectory(bench)

if(NOT SKITTER_LUA)
  return()
endif()

add_subdirectory(fuzz)

# The whole module again, unoptimised, to show that the build type does not change a result.
get_target_property(core_sources skitter SOURCES)
get_target_property(binding_sources native_lua5.4 SOURCES)
add_library(native_debug MODULE ${core_sources} ${binding_sources})
target_include_directories(native_debug PRIVATE $<TARGET_PROPERTY:skitter,INCLUDE_DIRECTORIES>)
target_include_directories(native_debug SYSTEM PRIVATE ${lua54_headers})
target_link_libraries(native_debug PRIVATE skitter_recast skitter_cglm ZLIB::ZLIB)
target_compile_options(native_debug PRIVATE -O0 -UNDEBUG)
set_target_properties(native_debug PROPERTIES
  EXCLUDE_FROM_ALL ON PREFIX "" OUTPUT_NAME native
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/debug/skitter)
add_test(NAME build_debug_module
         COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target native_debug)
set_tests_properties(build_debug_module PROPERTIES FIXTURES_SETUP debug_module RUN_SERIAL ON)

# Each module again, with the means to make it and its VM run out of memory.
foreach(vm lua5.4 luajit)
  if(NOT TARGET native_${vm})
    continue()
  endif()
  add_library(rationed_${vm} MODULE support/rationed.c $<TARGET_OBJECTS:native_${vm}>)
  target_include_directories(rationed_${vm} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:native_${vm},INCLUDE_DIRECTORIES>)
  target_include_directories(rationed_${vm} PRIVATE core)
  target_link_libraries(rationed_${vm} PRIVATE skitter ZLIB::ZLIB)
  target_link_options(rationed_${vm} PRIVATE $<TARGET_PROPERTY:native_${vm},LINK_OPTIONS>)
  set_target_properties(rationed_${vm} PROPERTIES
    PREFIX "" OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/rationed/${vm}/skitter)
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

# A sanitised build is barely optimised as it is, and slow to make twice.
if(NOT SKITTER_SANITIZE MATCHES "address")
  set_tests_properties(lua5.4/save_spec luajit/save_spec PROPERTIES FIXTURES_REQUIRED debug_module)
endif()

# These install what has been built and use it as a stranger would, without a sanitizer's runtime.
file(GLOB install_specs CONFIGURE_DEPENDS install/*_spec.lua)
if(NOT SKITTER_SANITIZE)
  foreach(spec IN LISTS install_specs)
    get_filename_component(name ${spec} NAME_WE)
    add_test(NAME install/${name} COMMAND ${run} lua lua5.4 ${busted} tests/install/${name}.lua)
    set_tests_properties(install/${name} PROPERTIES
      TIMEOUT 1500 RESOURCE_LOCK display ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  endforeach()
endif()

file(GLOB games CONFIGURE_DEPENDS love/*/main.lua)
foreach(main IN LISTS games)
  get_filename_component(game ${main} DIRECTORY)
  get_filename_component(name ${game} NAME)
  add_test(NAME love/${name} COMMAND ${run} love ${game})
  # Two xvfb-runs that start together can pick the same display.
  set_tests_properties(love/${name} PROPERTIES RESOURCE_LOCK display)
endforeach()
