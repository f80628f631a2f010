find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# Every *_test.c is a program of its own; the other sources are shared between them.
file(GLOB programs CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE skitter_internals ${CMOCKA_LIBRARY})
  add_test(NAME core/${name} COMMAND ${name})
endforeach()
