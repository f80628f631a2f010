// What the binding files share: types, errors and results.
#ifndef BIND_BINDING_H
#define BIND_BINDING_H

#include <string.h>

#include "skitter/skitter.h"
#include "support/compat.h"

typedef enum bind_type {
    BIND_VEC,
    BIND_QUAT,
    BIND_WORLD,
    BIND_AGENT,
    BIND_TARGET,
    BIND_FIXTURE,

    // Userdata that hold one pointer, which is NULL once it has been freed.
    BIND_LEVEL,
    BIND_MODEL,
    BIND_SPLINE,
    BIND_GHOST,
    BIND_RECORDER,
    BIND_TREE,
    BIND_MATCH,
    BIND_BYTES,
    BIND_HOST_RESULT,
    BIND_DOCUMENT,

    BIND_CORE,
    BIND_TYPE_COUNT,

    // Only as the owners of functions.
    BIND_MODULE,
    BIND_ENTITY, // agents and targets
} bind_type;

// Worlds and entities are tables, so that `me.memory` is a plain lookup. These are the array
// slots that C reads; scripts/skitter/support/slots.lua names the same ones.
enum {
    WORLD_CORE = 1,
    WORLD_ENTITIES,
    WORLD_ON_ERROR,
    WORLD_ON_REMOVED,
    WORLD_ON_MESSAGE,
    WORLD_FIXTURES
};
enum {
    ENTITY_CORE = 1,
    ENTITY_ID,
    ENTITY_HOOKS,
    ENTITY_STATES
};

// The module's table and its context, while it is being opened.
typedef struct bind_module {
    lua_State *L;
    int table, context;
} bind_module;

// Whether a rewind records the game's calls of a method, to make them again in a replay. It must if
// they change how the world goes on. scripts/skitter/world/methods.lua has the same for Lua's.
typedef enum bind_recording {
    BIND_RECORDED = 1,
    BIND_UNRECORDED,
} bind_recording;

// A row of a file's table of functions. The table is static, and ends with {0}.
typedef struct bind_function {
    bind_type owner;
    const char *name;
    lua_CFunction function;
    int arguments;            // counting `self`; unless it is 0, options after those are refused
    bind_recording recording; // required for worlds and entities, or skitter does not load
} bind_function;

bind_module bind_open_module(lua_State *L);
void bind_add_functions(const bind_module *module, const bind_function *functions);

const bind_function *bind_running_row(lua_State *L);
bool bind_is_own_function(lua_State *L, int index);
bool bind_is(lua_State *L, int index, bind_type type);
void bind_set_type(lua_State *L, bind_type type);
void bind_push_type(lua_State *L, bind_type type); // its metatable

// Pushes a userdata and gives the place for its pointer. Make it before the object that it is to
// own, so that running out of memory cannot leak that.
void *bind_new_handle(lua_State *L, bind_type type);
void *bind_check_handle(lua_State *L, int index, bind_type type, const char *name);

// For __gc: takes the pointer out of the first argument.
void *bind_take_handle(lua_State *L, bind_type type);

// Pushes the bytes as a string, and frees them. `owner` is a new BIND_BYTES handle, made before
// they were, which frees them if the copy runs out of memory.
int bind_push_bytes(lua_State *L, void **owner, skt_bytes *bytes);

// Memory that the collector frees, on the stack.
void *bind_scratch(lua_State *L, size_t count, size_t item_size);

// What the core hands to a callback, which may not raise and so cannot allocate. A first pass with
// no room only counts.
typedef struct bind_list {
    void *items;
    size_t count, capacity; // the count goes on past the capacity
} bind_list;

static inline void bind_append(bind_list *list, const void *item, size_t item_size) {
    if (list->count < list->capacity) {
        memcpy((char *)list->items + list->count * item_size, item, item_size);
    }
    list->count++;
}

// An empty list in scratch memory.
bind_list bind_new_list(lua_State *L, size_t capacity, size_t item_size);

// Raises "file:line: function: message" at the nearest line outside skitter's own modules.
_Noreturn void bind_fail(lua_State *L, const char *format, ...);
_Noreturn void bind_fail_type(lua_State *L, int index, const char *name, const char *expected);

// Raises unless the call succeeded.
void bind_require(lua_State *L, skt_status status, const skt_error *error);

// For a failed call: raises a mistake, or pushes nil, the reason and the message, and counts them.
int bind_failure(lua_State *L, const skt_error *error);

// Calls a function of the core, whose last argument, the error, is supplied. Raises if it fails.
#define BIND_CALL(L, function, ...)                                                                \
    do {                                                                                           \
        skt_error call_error;                                                                      \
        bind_require(L, (function)(__VA_ARGS__, &call_error), &call_error);                        \
    } while (0)

// The same, but on failure the calling function returns what bind_failure gives.
#define BIND_TRY(L, function, ...)                                                                 \
    do {                                                                                           \
        skt_error call_error;                                                                      \
        if ((function)(__VA_ARGS__, &call_error) != SKT_OK) {                                      \
            return bind_failure(L, &call_error);                                                   \
        }                                                                                          \
    } while (0)

// Defines a Lua function that gives one value, which may use `L`.
#define BIND_GETTER(name, push, value)                                                             \
    static int name(lua_State *L) {                                                                \
        push(L, value);                                                                            \
        return 1;                                                                                  \
    }

// Defines the __gc of a type of handle.
#define BIND_FINALIZER(name, type, release)                                                        \
    static int name(lua_State *L) {                                                                \
        release(bind_take_handle(L, type));                                                        \
        return 0;                                                                                  \
    }

void bind_push_digest(lua_State *L, uint64_t digest);
void bind_push_vec(lua_State *L, skt_vec3 vector);
void bind_push_quat(lua_State *L, skt_quat rotation);
void bind_set_vec(lua_State *L, const char *key, skt_vec3 vector);
void bind_set_number(lua_State *L, const char *key, double number);
void bind_set_integer(lua_State *L, const char *key, lua_Integer integer);
void bind_set_flag(lua_State *L, const char *key, bool flag);
void bind_set_text(lua_State *L, const char *key, const char *text);

extern const bind_function bind_animation_functions[];
extern const bind_function bind_body_functions[];
extern const bind_function bind_casts_functions[];
extern const bind_function bind_draw_functions[];
extern const bind_function bind_entity_functions[];
extern const bind_function bind_fixtures_functions[];
extern const bind_function bind_pieces_functions[];
extern const bind_function bind_flat_functions[];
extern const bind_function bind_ghost_functions[];
extern const bind_function bind_formats_functions[];
extern const bind_function bind_launch_functions[];
extern const bind_function bind_legs_functions[];
extern const bind_function bind_level_functions[];
extern const bind_function bind_maths_functions[];
extern const bind_function bind_model_functions[];
extern const bind_function bind_navmesh_functions[];
extern const bind_function bind_orders_functions[];
extern const bind_function bind_queries_functions[];
extern const bind_function bind_senses_functions[];
extern const bind_function bind_spline_functions[];
extern const bind_function bind_stats_functions[];
extern const bind_function bind_tactics_functions[];
extern const bind_function bind_world_functions[];
extern const bind_function bind_brain_functions[];
extern const bind_function bind_tree_functions[];
extern const bind_function bind_save_functions[];
extern const bind_function bind_arguments_functions[];
extern const bind_function bind_bytes_functions[];
extern const bind_function bind_guard_functions[];
extern const bind_function bind_spelling_functions[];
void bind_open_host(const bind_module *module);

#endif
