// Rays and spheres, and aiming.
#include "support/world.h"

static int raycast(lua_State *L) {
    static const char *const NAMES[] = {"layers", "radius", "entities", NULL};
    const bind_core *core = bind_check_world(L, 1);
    skt_cast_def def = skt_cast_defaults();
    def.from = bind_point(L, 2, "from", core->space.up);
    def.to = bind_point(L, 3, "to", core->space.up);
    bind_options options = bind_check_options(L, 4, "", NAMES);
    bind_layers_option(&options, "layers", core, &def.layers);
    bind_float_option(&options, "radius", &def.radius);
    bind_flag_option(&options, "entities", &def.entities);

    skt_ray_hit hit;
    skt_entity entity;
    BIND_CALL(L, skt_world_cast, core->world, &def, &hit, &entity);
    if (!hit.found) {
        lua_pushnil(L);
        return 1;
    }
    lua_rawgeti(L, 1, WORLD_ENTITIES);
    luaL_checktype(L, -1, LUA_TTABLE);
    lua_createtable(L, 0, 4);
    bind_set_vec(L, "position", hit.position);
    bind_set_vec(L, "normal", hit.normal);
    bind_set_number(L, "distance", hit.distance);
    lua_rawgeti(L, -2, (int)entity);
    lua_setfield(L, -2, "entity");
    return 1;
}

static int can_shoot(lua_State *L) {
    static const char *const NAMES[] = {"radius", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = bind_check_entity_in(L, 2, "entity", self.core);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float radius = 0;
    bind_float_option(&options, "radius", &radius);
    bool is_clear;
    BIND_CALL(L, skt_agent_can_shoot, self.world, self.id, other, radius, &is_clear);
    lua_pushboolean(L, is_clear);
    return 1;
}

static int aim(lua_State *L) {
    static const char *const NAMES[] = {"speed", "gravity", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = bind_check_entity_in(L, 2, "entity", self.core);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float speed;
    float gravity = 0;
    if (!bind_float_option(&options, "speed", &speed)) {
        bind_fail(L, "it needs the speed of the shot, as in { speed = 20 }");
    }
    bind_float_option(&options, "gravity", &gravity);
    skt_vec3 velocity;
    BIND_TRY(L, skt_agent_aim, self.world, self.id, other, speed, gravity, &velocity);
    bind_push_vec(L, velocity);
    return 1;
}

const bind_function bind_casts_functions[] = {
    {BIND_WORLD, "raycast", raycast, 4, BIND_UNRECORDED},
    {BIND_AGENT, "can_shoot", can_shoot, 3, BIND_UNRECORDED},
    {BIND_AGENT, "aim", aim, 3, BIND_UNRECORDED},
    {0},
};
