// A world's life, its steps and its events. scripts/skitter/world/init.lua adds the rest.
#include "support/world.h"
#include "script/hooks.h"

static skt_world_def read_world_def(lua_State *L, bool *guarded) {
    bind_options options = bind_check_options(L, 2, "", NULL);
    skt_world_def def = skt_world_defaults();
    if (bind_push_option(&options, "level")) {
        def.level = bind_check_handle(L, -1, BIND_LEVEL, "level");
    }
    if (bind_push_option(&options, "seed")) {
        def.seed = (uint64_t)(int64_t)bind_whole(L, -1, "seed", -0x1p63, 0x1p63 - 1024);
    }
    if (bind_push_option(&options, "threads")) {
        def.threads = (uint32_t)bind_whole(L, -1, "threads", 1, SKT_MAX_THREADS);
    }
    bind_float_option(&options, "rate", &def.rate);
    if (bind_float_option(&options, "gravity", &def.gravity) && def.gravity <= 0) {
        bind_fail(L, "gravity must be above 0, got %g", def.gravity);
    }
    bind_flag_option(&options, "state_events", &def.state_events);
    bind_flag_option(&options, "loop_guard", guarded);
    return def;
}

// describe_space(world) fills in the fields that only a world's first piece can change.
static int describe_space(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_rawgeti(L, 1, WORLD_CORE);
    bind_core *core = bind_is(L, -1, BIND_CORE) ? lua_touserdata(L, -1) : NULL;
    if (!core || !core->world) {
        return luaL_argerror(L, 1, "not an open world");
    }
    skt_world_info info = skt_world_get_info(core->world);
    core->space = info.space;

    lua_settop(L, 1);
    bind_set_vec(L, "gravity", info.gravity);
    bind_set_number(L, "rate", info.rate);
    bind_set_number(L, "units_per_metre", info.space.units_per_metre);
    static const char *const AXES[] = {[SKT_Y_UP] = "y", [SKT_Z_UP] = "z", [SKT_Y_DOWN] = "-y"};
    bind_set_text(L, "up", AXES[info.space.up]);
    if (info.space.wall_height > 0 || info.space.up == SKT_Y_DOWN) {
        bind_set_text(L, "view", info.space.up == SKT_Y_DOWN ? "side" : "top");
    }
    return 0;
}

// world(table, options) puts a core in the table.
static int world_new(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    bool guarded = true;
    skt_world_def def = read_world_def(L, &guarded);

    bind_core *core = lua_newuserdata(L, sizeof *core);
    *core = (bind_core){.guard = bind_get_guard(L), .guarded = guarded};
    bind_set_type(L, BIND_CORE);
    lua_pushvalue(L, 1);
    lua_setuservalue(L, -2);
    lua_rawseti(L, 1, WORLD_CORE);

    def.host = bind_host(core);
    BIND_CALL(L, skt_world_create, &def, &core->world);
    return describe_space(L);
}

static void destroy(bind_core *core) {
    skt_world_destroy(core->world);
    core->world = NULL;
}

static int core_gc(lua_State *L) {
    bind_core *core = bind_is(L, 1, BIND_CORE) ? lua_touserdata(L, 1) : NULL;
    if (core && !core->L && !core->reporting) {
        destroy(core);
    }
    return 0;
}

static int world_close(lua_State *L) {
    bind_core *core = bind_check_world(L, 1);
    bind_check_undisturbed(L, core);
    BIND_CALL_WITH_HOOKS(L, core, skt_world_halt, core->world);
    destroy(core);
    return 0;
}

// set_level(world, level)
static int set_level(lua_State *L) {
    bind_core *core = bind_check_world(L, 1);
    bind_check_undisturbed(L, core);
    skt_level *level = bind_check_handle(L, 2, BIND_LEVEL, "level");
    BIND_CALL(L, skt_world_set_level, core->world, level);
    core->space = skt_world_get_info(core->world).space;
    return 0;
}

static int world_step(lua_State *L) {
    bind_core *core = bind_check_world(L, 1);
    uint32_t count = lua_isnoneornil(L, 2) ? 1 : (uint32_t)bind_whole(L, 2, "n", 0, INT32_MAX);
    BIND_CALL_WITH_HOOKS(L, core, skt_world_step, core->world, count);
    return 0;
}

static int world_update(lua_State *L) {
    bind_core *core = bind_check_world(L, 1);
    double seconds = bind_number(L, 2, "dt");
    uint32_t steps;
    BIND_CALL_WITH_HOOKS(L, core, skt_world_update, core->world, seconds, &steps);
    lua_pushinteger(L, steps);
    return 1;
}

static int world_time(lua_State *L) {
    skt_world_info info = skt_world_get_info(bind_check_world(L, 1)->world);
    lua_pushnumber(L, info.time);
    lua_pushinteger(L, info.step);
    return 2;
}

// in_hook(world) also tells of the moments between hooks, when finalizers may run.
BIND_GETTER(in_hook, lua_pushboolean, bind_check_world(L, 1)->L != NULL)
BIND_GETTER(world_dropped_events, lua_pushinteger,
            (lua_Integer)skt_world_get_info(bind_check_world(L, 1)->world).dropped_events)

// Type, agent id and time, and then for most the other's id, a vector, a move and a duration.
static int push_event(lua_State *L, const skt_event *event) {
    lua_pushstring(L, skt_event_type_name(event->type));
    lua_pushinteger(L, event->agent);
    lua_pushnumber(L, event->time);
    switch (event->type) {
    case SKT_EVENT_CUSTOM:
        bind_push_whole(L, (int64_t)event->tag);
        return 4;
    case SKT_EVENT_STATE:
        lua_pushstring(L, event->state);
        lua_pushstring(L, event->previous);
        return 5;
    case SKT_EVENT_LINK:
    case SKT_EVENT_LINK_END:
        lua_pushinteger(L, event->link);
        lua_pushstring(L, event->kind);
        bind_push_vec(L, event->vector);
        bind_push_vec(L, event->to);
        lua_pushboolean(L, event->crossed);
        return 8;
    case SKT_EVENT_WAITING:
        lua_pushinteger(L, event->link);
        lua_pushinteger(L, (lua_Integer)event->tag);
        lua_pushboolean(L, event->crossed);
        return 6;
    case SKT_EVENT_FOOTSTEP:
        lua_pushinteger(L, (lua_Integer)event->tag + 1);
        bind_push_vec(L, event->vector);
        bind_push_vec(L, event->direction);
        lua_pushstring(L, event->kind);
        return 7;
    case SKT_EVENT_READY:
        bind_push_whole(L, (int64_t)event->tag);
        return 4;
    case SKT_EVENT_REPORTED:
        lua_pushinteger(L, event->other);
        bind_push_vec(L, event->vector);
        lua_pushinteger(L, (lua_Integer)event->tag);
        return 6;
    default:
        lua_pushinteger(L, event->other);
        bind_push_vec(L, event->vector);
        lua_pushstring(L, skt_move_name(event->move));
        lua_pushnumber(L, event->duration);
        return 7;
    }
}

// events(world) takes one.
static int next_event(lua_State *L) {
    skt_event event;
    return skt_world_next_event(bind_check_world(L, 1)->world, &event) ? push_event(L, &event) : 0;
}

// message_event(world) gives the event that on_message has been called for.
static int message_event(lua_State *L) {
    const skt_event *event = bind_check_world(L, 1)->message;
    return event ? push_event(L, event) : 0;
}

// emit(world, tag) gives the number of events waiting.
static int emit(lua_State *L) {
    skt_world *world = bind_check_world(L, 1)->world;
    skt_world_emit(world, SKT_NO_ENTITY, (uint64_t)bind_whole(L, 2, "tag", 0, 0x1p53));
    lua_pushinteger(L, skt_world_get_info(world).events_waiting);
    return 1;
}

// Any that a finalizer adds meanwhile are left out.
static bind_list room_for_everyone(lua_State *L, const skt_world *world) {
    return bind_new_list(L, skt_world_get_info(world).entities, sizeof(skt_entity));
}

static void add_id(skt_entity entity, void *user) {
    bind_append(user, &entity, sizeof entity);
}

static void add_agent_id(skt_entity entity, bool is_agent, void *user) {
    if (is_agent) {
        add_id(entity, user);
    }
}

static int push_entities(lua_State *L, const bind_list *list) {
    lua_rawgeti(L, 1, WORLD_ENTITIES);
    luaL_checktype(L, -1, LUA_TTABLE);
    lua_createtable(L, (int)list->count, 0);
    int kept = 0;
    for (size_t i = 0; i < list->count && i < list->capacity; i++) {
        lua_rawgeti(L, -2, (int)((const skt_entity *)list->items)[i]);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
        } else {
            lua_rawseti(L, -2, ++kept);
        }
    }
    return 1;
}

static int world_agents(lua_State *L) {
    const skt_world *world = bind_check_world(L, 1)->world;
    bind_list list = room_for_everyone(L, world);
    skt_world_each_entity(world, add_agent_id, &list);
    return push_entities(L, &list);
}

const bind_function bind_world_functions[] = {
    {BIND_MODULE, "world", world_new},
    {BIND_MODULE, "update", world_update},
    {BIND_MODULE, "close", world_close},
    {BIND_MODULE, "in_hook", in_hook},
    {BIND_MODULE, "events", next_event},
    {BIND_MODULE, "message_event", message_event},
    {BIND_MODULE, "emit", emit},
    {BIND_MODULE, "describe_space", describe_space},
    {BIND_MODULE, "set_level", set_level},
    {BIND_MODULE, "step", world_step},
    {BIND_WORLD, "time", world_time, 1, BIND_UNRECORDED},
    {BIND_WORLD, "agents", world_agents, 1, BIND_UNRECORDED},
    {BIND_WORLD, "dropped_events", world_dropped_events, 1, BIND_UNRECORDED},
    {BIND_CORE, "__gc", core_gc, 1},
    {0},
};
