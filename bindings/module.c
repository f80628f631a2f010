// require "skitter.native". Games use the package "skitter", which is built on it.
#include "support/binding.h"

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    int luaopen_skitter_native(lua_State *L) {
    bind_module module = bind_open_module(L);
    bind_open_arguments(&module);
    bind_open_spelling(&module);
    bind_open_guard(&module);
    bind_open_bytes(&module);
    bind_open_host(&module);
    bind_open_level(&module);
    bind_open_model(&module);
    bind_open_inflate(&module);
    bind_open_spline(&module);
    bind_open_ghost(&module);
    bind_open_tree(&module);
    bind_open_body(&module);
    bind_open_world(&module);
    bind_open_queries(&module);
    bind_open_entity(&module);
    bind_open_senses(&module);
    bind_open_orders(&module);
    bind_open_brain(&module);
    bind_open_fixtures(&module);
    bind_open_navmesh(&module);
    bind_open_draw(&module);
    bind_open_maths(&module);
    bind_open_stats(&module);
    bind_open_save(&module);

    lua_pushvalue(L, module.table);
    bind_set_text(L, "version", SKT_VERSION);
    return 1;
}
