// Stops scripts that loop for ever, by counting their instructions.
#ifndef BIND_GUARD_H
#define BIND_GUARD_H

#include <time.h>

#include "support/binding.h"

// One for each Lua state.
typedef struct bind_guard {
    bool armed;
    bool tripped;
    bool shortened; // its allowance
    long spent;     // in checks, which come every so many instructions
    clock_t started;
} bind_guard;

typedef struct bind_guard_scope {
    lua_State *L;
    bind_guard *guard;
    bind_guard outer;
    lua_Hook outer_hook;
    int outer_mask, outer_count;
    bool jit_was_on;
} bind_guard_scope;

void bind_open_guard(lua_State *L);
bind_guard *bind_get_guard(lua_State *L);

bind_guard_scope bind_arm_guard(lua_State *L, bind_guard *guard);
void bind_disarm_guard(const bind_guard_scope *scope);

// Most hooks are too short to use up any of their allowance.
static inline bool bind_guard_is_used(const bind_guard *guard) {
    return guard->spent > 0 || guard->shortened;
}

// Gives a script a fresh allowance. Gives whether the last one was stopped, or ran for so long
// that failing again on every tick, as endless recursion does, would freeze the game.
bool bind_reset_guard(lua_State *L, bind_guard *guard);

// Pushes the message handler for scripts, which adds a traceback.
void bind_push_error_handler(lua_State *L);

#endif
