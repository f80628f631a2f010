// A world's questions about its level.
#include <math.h>

#include "support/world.h"

skt_entity bind_choose_agent(lua_State *L, const bind_core *core, int index, int subject) {
    if (bind_is(L, index, BIND_AGENT)) {
        return bind_check_entity_in(L, index, "body", core);
    }
    if (!lua_isnoneornil(L, index)) {
        return SKT_NO_ENTITY;
    }
    if (subject && bind_is(L, subject, BIND_AGENT)) {
        return bind_check_entity_in(L, subject, "the agent", core);
    }
    return skt_world_get_info(core->world).hook_agent;
}

skt_body bind_choose_body(lua_State *L, const bind_core *core, int index, int subject) {
    skt_entity agent = bind_choose_agent(L, core, index, subject);
    skt_body body = skt_body_defaults(core->space.units_per_metre);
    if (agent != SKT_NO_ENTITY) {
        BIND_CALL(L, skt_agent_get_body, core->world, agent, &body);
        // A flier that has landed asks as the walker that it is for now.
        skt_motion_view motion;
        BIND_CALL(L, skt_agent_get_motion, core->world, agent, &motion);
        body.fly.able &= motion.flying;
        body.swim = motion.flying ? body.swim : SKT_SWIM_NEVER;
    } else {
        bind_read_body(L, index, core, &body);
    }
    return body;
}

skt_entity bind_entity_option(bind_options *options, const char *key, const bind_core *core) {
    if (!bind_push_option(options, key)) {
        return SKT_NO_ENTITY;
    }
    return bind_check_entity_in(options->L, lua_gettop(options->L), options->name, core);
}

static skt_body body_option(bind_options *options, const bind_core *core, int subject) {
    if (!bind_push_option(options, "body")) {
        lua_pushnil(options->L);
    }
    return bind_choose_body(options->L, core, lua_gettop(options->L), subject);
}

// The callback and the stages' names wait on the stack, so that nothing but the protected call can
// raise while the core is running.
typedef struct reporter {
    lua_State *L;
    bind_core *core;
    int callback, first_name;
    bool raised; // and the error is on top of the stack
} reporter;

static bool report(float share, skt_bake_stage stage, void *user) {
    reporter *self = user;
    lua_State *L = self->L;
    lua_pushvalue(L, self->callback);
    lua_pushnumber(L, share);
    lua_pushvalue(L, self->first_name + (int)stage);
    self->core->reporting = true;
    self->raised = lua_pcall(L, 2, 1, 0) != 0;
    self->core->reporting = false;
    if (self->raised) {
        return false;
    }
    bool cancels = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
    lua_pop(L, 1);
    return !cancels;
}

// prepare(world, body, progress)
static int prepare(lua_State *L) {
    lua_settop(L, 3);
    bind_core *core = bind_check_world(L, 1);
    skt_body body = bind_choose_body(L, core, 2, 0);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    reporter listener = {L, core, 3, lua_gettop(L) + 1};
    for (int stage = 0; stage < SKT_BAKE_STAGE_COUNT; stage++) {
        lua_pushstring(L, skt_bake_stage_name(stage));
    }
    skt_progress progress = {lua_isnil(L, 3) ? NULL : report, &listener};

    skt_bake_counts counts;
    skt_error error;
    skt_status status = skt_world_prepare(core->world, &body, &progress, &counts, &error);
    if (listener.raised) {
        return lua_error(L);
    }
    if (status == SKT_CANCELLED) {
        return bind_failure(L, &error);
    }
    bind_require(L, status, &error);
    lua_newtable(L);
    bind_set_integer(L, "polygons", counts.polygons);
    bind_set_integer(L, "islands", counts.islands);
    bind_set_integer(L, "clusters", counts.clusters);
    bind_set_integer(L, "links", counts.links);
    bind_set_integer(L, "surface_nodes", counts.surface_nodes);
    return 1;
}

// prepare_in_background(world, body, level) gives the id that the "ready" event will have.
static int prepare_in_background(lua_State *L) {
    lua_settop(L, 3);
    const bind_core *core = bind_check_world(L, 1);
    skt_level *level = lua_isnil(L, 3) ? NULL : bind_check_handle(L, 3, BIND_LEVEL, "level");
    skt_body body = bind_choose_body(L, core, 2, 0);
    uint32_t id;
    BIND_CALL(L, skt_world_prepare_in_background, core->world, &body, level, &id);
    lua_pushinteger(L, id);
    return 1;
}

static int find_path(lua_State *L) {
    static const char *const NAMES[] = {"body", "crawl", "closest", "avoid_view", NULL};
    bind_core *core = bind_check_world(L, 1);
    skt_vec3 from = bind_point(L, 2, "from", core->space.up);
    skt_vec3 to = bind_point(L, 3, "to", core->space.up);
    bind_options options = bind_check_options(L, 4, "", NAMES);
    skt_body body = body_option(&options, core, 2);

    skt_crawl given;
    const skt_crawl *crawl = bind_crawl_option(&options, core->space.units_per_metre, &given);

    skt_path_def def = {from, to, &body, crawl};
    bind_flag_option(&options, "closest", &def.closest);
    def.avoid_view = bind_entity_option(&options, "avoid_view", core);

    skt_path path;
    BIND_TRY(L, skt_world_plan_path, core->world, &def, &path);
    bind_push_path(L, core, &path);
    return 1;
}

static skt_surface_kinds kinds_named(lua_State *L, int index) {
    static const char *const NAMES[] = {"any", "floor", "wall", "ceiling", NULL};
    int kind = bind_choice(L, "surface", bind_text(L, index, "surface"), NAMES);
    return kind == 0 ? SKT_ANY_SURFACE : 1U << kind;
}

skt_surface_kinds bind_surface_option(bind_options *options) {
    lua_State *L = options->L;
    if (!bind_push_option(options, "surface")) {
        return 0;
    }
    if (!lua_istable(L, -1)) {
        return kinds_named(L, -1);
    }
    skt_surface_kinds kinds = 0;
    int list = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        kinds |= kinds_named(L, -1);
    }
    return kinds;
}

static int nearest(lua_State *L) {
    static const char *const NAMES[] = {"body", "within", "surface", NULL};
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 point = bind_point(L, 2, "point", core->space.up);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    if (!bind_push_option(&options, "body")) {
        lua_pushnil(L);
    }
    int given = lua_gettop(L);
    skt_entity agent = bind_choose_agent(L, core, given, 2);
    skt_body body = bind_choose_body(L, core, given, 2);
    float within = INFINITY;
    bind_float_option(&options, "within", &within);

    skt_surface_kinds kinds = bind_surface_option(&options);
    if (agent != SKT_NO_ENTITY) {
        BIND_TRY(L, skt_agent_nearest, core->world, agent, point, within, kinds, &point);
    } else {
        BIND_TRY(L, skt_world_nearest, core->world, point, &body, within, kinds, &point);
    }
    bind_push_vec(L, point);
    return 1;
}

static int random_point(lua_State *L) {
    static const char *const NAMES[] = {"body", "near", "radius", "surface", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_vec3 near;
    int subject = 0;
    if (bind_push_option(&options, "near")) {
        subject = lua_gettop(L);
        near = bind_point(L, subject, "near", core->space.up);
    }
    float radius = INFINITY;
    if (bind_float_option(&options, "radius", &radius) && !subject) {
        bind_fail(L, "radius needs near, the point to measure it from");
    }
    skt_body body = body_option(&options, core, subject);

    skt_vec3 point;
    BIND_TRY(L, skt_world_random_point, core->world, &body, subject ? &near : NULL, radius,
             bind_surface_option(&options), &point);
    bind_push_vec(L, point);
    return 1;
}

static int ground(lua_State *L) {
    static const char *const NAMES[] = {"normal", "distance", NULL};
    const bind_core *core = bind_check_world(L, 1);
    skt_vec3 point = bind_point(L, 2, "point", core->space.up);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    skt_vec3 normal = {0};
    float distance = SKT_DEFAULT;
    bind_point_option(&options, "normal", core->space.up, &normal);
    bind_amount_option(&options, "distance", &distance);

    skt_surface surface;
    BIND_CALL(L, skt_world_ground, core->world, point, distance, &normal, &surface);
    lua_pushstring(L, skt_surface_name(surface));
    bind_push_vec(L, normal);
    return 2;
}

const bind_function bind_queries_functions[] = {
    {BIND_MODULE, "prepare", prepare},
    {BIND_MODULE, "prepare_in_background", prepare_in_background},
    {BIND_WORLD, "find_path", find_path, 4, BIND_UNRECORDED},
    {BIND_WORLD, "nearest", nearest, 3, BIND_UNRECORDED},
    {BIND_WORLD, "random_point", random_point, 2, BIND_UNRECORDED},
    {BIND_WORLD, "ground", ground, 3, BIND_UNRECORDED},
    {0},
};
