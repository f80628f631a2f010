// A body's polygons and links, for drawing.
//
// Building tables could raise through the core, so each listing is counted, then copied out, and
// only then turned into tables. A finalizer may make it longer in between.
#include "support/world.h"

typedef struct polygon_corner {
    skt_polygon polygon; // without its arrays
    skt_vec3 position;
    bool wall;
} polygon_corner;

static void copy_polygon(const skt_polygon *polygon, void *user) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        polygon_corner corner = {*polygon, polygon->corners[i], polygon->walls[i]};
        bind_append(user, &corner, sizeof corner);
    }
}

static void push_polygon(lua_State *L, const polygon_corner *corners) {
    const skt_polygon *polygon = &corners->polygon;
    lua_createtable(L, (int)polygon->count, 5);
    bind_set_integer(L, "island", (lua_Integer)polygon->island + 1);
    bind_set_integer(L, "cluster", (lua_Integer)polygon->cluster + 1);
    bind_set_number(L, "cost", polygon->cost);
    bind_set_flag(L, "crouch", polygon->crouch);

    lua_createtable(L, (int)polygon->count, 0);
    for (int i = 0; i < (int)polygon->count; i++) {
        bind_push_vec(L, corners[i].position);
        lua_rawseti(L, -3, i + 1);
        lua_pushboolean(L, corners[i].wall);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "walls");
}

static int polygons(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_body body = bind_choose_body(L, core, 2, 0);
    bind_list list = {0};
    BIND_CALL(L, skt_world_each_polygon, core->world, &body, copy_polygon, &list);
    list = bind_new_list(L, list.count, sizeof(polygon_corner));
    BIND_CALL(L, skt_world_each_polygon, core->world, &body, copy_polygon, &list);

    lua_newtable(L);
    const polygon_corner *corners = list.items;
    int count = 0;
    for (size_t i = 0; i < list.count && i < list.capacity; i += corners[i].polygon.count) {
        if (i + corners[i].polygon.count <= list.capacity) {
            push_polygon(L, &corners[i]);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static void copy_link(const skt_link_view *link, void *user) {
    bind_append(user, link, sizeof *link);
}

static void set_stretch(lua_State *L, const char *key, const skt_vec3 ends[2]) {
    lua_createtable(L, 2, 0);
    for (int end = 0; end < 2; end++) {
        bind_push_vec(L, ends[end]);
        lua_rawseti(L, -2, end + 1);
    }
    lua_setfield(L, -2, key);
}

static int links(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_body body = bind_choose_body(L, core, 2, 0);
    bind_list list = {0};
    BIND_CALL(L, skt_world_each_link, core->world, &body, copy_link, &list);
    list = bind_new_list(L, list.count, sizeof(skt_link_view));
    BIND_CALL(L, skt_world_each_link, core->world, &body, copy_link, &list);

    const skt_link_view *views = list.items;
    lua_createtable(L, (int)list.count, 0);
    for (size_t i = 0; i < list.count && i < list.capacity; i++) {
        lua_createtable(L, 0, 4);
        set_stretch(L, "from", views[i].from);
        set_stretch(L, "to", views[i].to);
        bind_set_text(L, "move", skt_move_name(views[i].move));
        bind_set_number(L, "rise", views[i].rise);
        bind_set_link(L, views[i].link);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

const bind_function bind_navmesh_functions[] = {
    {BIND_WORLD, "polygons", polygons, 2, BIND_UNRECORDED},
    {BIND_WORLD, "links", links, 2, BIND_UNRECORDED},
    {0},
};
