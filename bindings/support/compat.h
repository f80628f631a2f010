// The few calls in which Lua 5.4 and LuaJIT differ.
#ifndef BIND_COMPAT_H
#define BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

#if LUA_VERSION_NUM == 501
#define BIND_LUAJIT
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}
#endif

// lua_rawgeti, giving the item's type.
static inline int bind_push_item(lua_State *L, int table, int index) {
#ifdef BIND_LUAJIT
    lua_rawgeti(L, table, index);
    return lua_type(L, -1);
#else
    return lua_rawgeti(L, table, index);
#endif
}

// LuaJIT's lua_Integer is only as wide as a pointer.
static inline void bind_push_whole(lua_State *L, int64_t whole) {
#ifdef BIND_LUAJIT
    lua_pushnumber(L, (lua_Number)whole);
#else
    lua_pushinteger(L, whole);
#endif
}

#endif
