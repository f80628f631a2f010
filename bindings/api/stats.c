// Reading a whole world at once: where everyone is, and where its time goes.
#include "support/world.h"

enum {
    POSES_AT_ONCE = 128,
    NUMBERS_PER_POSE = 8,
};

static void write_pose(lua_State *L, int before, const skt_agent_pose *pose) {
    const float numbers[NUMBERS_PER_POSE - 1] = {
        pose->position.x, pose->position.y, pose->position.z, pose->rotation.x,
        pose->rotation.y, pose->rotation.z, pose->rotation.w,
    };
    lua_pushinteger(L, pose->agent);
    lua_rawseti(L, 2, before + 1);
    for (int i = 0; i < NUMBERS_PER_POSE - 1; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, 2, before + 2 + i);
    }
}

static int poses(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    if (!lua_istable(L, 2) || bind_is(L, 2, BIND_WORLD) || bind_is_entity(L, 2)) {
        bind_fail_type(L, 2, "the array", "a table to fill");
    }
    skt_agent_pose some[POSES_AT_ONCE];
    uint32_t cursor = 0;
    int total = 0;
    uint32_t count;
    while ((count = skt_world_get_poses(core->world, &cursor, some, POSES_AT_ONCE)) > 0) {
        for (uint32_t i = 0; i < count; i++) {
            write_pose(L, NUMBERS_PER_POSE * total++, &some[i]);
        }
    }
    lua_pushinteger(L, total);
    return 1;
}

// stats(world) gives totals: steps, the longest, seconds by phase, and seconds by tree digest.
static int stats(lua_State *L) {
    skt_stats taken;
    skt_error error;
    bind_require(L, skt_world_take_stats(bind_check_world(L, 1)->world, &taken, &error), &error);
    lua_pushinteger(L, taken.steps);
    lua_pushnumber(L, taken.longest_step);
    lua_createtable(L, 0, SKT_PHASE_COUNT);
    for (int phase = 0; phase < SKT_PHASE_COUNT; phase++) {
        bind_set_number(L, skt_phase_name((skt_phase)phase), taken.phases[phase]);
    }
    lua_createtable(L, 0, (int)taken.tree_count);
    for (uint32_t i = 0; i < taken.tree_count; i++) {
        bind_push_digest(L, taken.trees[i].tree);
        lua_pushnumber(L, taken.trees[i].seconds);
        lua_rawset(L, -3);
    }
    return 4;
}

void bind_open_stats(const bind_module *module) {
    static const luaL_Reg functions[] = {{"stats", stats}, {NULL, NULL}};
    static const bind_method methods[] = {
        {"poses", poses, 2, BIND_UNRECORDED},
        {NULL, NULL, 0},
    };
    bind_add_functions(module, functions);
    bind_add_methods(module, BIND_WORLD, methods);
}
