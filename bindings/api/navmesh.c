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

typedef struct listing {
    void *items; // NULL while counting
    size_t count, capacity;
} listing;

static void copy_polygon(const skt_polygon *polygon, void *user) {
    listing *list = user;
    polygon_corner *corners = list->items;
    if (corners && list->count + polygon->count > list->capacity) {
        return;
    }
    for (uint32_t i = 0; i < polygon->count && corners; i++) {
        corners[list->count + i] =
            (polygon_corner){*polygon, polygon->corners[i], polygon->walls[i]};
    }
    list->count += polygon->count;
}

static void push_polygon(lua_State *L, const polygon_corner *corners) {
    const skt_polygon *polygon = &corners->polygon;
    lua_createtable(L, (int)polygon->count, 5);
    bind_set_integer(L, "island", (lua_Integer)polygon->island + 1);
    bind_set_integer(L, "cluster", (lua_Integer)polygon->cluster + 1);
    bind_set_number(L, "cost", polygon->cost);
    lua_pushboolean(L, polygon->crouch);
    lua_setfield(L, -2, "crouch");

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
    skt_error error;
    listing list = {0};
    bind_require(L, skt_world_each_polygon(core->world, &body, copy_polygon, &list, &error),
                 &error);
    polygon_corner *corners = bind_scratch(L, list.count, sizeof *corners);
    list = (listing){corners, 0, list.count};
    bind_require(L, skt_world_each_polygon(core->world, &body, copy_polygon, &list, &error),
                 &error);

    lua_newtable(L);
    int count = 0;
    for (size_t first = 0; first < list.count; first += corners[first].polygon.count) {
        push_polygon(L, &corners[first]);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static void copy_link(const skt_link_view *link, void *user) {
    listing *list = user;
    if (!list->items) {
        list->count++;
    } else if (list->count < list->capacity) {
        ((skt_link_view *)list->items)[list->count++] = *link;
    }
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
    skt_error error;
    listing list = {0};
    bind_require(L, skt_world_each_link(core->world, &body, copy_link, &list, &error), &error);
    skt_link_view *views = bind_scratch(L, list.count, sizeof *views);
    list = (listing){views, 0, list.count};
    bind_require(L, skt_world_each_link(core->world, &body, copy_link, &list, &error), &error);

    lua_createtable(L, (int)list.count, 0);
    for (size_t i = 0; i < list.count; i++) {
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

void bind_open_navmesh(const bind_module *module) {
    static const bind_method methods[] = {
        {"polygons", polygons, 2, BIND_UNRECORDED},
        {"links", links, 2, BIND_UNRECORDED},
        {NULL, NULL, 0},
    };
    bind_add_methods(module, BIND_WORLD, methods);
}
