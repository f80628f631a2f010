# Every *_fuzz.c is a libFuzzer target. In an ordinary build it only runs its seeds, as a test.
set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)

add_library(fuzz_harness STATIC harness.c)
target_link_libraries(fuzz_harness PUBLIC skitter_internals)
target_compile_definitions(fuzz_harness PUBLIC
  FUZZ_ROOT="${PROJECT_SOURCE_DIR}" FUZZ_YARD="${CMAKE_CURRENT_SOURCE_DIR}/yard.obj"
  FUZZ_BAKES="${seeds}/yard.bake")
if(SKITTER_FUZZ)
  target_compile_options(skitter PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_definitions(skitter PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
  # Tracing the checksum's loop would take half the time, and teach the fuzzer nothing.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/runtime/base/digest.c TARGET_DIRECTORY skitter
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  target_link_options(fuzz_harness INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_harness PRIVATE replay.c)
  add_test(NAME fuzz/seeds COMMAND ${PROJECT_SOURCE_DIR}/tests/run.sh ${PROJECT_BINARY_DIR}
                                   lua lua5.4 tests/fuzz/seeds.lua ${seeds})
  set_tests_properties(fuzz/seeds PROPERTIES FIXTURES_SETUP fuzz_seeds)
endif()

file(GLOB programs CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS programs)
  get_filename_component(program ${source} NAME_WE)
  string(REGEX REPLACE "_fuzz$" "" name ${program})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE fuzz_harness)
  if(NOT SKITTER_FUZZ)
    add_test(NAME fuzz/${name} COMMAND ${program} ${seeds}/${name}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(fuzz/${name} PROPERTIES FIXTURES_REQUIRED fuzz_seeds)
  elseif(NOT name MATCHES "^(obj|gltf|map)$")
    target_sources(${program} PRIVATE mutator.c)
  endif()
endforeach()

target_link_libraries(map_fuzz PRIVATE skitter_formats)
if(SKITTER_FUZZ)
  target_compile_options(skitter_formats PRIVATE -fsanitize=fuzzer-no-link)
endif()

# This one holds a Lua of its own, with the bindings built in.
find_library(LUA54_LIBRARY NAMES lua5.4 lua54 lua-5.4 lua REQUIRED)
get_target_property(binding_sources native_lua5.4 SOURCES)
get_target_property(binding_libraries native_lua5.4 LINK_LIBRARIES)
target_sources(lua_save_fuzz PRIVATE ${binding_sources})
target_include_directories(lua_save_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
target_include_directories(lua_save_fuzz SYSTEM PRIVATE ${lua54_headers})
target_link_libraries(lua_save_fuzz PRIVATE ${binding_libraries} ${LUA54_LIBRARY})
if(SKITTER_FUZZ)
  target_compile_options(lua_save_fuzz PRIVATE -fsanitize=fuzzer-no-link)
endif()
