find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# Every *_test.c is a program of its own; the other sources are shared between them.
file(GLOB programs CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE skitter_internals ${CMOCKA_LIBRARY})
  add_test(NAME core/${name} COMMAND ${name})
endforeach()

# Embree is the BVH's oracle. Without it, that test reports itself as skipped.
foreach(version 4 3)
  find_path(EMBREE${version}_INCLUDE_DIR embree${version}/rtcore.h)
  find_library(EMBREE${version}_LIBRARY embree${version})
  if(EMBREE${version}_INCLUDE_DIR AND EMBREE${version}_LIBRARY)
    target_include_directories(bvh_embree_test SYSTEM PRIVATE ${EMBREE${version}_INCLUDE_DIR})
    target_link_libraries(bvh_embree_test PRIVATE ${EMBREE${version}_LIBRARY})
    target_compile_definitions(bvh_embree_test PRIVATE EMBREE_VERSION=${version})
    break()
  endif()
endforeach()
get_filename_component(levels ${PROJECT_SOURCE_DIR}/../shared/levels ABSOLUTE)
target_compile_definitions(bvh_embree_test PRIVATE REAL_LEVELS="${levels}")
set_tests_properties(core/bvh_embree_test PROPERTIES SKIP_RETURN_CODE 77)

include(ScalarBvh.cmake)
