#include "support/loop_guard.h"

#ifdef BIND_LUAJIT
#include <luajit.h>
#endif

#include "support/arguments.h"

enum {
    INSTRUCTIONS_PER_CHECK = 1000,
    FULL_ALLOWANCE = 50000,
    SHORT_ALLOWANCE = 200, // for a hook that has already run away once
    CHECKS_PER_CLOCK_READING = 8,
};

// A loop round a slow call, such as a path search, would take minutes to use up its instructions.
static const double LONGEST_SECONDS = 3;

static const char GUARD_KEY[] = "skitter.guard";
static const char REPORT_KEY[] = "skitter.guard.report";

bind_guard *bind_get_guard(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, GUARD_KEY);
    bind_guard *guard = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return guard;
}

static bool has_run_out(bind_guard *guard) {
    if (++guard->spent % CHECKS_PER_CLOCK_READING == 0) {
        if (guard->spent == CHECKS_PER_CLOCK_READING) {
            guard->started = clock();
        } else if ((double)(clock() - guard->started) > LONGEST_SECONDS * CLOCKS_PER_SEC) {
            return true;
        }
    }
    return guard->spent > (guard->shortened ? SHORT_ALLOWANCE : FULL_ALLOWANCE);
}

static void check(lua_State *L, lua_Debug *frame) {
    bind_guard *guard = bind_get_guard(L);
    if (!guard->armed || !(guard->tripped || has_run_out(guard))) {
        return;
    }
    if (!guard->tripped) {
        guard->tripped = true;
        lua_getinfo(L, "Sl", frame);
        const char *file = frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
        lua_pushfstring(L, "%s:%d: stopped what looks like an endless loop", file,
                        frame->currentline);
        luaL_traceback(L, L, lua_tostring(L, -1), 0);
        lua_setfield(L, LUA_REGISTRYINDEX, REPORT_KEY);
    }
    // From now on every instruction raises, so that no pcall can carry on.
    lua_sethook(L, check, LUA_MASKCOUNT, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, REPORT_KEY);
    lua_error(L);
}

#ifdef BIND_LUAJIT
static const char PAUSE_KEY[] = "skitter.pause_compiler";

// A closure over jit.status. Gives whether the compiler was on.
static int turn_compiler_off(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 0, 1);
    if (lua_toboolean(L, -1)) {
        luaJIT_setmode(L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    }
    return 1;
}

// Compiled code fires no hooks, so nothing new may be compiled while the guard is armed. Inside a
// finalizer nothing is compiled anyway, and changing the mode raises.
static bool pause_compiler(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, PAUSE_KEY);
    bool was_on = lua_pcall(L, 0, 1, 0) == 0 && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return was_on;
}
#endif

bind_guard_scope bind_arm_guard(lua_State *L, bind_guard *guard) {
    bind_guard_scope scope = {
        .L = L,
        .guard = guard,
        .outer = *guard,
        .outer_hook = lua_gethook(L),
        .outer_mask = lua_gethookmask(L),
        .outer_count = lua_gethookcount(L),
    };
#ifdef BIND_LUAJIT
    scope.jit_was_on = pause_compiler(L);
#endif
    *guard = (bind_guard){.armed = true};
    lua_sethook(L, check, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
    return scope;
}

void bind_disarm_guard(const bind_guard_scope *scope) {
    *scope->guard = scope->outer;
    lua_sethook(scope->L, scope->outer_hook, scope->outer_mask, scope->outer_count);
#ifdef BIND_LUAJIT
    if (scope->jit_was_on) {
        luaJIT_setmode(scope->L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_ON);
    }
#endif
}

bool bind_reset_guard(lua_State *L, bind_guard *guard) {
    bool ran_long = guard->tripped || guard->spent > SHORT_ALLOWANCE;
    guard->spent = 0;
    guard->shortened = false;
    if (guard->tripped) {
        guard->tripped = false;
        lua_sethook(L, check, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
    }
    return ran_long;
}

static int add_traceback(lua_State *L) {
    if (bind_get_guard(L)->tripped) {
        lua_getfield(L, LUA_REGISTRYINDEX, REPORT_KEY);
        return 1;
    }
    if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1))) {
        lua_pushfstring(L, "the error was a %s value, not a message", luaL_typename(L, 1));
    }
    luaL_traceback(L, L, lua_tostring(L, -1), 1);
    return 1;
}

void bind_push_error_handler(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, "skitter.error_handler");
}

// guarded(guard_on, fn) is a pcall with one result and a traceback.
static int guarded(lua_State *L) {
    bool guard_on = lua_toboolean(L, 1);
    bind_push_error_handler(L);
    lua_replace(L, 1);
    lua_settop(L, 2);

    bind_guard_scope scope = {0};
    if (guard_on) {
        scope = bind_arm_guard(L, bind_get_guard(L));
    }
    bool succeeded = lua_pcall(L, 0, 1, 1) == 0;
    if (guard_on) {
        bind_disarm_guard(&scope);
    }
    lua_pushboolean(L, succeeded);
    lua_insert(L, -2);
    return 2;
}

static int shorten_allowance(lua_State *L) {
    bind_get_guard(L)->shortened = true;
    return 0;
}

void bind_open_guard(lua_State *L) {
    if (!bind_get_guard(L)) {
        *(bind_guard *)lua_newuserdata(L, sizeof(bind_guard)) = (bind_guard){0};
        lua_setfield(L, LUA_REGISTRYINDEX, GUARD_KEY);
    }
    // Kept rather than made each step, which would be garbage on LuaJIT.
    lua_pushcfunction(L, add_traceback);
    lua_setfield(L, LUA_REGISTRYINDEX, "skitter.error_handler");
#ifdef BIND_LUAJIT
    lua_getglobal(L, "jit");
    if (lua_istable(L, -1)) {
        lua_getfield(L, -1, "status");
        lua_pushcclosure(L, turn_compiler_off, 1);
        lua_setfield(L, LUA_REGISTRYINDEX, PAUSE_KEY);
    }
    lua_pop(L, 1);
#endif
}

const bind_function bind_guard_functions[] = {
    {BIND_MODULE, "guarded", guarded},
    {BIND_MODULE, "shorten_allowance", shorten_allowance},
    {0},
};
