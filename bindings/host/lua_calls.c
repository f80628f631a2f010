// native.host: the calls of host.h, for Lua. Each that can fail gives nil and the cause.
#include <string.h>

#include "host/host.h"
#include "support/arguments.h"

// As scripts/skitter/loader/platforms.lua names them.
#if defined(_WIN32)
#define SYSTEM "windows"
#elif defined(__APPLE__)
#define SYSTEM "macos"
#elif defined(__linux__)
#define SYSTEM "linux"
#else
#define SYSTEM "bsd"
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define PROCESSOR "x64"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PROCESSOR "arm64"
#elif defined(__i386__) || defined(_M_IX86)
#define PROCESSOR "x86"
#elif defined(__arm__)
#define PROCESSOR "arm"
#else
#define PROCESSOR "other"
#endif

// What a call gives to Lua when it succeeds.
typedef enum reply {
    REPLY_TRUE,
    REPLY_FLAG,
    REPLY_TEXT,
    REPLY_KIND,
    REPLY_NAMES,
} reply;

static void push_names(lua_State *L, host_view view) {
    lua_newtable(L);
    int count = 0;
    for (const char *name = view.text; name < view.text + view.size; name += strlen(name) + 1) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
}

static int push_failure(lua_State *L, const char *cause) {
    lua_pushnil(L);
    lua_pushstring(L, cause);
    return 2;
}

static int push_view(lua_State *L, host_view view, reply form) {
    if (view.failed) {
        return push_failure(L, view.text);
    }
    switch (form) {
    case REPLY_TRUE:
    case REPLY_FLAG:
        lua_pushboolean(L, form == REPLY_TRUE || view.number != 0);
        return 1;
    case REPLY_TEXT:
        lua_pushlstring(L, view.text, view.size);
        return 1;
    case REPLY_KIND:
        lua_pushstring(L, view.size > 0 ? view.text : NULL);
        bind_push_whole(L, (int64_t)view.number);
        return 2;
    case REPLY_NAMES:
        push_names(L, view);
        return 1;
    }
    return 0;
}

// `owner` is a handle, so that the collector frees the result if pushing it raises.
static int push_result(lua_State *L, host_result **owner, reply form) {
    if (!*owner) {
        return push_failure(L, "not enough memory");
    }
    int count = push_view(L, host_view_of(*owner), form);
    host_free(*owner);
    *owner = NULL;
    return count;
}

static int result_free(lua_State *L) {
    host_free(bind_take_handle(L, BIND_HOST_RESULT));
    return 0;
}

// The system would stop at a zero byte and take another file, so such a path becomes the empty one,
// which names nothing.
static const char *check_path(lua_State *L, int index) {
    const char *path = bind_text(L, index, "path");
    return strlen(path) == lua_rawlen(L, index) ? path : "";
}

static int call_with_path(lua_State *L, host_result *(*call)(const char *), reply form) {
    const char *path = check_path(L, 1);
    host_result **owner = bind_new_handle(L, BIND_HOST_RESULT);
    *owner = call(path);
    return push_result(L, owner, form);
}

static int sync_folder(lua_State *L) {
    return call_with_path(L, host_sync_folder, REPLY_TRUE);
}

static int kind(lua_State *L) {
    return call_with_path(L, host_kind, REPLY_KIND);
}

static int is_link(lua_State *L) {
    return call_with_path(L, host_is_link, REPLY_FLAG);
}

static int list(lua_State *L) {
    return call_with_path(L, host_list, REPLY_NAMES);
}

static int make_folder(lua_State *L) {
    return call_with_path(L, host_make_folder, REPLY_FLAG);
}

static int remove_one(lua_State *L) {
    return call_with_path(L, host_remove, REPLY_TRUE);
}

static int remove_all(lua_State *L) {
    return call_with_path(L, host_remove_all, REPLY_TRUE);
}

static int resolve(lua_State *L) {
    return call_with_path(L, host_resolve, REPLY_TEXT);
}

static int to_utf8(lua_State *L) {
    return call_with_path(L, host_to_utf8, REPLY_TEXT);
}

// read(path, most)
static int read_file(lua_State *L) {
    const char *path = check_path(L, 1);
    size_t most =
        lua_isnoneornil(L, 2) ? SIZE_MAX : (size_t)bind_whole(L, 2, "most", 0, UINT32_MAX);
    host_result **owner = bind_new_handle(L, BIND_HOST_RESULT);
    *owner = host_read(path, most);
    return push_result(L, owner, REPLY_TEXT);
}

// write(path, bytes)
static int write_file(lua_State *L) {
    const char *path = check_path(L, 1);
    const char *bytes = bind_text(L, 2, "bytes");
    host_result **owner = bind_new_handle(L, BIND_HOST_RESULT);
    *owner = host_write(path, bytes, lua_rawlen(L, 2));
    return push_result(L, owner, REPLY_TRUE);
}

// rename(from, to)
static int rename_file(lua_State *L) {
    const char *from = check_path(L, 1);
    const char *to = check_path(L, 2);
    host_result **owner = bind_new_handle(L, BIND_HOST_RESULT);
    *owner = host_rename(from, to);
    return push_result(L, owner, REPLY_TRUE);
}

static int errors_go_to_terminal(lua_State *L) {
    lua_pushboolean(L, host_errors_go_to_terminal());
    return 1;
}

static int use_utf8_console(lua_State *L) {
    (void)L;
    host_use_utf8_console();
    return 0;
}

void bind_open_host(const bind_module *module) {
    static const luaL_Reg functions[] = {
        {"read", read_file},
        {"write", write_file},
        {"rename", rename_file},
        {"sync_folder", sync_folder},
        {"kind", kind},
        {"is_link", is_link},
        {"list", list},
        {"make_folder", make_folder},
        {"remove", remove_one},
        {"remove_all", remove_all},
        {"resolve", resolve},
        {"to_utf8", to_utf8},
        {"errors_go_to_terminal", errors_go_to_terminal},
        {"use_utf8_console", use_utf8_console},
        {NULL, NULL},
    };
    static const bind_method methods[] = {
        {"__gc", result_free, 1},
        {NULL, NULL, 0},
    };
    bind_add_methods(module, BIND_HOST_RESULT, methods);

    lua_State *L = module->L;
    lua_newtable(L);
    bind_add_functions(&(bind_module){L, lua_gettop(L), module->context}, functions);
    bind_set_text(L, "platform", SYSTEM "-" PROCESSOR);
    lua_setfield(L, module->table, "host");
}
