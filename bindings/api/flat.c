// What scripts/skitter/level/flat/plan.lua draws on a 2D level with, and a world's tiles.
#include <math.h>

#include "support/world.h"

static double number_field(lua_State *L, int index, const char *key) {
    lua_getfield(L, index, key);
    double number = lua_isnil(L, -1) ? 0 : bind_number(L, -1, key);
    lua_pop(L, 1);
    return number;
}

static int32_t count_field(lua_State *L, int index, const char *key) {
    double count = number_field(L, index, key);
    return count > 0 ? (int32_t)(count < INT32_MAX ? count : INT32_MAX) : 0;
}

static skt_lattice read_lattice(lua_State *L, int index) {
    static const char *const ORIENTATIONS[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const AXES[] = {"y", "x", NULL};
    static const char *const INDICES[] = {"odd", "even", NULL};
    luaL_checktype(L, index, LUA_TTABLE);
    bind_options options = bind_check_options(L, index, "", NULL);
    skt_lattice lattice = {.orientation =
                               bind_choice_option(&options, "orientation", ORIENTATIONS, 0)};
    lattice.origin.x = number_field(L, index, "x");
    lattice.origin.y = number_field(L, index, "y");
    lattice.width = number_field(L, index, "width");
    lattice.height = number_field(L, index, "height");
    lattice.columns = count_field(L, index, "columns");
    lattice.rows = count_field(L, index, "rows");
    if (lattice.orientation >= SKT_STAGGERED) {
        lattice.staggers_columns = bind_choice_option(&options, "stagger_axis", AXES, 0);
        lattice.staggers_even = bind_choice_option(&options, "stagger_index", INDICES, 0);
        lattice.side = lattice.orientation == SKT_HEXAGONAL ? number_field(L, index, "side") : 0;
    }
    return lattice;
}

static skt_level *check_level(lua_State *L) {
    return bind_check_handle(L, 1, BIND_LEVEL, "level");
}

// A fault is the map's, so it is given back as a message; only a lack of memory raises.
static int push_fault(lua_State *L, skt_status status, const skt_error *error) {
    if (status == SKT_OK || status == SKT_NO_MEMORY) {
        bind_require(L, status, error);
        return 0;
    }
    lua_pushstring(L, error->message);
    return 1;
}

// plan_lattice(level, lattice)
static int plan_lattice(lua_State *L) {
    skt_lattice lattice = read_lattice(L, 2);
    skt_error error;
    return push_fault(L, skt_level_set_lattice(check_level(L), &lattice, &error), &error);
}

static double number_at(lua_State *L, int list, size_t index) {
    lua_rawgeti(L, list, (int)index + 1);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

// plan_shape(level, kind, points, is_line)
static int plan_shape(lua_State *L) {
    skt_level *level = check_level(L);
    const char *kind = bind_text(L, 2, "kind");
    luaL_checktype(L, 3, LUA_TTABLE);
    bool is_line = lua_toboolean(L, 4);
    size_t count = lua_rawlen(L, 3);
    skt_vec2 *points = bind_scratch(L, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (int)i + 1);
        luaL_checktype(L, -1, LUA_TTABLE);
        points[i].x = number_at(L, -1, 0);
        points[i].y = number_at(L, -1, 1);
        lua_pop(L, 1);
    }
    skt_error error;
    return push_fault(
        L,
        (is_line ? skt_level_add_line : skt_level_add_polygon)(level, kind, points, count, &error),
        &error);
}

static bool is_wanted(lua_State *L, int set, lua_Number value) {
    lua_pushnumber(L, value);
    lua_rawget(L, set);
    bool wanted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return wanted;
}

// Those whose values, in the string or the array on top of the stack, are in a set.
static void list_cells(lua_State *L, int set, const skt_lattice *lattice, skt_cell shift,
                       bind_list *list) {
    int values = lua_gettop(L);
    size_t length = 0;
    const char *bytes = lua_istable(L, values) ? NULL : luaL_checklstring(L, values, &length);
    signed char wanted[256] = {0}; // 1 or -1, once it is known
    size_t i = 0;
    for (int32_t row = 0; row < lattice->rows; row++) {
        for (int32_t column = 0; column < lattice->columns; column++, i++) {
            unsigned char byte = i < length ? (unsigned char)bytes[i] : 0;
            if (!bytes || wanted[byte] == 0) {
                wanted[byte] = is_wanted(L, set, bytes ? byte : number_at(L, values, i)) ? 1 : -1;
            }
            if (wanted[byte] > 0) {
                bind_append(list, &(skt_cell){shift.column + column, shift.row + row},
                            sizeof(skt_cell));
            }
        }
    }
}

// Pushes a grid's values, and gives its lattice.
static skt_lattice push_grid(lua_State *L, int grids, size_t index) {
    lua_rawgeti(L, grids, (int)index + 1);
    luaL_checktype(L, -1, LUA_TTABLE);
    lua_getfield(L, -1, "lattice");
    int top = lua_gettop(L);
    skt_lattice lattice = read_lattice(L, top);
    lua_getfield(L, top - 1, "values");
    return lattice;
}

// plan_grids(level, kind, grids, wanted), where the grids are parts of one lattice
static int plan_grids(lua_State *L) {
    skt_level *level = check_level(L);
    const char *kind = bind_text(L, 2, "kind");
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    skt_lattice first = push_grid(L, 3, 0);
    bind_list list = {0};
    for (int pass = 0; pass < 2; pass++) {
        list = bind_new_list(L, list.count, sizeof(skt_cell));
        int top = lua_gettop(L);
        for (size_t i = 0; i < lua_rawlen(L, 3); i++, lua_settop(L, top)) {
            skt_lattice lattice = push_grid(L, 3, i);
            skt_cell shift = {(int32_t)lround((lattice.origin.x - first.origin.x) / first.width),
                              (int32_t)lround((lattice.origin.y - first.origin.y) / first.height)};
            list_cells(L, 4, &lattice, shift, &list);
        }
    }
    skt_error error;
    return push_fault(L, skt_level_add_cells(level, kind, &first, list.items, list.count, &error),
                      &error);
}

static int world_set_tile(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 point = bind_point(L, 2, "point", core->space.up);
    BIND_TRY(L, skt_world_set_tile, core->world, point, bind_text(L, 3, "kind"));
    lua_pushboolean(L, true);
    return 1;
}

static int world_tile(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    const char *kind;
    BIND_TRY(L, skt_world_get_tile, core->world, bind_point(L, 2, "point", core->space.up), &kind);
    lua_pushstring(L, kind);
    return 1;
}

const bind_function bind_flat_functions[] = {
    {BIND_MODULE, "plan_lattice", plan_lattice},
    {BIND_MODULE, "plan_shape", plan_shape},
    {BIND_MODULE, "plan_grids", plan_grids},
    {BIND_WORLD, "set_tile", world_set_tile, 3, BIND_RECORDED},
    {BIND_WORLD, "tile", world_tile, 2, BIND_UNRECORDED},
    {0},
};
