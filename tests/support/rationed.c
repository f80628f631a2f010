// Linked into a copy of the native module, so that a spec can make the core or Lua short of memory.
#include <lauxlib.h>
#include <lua.h>

#include "rationed_memory.h"
#include "skitter/base.h"

static ration core_memory;

typedef struct lua_memory {
    ration ration;
    lua_Alloc allocate;
    void *user;
} lua_memory;

// Lua counts on shrinking never to fail.
static void *allocate_for_lua(void *user, void *block, size_t old_size, size_t size) {
    lua_memory *self = user;
    if (size > (block ? old_size : 0) && refuses(&self->ration)) {
        return NULL;
    }
    return self->allocate(self->user, block, old_size, size);
}

// run(heap, allowed, stays_short, fn) gives whether a request was refused, and then as pcall does.
static int run(lua_State *L) {
    static const char *const HEAPS[] = {"core", "lua", NULL};
    lua_memory own = {0};
    ration *heap = luaL_checkoption(L, 1, NULL, HEAPS) == 0 ? &core_memory : &own.ration;
    long allowed = (long)luaL_checkinteger(L, 2);
    lua_settop(L, 4);

    own.allocate = lua_getallocf(L, &own.user);
    lua_setallocf(L, allocate_for_lua, &own);
    begin_shortage(heap, allowed, lua_toboolean(L, 3));
    bool worked = lua_pcall(L, 0, 1, 0) == 0;
    bool was_short = end_shortage(heap);
    lua_setallocf(L, own.allocate, own.user);

    lua_pushboolean(L, was_short);
    lua_pushboolean(L, worked);
    lua_pushvalue(L, 4);
    return 3;
}

static int count_blocks(lua_State *L) {
    lua_pushinteger(L, core_memory.blocks);
    return 1;
}

// Call it before the core has made anything.
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    int luaopen_rationed(lua_State *L) {
    skt_set_allocator(rationed, &core_memory);
    lua_newtable(L);
    lua_pushcfunction(L, run);
    lua_setfield(L, -2, "run");
    lua_pushcfunction(L, count_blocks);
    lua_setfield(L, -2, "blocks");
    return 1;
}
