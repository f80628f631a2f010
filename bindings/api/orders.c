// An agent's moves.
#include <math.h>

#include "support/world.h"

static skt_onward read_onward(bind_options *options, skt_axis up, skt_vec3 points[SKT_MAX_ONWARD]) {
    lua_State *L = options->L;
    skt_onward onward = {.points = points};
    if (!bind_push_option(options, "onward")) {
        return onward;
    }
    int list = lua_gettop(L);
    size_t count = lua_istable(L, list) ? lua_rawlen(L, list) : 0;
    lua_pushnil(L);
    if (!lua_istable(L, list) || (count == 0 && lua_next(L, list))) {
        bind_fail(L, "onward must be an array of points, as in { point }");
    }
    if (count > SKT_MAX_ONWARD) {
        bind_fail(L, "onward holds at most %d points", SKT_MAX_ONWARD);
    }
    for (; onward.count < count; onward.count++) {
        lua_rawgeti(L, list, (int)onward.count + 1);
        points[onward.count] = bind_point(L, lua_gettop(L), "each of onward", up);
        lua_settop(L, list);
    }
    return onward;
}

static int go_to(lua_State *L) {
    static const char *const NAMES[] = {"speed",  "stop_distance", "crawl",   "closest",
                                        "onward", "avoid_view",    "spacing", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_go_to_def def = skt_go_to_defaults();
    if (bind_is_entity(L, 2)) {
        def.entity = bind_check_entity_in(L, 2, "the goal", self.core);
    } else {
        def.point = bind_point(L, 2, "the goal", self.core->space.up);
    }
    bind_options options = bind_check_options(L, 3, "", NAMES);
    bind_amount_option(&options, "spacing", &def.spacing);
    bind_amount_option(&options, "speed", &def.speed);
    bind_amount_option(&options, "stop_distance", &def.stop_distance);
    bind_flag_option(&options, "closest", &def.closest);
    def.avoid_view = bind_entity_option(&options, "avoid_view", self.core);
    skt_vec3 onward[SKT_MAX_ONWARD];
    def.onward = read_onward(&options, self.core->space.up, onward);
    skt_crawl crawl;
    def.crawl = bind_crawl_option(&options, self.core->space.units_per_metre, &crawl);

    BIND_TRY(L, skt_agent_go_to, self.world, self.id, &def);
    lua_pushboolean(L, true);
    return 1;
}

static int move(lua_State *L) {
    static const char *const NAMES[] = {"speed", "distance", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 direction = bind_point(L, 2, "direction", self.core->space.up);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float speed = SKT_DEFAULT;
    float distance = SKT_DEFAULT;
    bind_amount_option(&options, "speed", &speed);
    if (bind_amount_option(&options, "distance", &distance) && isinf(distance)) {
        distance = SKT_DEFAULT;
    }
    BIND_CALL(L, skt_agent_move, self.world, self.id, direction, speed, distance);
    return 0;
}

static void read_rivalry(bind_options *options, const bind_core *core, skt_follow_ghost_def *def) {
    static const char *const REACT[] = {"width", NULL};
    static const char *const BAND[] = {"target", "strength", NULL};
    lua_State *L = options->L;
    if (bind_push_option(options, "react")) {
        def->react = lua_toboolean(L, -1);
        if (!lua_isboolean(L, -1)) {
            bind_options react = bind_check_options(L, -1, "react.", REACT);
            bind_float_option(&react, "width", &def->width);
        }
    }
    if (bind_push_option(options, "rubber_band")) {
        bind_options band = bind_check_options(L, -1, "rubber_band.", BAND);
        bind_float_option(&band, "strength", &def->rubber_band.strength);
        lua_getfield(L, band.index, "target");
        def->rubber_band.target =
            bind_check_entity_in(L, lua_gettop(L), "rubber_band.target", core);
    }
}

static int follow_ghost(lua_State *L) {
    static const char *const NAMES[] = {"rate",  "start",       "loop", "offset",
                                        "react", "rubber_band", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_ghost *ghost = bind_check_handle(L, 2, BIND_GHOST, "the ghost");
    bind_options options = bind_check_options(L, 3, "", NAMES);
    skt_follow_ghost_def def = skt_follow_ghost_defaults(self.world);
    bind_float_option(&options, "rate", &def.rate);
    bind_flag_option(&options, "loop", &def.loop);
    bind_float_option(&options, "offset", &def.offset);
    if (bind_push_option(&options, "start")) {
        def.start = bind_number(L, -1, "start");
    }
    read_rivalry(&options, self.core, &def);
    BIND_CALL(L, skt_agent_follow_ghost, self.world, self.id, ghost, &def);
    return 0;
}

static int follow(lua_State *L) {
    if (bind_is(L, 2, BIND_GHOST)) {
        return follow_ghost(L);
    }
    static const char *const NAMES[] = {"speed", "spacing", "from", "to", "onward", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    const skt_spline *spline = bind_check_handle(L, 2, BIND_SPLINE, "what to follow");
    bind_options options = bind_check_options(L, 3, "", NAMES);
    skt_follow_spline_def def = skt_follow_spline_defaults();
    bind_amount_option(&options, "speed", &def.speed);
    bind_amount_option(&options, "spacing", &def.spacing);
    bind_amount_option(&options, "from", &def.from);
    bind_amount_option(&options, "to", &def.to);
    skt_vec3 onward[SKT_MAX_ONWARD];
    def.onward = read_onward(&options, self.core->space.up, onward);
    BIND_CALL(L, skt_agent_follow_spline, self.world, self.id, spline, &def);
    return 0;
}

static int can_follow(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    const skt_spline *spline = bind_check_handle(L, 2, BIND_SPLINE, "the curve");
    bool clear;
    BIND_CALL(L, skt_agent_can_follow, self.world, self.id, spline, &clear);
    lua_pushboolean(L, clear);
    return 1;
}

static int set_speed(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float speed = lua_isnoneornil(L, 2) ? SKT_DEFAULT : (float)bind_not_negative(L, 2, "speed");
    BIND_CALL(L, skt_agent_set_speed, self.world, self.id, speed);
    return 0;
}

static int stop(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_agent_stop, self.world, self.id);
    return 0;
}

typedef skt_status vector_order(skt_world *, skt_entity, skt_vec3, skt_error *);

static int give_vector_order(lua_State *L, vector_order *order, const char *name) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 vector = bind_point(L, 2, name, self.core->space.up);
    BIND_CALL(L, order, self.world, self.id, vector);
    return 0;
}

static int face(lua_State *L) {
    return give_vector_order(L, skt_agent_face, "point");
}

static int land(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 point = bind_point(L, 2, "point", self.core->space.up);
    BIND_TRY(L, skt_agent_land, self.world, self.id, point);
    lua_pushboolean(L, true);
    return 1;
}

static int take_off(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_agent_take_off, self.world, self.id);
    return 0;
}

static int push(lua_State *L) {
    return give_vector_order(L, skt_agent_push, "velocity");
}

static skt_motion_view view_motion(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_motion_view view;
    BIND_CALL(L, skt_agent_get_motion, self.world, self.id, &view);
    return view;
}

BIND_GETTER(move_status, lua_pushstring, skt_move_status_name(view_motion(L).status))
BIND_GETTER(progress, lua_pushnumber, view_motion(L).progress)
BIND_GETTER(grounded, lua_pushstring, skt_surface_name(view_motion(L).surface))

static int ghost_time(lua_State *L) {
    double time = view_motion(L).ghost_time;
    if (time < 0) {
        lua_pushnil(L);
    } else {
        lua_pushnumber(L, time);
    }
    return 1;
}

BIND_GETTER(gravity_scale, lua_pushnumber, view_motion(L).gravity_scale)

static int normals(lua_State *L) {
    skt_motion_view view = view_motion(L);
    bind_push_vec(L, view.normal);
    bind_push_vec(L, view.wanted_normal);
    return 2;
}

BIND_GETTER(crouching, lua_pushboolean, view_motion(L).crouching)
BIND_GETTER(flying, lua_pushboolean, view_motion(L).flying)
BIND_GETTER(climbing, lua_pushboolean, view_motion(L).climbing)
BIND_GETTER(falls_short, lua_pushboolean, view_motion(L).falls_short)
BIND_GETTER(desired_velocity, bind_push_vec, view_motion(L).desired_velocity)

// desired_xy(agent) makes no garbage. It also tells whether, in a side view, the y is meant.
static int desired_xy(lua_State *L) {
    skt_motion_view view = view_motion(L);
    lua_pushnumber(L, view.desired_velocity.x);
    lua_pushnumber(L, view.desired_velocity.y);
    lua_pushboolean(L, view.steers_height || view.gravity_scale == 0);
    return 3;
}

static int platform(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_path outline;
    bool is_loop;
    BIND_TRY(L, skt_agent_get_platform, self.world, self.id, &outline, &is_loop);
    bind_push_path(L, self.core, &outline);
    bind_set_flag(L, "closed", is_loop);
    return 1;
}

static int path(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_path rest;
    BIND_CALL(L, skt_agent_get_path, self.world, self.id, &rest);
    if (rest.count == 0) {
        lua_pushnil(L);
        return 1;
    }
    bind_push_path(L, self.core, &rest);
    bind_set_flag(L, "on_spline", view_motion(L).on_spline);
    return 1;
}

static int crouch(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    if (!lua_isnoneornil(L, 2) && !lua_isboolean(L, 2)) {
        bind_fail_type(L, 2, "crouches", "true or false");
    }
    BIND_CALL(L, skt_agent_crouch, self.world, self.id, lua_isnone(L, 2) || lua_toboolean(L, 2));
    return 0;
}

const bind_function bind_orders_functions[] = {
    {BIND_MODULE, "desired_xy", desired_xy},
    {BIND_AGENT, "go_to", go_to, 3, BIND_RECORDED},
    {BIND_AGENT, "move", move, 3, BIND_RECORDED},
    {BIND_AGENT, "follow", follow, 3, BIND_RECORDED},
    {BIND_AGENT, "can_follow", can_follow, 2, BIND_UNRECORDED},
    {BIND_AGENT, "set_speed", set_speed, 2, BIND_RECORDED},
    {BIND_AGENT, "stop", stop, 1, BIND_RECORDED},
    {BIND_AGENT, "face", face, 2, BIND_RECORDED},
    {BIND_AGENT, "crouch", crouch, 2, BIND_RECORDED},
    {BIND_AGENT, "push", push, 2, BIND_RECORDED},
    {BIND_AGENT, "land", land, 2, BIND_RECORDED},
    {BIND_AGENT, "take_off", take_off, 1, BIND_RECORDED},
    {BIND_AGENT, "flying", flying, 1, BIND_UNRECORDED},
    {BIND_AGENT, "ghost_time", ghost_time, 1, BIND_UNRECORDED},
    {BIND_AGENT, "gravity_scale", gravity_scale, 1, BIND_UNRECORDED},
    {BIND_AGENT, "normals", normals, 1, BIND_UNRECORDED},
    {BIND_AGENT, "move_status", move_status, 1, BIND_UNRECORDED},
    {BIND_AGENT, "progress", progress, 1, BIND_UNRECORDED},
    {BIND_AGENT, "grounded", grounded, 1, BIND_UNRECORDED},
    {BIND_AGENT, "crouching", crouching, 1, BIND_UNRECORDED},
    {BIND_AGENT, "climbing", climbing, 1, BIND_UNRECORDED},
    {BIND_AGENT, "platform", platform, 1, BIND_UNRECORDED},
    {BIND_AGENT, "falls_short", falls_short, 1, BIND_UNRECORDED},
    {BIND_AGENT, "desired_velocity", desired_velocity, 1, BIND_UNRECORDED},
    {BIND_AGENT, "path", path, 1, BIND_UNRECORDED},
    {0},
};
