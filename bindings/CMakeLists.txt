# One source, built once for each Lua that is installed. Only the headers are taken: the module
# uses the Lua of the process that loads it.
file(GLOB sources CONFIGURE_DEPENDS *.c)

function(add_lua_module vm include_dir)
  add_library(native_${vm} MODULE ${sources})
  target_include_directories(native_${vm} SYSTEM PRIVATE ${include_dir})
  target_link_libraries(native_${vm} PRIVATE skitter)
  set_target_properties(native_${vm} PROPERTIES
    PREFIX "" OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${vm}/skitter)
  if(APPLE)
    target_link_options(native_${vm} PRIVATE -undefined dynamic_lookup)
  endif()
endfunction()

find_path(LUA54_INCLUDE_DIR lua5.4/lua.h)
find_path(LUAJIT_INCLUDE_DIR luajit.h PATH_SUFFIXES luajit-2.1)

if(LUA54_INCLUDE_DIR)
  add_lua_module(lua5.4 ${LUA54_INCLUDE_DIR}/lua5.4)
endif()
if(LUAJIT_INCLUDE_DIR)
  add_lua_module(luajit ${LUAJIT_INCLUDE_DIR})
endif()
if(NOT LUA54_INCLUDE_DIR AND NOT LUAJIT_INCLUDE_DIR)
  message(FATAL_ERROR "No Lua headers were found. Install liblua5.4-dev or libluajit-5.1-dev, "
                      "or pass -DSKITTER_LUA=OFF to build the C library alone.")
endif()
