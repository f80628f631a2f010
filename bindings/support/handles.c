#include "support/handles.h"

static bind_core *check_open(lua_State *L, int index) {
    lua_rawgeti(L, index, WORLD_CORE);
    if (!bind_is(L, -1, BIND_CORE)) {
        bind_fail(L, "the world's table has been overwritten");
    }
    bind_core *core = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!core->world) {
        bind_fail(L, "the world is closed");
    }
    if (core->reporting) {
        bind_fail(L, "cannot use the world inside its progress callback");
    }
    return core;
}

bind_core *bind_check_world(lua_State *L, int index) {
    if (!bind_is(L, index, BIND_WORLD)) {
        bind_fail_type(L, index, "self", "a world");
    }
    return check_open(L, index);
}

bool bind_is_entity(lua_State *L, int index) {
    return bind_is(L, index, BIND_AGENT) || bind_is(L, index, BIND_TARGET);
}

bind_entity bind_check_entity(lua_State *L, int index, const char *name) {
    if (!bind_is_entity(L, index)) {
        bind_fail_type(L, index, name, "an agent or a target");
    }
    bind_core *core = check_open(L, index);
    lua_rawgeti(L, index, ENTITY_ID);
    lua_Integer id = lua_tointeger(L, -1);
    lua_pop(L, 1);

    // The Lua side negates the id of a handle that is dead, since a restore may use the id again.
    if (id <= 0) {
        bind_fail(L, "entity %.0f has been removed", -(double)id);
    }
    return (bind_entity){core, core->world, (skt_entity)id};
}

skt_entity bind_check_entity_in(lua_State *L, int index, const char *name, const bind_core *core) {
    bind_entity other = bind_check_entity(L, index, name);
    if (other.core != core) {
        bind_fail(L, "%s belongs to another world", name);
    }
    return other.id;
}

skt_entity_view bind_view_entity(lua_State *L, int index) {
    bind_entity entity = bind_check_entity(L, index, "self");
    skt_entity_view view;
    BIND_CALL(L, skt_entity_get, entity.world, entity.id, &view);
    return view;
}

static bool is_call_on(lua_State *L, lua_Debug *frame, const bind_core *core) {
    int top = lua_gettop(L);
    lua_getinfo(L, "f", frame);
    bool found = bind_is_own_function(L, -1) && lua_getlocal(L, frame, 1) && lua_istable(L, -1);
    if (found) {
        lua_rawgeti(L, -1, WORLD_CORE);
        found = lua_touserdata(L, -1) == core;
    }
    lua_settop(L, top);
    return found;
}

void bind_check_undisturbed(lua_State *L, const bind_core *core) {
    // Inside a hook the core has a plainer refusal.
    lua_Debug frame;
    for (int level = 1; !core->L && lua_getstack(L, level, &frame); level++) {
        if (is_call_on(L, &frame, core)) {
            bind_fail(L, "cannot be done by a finalizer or a metamethod, in the middle of another "
                         "call on the same world");
        }
    }
}

void bind_push_world(lua_State *L, int index) {
    lua_rawgeti(L, index, WORLD_CORE);
    lua_getuservalue(L, -1);
    lua_remove(L, -2);
}
