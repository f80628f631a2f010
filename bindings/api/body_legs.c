// A body's legs and segments, to and from tables.
#include "skitter/legs.h"
#include "support/world.h"

// The core takes 0 for a default, which in Lua is nil.
static bool positive_option(bind_options *options, const char *key, float *result) {
    bool is_given = bind_float_option(options, key, result);
    if (is_given && !(*result > 0)) {
        bind_fail(options->L, "%s must be above 0, got %g", options->name, *result);
    }
    return is_given;
}

static bool count_option(bind_options *options, double least, double most, uint32_t *count) {
    if (!bind_push_option(options, "count")) {
        return false;
    }
    *count = (uint32_t)bind_whole(options->L, -1, options->name, least, most);
    lua_pop(options->L, 1);
    return true;
}

// The table on top.
static skt_leg_def read_leg(lua_State *L, const char *prefix, skt_axis up) {
    static const char *const NAMES[] = {"hip", "rest", "lengths", "bend", NULL};
    int top = lua_gettop(L);
    bind_options fields = bind_check_options(L, top, prefix, NAMES);
    skt_leg_def leg = {bind_required_point(&fields, "hip", up),
                       bind_required_point(&fields, "rest", up)};
    bind_point_option(&fields, "bend", up, &leg.bend);
    if (!bind_push_option(&fields, "lengths") || !lua_istable(L, -1) || lua_rawlen(L, -1) != 2) {
        bind_fail(L, "%slengths must be two numbers, from hip to knee and from knee to foot",
                  prefix);
    }
    for (int i = 0; i < 2; i++) {
        lua_rawgeti(L, -1, i + 1);
        leg.lengths[i] = (float)bind_number(L, -1, fields.name);
        lua_pop(L, 1);
    }
    lua_settop(L, top);
    return leg;
}

// Gives how many legs a table lists, and refuses the names that it may not have.
static uint32_t count_listed(lua_State *L, int table, const char *name) {
    static const char *const NAMES[] = {"count",     "reach",  "step_height",
                                        "step_time", "events", NULL};
    size_t listed = lua_rawlen(L, table);
    size_t unnamed = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            bind_choice(L, "legs option", lua_tostring(L, -2), NAMES);
        } else {
            unnamed++;
        }
    }
    if (unnamed != listed || listed == 1 || listed > SKT_MAX_LEGS) {
        bind_fail(L, "%s must list from 2 to %d legs, with no gaps", name, SKT_MAX_LEGS);
    }
    return (uint32_t)listed;
}

typedef struct legs_room {
    skt_legs legs;
    skt_leg_def layout[SKT_MAX_LEGS];
} legs_room;

// Lays the table on top over `base`, which may be NULL. The result stays on the stack.
static const skt_legs *read_legs(lua_State *L, const char *name, const skt_legs *base,
                                 skt_axis up) {
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) {
        bind_fail_type(L, table, name, "a table such as { count = 8 }, or a boolean");
    }
    legs_room *room = bind_scratch(L, 1, sizeof *room);
    skt_legs *legs = &room->legs;
    *legs = base ? *base : (skt_legs){0};
    int top = lua_gettop(L);
    bind_options fields = bind_check_options(L, table, lua_pushfstring(L, "%s.", name), NULL);
    uint32_t listed = count_listed(L, table, name);
    bool is_even = count_option(&fields, 2, SKT_MAX_LEGS, &legs->count);
    is_even |= positive_option(&fields, "reach", &legs->reach);
    if (is_even && listed > 0) {
        bind_fail(L, "%s lists its legs, and so takes no count and no reach", name);
    }
    legs->layout = is_even ? NULL : legs->layout;
    for (uint32_t i = 0; i < listed; i++) {
        const char *prefix = lua_pushfstring(L, "%s[%d].", name, (int)i + 1);
        lua_rawgeti(L, table, (int)i + 1);
        room->layout[i] = read_leg(L, prefix, up);
        lua_pop(L, 2);
        legs->layout = room->layout;
        legs->count = listed;
    }
    positive_option(&fields, "step_height", &legs->step_height);
    positive_option(&fields, "step_time", &legs->step_time);
    bind_flag_option(&fields, "events", &legs->events);
    lua_settop(L, top);
    return legs;
}

static void legs_option(bind_options *options, const char *name, skt_axis up,
                        const skt_legs **legs) {
    static const skt_legs USUAL = {0};
    lua_State *L = options->L;
    if (!bind_push_option(options, "legs")) {
        return;
    }
    if (!lua_isboolean(L, -1)) {
        *legs = read_legs(L, name, *legs, up);
    } else if (!lua_toboolean(L, -1)) {
        *legs = NULL;
    } else if (!*legs) {
        *legs = &USUAL;
    }
}

static void segments_option(bind_options *options, skt_axis up, const skt_segments **result) {
    static const char *const NAMES[] = {"count", "spacing", "legs", NULL};
    lua_State *L = options->L;
    if (!bind_push_option(options, "segments")) {
        return;
    }
    if (!lua_toboolean(L, -1)) {
        *result = NULL;
        return;
    }
    bind_options fields = bind_check_options(L, -1, "body.segments.", NAMES);
    skt_segments *segments = bind_scratch(L, 1, sizeof *segments);
    *segments = *result ? **result : (skt_segments){0};
    count_option(&fields, 1, SKT_MAX_SEGMENTS, &segments->count);
    positive_option(&fields, "spacing", &segments->spacing);
    legs_option(&fields, "body.segments.legs", up, &segments->legs);
    *result = segments;
}

void bind_legs_options(bind_options *options, const bind_core *core, skt_body *body) {
    luaL_checkstack(options->L, 2 * LUA_MINSTACK, "legs");
    skt_axis up = core ? core->space.up : BIND_ANY_UP;
    legs_option(options, "body.legs", up, &body->legs);
    segments_option(options, up, &body->segments);
}

static void set_unless_default(lua_State *L, const char *key, double number) {
    if (number > 0) {
        bind_set_number(L, key, number);
    }
}

static void push_leg(lua_State *L, const skt_leg_def *leg) {
    lua_createtable(L, 0, 4);
    bind_set_vec(L, "hip", leg->hip);
    bind_set_vec(L, "rest", leg->rest);
    if (leg->bend.x != 0 || leg->bend.y != 0 || leg->bend.z != 0) {
        bind_set_vec(L, "bend", leg->bend);
    }
    lua_createtable(L, 2, 0);
    for (int i = 0; i < 2; i++) {
        lua_pushnumber(L, leg->lengths[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "lengths");
}

static void set_legs(lua_State *L, const skt_legs *legs) {
    if (!legs) {
        bind_set_flag(L, "legs", false);
        return;
    }
    lua_newtable(L);
    for (uint32_t i = 0; legs->layout && i < legs->count; i++) {
        push_leg(L, &legs->layout[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    if (!legs->layout && legs->count > 0) {
        bind_set_integer(L, "count", legs->count);
    }
    set_unless_default(L, "reach", legs->layout ? 0 : legs->reach);
    set_unless_default(L, "step_height", legs->step_height);
    set_unless_default(L, "step_time", legs->step_time);
    bind_set_flag(L, "events", legs->events);
    lua_setfield(L, -2, "legs");
}

void bind_set_legs(lua_State *L, const skt_body *body) {
    set_legs(L, body->legs);
    if (!body->segments) {
        bind_set_flag(L, "segments", false);
        return;
    }
    lua_createtable(L, 0, 3);
    bind_set_integer(L, "count", body->segments->count);
    set_unless_default(L, "spacing", body->segments->spacing);
    set_legs(L, body->segments->legs);
    lua_setfield(L, -2, "segments");
}
