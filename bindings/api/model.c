// The models that level files are read into. Only scripts/skitter/level/mesh_file.lua sees them.
#include "support/arguments.h"

// The arguments of read_model, and what it keeps above them.
enum {
    BYTES = 1,
    NAME,
    READER,
    FILE_UP,
    PROTECTED_READ,
    KEPT_FILES,
};

typedef struct file_request {
    const char *path;
    const char *bytes;
    size_t size;
} file_request;

// Takes a request, the reader and the table that keeps files from the collector.
static int answer_request(lua_State *L) {
    file_request *request = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    lua_pushstring(L, request->path);
    lua_call(L, 1, 1);
    if (lua_type(L, -1) == LUA_TSTRING) {
        request->bytes = lua_tolstring(L, -1, &request->size);
        lua_rawseti(L, 3, (int)lua_rawlen(L, 3) + 1);
    }
    return 0;
}

// The core is on the stack, so nothing here may raise.
static bool read_beside(const char *path, const void **bytes, size_t *size, void *user) {
    lua_State *L = user;
    file_request request = {.path = path};
    lua_pushvalue(L, PROTECTED_READ);
    lua_pushlightuserdata(L, &request);
    lua_pushvalue(L, READER);
    lua_pushvalue(L, KEPT_FILES);
    if (lua_pcall(L, 3, 0, 0) != 0) {
        lua_pop(L, 1);
        return false;
    }
    *bytes = request.bytes;
    *size = request.size;
    return request.bytes != NULL;
}

// Whatever is wrong with a file is an outcome, not the caller's mistake.
static int push_refusal(lua_State *L, skt_error *error) {
    error->status = SKT_BAD_DATA;
    return bind_failure(L, error);
}

// read_model(bytes, name, reader, file_up) gives a model, or nil and a message.
static int read_model(lua_State *L) {
    bind_text(L, BYTES, "bytes");
    skt_model_file file = {
        .name = bind_text(L, NAME, "name"), .read_beside = read_beside, .user = L};
    file.bytes = lua_tolstring(L, BYTES, &file.size);
    lua_settop(L, FILE_UP);
    const char *file_up = lua_tostring(L, FILE_UP);
    lua_pushcfunction(L, answer_request);
    lua_newtable(L);

    skt_error error;
    skt_model **model = bind_new_handle(L, BIND_MODEL);
    if (skt_model_read_file(&file, model, &error) != SKT_OK) {
        return push_refusal(L, &error);
    }
    if (file_up) {
        skt_model_set_up(*model, file_up[0] == 'z' ? SKT_Z_UP : SKT_Y_UP);
    }
    return 1;
}

// model:part(index) gives three names and the parent's index, or nothing past the last part.
static int model_part(lua_State *L) {
    const skt_model *model = bind_check_handle(L, 1, BIND_MODEL, "self");
    size_t index = (size_t)bind_whole(L, 2, "index", 1, INT32_MAX) - 1;
    skt_model_part part;
    if (!skt_model_get_part(model, index, &part)) {
        return 0;
    }
    lua_pushstring(L, part.object);
    lua_pushstring(L, part.group);
    lua_pushstring(L, part.material);
    lua_pushinteger(L, part.parent + 1);
    lua_pushboolean(L, part.group_is_list);
    return 5;
}

// model:add_part(index, level, scale, layer) gives true, or nil and a message.
static int model_add_part(lua_State *L) {
    const skt_model *model = bind_check_handle(L, 1, BIND_MODEL, "self");
    size_t index = (size_t)bind_whole(L, 2, "index", 1, INT32_MAX) - 1;
    skt_level *level = bind_check_handle(L, 3, BIND_LEVEL, "level");
    float scale = (float)bind_number(L, 4, "scale");

    skt_error error;
    if (skt_level_add_part(level, model, index, scale, lua_tostring(L, 5), &error) != SKT_OK) {
        return push_refusal(L, &error);
    }
    lua_pushboolean(L, true);
    return 1;
}

BIND_FINALIZER(model_free, BIND_MODEL, skt_model_destroy)

const bind_function bind_model_functions[] = {
    {BIND_MODULE, "read_model", read_model},     {BIND_MODEL, "part", model_part, 2},
    {BIND_MODEL, "add_part", model_add_part, 5}, {BIND_MODEL, "free", model_free, 1},
    {BIND_MODEL, "__gc", model_free, 1},         {0},
};
