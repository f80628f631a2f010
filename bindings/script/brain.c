// An agent's running tree.
#include <math.h>

#include "script/hooks.h"
#include "support/world.h"

static skt_brain_view view_brain(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_brain_view view;
    BIND_CALL(L, skt_agent_get_brain, self.world, self.id, &view);
    return view;
}

BIND_GETTER(state, lua_pushstring, view_brain(L).state)

static int in_state(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    const char *name = bind_text(L, 2, "the name");
    bool is_running;
    BIND_CALL(L, skt_agent_in_state, self.world, self.id, name, &is_running);
    lua_pushboolean(L, is_running);
    return 1;
}

BIND_GETTER(failure, lua_pushstring, view_brain(L).failure)

static int sleep_until(lua_State *L) {
    static const char *const REASONS[] = {"move", "sight", "message", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    double seconds = INFINITY;
    unsigned wake_on = 0;
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) == LUA_TSTRING) {
            wake_on |= 1U << bind_choice(L, "reason to wake", lua_tostring(L, i), REASONS);
        } else {
            seconds = fmin(seconds, bind_number(L, i, "seconds"));
        }
    }
    BIND_CALL(L, skt_agent_sleep, self.world, self.id, seconds, wake_on);
    lua_pushliteral(L, "running");
    return 1;
}

// With no bounds, 0 up to 1. With bounds, as math.random: whole numbers from whole bounds, and any
// number between them otherwise.
static int random_number(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    bool has_bounds = !lua_isnoneornil(L, 2);
    bool has_both = !lua_isnoneornil(L, 3);
    double low = has_both ? bind_number(L, 2, "the lower bound") : has_bounds;
    double high = has_bounds ? bind_number(L, has_both ? 3 : 2, "the upper bound") : 1;
    if (low > high || fabs(low) > 0x1p53 || fabs(high) > 0x1p53) {
        bind_fail(L, "cannot draw a number from %g to %g", low, high);
    }

    double unit;
    BIND_CALL(L, skt_agent_random, self.world, self.id, &unit);
    if (has_bounds && low == floor(low) && high == floor(high)) {
        bind_push_whole(L, (int64_t)(low + floor(unit * (high - low + 1))));
    } else {
        lua_pushnumber(L, low + unit * (high - low));
    }
    return 1;
}

static int history(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    view_brain(L);
    lua_newtable(L);
    skt_history_entry entry;
    for (uint32_t i = 0; skt_agent_get_history(self.world, self.id, i, &entry); i++) {
        lua_createtable(L, 0, 4);
        bind_set_number(L, "time", entry.time);
        bind_set_text(L, "state", entry.state);
        bind_set_text(L, "event",
                      entry.outcome == SKT_OUTCOME_RUNNING ? "entered"
                                                           : skt_outcome_name(entry.outcome));
        bind_set_text(L, "reason", entry.reason);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

// node_status(agent, node); Lua counts nodes from 1.
static int node_status(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    uint32_t node = (uint32_t)bind_whole(L, 2, "node", 1, SKT_MAX_NODES) - 1;
    lua_pushstring(L, skt_outcome_name(skt_agent_node_status(self.world, self.id, node)));
    return 1;
}

// send(agent) gives the step on which a message sent now arrives.
static int send(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    uint32_t step;
    BIND_CALL(L, skt_agent_notify, self.world, self.id, &step);
    lua_pushinteger(L, step);
    return 1;
}

// current_message(agent, node)
static int current_message(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    uint32_t node = (uint32_t)bind_whole(L, 2, "node", 1, SKT_MAX_NODES) - 1;
    lua_pushinteger(L, skt_agent_current_message(self.world, self.id, node));
    return 1;
}

static int resume_tasks(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_agent_resume_tasks, self.world, self.id);
    return 0;
}

static int change_tree(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    const skt_tree_match *match = bind_check_handle(L, 2, BIND_MATCH, "match");
    BIND_CALL_WITH_HOOKS(L, self.core, skt_agent_change_tree, self.world, self.id, match);
    return 0;
}

// ask_token(agent, name, count)
static int ask_token(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    const char *name = bind_text(L, 2, "the name");
    uint32_t count = (uint32_t)bind_whole(L, 3, "the count", 1, SKT_MAX_ENTITIES);
    bool granted;
    BIND_CALL(L, skt_agent_ask_token, self.world, self.id, name, count, &granted);
    lua_pushboolean(L, granted);
    return 1;
}

const bind_function bind_brain_functions[] = {
    {BIND_MODULE, "ask_token", ask_token},
    {BIND_MODULE, "node_status", node_status},
    {BIND_MODULE, "send", send},
    {BIND_MODULE, "current_message", current_message},
    {BIND_MODULE, "resume_tasks", resume_tasks},
    {BIND_MODULE, "change_tree", change_tree},
    {BIND_AGENT, "state", state, 1, BIND_UNRECORDED},
    {BIND_AGENT, "in_state", in_state, 2, BIND_UNRECORDED},
    {BIND_AGENT, "failure", failure, 1, BIND_UNRECORDED},
    {BIND_AGENT, "sleep", sleep_until, 0, BIND_UNRECORDED},
    {BIND_AGENT, "random", random_number, 3, BIND_RECORDED},
    {BIND_AGENT, "history", history, 1, BIND_UNRECORDED},
    {0},
};
