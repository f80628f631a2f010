// Where a world's time goes. scripts/skitter/world/stats.lua words the answer.
#include "support/world.h"

// stats(world) gives totals: steps, the longest, seconds by phase, and seconds by tree digest.
static int stats(lua_State *L) {
    skt_stats taken;
    BIND_CALL(L, skt_world_take_stats, bind_check_world(L, 1)->world, &taken);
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

const bind_function bind_stats_functions[] = {
    {BIND_MODULE, "stats", stats},
    {0},
};
