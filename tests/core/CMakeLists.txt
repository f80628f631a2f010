find_package(Threads REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
get_filename_component(levels ${PROJECT_SOURCE_DIR}/../shared/levels ABSOLUTE)

# Every *_test.c is a program of its own; the other sources are shared between them.
file(GLOB programs CONFIGURE_DEPENDS *_test.c)
if(CMAKE_CROSSCOMPILING)
  list(FILTER programs EXCLUDE REGEX "/bvh_embree_test")
endif()
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE skitter_internals ${CMOCKA_LIBRARY} Threads::Threads)
  target_include_directories(${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_compile_definitions(${name} PRIVATE
    REAL_LEVELS="${levels}" GOLDEN_FILES="${PROJECT_SOURCE_DIR}/tests/golden")
  add_test(NAME core/${name} COMMAND ${name})
endforeach()

# All of the core's C headers in one file, which compiles only while no two define the same name.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/runtime
     ${PROJECT_SOURCE_DIR}/runtime/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.c CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_link_libraries(all_headers PRIVATE skitter_internals)

target_link_libraries(meshopt_test PRIVATE skitter_meshopt)
if(TARGET bvh_embree_test)
  target_link_libraries(bvh_embree_test PRIVATE embree_peer)
endif()

include(ScalarBvh.cmake)

# Under AddressSanitizer these take minutes to compile, and other tests reach the same sources.
if(SKITTER_SANITIZE MATCHES "address")
  set_target_properties(scalar_bvh bvh_scalar_test nav_levels_test PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(core/bvh_scalar_test core/nav_levels_test PROPERTIES DISABLED ON)
endif()
