// Levels.
#include "support/arguments.h"

static skt_level *check_level(lua_State *L) {
    return bind_check_handle(L, 1, BIND_LEVEL, "self");
}

static int level_new(lua_State *L) {
    static const char *const NAMES[] = {"up", "units_per_metre", NULL};
    static const char *const AXES[] = {"y", "z", NULL};
    bind_options options = bind_check_options(L, 1, "", NAMES);
    skt_level_def def = skt_level_defaults();
    def.up = bind_choice_option(&options, "up", AXES, def.up);
    bind_float_option(&options, "units_per_metre", &def.units_per_metre);

    BIND_CALL(L, skt_level_create, &def, bind_new_handle(L, BIND_LEVEL));
    return 1;
}

// level_2d(units_per_metre, wall_height, is_side_view)
static int level_2d(lua_State *L) {
    skt_level_def def = skt_level_defaults();
    def.up = lua_toboolean(L, 3) ? SKT_Y_DOWN : SKT_Z_UP;
    def.units_per_metre = (float)bind_number(L, 1, "units_per_metre");
    def.wall_height = (float)bind_number(L, 2, "wall_height");

    BIND_CALL(L, skt_level_create, &def, bind_new_handle(L, BIND_LEVEL));
    return 1;
}

BIND_FINALIZER(level_gc, BIND_LEVEL, skt_level_release)

// add_terrain(level, name) gives its number.
static int add_terrain(lua_State *L) {
    skt_terrain terrain;
    BIND_CALL(L, skt_level_add_terrain, check_level(L), bind_text(L, 2, "a terrain's name"),
              &terrain);
    lua_pushinteger(L, terrain);
    return 1;
}

static skt_terrain check_terrain(lua_State *L) {
    return (skt_terrain)bind_whole(L, 2, "terrain", 0, SKT_MAX_TERRAINS);
}

// set_layer_terrain(level, terrain, layer)
static int set_layer_terrain(lua_State *L) {
    BIND_CALL(L, skt_level_set_layer_terrain, check_level(L), bind_text(L, 3, "layer"),
              check_terrain(L));
    return 0;
}

// set_terrain(level, terrain, count) gives it to all triangles after the first `count`.
static int set_terrain(lua_State *L) {
    skt_level *level = check_level(L);
    size_t total = skt_level_triangle_count(level);
    size_t first = (size_t)bind_whole(L, 3, "count", 0, (double)total);
    BIND_CALL(L, skt_level_set_terrain, level, first, total - first, check_terrain(L));
    return 0;
}

// A number names a layer as well as a string does.
static const char *layer_option(bind_options *options) {
    if (!bind_push_option(options, "layer")) {
        return NULL;
    }
    if (lua_type(options->L, -1) == LUA_TNUMBER) {
        bind_number(options->L, -1, "layer");
        return lua_tostring(options->L, -1);
    }
    return bind_text(options->L, -1, "layer");
}

static int level_add_box(lua_State *L) {
    static const char *const NAMES[] = {"min", "max", "layer", NULL};
    skt_level *level = check_level(L);
    skt_level_def def = skt_level_get_def(level);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_vec3 min = bind_required_point(&options, "min", def.up);
    skt_vec3 max = bind_required_point(&options, "max", def.up);
    if (def.wall_height > 0 && min.z == 0 && max.z == 0) {
        max.z = def.wall_height;
    }

    BIND_CALL(L, skt_level_add_box, level, min, max, layer_option(&options));
    lua_settop(L, 1);
    return 1;
}

static size_t push_list_option(bind_options *options, const char *key) {
    lua_State *L = options->L;
    if (!bind_push_option(options, key)) {
        bind_fail(L, "%s is missing; it must be an array", key);
    }
    if (!lua_istable(L, -1)) {
        bind_fail_type(L, -1, key, "an array");
    }
    return lua_rawlen(L, -1);
}

static bool starts_with_number(lua_State *L, int list) {
    bool is_number = bind_push_item(L, list, 1) == LUA_TNUMBER;
    lua_pop(L, 1);
    return is_number;
}

static double number_at(lua_State *L, int list, size_t index, const char *name) {
    lua_rawgeti(L, list, (int)index + 1);
    double number = bind_number(L, -1, name);
    lua_pop(L, 1);
    return number;
}

// Points, or a flat array of their coordinates.
static skt_vec3 *read_vertices(bind_options *options, skt_axis up, size_t *count) {
    lua_State *L = options->L;
    size_t length = push_list_option(options, "vertices");
    int list = lua_gettop(L);
    bool flat = starts_with_number(L, list);
    if (flat && length % 3 != 0) {
        bind_fail(L, "vertices has %zu numbers, which is not three for each", length);
    }
    *count = flat ? length / 3 : length;

    skt_vec3 *vertices = bind_scratch(L, *count, sizeof *vertices);
    for (size_t i = 0; i < *count; i++) {
        if (flat) {
            vertices[i].x = (float)number_at(L, list, 3 * i, "a coordinate");
            vertices[i].y = (float)number_at(L, list, 3 * i + 1, "a coordinate");
            vertices[i].z = (float)number_at(L, list, 3 * i + 2, "a coordinate");
        } else {
            lua_rawgeti(L, list, (int)i + 1);
            vertices[i] = bind_point(L, -1, "a vertex", up);
            lua_pop(L, 1);
        }
    }
    return vertices;
}

static uint32_t index_at(lua_State *L, int list, size_t at, size_t vertex_count) {
    lua_rawgeti(L, list, (int)at + 1);
    double index = bind_whole(L, -1, "each of indices", 1, (double)vertex_count);
    lua_pop(L, 1);
    return (uint32_t)index - 1;
}

// A flat array, or an array of triples.
static uint32_t *read_indices(bind_options *options, size_t vertex_count, size_t *count) {
    lua_State *L = options->L;
    size_t length = push_list_option(options, "indices");
    int list = lua_gettop(L);
    bool flat = starts_with_number(L, list);
    *count = flat ? length : 3 * length;

    uint32_t *indices = bind_scratch(L, *count, sizeof *indices);
    for (size_t i = 0; i < *count; i++) {
        if (flat) {
            indices[i] = index_at(L, list, i, vertex_count);
            continue;
        }
        lua_rawgeti(L, list, (int)(i / 3) + 1);
        if (!lua_istable(L, -1) || lua_rawlen(L, -1) != 3) {
            bind_fail(L, "indices[%zu] must be three vertex numbers", i / 3 + 1);
        }
        indices[i] = index_at(L, lua_gettop(L), i % 3, vertex_count);
        lua_pop(L, 1);
    }
    return indices;
}

static int level_add_mesh(lua_State *L) {
    static const char *const NAMES[] = {"vertices", "indices", "layer", NULL};
    skt_level *level = check_level(L);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    size_t vertex_count;
    size_t index_count;
    const skt_vec3 *vertices = read_vertices(&options, skt_level_get_def(level).up, &vertex_count);
    const uint32_t *indices = read_indices(&options, vertex_count, &index_count);
    BIND_CALL(L, skt_level_add_mesh, level, vertices, vertex_count, indices, index_count,
              layer_option(&options));
    lua_settop(L, 1);
    return 1;
}

static int level_bounds(lua_State *L) {
    skt_vec3 min;
    skt_vec3 max;
    skt_level_bounds(check_level(L), &min, &max);
    bind_push_vec(L, min);
    bind_push_vec(L, max);
    return 2;
}

BIND_GETTER(level_triangle_count, lua_pushinteger,
            (lua_Integer)skt_level_triangle_count(check_level(L)))

static int level_triangle(lua_State *L) {
    const skt_level *level = check_level(L);
    double index = bind_whole(L, 2, "index", 1, (double)skt_level_triangle_count(level));
    skt_vec3 corners[3];
    unsigned layer;
    skt_level_get_triangle(level, (size_t)index - 1, corners, &layer);
    for (int i = 0; i < 3; i++) {
        bind_push_vec(L, corners[i]);
    }
    lua_pushstring(L, skt_level_layer_name(level, layer));
    return 4;
}

static int level_store_bakes(lua_State *L) {
    skt_level *level = check_level(L);
    void **owner = bind_new_handle(L, BIND_BYTES);
    skt_bytes bytes;
    BIND_CALL(L, skt_level_store_bakes, level, &bytes);
    return bind_push_bytes(L, owner, &bytes);
}

static int level_load_bakes(lua_State *L) {
    skt_level *level = check_level(L);
    const char *bytes = bind_text(L, 2, "the bakes");
    BIND_TRY(L, skt_level_load_bakes, level, bytes, lua_rawlen(L, 2));
    lua_pushboolean(L, true);
    return 1;
}

const bind_function bind_level_functions[] = {
    {BIND_MODULE, "level", level_new, 1},
    {BIND_MODULE, "level_2d", level_2d},
    {BIND_MODULE, "add_terrain", add_terrain},
    {BIND_MODULE, "set_layer_terrain", set_layer_terrain},
    {BIND_MODULE, "set_terrain", set_terrain},
    {BIND_LEVEL, "add_box", level_add_box, 2},
    {BIND_LEVEL, "add_mesh", level_add_mesh, 2},
    {BIND_LEVEL, "bounds", level_bounds, 1},
    {BIND_LEVEL, "triangle_count", level_triangle_count, 1},
    {BIND_LEVEL, "triangle", level_triangle, 2},
    {BIND_LEVEL, "store_bakes", level_store_bakes, 1},
    {BIND_LEVEL, "load_bakes", level_load_bakes, 2},
    {BIND_LEVEL, "__gc", level_gc, 1},
    {0},
};
