// Pieces. scripts/skitter/world/pieces.lua gives them handles.
#include "support/world.h"

static void stops_option(bind_options *options, skt_axis up, skt_vec3 stops[SKT_MAX_STOPS],
                         uint32_t *count) {
    lua_State *L = options->L;
    if (!bind_push_option(options, "stops")) {
        return;
    }
    int list = lua_gettop(L);
    size_t length = lua_istable(L, list) ? lua_rawlen(L, list) : 0;
    if (length < 2 || length > SKT_MAX_STOPS || bind_push_item(L, list, 1) == LUA_TNUMBER) {
        bind_fail(L, "stops must be an array of 2 to %d positions", SKT_MAX_STOPS);
    }
    for (*count = 0; *count < length; ++*count) {
        lua_rawgeti(L, list, (int)*count + 1);
        stops[*count] = bind_point(L, lua_gettop(L), "each of stops", up);
        lua_pop(L, 1);
    }
}

// add_piece(world, level, options, name)
static int add_piece(lua_State *L) {
    static const char *const NAMES[] = {"position", "angle", "stops", "name", NULL};
    bind_core *core = bind_check_world(L, 1);
    skt_vec3 stops[SKT_MAX_STOPS];
    skt_piece_def def = {.level = bind_check_handle(L, 2, BIND_LEVEL, "level"), .stops = stops};
    def.name = lua_isnoneornil(L, 4) ? NULL : bind_text(L, 4, "name");
    bind_options options = bind_check_options(L, 3, "", NAMES);
    skt_axis up = skt_level_get_def(def.level).up;
    stops_option(&options, up, stops, &def.stop_count);
    if (!bind_point_option(&options, "position", up, &def.position) && def.stop_count > 0) {
        def.position = stops[0];
    }
    bind_float_option(&options, "angle", &def.angle);
    skt_fixture id;
    BIND_CALL(L, skt_piece_add, core->world, &def, &id);
    core->space = skt_world_get_info(core->world).space;
    lua_pushinteger(L, id);
    return 1;
}

static skt_piece_view view_piece(lua_State *L, const bind_core *core, skt_fixture *id) {
    skt_piece_view view;
    *id = (skt_fixture)bind_whole(L, 2, "id", 1, INT32_MAX);
    BIND_CALL(L, skt_piece_get, core->world, *id, &view);
    return view;
}

// set_pose(world, id, position, angle)
static int set_pose(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 position = bind_point(L, 3, "position", core->space.up);
    skt_fixture id;
    skt_piece_view view = view_piece(L, core, &id);
    float angle = lua_isnoneornil(L, 4) ? view.angle : (float)bind_number(L, 4, "angle");
    BIND_CALL(L, skt_piece_set_pose, core->world, id, position, angle);
    return 0;
}

// move_piece(world, id, offset)
static int move_piece(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 offset = bind_point(L, 3, "offset", core->space.up);
    skt_fixture id;
    skt_piece_view view = view_piece(L, core, &id);
    skt_vec3 at = view.position;
    at = (skt_vec3){at.x + offset.x, at.y + offset.y, at.z + offset.z};
    BIND_CALL(L, skt_piece_set_pose, core->world, id, at, view.angle);
    return 0;
}

// pose(world, id) gives the position, the angle, and the stop or 0.
static int pose(lua_State *L) {
    skt_fixture id;
    skt_piece_view view = view_piece(L, bind_check_world(L, 1), &id);
    bind_push_vec(L, view.position);
    lua_pushnumber(L, view.angle);
    lua_pushinteger(L, view.stop);
    return 3;
}

// has_level(world, id, level)
static int has_level(lua_State *L) {
    skt_fixture id;
    skt_piece_view view = view_piece(L, bind_check_world(L, 1), &id);
    lua_pushboolean(L, view.level == bind_check_handle(L, 3, BIND_LEVEL, "level"));
    return 1;
}

static int entity_piece(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_fixture id;
    BIND_CALL(L, skt_entity_get_piece, self.world, self.id, &id);
    bind_push_world(L, 1);
    if (bind_push_item(L, lua_gettop(L), WORLD_FIXTURES) != LUA_TTABLE) {
        return 0;
    }
    lua_rawgeti(L, -1, (int)id);
    return 1;
}

const bind_function bind_pieces_functions[] = {
    {BIND_MODULE, "add_piece", add_piece},
    {BIND_MODULE, "set_pose", set_pose},
    {BIND_MODULE, "move_piece", move_piece},
    {BIND_MODULE, "pose", pose},
    {BIND_MODULE, "has_level", has_level},
    {BIND_ENTITY, "piece", entity_piece, 1, BIND_UNRECORDED},
    {0},
};
