// Obstacles, areas and links by hand. scripts/skitter/world/fixtures.lua gives them handles.
#include <math.h>

#include "support/world.h"

static void list_moves(const char *names[SKT_MOVE_COUNT + 1]) {
    for (int move = 0; move <= SKT_MOVE_COUNT; move++) {
        names[move] = skt_move_name(move);
    }
}

// A 2D box, whose corners have no z, is as tall as anything that might meet it.
static void read_box(bind_options *options, const bind_core *core, skt_vec3 *min, skt_vec3 *max) {
    const float tall_metres = 4;
    *min = bind_required_point(options, "min", core->space.up);
    *max = bind_required_point(options, "max", core->space.up);
    if (core->space.wall_height > 0 && min->z == 0 && max->z == 0) {
        max->z = core->space.wall_height;
    } else if (bind_push_option(options, "max") &&
               !bind_read_point(options->L, -1, "max", core->space.up, max)) {
        max->z = min->z + tall_metres * core->space.units_per_metre;
    }
}

static int add_obstacle(lua_State *L) {
    static const char *const NAMES[] = {"min", "max", "angle", "muffle", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_vec3 min;
    skt_vec3 max;
    read_box(&options, core, &min, &max);
    float muffle = INFINITY;
    float angle = 0;
    bind_float_option(&options, "angle", &angle);
    bind_amount_option(&options, "muffle", &muffle);
    skt_fixture id;
    BIND_TRY(L, skt_obstacle_add_turned, core->world, min, max, angle, &id);
    BIND_CALL(L, skt_obstacle_set_muffle, core->world, id, muffle);
    lua_pushinteger(L, id);
    return 1;
}

static void moves_option(bind_options *options, skt_moves *moves) {
    lua_State *L = options->L;
    if (!bind_push_option(options, "moves")) {
        return;
    }
    if (!lua_istable(L, -1)) {
        bind_fail_type(L, -1, "moves", "an array such as { \"walk\", \"crouch\" }");
    }
    const char *names[SKT_MOVE_COUNT + 1];
    list_moves(names);
    *moves = 0;
    int list = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        *moves |= 1U << bind_choice(L, "move", bind_text(L, -1, "each of moves"), names);
    }
}

static int add_area(lua_State *L) {
    static const char *const NAMES[] = {"min",   "max",        "name",         "cost",  "blocked",
                                        "moves", "visibility", "blocks_sight", "water", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_area_def def = skt_area_defaults();
    bool blocked = false;
    read_box(&options, core, &def.min, &def.max);
    bind_text_option(&options, "name", &def.name);
    bind_float_option(&options, "cost", &def.cost);
    bind_flag_option(&options, "blocked", &blocked);
    bind_float_option(&options, "visibility", &def.visibility);
    bind_flag_option(&options, "blocks_sight", &def.blocks_sight);
    bind_flag_option(&options, "water", &def.water);
    moves_option(&options, &def.moves);
    def.moves = blocked ? 0 : def.moves;

    skt_fixture id;
    BIND_TRY(L, skt_area_add, core->world, &def, &id);
    lua_pushinteger(L, id);
    return 1;
}

static int add_link(lua_State *L) {
    static const char *const NAMES[] = {"from",     "to",   "move",     "both_ways", "kind",
                                        "duration", "cost", "capacity", "manual",    NULL};
    const char *moves[SKT_MOVE_COUNT + 1];
    list_moves(moves);
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_link_def def = skt_link_defaults();
    def.from = bind_required_point(&options, "from", core->space.up);
    def.to = bind_required_point(&options, "to", core->space.up);
    def.move = bind_choice_option(&options, "move", moves, def.move);
    bind_flag_option(&options, "both_ways", &def.both_ways);
    bind_text_option(&options, "kind", &def.kind);
    bind_amount_option(&options, "duration", &def.duration);
    bind_float_option(&options, "cost", &def.cost);
    bind_flag_option(&options, "manual", &def.manual);
    if (bind_push_option(&options, "capacity")) {
        def.capacity = (uint32_t)bind_whole(L, -1, "capacity", 1, SKT_MAX_ENTITIES);
    }

    skt_fixture id;
    BIND_TRY(L, skt_link_add, core->world, &def, &id);
    lua_pushinteger(L, id);
    return 1;
}

static skt_fixture check_id(lua_State *L) {
    return (skt_fixture)bind_whole(L, 2, "id", 1, INT32_MAX);
}

// move(world, id, offset)
static int move(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 offset = bind_point(L, 3, "offset", core->space.up);
    BIND_CALL(L, skt_obstacle_move, core->world, check_id(L), offset);
    return 0;
}

// set_angle(world, id, angle)
static int set_angle(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    float angle = (float)bind_number(L, 3, "angle");
    BIND_CALL(L, skt_obstacle_set_angle, core->world, check_id(L), angle);
    return 0;
}

// name_area(world, id, name)
static int name_area(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    BIND_CALL(L, skt_area_set_name, core->world, check_id(L), bind_text(L, 3, "name"));
    return 0;
}

// remove(world, id)
static int remove_fixture(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    BIND_CALL(L, skt_fixture_remove, core->world, check_id(L));
    return 0;
}

// points(world, id)
static int points(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    skt_fixture_view view;
    BIND_CALL(L, skt_fixture_get, core->world, check_id(L), &view);
    bind_push_vec(L, view.first);
    bind_push_vec(L, view.second);
    return 2;
}

// fixtures(world) gives { id, kind, link_kind, name } for each.
static int fixtures(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    lua_newtable(L);
    skt_fixture_view view;
    for (uint32_t i = 0; skt_world_fixture_at(core->world, i, &view); i++) {
        lua_createtable(L, 0, 2);
        bind_set_integer(L, "id", view.id);
        bind_set_text(L, "kind", skt_fixture_kind_name(view.kind));
        bind_set_text(L, "link_kind", view.link_kind);
        bind_set_text(L, "name", view.name);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

void bind_set_link(lua_State *L, skt_fixture link) {
    if (link == SKT_NO_FIXTURE) {
        return;
    }
    int table = lua_gettop(L);
    bind_push_world(L, 1);
    if (bind_push_item(L, table + 1, WORLD_FIXTURES) == LUA_TTABLE) {
        lua_rawgeti(L, -1, (int)link);
        lua_setfield(L, table, "link");
    }
    lua_settop(L, table);
}

// link(agent) gives the fixture's id, the progress and the kind.
static int agent_link(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_link_progress view;
    BIND_CALL(L, skt_agent_get_link, agent.world, agent.id, &view);
    if (view.link == SKT_NO_FIXTURE) {
        return 0;
    }
    lua_pushinteger(L, view.link);
    lua_pushnumber(L, view.progress);
    lua_pushstring(L, view.kind);
    return 3;
}

static int finish_link(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    if (!lua_isboolean(L, 2)) {
        bind_fail_type(L, 2, "crossed", "true or false");
    }
    BIND_CALL(L, skt_agent_finish_link, agent.world, agent.id, lua_toboolean(L, 2));
    return 0;
}

const bind_function bind_fixtures_functions[] = {
    {BIND_MODULE, "add_obstacle", add_obstacle},
    {BIND_MODULE, "add_area", add_area},
    {BIND_MODULE, "name_area", name_area},
    {BIND_MODULE, "add_link", add_link},
    {BIND_MODULE, "move", move},
    {BIND_MODULE, "set_angle", set_angle},
    {BIND_MODULE, "remove", remove_fixture},
    {BIND_MODULE, "points", points},
    {BIND_MODULE, "fixtures", fixtures},
    {BIND_MODULE, "link", agent_link},
    {BIND_AGENT, "finish_link", finish_link, 2, BIND_RECORDED},
    {0},
};
