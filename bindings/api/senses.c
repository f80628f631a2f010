// What an agent perceives, and where it looks.
#include "support/world.h"

static skt_perception_view view_perception(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_perception_view view;
    BIND_CALL(L, skt_agent_get_perception, self.world, self.id, &view);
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

BIND_GETTER(sees_target, lua_pushboolean, view_perception(L).sees_target)
BIND_GETTER(awareness, lua_pushnumber, view_perception(L).awareness)
BIND_GETTER(eye, bind_push_vec, view_perception(L).eye)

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
    BIND_CALL(L, skt_agent_can_see, self.world, self.id, other, range, fov, &seen);
    lua_pushboolean(L, seen);
    return 1;
}

static int set_target(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other =
        lua_isnoneornil(L, 2) ? SKT_NO_ENTITY : bind_check_entity_in(L, 2, "the target", self.core);
    BIND_CALL(L, skt_agent_set_target, self.world, self.id, other);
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
    BIND_CALL(L, skt_agent_watch, self.world, self.id, other, point);
    return 0;
}

static int sweep_gaze(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float sweep = (float)bind_number(L, 2, "sweep");
    float period = (float)bind_number(L, 3, "period");
    BIND_CALL(L, skt_agent_sweep_gaze, self.world, self.id, sweep, period);
    return 0;
}

static int look_ahead(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_agent_look_ahead, self.world, self.id);
    return 0;
}

const bind_function bind_senses_functions[] = {
    {BIND_AGENT, "target", target, 1, BIND_UNRECORDED},
    {BIND_AGENT, "sees_target", sees_target, 1, BIND_UNRECORDED},
    {BIND_AGENT, "awareness", awareness, 1, BIND_UNRECORDED},
    {BIND_AGENT, "eye", eye, 1, BIND_UNRECORDED},
    {BIND_AGENT, "last_seen", last_seen, 1, BIND_UNRECORDED},
    {BIND_AGENT, "last_heard", last_heard, 1, BIND_UNRECORDED},
    {BIND_AGENT, "can_see", can_see, 3, BIND_UNRECORDED},
    {BIND_AGENT, "set_target", set_target, 2, BIND_RECORDED},
    {BIND_AGENT, "watch", watch, 2, BIND_RECORDED},
    {BIND_AGENT, "sweep_gaze", sweep_gaze, 3, BIND_RECORDED},
    {BIND_AGENT, "look_ahead", look_ahead, 1, BIND_RECORDED},
    {0},
};
