// Bytes that the core has made, on their way to being a Lua string.
#include "support/binding.h"

static int bytes_free(lua_State *L) {
    skt_bytes_free(&(skt_bytes){.data = bind_take_handle(L, BIND_BYTES)});
    return 0;
}

int bind_push_bytes(lua_State *L, void **owner, skt_bytes *bytes) {
    *owner = bytes->data;
    lua_pushlstring(L, (const char *)bytes->data, bytes->size);
    *owner = NULL;
    skt_bytes_free(bytes);
    return 1;
}

const bind_function bind_bytes_functions[] = {
    {BIND_BYTES, "__gc", bytes_free, 1},
    {0},
};
