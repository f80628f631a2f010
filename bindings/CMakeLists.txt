# One source, built once for each Lua that is installed. Only the headers are taken: the module
# uses the Lua of the process that loads it.
file(GLOB sources CONFIGURE_DEPENDS *.c)

function(add_lua_module vm include_dir)
  add_library(native_${vm} MODULE ${sources})
  target_include_directories(native_${vm} SYSTEM PRIVATE ${include_dir})
  target_link_libraries(native_${vm} PRIVATE skitter ZLIB::ZLIB)
  set_target_properties(native_${vm} PROPERTIES
    PREFIX "" OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${vm}/skitter
    INSTALL_RPATH_USE_LINK_PATH ON)
  if(APPLE)
    target_link_options(native_${vm} PRIVATE -undefined dynamic_lookup)
  elseif(UNIX)
    # Hidden visibility alone leaves the C++ library's templates exported.
    target_link_options(native_${vm} PRIVATE LINKER:--exclude-libs,libskitter.a)
  endif()
endfunction()

if(lua54_headers)
  add_lua_module(lua5.4 ${lua54_headers})
endif()
if(luajit_headers)
  add_lua_module(luajit ${luajit_headers})
endif()
