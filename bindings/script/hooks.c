// Answers the core's hook calls by calling Lua.
//
// No Lua error may unwind through the core, so everything here either is protected or can neither
// allocate nor raise.
#include "script/hooks.h"

#include <math.h>
#include <string.h>

// Stack slots, from `core->base`.
enum {
    HANDLER,
    WORLD,
    ENTITIES,
    AGENT,
    HOOKS,
    STATES,
    REASON,
    SLOT_COUNT
};

// An agent's hooks are one array: for each node a function for each skt_hook, then its params.
enum {
    PARAMS = SKT_HOOK_RELOAD + 1,
    ENTRIES_PER_NODE
};

static const skt_reply FAILED_BY_ERROR = {.outcome = SKT_OUTCOME_FAILURE, .reason = "error"};

bind_hook_scope bind_begin_hooks(lua_State *L, bind_core *core) {
    if (core->L) {
        return (bind_hook_scope){0};
    }
    luaL_checkstack(L, SLOT_COUNT + LUA_MINSTACK, "hooks");
    int base = lua_gettop(L) + 1;
    bind_push_error_handler(L);
    bind_push_world(L, 1);
    lua_rawgeti(L, -1, WORLD_ENTITIES);
    if (!lua_istable(L, -1)) {
        bind_fail(L, "the world's table has been overwritten");
    }
    lua_settop(L, base + SLOT_COUNT - 1);

    // Arming may run finalizers, which must not find the scope half open.
    bind_hook_scope scope = {.core = core};
    if (core->guarded) {
        scope.guard = bind_arm_guard(L, core->guard);
    }
    core->L = L;
    core->base = base;
    core->loaded = SKT_NO_ENTITY;
    return scope;
}

void bind_end_hooks(const bind_hook_scope *scope) {
    if (!scope->core) {
        return;
    }
    if (scope->core->guarded) {
        bind_disarm_guard(&scope->guard);
    }
    lua_settop(scope->core->L, scope->core->base - 1);
    scope->core->L = NULL;
}

// An agent's tables are made together, so most lie just after its handle. Fetching that stretch for
// one who thinks soon takes a fifth off a large crowd's ticks. A wrong guess does no harm.
static void fetch_ahead(lua_State *L, int entities, skt_entity agent) {
    enum {
        AGENTS_AHEAD = 3,
        STRETCH = 768,
        CACHE_LINE = 64
    };
    lua_rawgeti(L, entities, (int)((agent + AGENTS_AHEAD) & INT32_MAX));
    const char *handle = lua_topointer(L, -1);
    for (int offset = 0; handle && offset < STRETCH; offset += CACHE_LINE) {
#ifdef __GNUC__
        __builtin_prefetch(handle + offset);
#endif
    }
}

static bool load_agent(bind_core *core, skt_entity agent) {
    lua_State *L = core->L;
    int base = core->base;
    fetch_ahead(L, base + ENTITIES, agent);
    lua_settop(L, base + ENTITIES);
    lua_rawgeti(L, base + ENTITIES, (int)agent);
    if (lua_istable(L, base + AGENT)) {
        lua_rawgeti(L, base + AGENT, ENTITY_HOOKS);
        lua_rawgeti(L, base + AGENT, ENTITY_STATES);
    }
    lua_settop(L, base + REASON);
    bool found = lua_istable(L, base + HOOKS) && lua_istable(L, base + STATES);
    core->loaded = found ? agent : SKT_NO_ENTITY;
    return found;
}

// Calls the world's on_error(agent, node, hook, cause, value) with the value on top of the stack.
static skt_reply report(const bind_core *core, const skt_hook_call *call, int cause) {
    lua_State *L = core->L;
    int value = lua_gettop(L);
    lua_rawgeti(L, core->base + WORLD, WORLD_ON_ERROR);
    lua_pushvalue(L, core->base + AGENT);
    lua_pushinteger(L, call->node);
    lua_pushinteger(L, call->hook);
    lua_pushinteger(L, cause);
    lua_pushvalue(L, value);
    lua_pcall(L, 5, 0, 0);
    return FAILED_BY_ERROR;
}

enum {
    ERROR_RAISED = 1,
    ERROR_RAN_AWAY,
    ERROR_BAD_RESULT
};

static skt_outcome outcome_named(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) {
        return SKT_OUTCOME_IDLE;
    }
    const char *name = lua_tostring(L, index);
    if (strcmp(name, "running") == 0) {
        return SKT_OUTCOME_RUNNING;
    }
    if (strcmp(name, "success") == 0) {
        return SKT_OUTCOME_SUCCESS;
    }
    return strcmp(name, "failure") == 0 ? SKT_OUTCOME_FAILURE : SKT_OUTCOME_IDLE;
}

// The hook's two results are on top of the stack; the first is in the REASON slot.
static skt_reply read_reply(const bind_core *core, const skt_hook_call *call, bool is_state) {
    lua_State *L = core->L;
    skt_reply reply = {.outcome = SKT_OUTCOME_SUCCESS};
    switch (call->hook) {
    case SKT_HOOK_TEST:
        reply.outcome = lua_toboolean(L, -2) ? SKT_OUTCOME_SUCCESS : SKT_OUTCOME_FAILURE;
        reply.number = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
        return reply;
    case SKT_HOOK_EXIT:
        return reply;
    case SKT_HOOK_NUMBER:
        reply.number = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : NAN;
        reply.outcome = isnan(reply.number) ? SKT_OUTCOME_IDLE : SKT_OUTCOME_SUCCESS;
        break;
    case SKT_HOOK_TICK:
        if (is_state) {
            reply.outcome = lua_isnil(L, -2) ? SKT_OUTCOME_RUNNING : outcome_named(L, -2);
        } else if (lua_isnil(L, -2) ? !lua_isnil(L, -1) : !lua_toboolean(L, -2)) {
            reply.outcome = SKT_OUTCOME_FAILURE;
        }
        break;
    default:
        reply.outcome =
            outcome_named(L, -2) == SKT_OUTCOME_FAILURE ? SKT_OUTCOME_FAILURE : SKT_OUTCOME_RUNNING;
    }

    if (reply.outcome == SKT_OUTCOME_IDLE) {
        lua_pop(L, 1);
        return report(core, call, ERROR_BAD_RESULT);
    }
    if (reply.outcome == SKT_OUTCOME_FAILURE && lua_type(L, -1) == LUA_TSTRING) {
        reply.reason = lua_tostring(L, -1);
    }
    return reply;
}

// Pushes a state's own table and its params: those worked out on entry, or else the shared ones,
// which are on top of the stack.
static void push_state_arguments(lua_State *L, int base, int node) {
    lua_rawgeti(L, base + STATES, node + 1);
    lua_insert(L, -2);
    if (lua_isboolean(L, -1)) {
        lua_pop(L, 1);
        lua_rawgeti(L, base + STATES, -(node + 1));
    }
}

static skt_reply call_hook(const skt_hook_call *call, void *user) {
    if (call->hook == SKT_HOOK_CHOOSE_TARGET) {
        // It lies after the last node's hooks, and gives an id.
        return call_hook(&(skt_hook_call){call->agent, call->node, SKT_HOOK_NUMBER}, user);
    }
    bind_core *core = user;
    lua_State *L = core->L;
    int base = core->base;
    if (core->loaded != call->agent && !load_agent(core, call->agent)) {
        return FAILED_BY_ERROR;
    }

    // The last reply's reason has been on the stack until now.
    lua_settop(L, base + STATES);
    int first_entry = (int)call->node * ENTRIES_PER_NODE + 1;
    if (bind_push_item(L, base + HOOKS, first_entry + (int)call->hook) != LUA_TFUNCTION) {
        return (skt_reply){.outcome = SKT_OUTCOME_RUNNING};
    }
    lua_pushvalue(L, base + AGENT);

    bool is_state = false;
    int argument_count = 1;
    if (call->hook == SKT_HOOK_TICK) {
        // Nil for an action, true for params that are worked out on entry.
        lua_rawgeti(L, base + HOOKS, first_entry + PARAMS);
        is_state = lua_toboolean(L, -1);
        if (is_state) {
            push_state_arguments(L, base, (int)call->node);
            argument_count += 2;
        } else {
            lua_pop(L, 1);
        }
    } else if (call->hook == SKT_HOOK_EXIT) {
        lua_pushinteger(L, call->outcome);
        argument_count++;
    }

    int status = lua_pcall(L, argument_count, 2, base + HANDLER);
    bool ran_long =
        core->guarded && bind_guard_is_used(core->guard) && bind_reset_guard(L, core->guard);
    if (status != 0) {
        return report(core, call, ran_long ? ERROR_RAN_AWAY : ERROR_RAISED);
    }
    return read_reply(core, call, is_state);
}

static void call_removed(skt_entity entity, void *user) {
    bind_core *core = user;
    lua_State *L = core->L;
    int top = lua_gettop(L);
    lua_rawgeti(L, core->base + WORLD, WORLD_ON_REMOVED);
    lua_pushvalue(L, core->base + WORLD);
    lua_pushinteger(L, entity);
    lua_pcall(L, 2, 0, 0);
    lua_settop(L, top);
}

// Lua fetches the event itself, as making its strings here could raise.
static void call_message(const skt_event *event, void *user) {
    bind_core *core = user;
    lua_State *L = core->L;
    int top = lua_gettop(L);
    core->message = event;
    lua_rawgeti(L, core->base + WORLD, WORLD_ON_MESSAGE);
    lua_pushvalue(L, core->base + WORLD);
    lua_pcall(L, 1, 0, 0);
    core->message = NULL;
    lua_settop(L, top);
}

skt_host bind_host(bind_core *core) {
    return (skt_host){
        .hook = call_hook, .removed = call_removed, .user = core, .message = call_message};
}
