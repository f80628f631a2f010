// Worlds and entities as Lua holds them.
#ifndef BIND_WORLD_H
#define BIND_WORLD_H

#include "support/arguments.h"
#include "support/loop_guard.h"

// A userdata. Its user value is the world's table, so a dropped world is collected whole.
typedef struct bind_core {
    skt_world *world; // NULL once it is closed
    skt_level *level; // may be NULL; the world holds the reference
    skt_level_def space;
    bind_guard *guard;
    bool guarded;
    bool reporting; // inside a progress callback, which may not use the world
    unsigned paths; // how many it has made, each in the place of the last

    // During a call that may run hooks: its thread, and where the stack slots of hooks.c begin.
    lua_State *L;
    int base;
    skt_entity loaded; // the agent whose tables are in those slots
} bind_core;

typedef struct bind_entity {
    bind_core *core;
    skt_world *world;
    skt_entity id;
} bind_entity;

// These raise if the world is closed.
bind_core *bind_check_world(lua_State *L, int index);
bind_entity bind_check_entity(lua_State *L, int index, const char *name);

// An entity of the same world as `core`.
skt_entity bind_check_entity_in(lua_State *L, int index, const char *name, const bind_core *core);

bool bind_is_entity(lua_State *L, int index);
skt_entity_view bind_view_entity(lua_State *L, int index);

// A finalizer, or a metamethod of an argument, can run in the middle of any call. This raises if
// one on the world or its entities is under way, for what would free that call's memory.
void bind_check_undisturbed(lua_State *L, const bind_core *core);

// Pushes the table of the world to which the world or entity at `index` belongs.
void bind_push_world(lua_State *L, int index);

// Brackets a call into the core that may run hooks. The first argument is the world or an entity.
typedef struct bind_hook_scope {
    bind_core *core; // NULL if an outer scope is open
    bind_guard_scope guard;
} bind_hook_scope;

bind_hook_scope bind_begin_hooks(lua_State *L, bind_core *core);
void bind_end_hooks(const bind_hook_scope *scope);
skt_host bind_host(bind_core *core);

// Lays the table at `index`, which may be nil, over what is there.
void bind_read_body(lua_State *L, int index, const bind_core *core, skt_body *body);

// Reads `body`, `senses` and `team` from the table at `index`, which may be nil.
void bind_read_traits(lua_State *L, int index, const bind_core *core, skt_agent_def *def);

// With a NULL `core`, only the form is checked.
void bind_layers_option(bind_options *options, const char *key, const bind_core *core,
                        skt_layers *layers);

// A table or an agent. If it is nil: the body of the agent at `subject`, if that is one; inside a
// hook, that agent's; or else the default.
skt_body bind_choose_body(lua_State *L, const bind_core *core, int index, int subject);

// Gives `crawl`, filled in, or NULL if the option is nil.
const skt_crawl *bind_crawl_option(bind_options *options, float units_per_metre, skt_crawl *crawl);

void bind_push_path(lua_State *L, bind_core *core, const skt_path *path);

#endif
