// Queries for places, and claims.
#include <math.h>

#include "support/world.h"

enum {
    MOST_SUBJECTS = 9
};

// A query as it is read, with the points that its subjects refer to.
typedef struct request {
    bind_core *core;
    skt_query_def def;
    skt_body body;
    skt_vec3 points[MOST_SUBJECTS];
    int point_count;
} request;

static skt_subject read_subject(lua_State *L, const bind_core *core, int index, const char *name,
                                skt_vec3 *point) {
    if (bind_is_entity(L, index)) {
        return (skt_subject){bind_check_entity_in(L, index, name, core)};
    }
    *point = bind_point(L, index, name, core->space.up);
    return (skt_subject){.point = point};
}

static skt_subject subject_option(request *self, bind_options *options, const char *key) {
    lua_State *L = options->L;
    if (!bind_push_option(options, key)) {
        return (skt_subject){0};
    }
    skt_subject subject = read_subject(L, self->core, lua_gettop(L), options->name,
                                       &self->points[self->point_count++]);
    lua_pop(L, 1);
    return subject;
}

static void read_distance(request *self, bind_options *options) {
    static const char *const NAMES[] = {"from", "min", "max", NULL};
    if (!bind_push_option(options, "distance")) {
        return;
    }
    bind_options band = bind_check_options(options->L, lua_gettop(options->L), "distance.", NAMES);
    self->def.distance.from = subject_option(self, &band, "from");
    if (!self->def.distance.from.entity && !self->def.distance.from.point) {
        bind_fail(options->L, "distance needs from, as in { from = player, min = 4, max = 10 }");
    }
    bind_amount_option(&band, "min", &self->def.distance.min);
    bind_amount_option(&band, "max", &self->def.distance.max);
}

static void read_preferences(request *self, bind_options *options) {
    static const char *const NAMES[] = {"near", "far_from", "behind", "above", NULL};
    skt_preference *const all[] = {&self->def.prefer.near_to, &self->def.prefer.far_from,
                                   &self->def.prefer.behind, &self->def.prefer.above};
    lua_State *L = options->L;
    if (bind_push_option(options, "prefer")) {
        bind_options prefer = bind_check_options(L, lua_gettop(L), "prefer.", NAMES);
        for (int i = 0; NAMES[i]; i++) {
            all[i]->subject = subject_option(self, &prefer, NAMES[i]);
        }
    }
    if (bind_push_option(options, "weights")) {
        bind_options weights = bind_check_options(L, lua_gettop(L), "weights.", NAMES);
        for (int i = 0; NAMES[i]; i++) {
            bind_amount_option(&weights, NAMES[i], &all[i]->weight);
        }
    }
}

static void read_points(request *self, bind_options *options) {
    lua_State *L = options->L;
    if (!bind_push_option(options, "points")) {
        return;
    }
    int list = lua_gettop(L);
    size_t count = lua_istable(L, list) ? lua_rawlen(L, list) : 0;
    lua_pushnil(L);
    if (!lua_istable(L, list) || bind_is_entity(L, list) || (count == 0 && lua_next(L, list))) {
        bind_fail(L, "points must be an array of points, as in { point }");
    }
    if (count > SKT_MAX_CANDIDATES) {
        bind_fail(L, "a query takes at most %d points", SKT_MAX_CANDIDATES);
    }
    skt_vec3 *points = bind_scratch(L, count + 1, sizeof *points);
    int top = lua_gettop(L);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (int)i + 1);
        points[i] = bind_point(L, top + 1, "each of points", self->core->space.up);
        lua_settop(L, top);
    }
    self->def.points = points;
    self->def.point_count = (uint32_t)count;
}

// The asker is the agent given as `body`; or else the one whose hook is running; or else the one
// given as `reachable_from` or `around`.
static void read_asker(request *self, bind_options *options) {
    lua_State *L = options->L;
    skt_query_def *def = &self->def;
    def->agent = skt_world_get_info(self->core->world).hook_agent;
    const skt_entity others[] = {def->reachable_from.entity, def->around.entity};
    for (size_t i = 0; i < sizeof others / sizeof *others && !def->agent; i++) {
        skt_entity_view view = {0};
        if (others[i] && skt_entity_get(self->core->world, others[i], &view, NULL) == SKT_OK) {
            def->agent = view.is_agent ? others[i] : SKT_NO_ENTITY;
        }
    }
    if (!bind_push_option(options, "body")) {
        return;
    }
    int given = lua_gettop(L);
    if (bind_is(L, given, BIND_AGENT)) {
        def->agent = bind_choose_agent(L, self->core, given, 0);
    } else {
        self->body = bind_choose_body(L, self->core, given, 0);
        def->body = &self->body;
    }
}

static void read_request(request *self, bind_options *options) {
    skt_query_def *def = &self->def;
    def->around = subject_option(self, options, "around");
    def->hidden_from = subject_option(self, options, "hidden_from");
    def->visible_from = subject_option(self, options, "visible_from");
    def->reachable_from = subject_option(self, options, "reachable_from");
    bind_amount_option(options, "radius", &def->radius);
    bind_amount_option(options, "spacing", &def->spacing);
    bind_amount_option(options, "height", &def->height);
    bind_flag_option(options, "ignore_claims", &def->ignores_claims);
    def->kinds = bind_surface_option(options);
    if (bind_push_option(options, "count")) {
        int given = lua_gettop(options->L);
        bool is_all = isinf(bind_not_negative(options->L, given, "count"));
        def->count =
            is_all ? UINT32_MAX : (uint32_t)bind_whole(options->L, given, "count", 1, UINT32_MAX);
    }
    read_distance(self, options);
    read_preferences(self, options);
    read_points(self, options);
    read_asker(self, options);
}

// The world's own last only until its next query, which a finalizer or a score function may make.
static const skt_spot *keep_spots(lua_State *L, bind_core *core, const skt_spots *spots) {
    unsigned number = ++core->queries;
    skt_spot *copy = bind_scratch(L, spots->count + 1, sizeof *copy);
    if (core->queries != number || !core->world) {
        bind_fail(L, "a finalizer made another query while this one was being read");
    }
    for (uint32_t i = 0; i < spots->count; i++) {
        copy[i] = spots->items[i];
    }
    return copy;
}

static void push_spot(lua_State *L, const skt_spot *spot, bool has_index) {
    lua_createtable(L, 0, 4);
    bind_set_vec(L, "position", spot->position);
    bind_set_vec(L, "normal", spot->normal);
    bind_set_text(L, "surface", skt_surface_name(spot->surface));
    bind_set_number(L, "score", spot->score);
    if (spot->crouch) {
        bind_set_flag(L, "crouch", true);
    }
    if (has_index) {
        bind_set_integer(L, "index", spot->index + 1);
    }
}

static float call_score(lua_State *L, int function, const skt_spot *spot, bool has_index) {
    lua_pushvalue(L, function);
    push_spot(L, spot, has_index);
    lua_call(L, 1, 1);
    bool rejects = !lua_toboolean(L, -1);
    float score = rejects ? -INFINITY : (float)bind_number(L, lua_gettop(L), "what score gives");
    lua_pop(L, 1);
    return score;
}

// No Lua runs while the core does: the candidates are listed, scored, and passed back as points.
static void add_own_scores(lua_State *L, request *self, int function) {
    skt_spots spots;
    BIND_CALL(L, skt_world_list_candidates, self->core->world, &self->def, &spots);
    const skt_spot *candidates = keep_spots(L, self->core, &spots);
    skt_vec3 *points = bind_scratch(L, spots.count + 1, sizeof *points);
    float *scores = bind_scratch(L, spots.count + 1, sizeof *scores);
    bool has_points = self->def.points != NULL;
    for (uint32_t i = 0; i < spots.count; i++) {
        bool passes = candidates[i].verdict == SKT_VERDICT_OUTSCORED;
        points[i] = candidates[i].position;
        scores[i] = passes ? call_score(L, function, &candidates[i], has_points) : -INFINITY;
    }
    bind_check_world(L, 1);
    self->def.points = has_points ? self->def.points : points;
    self->def.point_count = spots.count;
    self->def.scores = scores;
}

static int query(lua_State *L) {
    static const char *const NAMES[] = {
        "around",   "radius",      "spacing",       "surface",
        "points",   "hidden_from", "visible_from",  "reachable_from",
        "distance", "height",      "ignore_claims", "prefer",
        "weights",  "score",       "count",         "body",
        NULL};
    lua_settop(L, 2);
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    request self = {bind_check_world(L, 1)};
    self.def = skt_query_defaults(self.core->world);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    read_request(&self, &options);
    bool has_points = self.def.points != NULL;
    if (!has_points && !self.def.around.entity && !self.def.around.point) {
        self.def.around.entity = self.def.agent;
    }
    if (bind_push_option(&options, "score")) {
        if (!lua_isfunction(L, -1)) {
            bind_fail_type(L, lua_gettop(L), "score", "a function");
        }
        add_own_scores(L, &self, lua_gettop(L));
    }

    skt_spots spots;
    BIND_CALL(L, skt_world_query, self.core->world, &self.def, &spots);
    const skt_spot *chosen = keep_spots(L, self.core, &spots);
    lua_createtable(L, (int)spots.count, 0);
    for (uint32_t i = 0; i < spots.count; i++) {
        push_spot(L, &chosen[i], has_points);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

BIND_GETTER(can_query, lua_pushboolean, skt_world_can_query(bind_check_world(L, 1)->world))

static int last_query(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_spots spots;
    BIND_CALL(L, skt_agent_get_last_query, self.world, self.id, &spots);
    const skt_spot *all = keep_spots(L, self.core, &spots);
    lua_createtable(L, (int)spots.count, 1);
    bind_set_integer(L, "rays", spots.rays);
    for (uint32_t i = 0; i < spots.count; i++) {
        lua_createtable(L, 0, 4);
        bind_set_vec(L, "position", all[i].position);
        bind_set_text(L, "surface", skt_surface_name(all[i].surface));
        bind_set_number(L, "score", all[i].score);
        bind_set_text(L, "verdict", skt_verdict_name(all[i].verdict));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int hidden_from(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 point;
    skt_subject watcher = read_subject(L, self.core, 2, "the watcher", &point);
    bool is_hidden;
    BIND_CALL(L, skt_entity_is_hidden, self.world, self.id, watcher, &is_hidden);
    lua_pushboolean(L, is_hidden);
    return 1;
}

static int claim(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    bool has_point = !lua_isnoneornil(L, 2);
    skt_vec3 point = has_point ? bind_point(L, 2, "point", self.core->space.up) : (skt_vec3){0};
    float radius = lua_isnoneornil(L, 3) ? SKT_DEFAULT : (float)bind_not_negative(L, 3, "radius");
    BIND_CALL(L, skt_agent_claim, self.world, self.id, has_point ? &point : NULL, radius);
    return 0;
}

static bool is_within(skt_vec3 a, skt_vec3 b, double distance) {
    double x = (double)a.x - b.x;
    double y = (double)a.y - b.y;
    double z = (double)a.z - b.z;
    return x * x + y * y + z * z <= distance * distance;
}

static int claims(lua_State *L) {
    static const char *const NAMES[] = {"near", "radius", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_vec3 centre = {0};
    float radius = INFINITY;
    if (bind_point_option(&options, "near", core->space.up, &centre) !=
        bind_amount_option(&options, "radius", &radius)) {
        bind_fail(L, "near and radius go together");
    }

    lua_rawgeti(L, 1, WORLD_ENTITIES);
    luaL_checktype(L, -1, LUA_TTABLE);
    int entities = lua_gettop(L);
    lua_newtable(L);
    int count = 0;
    for (skt_claim_view each = {0}; skt_world_next_claim(core->world, each.agent, &each);) {
        if (is_within(each.position, centre, radius)) {
            lua_createtable(L, 0, 3);
            lua_rawgeti(L, entities, (int)each.agent);
            lua_setfield(L, -2, "agent");
            bind_set_vec(L, "position", each.position);
            bind_set_number(L, "radius", each.radius);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

const bind_function bind_tactics_functions[] = {
    {BIND_WORLD, "query", query, 2, BIND_UNRECORDED},
    {BIND_WORLD, "can_query", can_query, 1, BIND_UNRECORDED},
    {BIND_WORLD, "claims", claims, 2, BIND_UNRECORDED},
    {BIND_ENTITY, "hidden_from", hidden_from, 2, BIND_UNRECORDED},
    {BIND_AGENT, "claim", claim, 3, BIND_RECORDED},
    {BIND_AGENT, "last_query", last_query, 1, BIND_UNRECORDED},
    {0},
};
