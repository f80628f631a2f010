// What an agent perceives, and where it looks.
#include "support/world.h"

static skt_perception_view view_perception(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_perception_view view;
    BIND_CALL(L, skt_agent_get_perception, self.world, self.id, &view);
    return view;
}

// Of the world of the first argument. Gives its index.
static int push_entity_table(lua_State *L) {
    bind_push_world(L, 1);
    lua_rawgeti(L, -1, WORLD_ENTITIES);
    luaL_checktype(L, -1, LUA_TTABLE);
    return lua_gettop(L);
}

static int target(lua_State *L) {
    skt_entity id = view_perception(L).target;
    lua_rawgeti(L, push_entity_table(L), (int)id);
    return 1;
}

static int awareness(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float share = view_perception(L).awareness;
    if (!lua_isnoneornil(L, 2)) {
        skt_entity other = bind_check_entity_in(L, 2, "entity", self.core);
        BIND_CALL(L, skt_agent_get_awareness, self.world, self.id, other, &share);
    }
    lua_pushnumber(L, share);
    return 1;
}

static int known(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_known all[SKT_MAX_KNOWN];
    uint32_t count;
    BIND_CALL(L, skt_agent_get_known, self.world, self.id, all, &count);
    int entities = push_entity_table(L);
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 7);
        lua_rawgeti(L, entities, (int)all[i].entity);
        lua_setfield(L, -2, "entity");
        bind_set_text(L, "attitude", skt_attitude_name(all[i].attitude));
        bind_set_vec(L, "position", all[i].position);
        bind_set_vec(L, "velocity", all[i].velocity);
        bind_set_number(L, "age", all[i].age);
        bind_set_flag(L, "visible", all[i].visible);
        bind_set_text(L, "sense", skt_sense_name(all[i].sense));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int set_visibility(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_entity_set_visibility, self.world, self.id,
              (float)bind_number(L, 2, "visibility"));
    return 0;
}

static int visibility(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float own;
    float in_place;
    BIND_CALL(L, skt_entity_get_visibility, self.world, self.id, &own, &in_place);
    lua_pushnumber(L, own);
    lua_pushnumber(L, in_place);
    return 2;
}

static int set_height(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float height = (float)bind_number(L, 2, "height");
    if (bind_is(L, 1, BIND_AGENT)) {
        bind_fail(L, "an agent's height is part of its body; use set_body { height = ... }");
    }
    BIND_CALL(L, skt_target_set_height, self.world, self.id, height);
    return 0;
}

static int set_attitude(lua_State *L) {
    static const char *const NAMES[] = {"hostile", "neutral", "friendly", NULL};
    const bind_core *core = bind_check_world(L, 1);
    const char *team = bind_text(L, 2, "the team");
    const char *other = bind_text(L, 3, "the other team");
    int attitude = bind_choice(L, "attitude", bind_text(L, 4, "the attitude"), NAMES);
    BIND_CALL(L, skt_world_set_attitude, core->world, team, other, attitude);
    return 0;
}

static int attitude(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    const char *team = bind_text(L, 2, "the team");
    skt_attitude found;
    BIND_CALL(L, skt_world_get_attitude, core->world, team, bind_text(L, 3, "the other team"),
              &found);
    lua_pushstring(L, skt_attitude_name(found));
    return 1;
}

typedef struct listener {
    skt_entity agent;
    float loudness;
    skt_vec3 vector; // a noise's direction, or a report's position
} listener;

static void add_listener(const skt_event *event, void *user) {
    listener item = {event->agent, event->loudness,
                     event->type == SKT_EVENT_HEARD ? event->direction : event->vector};
    bind_append(user, &item, sizeof item);
}

// An array with an agent, a loudness and a vector for each.
static int push_listeners(lua_State *L, const bind_list *list) {
    int entities = push_entity_table(L);
    const listener *items = list->items;
    lua_createtable(L, 3 * (int)list->count, 0);
    for (size_t i = 0; i < list->count && i < list->capacity; i++) {
        lua_rawgeti(L, entities, (int)items[i].agent);
        lua_rawseti(L, -2, 3 * (int)i + 1);
        lua_pushnumber(L, items[i].loudness);
        lua_rawseti(L, -2, 3 * (int)i + 2);
        bind_push_vec(L, items[i].vector);
        lua_rawseti(L, -2, 3 * (int)i + 3);
    }
    return 1;
}

// noise(world, options) gives the listeners and the position. Lua posts the events, with its data.
static int noise(lua_State *L) {
    static const char *const NAMES[] = {"position", "radius",        "source", "kind",
                                        "data",     "through_walls", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_noise_def def = skt_noise_defaults(core->world);
    const char *kind;
    def.position = bind_required_point(&options, "position", core->space.up);
    bind_float_option(&options, "radius", &def.radius);
    bind_text_option(&options, "kind", &kind);
    bind_flag_option(&options, "through_walls", &def.through_walls);
    if (bind_push_option(&options, "source")) {
        def.source = bind_check_entity_in(L, lua_gettop(L), "source", core);
    }
    bind_list list = bind_new_list(L, skt_world_get_info(core->world).entities, sizeof(listener));
    def.posts_events = false;
    def.heard = add_listener;
    def.user = &list;
    BIND_CALL(L, skt_world_make_noise, core->world, &def);
    push_listeners(L, &list);
    bind_push_vec(L, def.position);
    return 2;
}

// report(agent, entity, options) gives the listeners.
static int report(lua_State *L) {
    static const char *const NAMES[] = {"radius", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity subject = bind_check_entity_in(L, 2, "entity", self.core);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float radius = skt_noise_defaults(self.world).radius;
    bind_float_option(&options, "radius", &radius);
    bind_list list = bind_new_list(L, skt_world_get_info(self.world).entities, sizeof(listener));
    BIND_CALL(L, skt_agent_report, self.world, self.id, subject, radius, add_listener, &list);
    return push_listeners(L, &list);
}

BIND_GETTER(sees_target, lua_pushboolean, view_perception(L).sees_target)
BIND_GETTER(eye, bind_push_vec, view_perception(L).eye)

static int push_last_known(lua_State *L, skt_last_known last) {
    if (!last.known) {
        lua_pushnil(L);
        return 1;
    }
    bind_push_vec(L, last.position);
    lua_pushnumber(L, last.age);
    return 2;
}

static int last_seen(lua_State *L) {
    return push_last_known(L, view_perception(L).last_seen);
}

static int last_heard(lua_State *L) {
    return push_last_known(L, view_perception(L).last_heard);
}

static int can_see(lua_State *L) {
    static const char *const NAMES[] = {"range", "fov", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = bind_check_entity_in(L, 2, "entity", self.core);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    float range = SKT_DEFAULT;
    float fov = SKT_DEFAULT;
    bind_amount_option(&options, "range", &range);
    bind_amount_option(&options, "fov", &fov);

    bool seen;
    BIND_CALL(L, skt_agent_can_see, self.world, self.id, other, range, fov, &seen);
    lua_pushboolean(L, seen);
    return 1;
}

static int set_target(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other =
        lua_isnoneornil(L, 2) ? SKT_NO_ENTITY : bind_check_entity_in(L, 2, "the target", self.core);
    BIND_CALL(L, skt_agent_set_target, self.world, self.id, other);
    return 0;
}

static int watch(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity other = SKT_NO_ENTITY;
    skt_vec3 point = {0};
    if (bind_is_entity(L, 2)) {
        other = bind_check_entity_in(L, 2, "what to watch", self.core);
    } else {
        point = bind_point(L, 2, "what to watch", self.core->space.up);
    }
    BIND_CALL(L, skt_agent_watch, self.world, self.id, other, point);
    return 0;
}

static int sweep_gaze(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float sweep = (float)bind_number(L, 2, "sweep");
    float period = (float)bind_number(L, 3, "period");
    BIND_CALL(L, skt_agent_sweep_gaze, self.world, self.id, sweep, period);
    return 0;
}

static int look_ahead(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_agent_look_ahead, self.world, self.id);
    return 0;
}

const bind_function bind_senses_functions[] = {
    {BIND_AGENT, "target", target, 1, BIND_UNRECORDED},
    {BIND_AGENT, "sees_target", sees_target, 1, BIND_UNRECORDED},
    {BIND_AGENT, "awareness", awareness, 2, BIND_UNRECORDED},
    {BIND_AGENT, "known", known, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "visibility", visibility, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "set_visibility", set_visibility, 2, BIND_RECORDED},
    {BIND_ENTITY, "set_height", set_height, 2, BIND_RECORDED},
    {BIND_WORLD, "attitude", attitude, 3, BIND_UNRECORDED},
    {BIND_WORLD, "set_attitude", set_attitude, 4, BIND_RECORDED},
    {BIND_MODULE, "noise", noise},
    {BIND_MODULE, "report", report},
    {BIND_AGENT, "eye", eye, 1, BIND_UNRECORDED},
    {BIND_AGENT, "last_seen", last_seen, 1, BIND_UNRECORDED},
    {BIND_AGENT, "last_heard", last_heard, 1, BIND_UNRECORDED},
    {BIND_AGENT, "can_see", can_see, 3, BIND_UNRECORDED},
    {BIND_AGENT, "set_target", set_target, 2, BIND_RECORDED},
    {BIND_AGENT, "watch", watch, 2, BIND_RECORDED},
    {BIND_AGENT, "sweep_gaze", sweep_gaze, 3, BIND_RECORDED},
    {BIND_AGENT, "look_ahead", look_ahead, 1, BIND_RECORDED},
    {0},
};
