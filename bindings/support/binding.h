// What the binding files share: types, errors and results.
#ifndef BIND_BINDING_H
#define BIND_BINDING_H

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

    BIND_CORE,
    BIND_TYPE_COUNT,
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

enum {
    BIND_ANY_COUNT = INT32_MAX
};

// Whether a rewind records the game's calls of a method, to make them again in a replay. It must if
// they change how the world goes on. scripts/skitter/world/methods.lua has the same for Lua's.
typedef enum bind_recording {
    BIND_RECORDED = 1,
    BIND_UNRECORDED,
} bind_recording;

typedef struct bind_method {
    const char *name;
    lua_CFunction function;
    int arguments;            // counting `self`; options after those are refused
    bind_recording recording; // required for worlds and entities, or skitter does not load
} bind_method;

bind_module bind_open_module(lua_State *L);
void bind_add_functions(const bind_module *module, const luaL_Reg *functions);
void bind_add_methods(const bind_module *module, bind_type type, const bind_method *methods);

// Raises if any argument after the first `count` is a table of options. Other values may follow,
// since `me:face(me:last_seen())` also passes an age.
void bind_refuse_options_after(lua_State *L, int count);

bool bind_is_own_function(lua_State *L, int index);
bool bind_is(lua_State *L, int index, bind_type type);
void bind_set_type(lua_State *L, bind_type type);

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

// Raises "file:line: function: message" at the nearest line outside skitter's own modules.
_Noreturn void bind_fail(lua_State *L, const char *format, ...);
_Noreturn void bind_fail_type(lua_State *L, int index, const char *name, const char *expected);

// Raises unless the call succeeded.
void bind_require(lua_State *L, skt_status status, const skt_error *error);

// For a failed call: raises a mistake, or pushes nil, the reason and the message, and counts them.
int bind_failure(lua_State *L, const skt_error *error);

void bind_push_digest(lua_State *L, uint64_t digest);
void bind_push_vec(lua_State *L, skt_vec3 vector);
void bind_push_quat(lua_State *L, skt_quat rotation);
void bind_set_vec(lua_State *L, const char *key, skt_vec3 vector);
void bind_set_number(lua_State *L, const char *key, double number);
void bind_set_integer(lua_State *L, const char *key, lua_Integer integer);
void bind_set_text(lua_State *L, const char *key, const char *text);

void bind_open_arguments(const bind_module *module);
void bind_open_spelling(const bind_module *module);
void bind_open_level(const bind_module *module);
void bind_open_model(const bind_module *module);
void bind_open_inflate(const bind_module *module);
void bind_open_spline(const bind_module *module);
void bind_open_ghost(const bind_module *module);
void bind_open_tree(const bind_module *module);
void bind_open_guard(const bind_module *module);
void bind_open_bytes(const bind_module *module);
void bind_open_host(const bind_module *module);
void bind_open_body(const bind_module *module);
void bind_open_world(const bind_module *module);
void bind_open_queries(const bind_module *module);
void bind_open_entity(const bind_module *module);
void bind_open_senses(const bind_module *module);
void bind_open_orders(const bind_module *module);
void bind_open_brain(const bind_module *module);
void bind_open_fixtures(const bind_module *module);
void bind_open_navmesh(const bind_module *module);
void bind_open_draw(const bind_module *module);
void bind_open_maths(const bind_module *module);
void bind_open_stats(const bind_module *module);
void bind_open_save(const bind_module *module);

#endif
