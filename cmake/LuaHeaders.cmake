# Sets lua54_headers and luajit_headers to their folders, or to nothing. For a rock, it also sets
# rock_vm.

function(read_lua_version folder result)
  set(line "")
  if(EXISTS "${folder}/lua.h")
    file(STRINGS "${folder}/lua.h" line REGEX "^#define[ \t]+LUA_VERSION_NUM")
  endif()
  string(REGEX MATCH "[0-9]+" number "${line}")
  set(${result} "${number}" PARENT_SCOPE)
endfunction()

find_path(SKITTER_LUA54_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4)
find_path(SKITTER_LUAJIT_INCLUDE_DIR luajit.h PATH_SUFFIXES luajit-2.1)

set(lua54_headers "")
set(luajit_headers "")
read_lua_version("${SKITTER_LUA54_INCLUDE_DIR}" found_version)
if(found_version EQUAL 504)
  set(lua54_headers "${SKITTER_LUA54_INCLUDE_DIR}")
endif()
if(SKITTER_LUAJIT_INCLUDE_DIR)
  set(luajit_headers "${SKITTER_LUAJIT_INCLUDE_DIR}")
endif()

if(SKITTER_ROCK_INCDIR)
  read_lua_version("${SKITTER_ROCK_INCDIR}" rock_version)
  if(rock_version EQUAL 504)
    set(rock_vm lua5.4)
    set(lua54_headers "${SKITTER_ROCK_INCDIR}")
  elseif(rock_version EQUAL 501)
    # LuaJIT shares the trees of Lua 5.1, whose headers LuaRocks may have picked.
    set(rock_vm luajit)
    set(lua54_headers "")
    if(EXISTS "${SKITTER_ROCK_INCDIR}/luajit.h")
      set(luajit_headers "${SKITTER_ROCK_INCDIR}")
    elseif(NOT luajit_headers)
      message(FATAL_ERROR "skitter's rock for Lua 5.1 runs on LuaJIT, whose headers were not "
                          "found. Install libluajit-5.1-dev, or use luarocks --lua-version 5.4.")
    endif()
  else()
    message(FATAL_ERROR "skitter runs on Lua 5.4 and LuaJIT, but ${SKITTER_ROCK_INCDIR} holds "
                        "neither's headers. Use luarocks --lua-version 5.4 or 5.1.")
  endif()
endif()

if(NOT lua54_headers AND NOT luajit_headers)
  message(FATAL_ERROR "No Lua headers were found. Install liblua5.4-dev or libluajit-5.1-dev, "
                      "or pass -DSKITTER_LUA=OFF to build the C library alone.")
endif()
