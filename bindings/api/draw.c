// Debug drawing: as triangles that a vertex buffer takes as they are, for scripts/skitter/love, or
// as tables, for the command's pictures.
//
// The callbacks only write to memory that is already there, so nothing can raise through the core.
#include <stdio.h>

#include "support/world.h"

// As in scripts/skitter/love/batch.lua. A line is two triangles, which a shader widens on screen.
typedef struct vertex {
    skt_vec3 position;
    float side; // plus or minus the line's width; 0 in a plain triangle
    skt_vec3 other_end;
    float end; // 1 at a line's start and -1 at its end
    uint8_t colour[4];
} vertex;

static void add_vertex(bind_list *list, vertex item, skt_colour colour) {
    for (unsigned i = 0; i < 4; i++) {
        item.colour[i] = (uint8_t)(colour >> (24 - 8 * i));
    }
    bind_append(list, &item, sizeof item);
}

static void add_line(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    const vertex quad[] = {{from, width, to, 1, {0}},
                           {from, -width, to, 1, {0}},
                           {to, width, from, -1, {0}},
                           {to, -width, from, -1, {0}}};
    for (int i = 0; i < 6; i++) {
        add_vertex(user, quad[CORNERS[i]], colour);
    }
}

static void add_triangle(const skt_vec3 corners[3], skt_colour colour, void *user) {
    for (int i = 0; i < 3; i++) {
        add_vertex(user, (vertex){.position = corners[i]}, colour);
    }
}

// One callback's arguments. A label has no corners, a line two and a triangle three.
typedef struct call {
    int count;
    skt_vec3 corners[3];
    skt_colour colour;
    float width;
    int32_t island;
    char name[64];
} call;

static void record_label(skt_draw_label label, void *user) {
    call item = {.island = label.island};
    (void)snprintf(item.name, sizeof item.name, "%s", label.name);
    bind_append(user, &item, sizeof item);
}

static void record_line(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    bind_append(user, &(call){2, {from, to}, colour, width}, sizeof(call));
}

static void record_triangle(const skt_vec3 corners[3], skt_colour colour, void *user) {
    bind_append(user, &(call){3, {corners[0], corners[1], corners[2]}, colour}, sizeof(call));
}

static void push_call(lua_State *L, const call *item) {
    lua_createtable(L, item->count, 2);
    if (item->count == 0) {
        bind_set_text(L, "name", item->name);
        if (item->island >= 0) {
            bind_set_integer(L, "island", item->island + 1);
        }
        return;
    }
    bind_set_number(L, "colour", item->colour);
    bind_set_number(L, "width", item->width);
    for (int i = 0; i < item->count; i++) {
        bind_push_vec(L, item->corners[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static const struct {
    const char *name;
    skt_overlay overlay;
} OVERLAYS[] = {
    {"navmesh", SKT_OVERLAY_NAVMESH},   {"clusters", SKT_OVERLAY_CLUSTERS},
    {"links", SKT_OVERLAY_LINKS},       {"surfaces", SKT_OVERLAY_SURFACES},
    {"fixtures", SKT_OVERLAY_FIXTURES}, {"paths", SKT_OVERLAY_PATHS},
    {"curves", SKT_OVERLAY_CURVES},     {"sight", SKT_OVERLAY_SIGHT},
    {"bodies", SKT_OVERLAY_BODIES},     {"queries", SKT_OVERLAY_QUERIES},
    {"legs", SKT_OVERLAY_LEGS},
};

enum {
    OVERLAY_COUNT = sizeof OVERLAYS / sizeof *OVERLAYS
};

static skt_draw_def read_request(lua_State *L, const bind_core *core) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    bind_options options = bind_check_options(L, 2, "", NULL);
    skt_draw_def request = skt_draw_defaults();
    request.overlays = 0;
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        bool is_on = false;
        bind_flag_option(&options, OVERLAYS[i].name, &is_on);
        request.overlays |= is_on ? OVERLAYS[i].overlay : 0;
    }
    request.body_of = bind_entity_option(&options, "body_of", core);
    request.only = bind_entity_option(&options, "only", core);
    bind_float_option(&options, "sight_limit", &request.sight_limit);
    bind_point_option(&options, "min", core->space.up, &request.view_min);
    bind_point_option(&options, "max", core->space.up, &request.view_max);
    return request;
}

// Only scratch memory has no metatable.
static bool is_buffer(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TUSERDATA && !lua_getmetatable(L, index);
}

// draw(world, request, buffer) fills the buffer as far as it goes, and gives the number of vertices
// that there are. With no buffer it only counts.
static int draw(lua_State *L) {
    lua_settop(L, 3);
    const bind_core *core = bind_check_world(L, 1);
    skt_draw_def request = read_request(L, core);
    bind_list list = {0};
    if (is_buffer(L, 3)) {
        list.items = lua_touserdata(L, 3);
        list.capacity = lua_rawlen(L, 3) / sizeof(vertex);
    }
    request.line = add_line;
    request.triangle = add_triangle;
    request.user = &list;
    BIND_CALL(L, skt_world_draw, core->world, &request);
    lua_pushinteger(L, (lua_Integer)list.count);
    return 1;
}

// draw_calls(world, request) lists the labels, lines and triangles in order.
static int draw_calls(lua_State *L) {
    lua_settop(L, 2);
    const bind_core *core = bind_check_world(L, 1);
    skt_draw_def request = read_request(L, core);
    bind_list list = {0};
    request.label = record_label;
    request.line = record_line;
    request.triangle = record_triangle;
    request.user = &list;
    BIND_CALL(L, skt_world_draw, core->world, &request);
    list = bind_new_list(L, list.count, sizeof(call));
    // Allocating may have run a finalizer that closed the world or changed it.
    BIND_CALL(L, skt_world_draw, bind_check_world(L, 1)->world, &request);

    lua_newtable(L);
    for (size_t i = 0; i < list.count && i < list.capacity; i++) {
        push_call(L, (const call *)list.items + i);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

// draw_buffer(count) gives room for that many vertices.
static int draw_buffer(lua_State *L) {
    bind_scratch(L, (size_t)bind_whole(L, 1, "count", 1, INT32_MAX), sizeof(vertex));
    return 1;
}

// draw_revision(world, agent or nil)
static int draw_revision(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_entity agent = lua_isnoneornil(L, 2) ? 0 : bind_check_entity_in(L, 2, "agent", core);
    uint64_t revision = skt_world_draw_revision(core->world, agent);
    lua_pushlstring(L, (const char *)&revision, sizeof revision);
    return 1;
}

// overlays() lists their names, from the bottom up.
static int overlays(lua_State *L) {
    lua_createtable(L, OVERLAY_COUNT, 0);
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        lua_pushstring(L, OVERLAYS[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const bind_function bind_draw_functions[] = {
    {BIND_MODULE, "draw", draw},
    {BIND_MODULE, "draw_calls", draw_calls},
    {BIND_MODULE, "draw_buffer", draw_buffer},
    {BIND_MODULE, "overlays", overlays},
    {BIND_MODULE, "draw_revision", draw_revision},
    {0},
};
