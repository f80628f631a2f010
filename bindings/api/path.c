// A path as Lua tables. A long one is some hundreds of them, so their keys are looked up only once.
#include "support/world.h"

// What lies on the stack meanwhile, in this order.
enum {
    X,
    Y,
    Z,
    POSITION,
    NORMAL,
    SURFACE,
    MOVE,
    DURATION,
    KEY_COUNT,
    VECTOR_TYPE = KEY_COUNT,
    SURFACE_NAME, // of the latest waypoint, as is the next
    MOVE_NAME,
    SLOT_COUNT,
};

static const char *const KEYS[KEY_COUNT] = {"x",      "y",       "z",    "position",
                                            "normal", "surface", "move", "duration"};

static void set_number(lua_State *L, int key, double number) {
    lua_pushvalue(L, key);
    lua_pushnumber(L, number);
    lua_rawset(L, -3);
}

static void set_value(lua_State *L, int key, int value) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
}

static void set_vector(lua_State *L, int slots, int key, skt_vec3 vector) {
    lua_pushvalue(L, slots + key);
    lua_createtable(L, 0, 3);
    set_number(L, slots + X, vector.x);
    set_number(L, slots + Y, vector.y);
    set_number(L, slots + Z, vector.z);
    lua_pushvalue(L, slots + VECTOR_TYPE);
    lua_setmetatable(L, -2);
    lua_rawset(L, -3);
}

static void push_slots(lua_State *L) {
    luaL_checkstack(L, SLOT_COUNT + LUA_MINSTACK, NULL);
    for (int i = 0; i < KEY_COUNT; i++) {
        lua_pushstring(L, KEYS[i]);
    }
    bind_push_type(L, BIND_VEC);
    lua_pushnil(L);
    lua_pushnil(L);
}

// `before` is NULL for the first.
static void push_waypoint(lua_State *L, int slots, const skt_waypoint *waypoint,
                          const skt_waypoint *before) {
    if (!before || waypoint->surface != before->surface) {
        lua_pushstring(L, skt_surface_name(waypoint->surface));
        lua_replace(L, slots + SURFACE_NAME);
    }
    if (!before || waypoint->move != before->move) {
        lua_pushstring(L, skt_move_name(waypoint->move));
        lua_replace(L, slots + MOVE_NAME);
    }
    lua_createtable(L, 0, 5);
    set_vector(L, slots, POSITION, waypoint->position);
    set_vector(L, slots, NORMAL, waypoint->normal);
    set_value(L, slots + SURFACE, slots + SURFACE_NAME);
    set_value(L, slots + MOVE, slots + MOVE_NAME);
    set_number(L, slots + DURATION, waypoint->duration);
    bind_set_link(L, waypoint->link);
    if (waypoint->airborne) {
        bind_set_vec(L, "velocity", waypoint->velocity);
    }
}

void bind_push_path(lua_State *L, bind_core *core, const skt_path *path) {
    unsigned number = ++core->paths;
    lua_createtable(L, (int)path->count, 1);
    bind_set_number(L, "length", path->length);
    if (path->partial) {
        bind_set_flag(L, "partial", true);
    }
    int table = lua_gettop(L);
    push_slots(L);
    skt_waypoint before;
    for (uint32_t i = 0; i < path->count; i++) {
        if (core->paths != number) {
            bind_fail(L, "a finalizer asked for another path while this one was being read");
        }
        skt_waypoint waypoint = path->waypoints[i];
        push_waypoint(L, table + 1, &waypoint, i > 0 ? &before : NULL);
        lua_rawseti(L, table, (int)i + 1);
        before = waypoint;
    }
    lua_settop(L, table);
}
