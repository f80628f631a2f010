// require "skitter.native". Games use the package "skitter", which is built on it.
#include "support/loop_guard.h"

static const bind_function *const TABLES[] = {
    bind_body_functions,      bind_casts_functions,     bind_draw_functions,
    bind_entity_functions,    bind_fixtures_functions,  bind_pieces_functions,
    bind_flat_functions,      bind_ghost_functions,     bind_formats_functions,
    bind_level_functions,     bind_maths_functions,     bind_model_functions,
    bind_navmesh_functions,   bind_orders_functions,    bind_queries_functions,
    bind_senses_functions,    bind_spline_functions,    bind_stats_functions,
    bind_world_functions,     bind_brain_functions,     bind_tree_functions,
    bind_save_functions,      bind_arguments_functions, bind_bytes_functions,
    bind_guard_functions,     bind_spelling_functions,  bind_tactics_functions,
    bind_animation_functions, bind_launch_functions,    bind_legs_functions,
};

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    int luaopen_skitter_native(lua_State *L) {
    bind_module module = bind_open_module(L);
    bind_open_guard(L);
    bind_open_host(&module);
    for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
        bind_add_functions(&module, TABLES[i]);
    }

    lua_pushvalue(L, module.table);
    bind_set_text(L, "version", SKT_VERSION);
    bind_set_integer(L, "max_file_bytes", SKT_MAX_FILE_BYTES);
    bind_set_integer(L, "max_nodes", SKT_MAX_NODES);
    bind_set_integer(L, "max_depth", SKT_MAX_DEPTH);
    return 1;
}
