// A Lua module for the benchmark of routes: Detour, on the polygons of one level.
#define CGLM_USE_ANONYMOUS_STRUCT 1 // off by default in C++

#include <lua.hpp>

#include "paths_detour.hpp"

namespace {

// skitter's default body.
constexpr skt_nav_size BODY = {0.4F, 1.8F, 0.5F, 50};

const skt_navmesh *mesh;
std::optional<DetourRouter> router;

// open(path)
int open_level(lua_State *L) {
    skt_error error;
    skt_geometry *geometry = nullptr;
    skt_level *level = bench_load_level(luaL_checkstring(L, 1));
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_navmesh_for(geometry, BODY, nullptr, &mesh, &error), &error);
    router.emplace(mesh);
    return 0;
}

vec3s point_at(lua_State *L, int first) {
    const skt_vec3 point = {static_cast<float>(luaL_checknumber(L, first)),
                            static_cast<float>(luaL_checknumber(L, first + 1)),
                            static_cast<float>(luaL_checknumber(L, first + 2))};
    return skt_point_in(&mesh->geometry->frame, point);
}

// route(x, y, z, x, y, z) gives only a length, or nothing, so Detour pays for no tables.
int route(lua_State *L) {
    if (!router) {
        bench_fail("the peer has no level");
    }
    const std::optional<double> metres = router->route(point_at(L, 1), point_at(L, 4));
    if (!metres) {
        return 0;
    }
    lua_pushnumber(L, *metres);
    return 1;
}

} // namespace

extern "C" __attribute__((visibility("default"))) int luaopen_paths_peer(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open", open_level}, {"route", route}, {nullptr, nullptr}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
