#include "support/binding.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    CONTEXT_UPVALUE = 1,
    ROW_UPVALUE
};

static const char *const TYPE_NAMES[BIND_TYPE_COUNT] = {
    "vec",   "quat",     "world", "agent", "target", "fixture",     "level",    "model", "spline",
    "ghost", "recorder", "tree",  "match", "bytes",  "host_result", "document", "core",
};

// Every function is a closure over this and its row.
typedef struct bind_context {
    const void *metatables[BIND_TYPE_COUNT];
    int references[BIND_TYPE_COUNT];
    int skips_frame; // a registry reference to a Lua function; see bind_fail
} bind_context;

static bind_context *get_context(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(CONTEXT_UPVALUE));
}

// Pushes "file:line: " for the nearest Lua frame that is not skitter's own, or "".
static void push_caller(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline <= 0) {
            continue;
        }
        lua_rawgeti(L, LUA_REGISTRYINDEX, get_context(L)->skips_frame);
        lua_pushstring(L, frame.source);
        bool skipped = lua_pcall(L, 1, 1, 0) == 0 && lua_toboolean(L, -1);
        lua_pop(L, 1);
        if (!skipped) {
            // Not `short_src`, which cuts a long path.
            lua_pushfstring(L,
                            "%s:%d: ", frame.source[0] == '@' ? frame.source + 1 : frame.short_src,
                            frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

// caller() gives that prefix to the Lua side.
static int caller(lua_State *L) {
    push_caller(L);
    return 1;
}

// skip_frames(test): `test` tells from a chunk's source whether it is skitter's own.
static int skip_frames(lua_State *L) {
    lua_settop(L, 1);
    get_context(L)->skips_frame = luaL_ref(L, LUA_REGISTRYINDEX);
    return 0;
}

bind_module bind_open_module(lua_State *L) {
    lua_newtable(L);
    bind_context *context = lua_newuserdata(L, sizeof *context);
    context->skips_frame = LUA_REFNIL;
    bind_module module = {L, lua_gettop(L) - 1, lua_gettop(L)};

    lua_newtable(L);
    for (int type = 0; type < BIND_TYPE_COUNT; type++) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
        lua_pushfstring(L, "skitter.%s", TYPE_NAMES[type]);
        lua_setfield(L, -2, "__name");
        context->metatables[type] = lua_topointer(L, -1);
        lua_pushvalue(L, -1);
        context->references[type] = luaL_ref(L, LUA_REGISTRYINDEX);
        lua_setfield(L, -2, TYPE_NAMES[type]);
    }
    lua_setfield(L, module.table, "types");

    lua_newtable(L);
    for (bind_type type = BIND_WORLD; type <= BIND_TARGET; type++) {
        lua_newtable(L);
        lua_setfield(L, -2, TYPE_NAMES[type]);
    }
    lua_setfield(L, module.table, "recording");

    static const bind_function functions[] = {
        {BIND_MODULE, "caller", caller}, {BIND_MODULE, "skip_frames", skip_frames}, {0}};
    bind_add_functions(&module, functions);
    return module;
}

// Raises if any argument after the first `count` is a table of options. Other values may follow,
// since `me:face(me:last_seen())` also passes an age.
static void refuse_options_after(lua_State *L, int count) {
    for (int index = lua_gettop(L); index > count; index--) {
        if (!lua_istable(L, index)) {
            continue;
        }
        if (lua_getmetatable(L, index)) {
            lua_pop(L, 1);
            continue;
        }
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
            if (lua_type(L, -2) == LUA_TSTRING) {
                bind_fail(L, "unknown option '%.60s'; it takes none there", lua_tostring(L, -2));
            }
        }
    }
}

const bind_function *bind_running_row(lua_State *L) {
    return *(const bind_function **)lua_touserdata(L, lua_upvalueindex(ROW_UPVALUE));
}

static int call_checked(lua_State *L) {
    const bind_function *row = bind_running_row(L);
    refuse_options_after(L, row->arguments);
    return row->function(L);
}

static void add_function(const bind_module *module, bind_type owner, const bind_function *row) {
    lua_State *L = module->L;
    const bind_context *context = lua_touserdata(L, module->context);
    int top = lua_gettop(L);
    if (owner == BIND_MODULE) {
        lua_pushvalue(L, module->table);
    } else {
        lua_rawgeti(L, LUA_REGISTRYINDEX, context->references[owner]);
    }
    lua_pushvalue(L, module->context);
    // Not a light userdata: an older LuaJIT refuses some addresses as those.
    *(const bind_function **)lua_newuserdata(L, sizeof(const bind_function *)) = row;
    lua_pushcclosure(L, row->arguments ? call_checked : row->function, 2);
    lua_setfield(L, -2, row->name);
    if (row->recording && owner < BIND_TYPE_COUNT) {
        lua_getfield(L, module->table, "recording");
        lua_getfield(L, -1, TYPE_NAMES[owner]);
        bind_set_text(L, row->name, row->recording == BIND_RECORDED ? "recorded" : "unrecorded");
    }
    lua_settop(L, top);
}

void bind_add_functions(const bind_module *module, const bind_function *functions) {
    for (const bind_function *row = functions; row->name; row++) {
        if (row->owner == BIND_ENTITY) {
            add_function(module, BIND_TARGET, row);
        }
        add_function(module, row->owner == BIND_ENTITY ? BIND_AGENT : row->owner, row);
    }
}

bool bind_is_own_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index) || !lua_getupvalue(L, index, CONTEXT_UPVALUE)) {
        return false;
    }
    bool is_own = lua_touserdata(L, -1) == get_context(L);
    lua_pop(L, 1);
    return is_own;
}

bool bind_is(lua_State *L, int index, bind_type type) {
    int wanted = type < BIND_LEVEL ? LUA_TTABLE : LUA_TUSERDATA;
    if (lua_type(L, index) != wanted || !lua_getmetatable(L, index)) {
        return false;
    }
    bool matches = lua_topointer(L, -1) == get_context(L)->metatables[type];
    lua_pop(L, 1);
    return matches;
}

void bind_push_type(lua_State *L, bind_type type) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, get_context(L)->references[type]);
}

void bind_set_type(lua_State *L, bind_type type) {
    bind_push_type(L, type);
    lua_setmetatable(L, -2);
}

void *bind_new_handle(lua_State *L, bind_type type) {
    void **handle = lua_newuserdata(L, sizeof *handle);
    *handle = NULL;
    bind_set_type(L, type);
    return handle;
}

void *bind_check_handle(lua_State *L, int index, bind_type type, const char *name) {
    if (!bind_is(L, index, type)) {
        char expected[32];
        snprintf(expected, sizeof expected, "a %s", TYPE_NAMES[type]);
        bind_fail_type(L, index, name, expected);
    }
    void *object = *(void **)lua_touserdata(L, index);
    if (!object) {
        bind_fail(L, "the %s has been freed", TYPE_NAMES[type]);
    }
    return object;
}

void *bind_take_handle(lua_State *L, bind_type type) {
    if (!bind_is(L, 1, type)) {
        return NULL;
    }
    void **handle = lua_touserdata(L, 1);
    void *object = *handle;
    *handle = NULL;
    return object;
}

void *bind_scratch(lua_State *L, size_t count, size_t item_size) {
    if (count > INT32_MAX / item_size) {
        bind_fail(L, "%zu items are too many", count);
    }
    return memset(lua_newuserdata(L, count * item_size), 0, count * item_size);
}

bind_list bind_new_list(lua_State *L, size_t capacity, size_t item_size) {
    return (bind_list){bind_scratch(L, capacity, item_size), 0, capacity};
}

void bind_fail(lua_State *L, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    push_caller(L);
    lua_pushfstring(L, "%s: %s", bind_running_row(L)->name, message);
    lua_concat(L, 2);
    for (;;) {
        lua_error(L); // never returns, but is not declared so
    }
}

void bind_fail_type(lua_State *L, int index, const char *name, const char *expected) {
    if (strcmp(name, "self") == 0) {
        bind_fail(L, "must be called on %s, with a colon", expected);
    }
    if (lua_isnoneornil(L, index)) {
        bind_fail(L, "%s is missing; it must be %s", name, expected);
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        bind_fail(L, "%s must be %s, got the string \"%.60s\"", name, expected,
                  lua_tostring(L, index));
    }
    const char *found = luaL_typename(L, index);
    for (int type = 0; type < BIND_TYPE_COUNT; type++) {
        found = bind_is(L, index, type) ? TYPE_NAMES[type] : found;
    }
    bind_fail(L, "%s must be %s, got %s %s", name, expected, found[0] == 'a' ? "an" : "a", found);
}

void bind_require(lua_State *L, skt_status status, const skt_error *error) {
    if (status != SKT_OK) {
        bind_fail(L, "%s", error->message);
    }
}

int bind_failure(lua_State *L, const skt_error *error) {
    if (error->status <= SKT_NO_MEMORY) {
        bind_fail(L, "%s", error->message);
    }
    lua_pushnil(L);
    if (error->status == SKT_BAD_DATA) {
        lua_pushstring(L, error->message);
        return 2;
    }
    lua_pushstring(L, skt_status_name(error->status));
    lua_pushfstring(L, "%s: %s", bind_running_row(L)->name, error->message);
    return 3;
}

void bind_set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

void bind_set_integer(lua_State *L, const char *key, lua_Integer integer) {
    lua_pushinteger(L, integer);
    lua_setfield(L, -2, key);
}

void bind_set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

void bind_set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

// Cut to what a number holds exactly on either VM.
void bind_push_digest(lua_State *L, uint64_t digest) {
    lua_pushnumber(L, (lua_Number)(digest >> 11));
}

void bind_push_vec(lua_State *L, skt_vec3 vector) {
    lua_createtable(L, 0, 3);
    bind_set_number(L, "x", vector.x);
    bind_set_number(L, "y", vector.y);
    bind_set_number(L, "z", vector.z);
    bind_set_type(L, BIND_VEC);
}

void bind_push_quat(lua_State *L, skt_quat rotation) {
    lua_createtable(L, 0, 4);
    bind_set_number(L, "x", rotation.x);
    bind_set_number(L, "y", rotation.y);
    bind_set_number(L, "z", rotation.z);
    bind_set_number(L, "w", rotation.w);
    bind_set_type(L, BIND_QUAT);
}

void bind_set_vec(lua_State *L, const char *key, skt_vec3 vector) {
    bind_push_vec(L, vector);
    lua_setfield(L, -2, key);
}
