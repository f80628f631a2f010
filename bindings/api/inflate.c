// zlib and gzip data, which Tiled stores its layers as.
#define ZLIB_CONST
#include <zlib.h>

#include "support/arguments.h"

enum {
    ZLIB_OR_GZIP = MAX_WBITS + 32
};

// inflate(bytes, size) gives at most `size` bytes, or nil and a reason.
static int inflate_bytes(lua_State *L) {
    bind_text(L, 1, "bytes");
    size_t packed_size;
    const char *packed = lua_tolstring(L, 1, &packed_size);
    size_t size = (size_t)bind_whole(L, 2, "size", 0, SKT_MAX_FILE_BYTES);
    // One to spare, so that zlib has room to find the end of the data.
    char *unpacked = bind_scratch(L, size + 1, 1);

    z_stream stream = {.next_in = (const Bytef *)packed,
                       .avail_in = (uInt)packed_size,
                       .next_out = (Bytef *)unpacked,
                       .avail_out = (uInt)size + 1};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_STREAM_END && stream.total_out <= size) {
        lua_pushlstring(L, unpacked, stream.total_out);
        return 1;
    }

    lua_pushnil(L);
    if (stream.total_out > size) {
        lua_pushliteral(L, "there is too much of it");
    } else if (status == Z_BUF_ERROR) {
        lua_pushliteral(L, "it is cut off");
    } else {
        lua_pushstring(L, stream.msg ? stream.msg : zError(status));
    }
    return 2;
}

const bind_function bind_inflate_functions[] = {
    {BIND_MODULE, "inflate", inflate_bytes},
    {0},
};
