# One source, built once for each Lua that is installed. Only the headers are taken: the module
# uses the Lua of the process that loads it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)

# The parsers know nothing of Lua and are slow to compile, so the modules share one build of them.
set(parsers ${CMAKE_CURRENT_SOURCE_DIR}/formats/parsers.cpp
            ${CMAKE_CURRENT_SOURCE_DIR}/formats/layer_data.c)
list(REMOVE_ITEM sources ${parsers})
add_library(skitter_formats STATIC ${parsers})
target_include_directories(skitter_formats PUBLIC .)
target_include_directories(skitter_formats SYSTEM PRIVATE ${JSON_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(skitter_formats PRIVATE ZLIB::ZLIB EXPAT::EXPAT ${ZSTD_LIBRARY})

# zig cannot link a bundle, and Lua loads a dynamic library just as well.
if(APPLE AND SKITTER_PLATFORM)
  set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -shared)
endif()

# Tests call this too, for modules of their own.
function(link_as_lua_module target vm)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME native)
  if(WIN32)
    # Here a module has to name its Lua's library. LÖVE and LuaJIT call theirs lua51.dll.
    set(library lua54)
    if(vm STREQUAL "luajit")
      set(library lua51)
    endif()
    find_library(SKITTER_${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(${target} PRIVATE ${SKITTER_${library}_LIBRARY})
  elseif(APPLE)
    target_link_options(${target} PRIVATE "SHELL:-undefined dynamic_lookup")
  else()
    # Hidden visibility alone leaves the C++ library's own symbols exported.
    target_link_options(${target} PRIVATE
                        LINKER:--version-script,${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  endif()
endfunction()

function(add_lua_module vm include_dir)
  add_library(native_${vm} MODULE ${sources})
  target_include_directories(native_${vm} PRIVATE .)
  target_include_directories(native_${vm} SYSTEM PRIVATE ${include_dir})
  target_link_libraries(native_${vm} PRIVATE skitter skitter_formats)
  link_as_lua_module(native_${vm} ${vm})
  set_target_properties(native_${vm} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${vm}/skitter INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

if(lua54_headers)
  add_lua_module(lua5.4 ${lua54_headers})
endif()
if(luajit_headers)
  add_lua_module(luajit ${luajit_headers})
endif()
