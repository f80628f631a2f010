// What an agent perceives, and where it looks.
#include "support/world.h"

static skt_perception_view view_perception(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_perception_view view;
    skt_error error;
    bind_require(L, skt_agent_get_perception(self.world, self.id, &view, &error), &error);
    return view;
}

static int target(lua_State *L) {
    skt_entity id = view_perception(L).target;
    bind_push_world(L, 1);
    lua_rawgeti(L, -1, WORLD_ENTITIES);
    luaL_checktype(L, -1, LUA_TTABLE);
    lua_rawgeti(L, -1, (int)id);
    return 1;
}

static int sees_target(lua_State *L) {
    lua_pushboolean(L, view_perception(L).sees_target);
    return 1;
}

static int awareness(lua_State *L) {
    lua_pushnumber(L, view_perception(L).awareness);
    return 1;
}

static int eye(lua_State *L) {
    bind_push_vec(L, view_perception(L).eye);
    return 1;
}

static int push_last_known(lua_State *L, skt_last_known last) {
    if (!last.known) {
        lua_pushnil(L);
        return 1;
    }
    bind_push_vec(L, last.position);
    lua_pushnumber(L, last.age);
    return 2;
}

static int last_seen(lua_State *L) {
    return push_last_known(L, view_perception(L).last_seen);
}

static int last_heard(lua_State *L) {
    return push_last_known(L, view_perception(L).last_heard);
}

static int can_see(lua_State *L) {
    static const char *const NAMES[] = {"range", "fov", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = bind_check_entity_in(L, 2, "entity", self.core);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float range = SKT_DEFAULT;
    float fov = SKT_DEFAULT;
    bind_amount_option(&options, "range", &range);
    bind_amount_option(&options, "fov", &fov);

    bool seen;
    skt_error error;
    bind_require(L, skt_agent_can_see(self.world, self.id, other, range, fov, &seen, &error),
                 &error);
    lua_pushboolean(L, seen);
    return 1;
}

static int set_target(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other =
        lua_isnoneornil(L, 2) ? SKT_NO_ENTITY : bind_check_entity_in(L, 2, "the target", self.core);
    skt_error error;
    bind_require(L, skt_agent_set_target(self.world, self.id, other, &error), &error);
    return 0;
}

static int watch(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = SKT_NO_ENTITY;
    skt_vec3 point = {0};
    if (bind_is_entity(L, 2)) {
        other = bind_check_entity_in(L, 2, "what to watch", self.core);
    } else {
        point = bind_point(L, 2, "what to watch", self.core->space.up);
    }
    skt_error error;
    bind_require(L, skt_agent_watch(self.world, self.id, other, point, &error), &error);
    return 0;
}

static int sweep_gaze(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float sweep = (float)bind_number(L, 2, "sweep");
    float period = (float)bind_number(L, 3, "period");
    skt_error error;
    bind_require(L, skt_agent_sweep_gaze(self.world, self.id, sweep, period, &error), &error);
    return 0;
}

static int look_ahead(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_error error;
    bind_require(L, skt_agent_look_ahead(self.world, self.id, &error), &error);
    return 0;
}

void bind_open_senses(const bind_module *module) {
    static const bind_method methods[] = {
        {"target", target, 1, BIND_UNRECORDED},
        {"sees_target", sees_target, 1, BIND_UNRECORDED},
        {"awareness", awareness, 1, BIND_UNRECORDED},
        {"eye", eye, 1, BIND_UNRECORDED},
        {"last_seen", last_seen, 1, BIND_UNRECORDED},
        {"last_heard", last_heard, 1, BIND_UNRECORDED},
        {"can_see", can_see, 3, BIND_UNRECORDED},
        {"set_target", set_target, 2, BIND_RECORDED},
        {"watch", watch, 2, BIND_RECORDED},
        {"sweep_gaze", sweep_gaze, 3, BIND_RECORDED},
        {"look_ahead", look_ahead, 1, BIND_RECORDED},
        {NULL, NULL, 0},
    };
    bind_add_methods(module, BIND_AGENT, methods);
}
