// Calls into the core that may run hooks.
#ifndef BIND_HOOKS_H
#define BIND_HOOKS_H

#include "support/handles.h"
#include "support/loop_guard.h"

// Brackets such a call. The first argument is the world or an entity.
typedef struct bind_hook_scope {
    bind_core *core; // NULL if an outer scope is open
    bind_guard_scope guard;
} bind_hook_scope;

bind_hook_scope bind_begin_hooks(lua_State *L, bind_core *core);
void bind_end_hooks(const bind_hook_scope *scope);
skt_host bind_host(bind_core *core);

// BIND_CALL inside such a scope.
#define BIND_CALL_WITH_HOOKS(L, core, function, ...)                                               \
    do {                                                                                           \
        skt_error call_error;                                                                      \
        bind_hook_scope scope = bind_begin_hooks(L, core);                                         \
        skt_status status = (function)(__VA_ARGS__, &call_error);                                  \
        bind_end_hooks(&scope);                                                                    \
        bind_require(L, status, &call_error);                                                      \
    } while (0)

#endif
