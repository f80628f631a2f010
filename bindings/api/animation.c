// What a game asks in order to animate its own models.
#include "support/world.h"

static int closest_surface(lua_State *L) {
    static const char *const NAMES[] = {"within", "layers", NULL};
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 point = bind_point(L, 2, "point", core->space.up);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float within = SKT_DEFAULT;
    skt_layers layers = SKT_ALL_LAYERS;
    bind_amount_option(&options, "within", &within);
    bind_layers_option(&options, "layers", core, &layers);

    skt_ray_hit hit;
    BIND_CALL(L, skt_world_closest_surface, core->world, point, within, layers, &hit);
    if (!hit.found) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 3);
    bind_set_vec(L, "position", hit.position);
    bind_set_vec(L, "normal", hit.normal);
    bind_set_number(L, "distance", hit.distance);
    return 1;
}

static int gait(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_gait found;
    BIND_CALL(L, skt_agent_get_gait, self.world, self.id, &found);
    lua_pushnumber(L, found.forward);
    lua_pushnumber(L, found.sideways);
    lua_pushnumber(L, found.turn_rate);
    return 3;
}

const bind_function bind_animation_functions[] = {
    {BIND_WORLD, "closest_surface", closest_surface, 3, BIND_UNRECORDED},
    {BIND_AGENT, "gait", gait, 1, BIND_UNRECORDED},
    {0},
};
