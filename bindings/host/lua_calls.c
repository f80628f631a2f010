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

static void push_names(lua_State *L, const char *names, size_t size) {
    lua_newtable(L);
    int count = 0;
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
}

static int push_result(lua_State *L, host_operation operation, const host_result *result) {
    if (!result || result->failed) {
        lua_pushnil(L);
        lua_pushstring(L, result ? result->text : "not enough memory");
        return 2;
    }
    switch (operation) {
    case HOST_READ:
    case HOST_RESOLVE:
    case HOST_TO_UTF8:
    case HOST_WRITTEN:
        lua_pushlstring(L, result->text, result->size);
        return 1;
    case HOST_KIND:
        lua_pushstring(L, result->size > 0 ? result->text : NULL);
        bind_push_whole(L, (int64_t)result->number);
        return 2;
    case HOST_LIST:
        push_names(L, result->text, result->size);
        return 1;
    case HOST_IS_LINK:
    case HOST_MAKE_FOLDER:
        lua_pushboolean(L, result->number != 0);
        return 1;
    default:
        lua_pushboolean(L, true);
        return 1;
    }
}

// The system would stop at a zero byte and take another file, so such a path becomes the empty one,
// which names nothing.
static const char *check_path(lua_State *L, int index) {
    const char *path = bind_text(L, index, "path");
    return strlen(path) == lua_rawlen(L, index) ? path : "";
}

// The function behind every name in OPERATIONS.
static int run(lua_State *L);

static const bind_function OPERATIONS[] = {
    [HOST_READ] = {BIND_MODULE, "read", run},
    [HOST_WRITE] = {BIND_MODULE, "write", run},
    [HOST_RENAME] = {BIND_MODULE, "rename", run},
    [HOST_SYNC_FOLDER] = {BIND_MODULE, "sync_folder", run},
    [HOST_IS_LINK] = {BIND_MODULE, "is_link", run},
    [HOST_LIST] = {BIND_MODULE, "list", run},
    [HOST_MAKE_FOLDER] = {BIND_MODULE, "make_folder", run},
    [HOST_REMOVE] = {BIND_MODULE, "remove", run},
    [HOST_REMOVE_ALL] = {BIND_MODULE, "remove_all", run},
    [HOST_TO_UTF8] = {BIND_MODULE, "to_utf8", run},
    [HOST_RESOLVE] = {BIND_MODULE, "resolve", run},
    [HOST_KIND] = {BIND_MODULE, "kind", run},
    [HOST_WRITTEN] = {BIND_MODULE, "written", run},
    {0},
};

static int run(lua_State *L) {
    host_request request = {bind_running_row(L) - OPERATIONS, check_path(L, 1), .size = SIZE_MAX};
    if (request.operation == HOST_WRITE) {
        request.other = bind_text(L, 2, "bytes");
        request.size = lua_rawlen(L, 2);
    } else if (request.operation == HOST_RENAME) {
        request.other = check_path(L, 2);
    } else if (request.operation == HOST_READ && !lua_isnoneornil(L, 2)) {
        request.size = (size_t)bind_whole(L, 2, "most", 0, UINT32_MAX);
    }

    // In a handle, so that the collector frees the result if pushing it raises.
    host_result **owner = bind_new_handle(L, BIND_HOST_RESULT);
    *owner = host_run(request);
    int count = push_result(L, request.operation, *owner);
    host_free(*owner);
    *owner = NULL;
    return count;
}

BIND_FINALIZER(result_free, BIND_HOST_RESULT, host_free)
BIND_GETTER(errors_go_to_terminal, lua_pushboolean, host_errors_go_to_terminal())

static int use_utf8_console(lua_State *L) {
    (void)L;
    host_use_utf8_console();
    return 0;
}

void bind_open_host(const bind_module *module) {
    static const bind_function others[] = {
        {BIND_MODULE, "errors_go_to_terminal", errors_go_to_terminal},
        {BIND_MODULE, "use_utf8_console", use_utf8_console},
        {BIND_HOST_RESULT, "__gc", result_free},
        {0},
    };
    lua_State *L = module->L;
    lua_newtable(L);
    bind_module host = {L, lua_gettop(L), module->context};
    bind_add_functions(&host, OPERATIONS);
    bind_add_functions(&host, others);
    bind_set_text(L, "platform", SYSTEM "-" PROCESSOR);
    lua_setfield(L, module->table, "host");
}
