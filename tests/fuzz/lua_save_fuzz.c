// Restores a save through the Lua package: the value decoder, and all that trusts its tables.
// lua_save.lua holds the promises.
#include <lauxlib.h>
#include <lualib.h>

#include "harness.h"

int luaopen_skitter_native(lua_State *L);

static void require_success(lua_State *L, int status) {
    if (status != LUA_OK) {
        fuzz_fail(lua_tostring(L, -1), __FILE__, __LINE__);
    }
}

// Leaves the script's function on the stack.
static lua_State *start_lua(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    require_success(L, luaL_loadfile(L, FUZZ_ROOT "/tests/fuzz/lua_save.lua"));
    lua_pushliteral(L, FUZZ_ROOT);
    lua_pushliteral(L, FUZZ_BAKES);
    lua_pushcfunction(L, luaopen_skitter_native);
    require_success(L, lua_pcall(L, 3, 1, 0));
    return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    L = L ? L : start_lua();
    skt_bytes bytes = fuzz_seal(data, size);
    lua_pushvalue(L, -1);
    lua_pushlstring(L, (const char *)bytes.data, bytes.size);
    skt_bytes_free(&bytes);
    require_success(L, lua_pcall(L, 1, 1, 0));
    fuzz_accepted += lua_toboolean(L, -1);
    lua_pop(L, 1);
    return 0;
}
