// Bodies and senses, to and from tables.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/world.h"

// Until a world gives the units, a default height cannot be compared with a crouched one.
static const float UNKNOWN_HEIGHT = 1e9F;

static const char *const DRIVERS[] = {"skitter", "fixed", "game", NULL};

// Pushes an ability or a sense, unless it is nil, or false, which turns it off.
static bool push_ability(bind_options *options, const char *key, float *amount) {
    if (!bind_push_option(options, key)) {
        return false;
    }
    if (!lua_toboolean(options->L, -1)) {
        *amount = 0;
        return false;
    }
    return true;
}

static void ability_option(bind_options *options, const char *key, float *amount) {
    if (push_ability(options, key, amount)) {
        *amount = (float)bind_number(options->L, -1, options->name);
    }
}

static void jump_option(bind_options *options, skt_jump *jump) {
    static const char *const NAMES[] = {"height",      "distance", "sprint_distance",
                                        "air_control", "windup",   NULL};
    float wanted = 1;
    if (push_ability(options, "jump", &wanted)) {
        bind_options fields = bind_check_options(options->L, -1, "body.jump.", NAMES);
        bind_float_option(&fields, "height", &jump->height);
        bind_float_option(&fields, "distance", &jump->distance);
        bind_float_option(&fields, "sprint_distance", &jump->sprint_distance);
        bind_flag_option(&fields, "air_control", &jump->air_control);
        bind_float_option(&fields, "windup", &jump->windup);
    } else if (wanted == 0) {
        *jump = (skt_jump){0};
    }
}

// True, false, or a table that tunes it.
static void crawler_option(bind_options *options, const bind_core *core, skt_crawler *crawler) {
    static const char *const NAMES[] = {"avoid", "pull", "grip", "launch_delay", NULL};
    lua_State *L = options->L;
    if (!bind_push_option(options, "crawl")) {
        return;
    }
    crawler->able = lua_toboolean(L, -1);
    if (!lua_isboolean(L, -1)) {
        bind_options fields = bind_check_options(L, -1, "body.crawl.", NAMES);
        bind_layers_option(&fields, "avoid", core, &crawler->avoid);
        bind_float_option(&fields, "pull", &crawler->pull);
        bind_float_option(&fields, "grip", &crawler->grip);
        bind_float_option(&fields, "launch_delay", &crawler->launch_delay);
    }
}

// True, false, or a table that tunes it.
static void flier_option(bind_options *options, skt_flier *flier) {
    static const char *const NAMES[] = {"min_height", "max_height", "min_speed", NULL};
    lua_State *L = options->L;
    if (!bind_push_option(options, "fly")) {
        return;
    }
    flier->able = lua_toboolean(L, -1);
    if (!lua_isboolean(L, -1)) {
        bind_options fields = bind_check_options(L, -1, "body.fly.", NAMES);
        bind_float_option(&fields, "min_height", &flier->min_height);
        bind_float_option(&fields, "max_height", &flier->max_height);
        bind_float_option(&fields, "min_speed", &flier->min_speed);
    }
}

static void swim_option(bind_options *options, skt_swim *swim) {
    lua_State *L = options->L;
    if (!bind_push_option(options, "swim")) {
        return;
    }
    if (lua_isboolean(L, -1)) {
        *swim = lua_toboolean(L, -1) ? SKT_SWIM_ALSO : SKT_SWIM_NEVER;
    } else if (lua_type(L, -1) == LUA_TSTRING && strcmp(lua_tostring(L, -1), "only") == 0) {
        *swim = SKT_SWIM_ONLY;
    } else {
        bind_fail_type(L, -1, "body.swim", "true, false or \"only\"");
    }
}

// An array of kinds, or false for none. With a NULL `core`, only the form is checked.
static void links_option(bind_options *options, const bind_core *core, skt_link_kinds *links) {
    static const char EXPECTED[] = "an array of kinds, such as { \"ladder\" }";
    lua_State *L = options->L;
    if (!bind_push_option(options, "links")) {
        return;
    }
    *links = 0;
    if (!lua_toboolean(L, -1)) {
        return;
    }
    if (!lua_istable(L, -1)) {
        bind_fail_type(L, -1, "body.links", EXPECTED);
    }
    int list = lua_gettop(L);
    int count = 0;
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        count++;
    }
    for (int i = 1; i <= count; i++) {
        if (bind_push_item(L, list, i) != LUA_TSTRING) {
            bind_fail(L, "body.links must be %s", EXPECTED);
        }
        const char *name = bind_text(L, -1, "each of body.links");
        skt_link_kinds kind = 0;
        if (core) {
            BIND_CALL(L, skt_world_link_kind, core->world, name, &kind);
        }
        *links |= kind;
        lua_pop(L, 1);
    }
}

// A table by name, or false for none. It and the array made of it stay on the stack.
static void costs_option(bind_options *options, skt_body *body) {
    static const char EXPECTED[] = "a table such as { mud = 4, water = false }";
    lua_State *L = options->L;
    if (!bind_push_option(options, "costs")) {
        return;
    }
    body->cost_count = 0;
    if (!lua_toboolean(L, -1)) {
        return;
    }
    if (!lua_istable(L, -1)) {
        bind_fail_type(L, -1, "body.costs", EXPECTED);
    }
    int table = lua_gettop(L);
    skt_terrain_cost *costs = bind_scratch(L, SKT_MAX_COSTS, sizeof *costs);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            bind_fail(L, "body.costs must be %s", EXPECTED);
        }
        if (body->cost_count == SKT_MAX_COSTS) {
            bind_fail(L, "body.costs holds at most %d names", SKT_MAX_COSTS);
        }
        const char *name = lua_tostring(L, -2);
        bool is_barred = !lua_toboolean(L, -1);
        if (!is_barred && lua_type(L, -1) != LUA_TNUMBER) {
            int value = lua_gettop(L);
            bind_fail_type(L, value, lua_pushfstring(L, "body.costs.%s", name),
                           "a number or false");
        }
        costs[body->cost_count++] =
            (skt_terrain_cost){name, is_barred ? INFINITY : (float)lua_tonumber(L, -1)};
    }
    body->costs = costs;
}

const skt_crawl *bind_crawl_option(bind_options *options, float units_per_metre, skt_crawl *crawl) {
    static const char *const MODES[] = {"surface", "lift", NULL};
    static const char *const NAMES[][6] = {
        {"mode", "floor", "wall", "ceiling", NULL},
        {"mode", "chance", "allowance", "reach", "spacing", NULL},
    };
    lua_State *L = options->L;
    if (!bind_push_option(options, "crawl")) {
        return NULL;
    }
    *crawl = skt_crawl_defaults(units_per_metre);
    if (lua_isboolean(L, -1)) {
        crawl->mode = lua_toboolean(L, -1) ? SKT_CRAWL_SURFACE : SKT_CRAWL_OFF;
        return crawl;
    }
    bind_options fields = bind_check_options(L, -1, "crawl.", NULL);
    crawl->mode = bind_choice_option(&fields, "mode", MODES, SKT_CRAWL_SURFACE);
    bind_check_options(L, fields.index,
                       crawl->mode == SKT_CRAWL_LIFT ? "lift-mode crawl." : "surface-mode crawl.",
                       NAMES[crawl->mode]);
    bind_float_option(&fields, "floor", &crawl->floor);
    bind_float_option(&fields, "wall", &crawl->wall);
    bind_float_option(&fields, "ceiling", &crawl->ceiling);
    bind_float_option(&fields, "chance", &crawl->chance);
    bind_float_option(&fields, "allowance", &crawl->allowance);
    bind_float_option(&fields, "reach", &crawl->reach);
    bind_float_option(&fields, "spacing", &crawl->spacing);
    return crawl;
}

// crawl(options) checks their `crawl` where it is written.
static int check_crawl(lua_State *L) {
    bind_options options = bind_check_options(L, 1, "", NULL);
    skt_crawl crawl;
    if (bind_crawl_option(&options, 1, &crawl)) {
        BIND_CALL(L, skt_crawl_check, &crawl);
    }
    return 0;
}

void bind_read_body(lua_State *L, int index, const bind_core *core, skt_body *body) {
    static const char *const NAMES[] = {"radius", "height", "speed",  "acceleration", "turn_rate",
                                        "climb",  "slope",  "driver", "jump",         "drop",
                                        "crouch", "crawl",  "links",  "costs",        "falls",
                                        "fly",    "swim",   "legs",   "segments",     NULL};
    bind_options options = bind_check_options(L, index, "body.", NAMES);
    bind_float_option(&options, "radius", &body->radius);
    bind_float_option(&options, "height", &body->height);
    bind_float_option(&options, "speed", &body->speed);
    bind_float_option(&options, "acceleration", &body->acceleration);
    bind_float_option(&options, "turn_rate", &body->turn_rate);
    bind_float_option(&options, "climb", &body->climb);
    bind_float_option(&options, "slope", &body->slope);
    body->driver = bind_choice_option(&options, "driver", DRIVERS, body->driver);

    int top = lua_gettop(L);
    jump_option(&options, &body->jump);
    ability_option(&options, "drop", &body->drop);
    ability_option(&options, "crouch", &body->crouch);
    crawler_option(&options, core, &body->crawl);
    flier_option(&options, &body->fly);
    swim_option(&options, &body->swim);
    links_option(&options, core, &body->links);
    lua_settop(L, top);
    bind_flag_option(&options, "falls", &body->falls);
    costs_option(&options, body);
    bind_legs_options(&options, core, body);
}

static skt_layers layer_bit(lua_State *L, const bind_core *core, const char *name) {
    const char *names[SKT_MAX_LAYERS + 1] = {"default"};
    for (unsigned layer = 0; layer < SKT_MAX_LAYERS; layer++) {
        names[layer] = skt_world_layer_name(core->world, layer);
    }
    return (skt_layers)1 << bind_choice(L, "layer", name, names);
}

void bind_layers_option(bind_options *options, const char *key, const bind_core *core,
                        skt_layers *layers) {
    lua_State *L = options->L;
    if (!bind_push_option(options, key)) {
        return;
    }
    if (lua_isstring(L, -1)) {
        lua_createtable(L, 1, 0);
        lua_insert(L, -2);
        lua_rawseti(L, -2, 1);
    }
    if (!lua_istable(L, -1)) {
        bind_fail_type(L, -1, options->name, "an array of layer names");
    }

    *layers = 0;
    int list = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        if (!lua_isstring(L, -1)) {
            bind_fail(L, "%s must be an array of layer names, such as { \"default\" }",
                      options->name);
        }
        *layers |= core ? layer_bit(L, core, lua_tostring(L, -1)) : 0;
    }
    lua_pop(L, 1);
}

// A number, or { near, far }.
static void awareness_option(bind_options *options, skt_sight *sight) {
    static const char *const NAMES[] = {"near", "far", NULL};
    lua_State *L = options->L;
    if (!bind_push_option(options, "awareness")) {
        return;
    }
    sight->far_awareness = SKT_DEFAULT;
    if (!lua_istable(L, -1)) {
        sight->awareness = (float)bind_number(L, -1, options->name);
        return;
    }
    bind_options ends = bind_check_options(L, -1, "senses.sight.awareness.", NAMES);
    if (!bind_amount_option(&ends, "near", &sight->awareness) ||
        !bind_amount_option(&ends, "far", &sight->far_awareness)) {
        bind_fail(L, "senses.sight.awareness must be a number, or have both near and far");
    }
}

static void peripheral_option(bind_options *options, skt_sight *sight) {
    static const char *const NAMES[] = {"fov", "range", NULL};
    if (push_ability(options, "peripheral", &sight->peripheral.fov)) {
        bind_options cone = bind_check_options(options->L, -1, "senses.sight.peripheral.", NAMES);
        sight->peripheral.fov = 200;
        sight->peripheral.range = sight->range / 2;
        bind_float_option(&cone, "fov", &sight->peripheral.fov);
        bind_float_option(&cone, "range", &sight->peripheral.range);
    }
    sight->peripheral.range = sight->peripheral.fov == 0 ? 0 : sight->peripheral.range;
}

static void read_senses(lua_State *L, int index, const bind_core *core, skt_senses *senses) {
    static const char *const NAMES[] = {"sight", "hearing", "forget", NULL};
    static const char *const SIGHT[] = {"range",      "keep_range", "fov",
                                        "eye_height", "awareness",  "layers",
                                        "neck",       "peripheral", NULL};
    static const char *const HEARING[] = {"range", NULL};
    int top = lua_gettop(L);
    bind_options options = bind_check_options(L, index, "senses.", NAMES);
    bind_float_option(&options, "forget", &senses->forget);

    if (push_ability(&options, "sight", &senses->sight.range)) {
        bind_options sight = bind_check_options(L, -1, "senses.sight.", SIGHT);
        // A new range outdates a keep_range from the table beneath.
        if (bind_float_option(&sight, "range", &senses->sight.range)) {
            senses->sight.keep_range = 0;
        }
        bind_float_option(&sight, "keep_range", &senses->sight.keep_range);
        bind_float_option(&sight, "fov", &senses->sight.fov);
        bind_float_option(&sight, "neck", &senses->sight.neck);
        bind_amount_option(&sight, "eye_height", &senses->sight.eye_height);
        awareness_option(&sight, &senses->sight);
        peripheral_option(&sight, &senses->sight);
        bind_layers_option(&sight, "layers", core, &senses->sight.layers);
    } else if (senses->sight.range == 0) {
        senses->sight.keep_range = senses->sight.peripheral.fov = senses->sight.peripheral.range =
            0;
    }
    if (push_ability(&options, "hearing", &senses->hearing.range)) {
        bind_options hearing = bind_check_options(L, -1, "senses.hearing.", HEARING);
        bind_float_option(&hearing, "range", &senses->hearing.range);
    }
    lua_settop(L, top);
}

void bind_read_traits(lua_State *L, int index, const bind_core *core, skt_agent_def *def) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, "traits");
    bind_options options = bind_check_options(L, index, "", NULL);
    if (bind_push_option(&options, "body")) {
        bind_read_body(L, -1, core, &def->body);
    }
    if (bind_push_option(&options, "senses")) {
        read_senses(L, -1, core, &def->senses);
    }
    bind_text_option(&options, "team", &def->team);
    bind_flag_option(&options, "chooses_target", &def->senses.chooses_target);
}

// behaviour(definition) checks its traits where they are written, before any world has them.
static int check_traits(lua_State *L) {
    skt_agent_def def = {.body = skt_body_defaults(1), .senses = skt_senses_defaults(1)};
    def.senses.sight.range = 0;
    def.body.height = UNKNOWN_HEIGHT;
    bind_read_traits(L, 1, NULL, &def);
    BIND_CALL(L, skt_body_check, &def.body);
    BIND_CALL(L, skt_senses_check, &def.senses);
    return 0;
}

static skt_agent_def read_both_traits(lua_State *L, const bind_core *core) {
    skt_agent_def def = skt_agent_defaults(core->world);
    bind_read_traits(L, 2, core, &def);
    bind_read_traits(L, 3, core, &def);
    return def;
}

// try_traits(world, behaviour, overrides) raises if the world cannot have such an agent.
static int try_traits(lua_State *L) {
    bind_core *core = bind_check_world(L, 1);
    skt_agent_def def = read_both_traits(L, core);
    BIND_CALL(L, skt_senses_check, &def.senses);

    // The surface graph can wait for its first use, which a body in lift mode never makes.
    def.body.crawl.able = false;
    BIND_CALL(L, skt_world_prepare, core->world, &def.body, NULL, NULL);
    return 0;
}

// set_traits(world, behaviour, overrides, set_team, agents)
static int set_traits(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    bool set_team = lua_toboolean(L, 4);
    luaL_checktype(L, 5, LUA_TTABLE);
    skt_agent_def def = read_both_traits(L, core);
    for (int i = 1; i <= (int)lua_rawlen(L, 5); i++) {
        lua_rawgeti(L, 5, i);
        skt_entity agent = bind_check_entity_in(L, lua_gettop(L), "the agent", core);
        lua_pop(L, 1);
        BIND_CALL(L, skt_agent_set_body, core->world, agent, &def.body);
        BIND_CALL(L, skt_agent_set_senses, core->world, agent, &def.senses);
        if (set_team) {
            BIND_CALL(L, skt_entity_set_team, core->world, agent, def.team);
        }
    }
    return 0;
}

// set_body(agent, fields)
static int set_body(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_body body;
    BIND_CALL(L, skt_agent_get_body, agent.world, agent.id, &body);
    bind_read_body(L, 2, agent.core, &body);
    BIND_CALL(L, skt_agent_set_body, agent.world, agent.id, &body);
    return 0;
}

// set_senses(agent, fields)
static int set_senses(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_senses senses;
    luaL_checkstack(L, 2 * LUA_MINSTACK, "senses");
    BIND_CALL(L, skt_agent_get_senses, agent.world, agent.id, &senses);
    read_senses(L, 2, agent.core, &senses);
    BIND_CALL(L, skt_agent_set_senses, agent.world, agent.id, &senses);
    return 0;
}

// False for an ability that the body lacks, as in the table that takes one away.
static void set_ability(lua_State *L, const char *key, float amount) {
    if (amount > 0) {
        lua_pushnumber(L, amount);
    } else {
        lua_pushboolean(L, false);
    }
    lua_setfield(L, -2, key);
}

static void push_jump(lua_State *L, skt_jump jump) {
    if (jump.height == 0 && jump.distance == 0 && jump.sprint_distance == 0 && !jump.air_control &&
        jump.windup == 0) {
        lua_pushboolean(L, false);
        return;
    }
    lua_createtable(L, 0, 3);
    bind_set_number(L, "height", jump.height);
    bind_set_number(L, "distance", jump.distance);
    bind_set_number(L, "sprint_distance", jump.sprint_distance);
    if (jump.air_control) {
        bind_set_flag(L, "air_control", true);
    }
    if (jump.windup > 0) {
        bind_set_number(L, "windup", jump.windup);
    }
}

static void push_flier(lua_State *L, skt_flier flier) {
    if (!flier.able) {
        lua_pushboolean(L, false);
        return;
    }
    lua_createtable(L, 0, 3);
    bind_set_number(L, "min_height", flier.min_height);
    bind_set_number(L, "max_height", flier.max_height);
    bind_set_number(L, "min_speed", flier.min_speed);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// In alphabetical order, since a world numbers its kinds as it meets them.
static void push_link_kinds(lua_State *L, const skt_world *world, skt_link_kinds links) {
    const char *names[SKT_MAX_LINK_KINDS];
    size_t count = 0;
    for (unsigned i = 0; i < SKT_MAX_LINK_KINDS; i++) {
        if (links >> i & 1U) {
            names[count++] = skt_world_link_kind_name(world, i);
        }
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

static void push_costs(lua_State *L, const skt_body *body) {
    lua_createtable(L, 0, (int)body->cost_count);
    for (uint32_t i = 0; i < body->cost_count; i++) {
        skt_terrain_cost each = body->costs[i];
        set_ability(L, each.name, each.cost == INFINITY ? 0 : each.cost);
    }
}

static int agent_body(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_body body;
    BIND_CALL(L, skt_agent_get_body, agent.world, agent.id, &body);
    lua_createtable(L, 0, 8);
    bind_set_number(L, "radius", body.radius);
    bind_set_number(L, "height", body.height);
    bind_set_number(L, "speed", body.speed);
    bind_set_number(L, "acceleration", body.acceleration);
    bind_set_number(L, "turn_rate", body.turn_rate);
    bind_set_number(L, "climb", body.climb);
    bind_set_number(L, "slope", body.slope);
    bind_set_text(L, "driver", DRIVERS[body.driver]);
    bind_set_flag(L, "crawl", body.crawl.able);
    set_ability(L, "drop", body.drop);
    set_ability(L, "crouch", body.crouch);
    push_jump(L, body.jump);
    lua_setfield(L, -2, "jump");
    push_link_kinds(L, agent.world, body.links);
    lua_setfield(L, -2, "links");
    push_costs(L, &body);
    lua_setfield(L, -2, "costs");
    bind_set_flag(L, "falls", body.falls);
    bind_set_legs(L, &body);
    push_flier(L, body.fly);
    lua_setfield(L, -2, "fly");
    if (body.swim == SKT_SWIM_ONLY) {
        bind_set_text(L, "swim", "only");
    } else {
        bind_set_flag(L, "swim", body.swim == SKT_SWIM_ALSO);
    }
    return 1;
}

static void push_layer_names(lua_State *L, const skt_world *world, skt_layers layers) {
    lua_newtable(L);
    int count = 0;
    for (unsigned layer = 0; skt_world_layer_name(world, layer); layer++) {
        if (layers >> layer & 1U) {
            lua_pushstring(L, skt_world_layer_name(world, layer));
            lua_rawseti(L, -2, ++count);
        }
    }
}

// What follows from other fields by default is left out, so that it still follows from them.
static void push_sight(lua_State *L, const skt_world *world, skt_sight sight) {
    lua_createtable(L, 0, 3);
    bind_set_number(L, "range", sight.range);
    bind_set_number(L, "fov", sight.fov);
    bind_set_number(L, "awareness", sight.awareness);
    if (sight.far_awareness >= 0) {
        lua_createtable(L, 0, 2);
        bind_set_number(L, "near", sight.awareness);
        bind_set_number(L, "far", sight.far_awareness);
        lua_setfield(L, -2, "awareness");
    }
    if (sight.peripheral.fov > 0) {
        lua_createtable(L, 0, 2);
        bind_set_number(L, "fov", sight.peripheral.fov);
        bind_set_number(L, "range", sight.peripheral.range);
        lua_setfield(L, -2, "peripheral");
    }
    if (sight.keep_range > 0) {
        bind_set_number(L, "keep_range", sight.keep_range);
    }
    if (sight.eye_height >= 0) {
        bind_set_number(L, "eye_height", sight.eye_height);
    }
    if (sight.neck != skt_senses_defaults(1).sight.neck) {
        bind_set_number(L, "neck", sight.neck);
    }
    if (sight.layers != SKT_ALL_LAYERS) {
        push_layer_names(L, world, sight.layers);
        lua_setfield(L, -2, "layers");
    }
}

static int agent_senses(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_senses senses;
    BIND_CALL(L, skt_agent_get_senses, agent.world, agent.id, &senses);
    lua_createtable(L, 0, 3);
    bind_set_number(L, "forget", senses.forget);

    push_sight(L, agent.world, senses.sight);
    lua_setfield(L, -2, "sight");

    lua_createtable(L, 0, 1);
    bind_set_number(L, "range", senses.hearing.range);
    lua_setfield(L, -2, "hearing");
    return 1;
}

const bind_function bind_body_functions[] = {
    {BIND_MODULE, "behaviour", check_traits},
    {BIND_MODULE, "crawl", check_crawl},
    {BIND_MODULE, "try_traits", try_traits},
    {BIND_MODULE, "set_traits", set_traits},
    {BIND_MODULE, "set_body", set_body},
    {BIND_MODULE, "set_senses", set_senses},
    {BIND_AGENT, "body", agent_body, 1, BIND_UNRECORDED},
    {BIND_AGENT, "senses", agent_senses, 1, BIND_UNRECORDED},
    {0},
};
