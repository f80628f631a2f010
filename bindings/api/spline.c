#include <string.h>

#include "support/world.h"

static skt_spline *check_spline(lua_State *L) {
    return bind_check_handle(L, 1, BIND_SPLINE, "self");
}

static void refuse_stray_keys(lua_State *L, size_t count) {
    static const char *const NAMES[] = {"closed", NULL};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), NAMES[0]) != 0) {
            bind_fail_unknown(L, "option", lua_tostring(L, -2), NAMES);
        }
        if (lua_type(L, -2) == LUA_TNUMBER && lua_tonumber(L, -2) > (double)count) {
            bind_fail(L, "point %zu is nil", count + 1);
        }
    }
}

static int spline_new(lua_State *L) {
    if (!lua_istable(L, 1)) {
        bind_fail_type(L, 1, "the argument", "an array of points");
    }
    size_t count = lua_rawlen(L, 1);
    refuse_stray_keys(L, count);
    bool closed = false;
    bind_options options = bind_check_options(L, 1, "", NULL);
    bind_flag_option(&options, "closed", &closed);

    skt_vec3 *points = bind_scratch(L, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const char *name = lua_pushfstring(L, "point %d", (int)i + 1);
        lua_rawgeti(L, 1, (int)i + 1);
        points[i] = bind_point(L, -1, name, BIND_ANY_UP);
        lua_pop(L, 2);
    }
    skt_spline **spline = bind_new_handle(L, BIND_SPLINE);
    BIND_CALL(L, skt_spline_through, points, count, closed, spline);
    return 1;
}

static skt_vec3 unit_along(skt_axis axis) {
    return axis != SKT_Y_UP ? (skt_vec3){0, 0, 1} : (skt_vec3){0, 1, 0};
}

// An entity has its world's axes, and a point with no z belongs to a 2D game, where z is up.
static skt_axis implied_up(bind_options *options) {
    static const char *const KEYS[] = {"from", "to", "facing", NULL};
    lua_State *L = options->L;
    for (const char *const *key = KEYS; *key; key++) {
        skt_vec3 unused;
        if (!bind_push_option(options, *key)) {
            continue;
        }
        if (bind_is_entity(L, -1)) {
            return bind_check_entity(L, lua_gettop(L), *key).core->space.up;
        }
        if (!bind_read_point(L, -1, *key, BIND_ANY_UP, &unused)) {
            return SKT_Z_UP;
        }
    }
    return SKT_Y_UP;
}

// A direction, or an axis named as a level's is.
static skt_vec3 up_option(bind_options *options) {
    static const char *const AXES[] = {"y", "z", NULL};
    if (!bind_push_option(options, "up")) {
        return unit_along(implied_up(options));
    }
    if (lua_type(options->L, -1) == LUA_TSTRING) {
        return unit_along(bind_choice_option(options, "up", AXES, 0) ? SKT_Z_UP : SKT_Y_UP);
    }
    return bind_point(options->L, -1, "up", BIND_ANY_UP);
}

static int turn_spline(lua_State *L) {
    static const char *const NAMES[] = {"from", "facing",        "to", "turn_radius", "up",
                                        "side", "stop_distance", NULL};
    static const char *const SIDES[] = {"shorter", "left", "right", NULL};
    bind_options options = bind_check_options(L, 1, "", NAMES);
    skt_turn_def def = skt_turn_defaults();
    def.from = bind_required_point(&options, "from", BIND_ANY_UP);
    def.to = bind_required_point(&options, "to", BIND_ANY_UP);
    def.up = up_option(&options);
    bind_point_option(&options, "facing", BIND_ANY_UP, &def.facing);
    bind_float_option(&options, "turn_radius", &def.turn_radius);
    bind_float_option(&options, "stop_distance", &def.stop_distance);
    def.side = bind_choice_option(&options, "side", SIDES, def.side);

    BIND_TRY(L, skt_spline_turn, &def, bind_new_handle(L, BIND_SPLINE));
    return 1;
}

BIND_FINALIZER(spline_gc, BIND_SPLINE, skt_spline_release)

static int spline_index(lua_State *L) {
    const skt_spline *spline = check_spline(L);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "length") == 0) {
        lua_pushnumber(L, skt_spline_length(spline));
    } else if (strcmp(key, "closed") == 0) {
        lua_pushboolean(L, skt_spline_closed(spline));
    } else {
        lua_getmetatable(L, 1);
        lua_getfield(L, -1, key);
    }
    return 1;
}

static int spline_at(lua_State *L) {
    skt_vec3 position;
    skt_vec3 tangent;
    const skt_spline *spline = check_spline(L);
    skt_spline_at(spline, (float)bind_number(L, 2, "distance"), &position, &tangent);
    bind_push_vec(L, position);
    bind_push_vec(L, tangent);
    return 2;
}

static int spline_closest(lua_State *L) {
    const skt_spline *spline = check_spline(L);
    lua_pushnumber(L, skt_spline_closest(spline, bind_point(L, 2, "point", BIND_ANY_UP)));
    return 1;
}

static int spline_waypoints(lua_State *L) {
    const skt_spline *spline = check_spline(L);
    uint32_t legs;
    float spacing = (float)bind_number(L, 2, "spacing");
    BIND_CALL(L, skt_spline_count_legs, spline, spacing, &legs);

    lua_createtable(L, (int)legs + 1, 0);
    for (uint32_t i = 0; i <= legs; i++) {
        skt_vec3 point;
        skt_spline_at(spline, skt_spline_length(spline) * (float)i / (float)legs, &point, NULL);
        bind_push_vec(L, point);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

const bind_function bind_spline_functions[] = {
    {BIND_MODULE, "spline", spline_new, 1},
    {BIND_MODULE, "turn_spline", turn_spline, 1},
    {BIND_SPLINE, "at", spline_at, 2},
    {BIND_SPLINE, "closest", spline_closest, 2},
    {BIND_SPLINE, "waypoints", spline_waypoints, 2},
    {BIND_SPLINE, "__index", spline_index, 2},
    {BIND_SPLINE, "__gc", spline_gc, 1},
    {0},
};
