// Worlds and entities as Lua holds them.
#ifndef BIND_HANDLES_H
#define BIND_HANDLES_H

#include "support/binding.h"

// A userdata. Its user value is the world's table, so a dropped world is collected whole.
typedef struct bind_core {
    skt_world *world; // NULL once it is closed
    skt_level_def space;
    struct bind_guard *guard;
    bool guarded;
    bool reporting;   // inside a progress callback, which may not use the world
    unsigned paths;   // how many it has made, each in the place of the last
    unsigned queries; // likewise

    // During a call that may run hooks: its thread, and where the stack slots of hooks.c begin.
    lua_State *L;
    int base;
    skt_entity loaded;        // the agent whose tables are in those slots
    const skt_event *message; // that the world's on_message is being told of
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

#endif
