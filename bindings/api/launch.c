// Launching an agent at a point.
#include "support/world.h"

static int launch(lua_State *L) {
    static const char *const NAMES[] = {"speed", "arc", NULL};
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_launch_def def = skt_launch_defaults();
    def.point = bind_point(L, 2, "point", self.core->space.up);

    // This gives nothing, so that a hook may end with `return me:launch(point)`.
    if (lua_isnoneornil(L, 3)) {
        BIND_CALL(L, skt_agent_launch, self.world, self.id, def.point);
        return 0;
    }
    bind_options options = bind_check_options(L, 3, "", NAMES);
    bind_amount_option(&options, "speed", &def.speed);
    bind_amount_option(&options, "arc", &def.arc);
    BIND_TRY(L, skt_agent_try_launch, self.world, self.id, &def);
    lua_pushboolean(L, true);
    return 1;
}

const bind_function bind_launch_functions[] = {
    {BIND_AGENT, "launch", launch, 3, BIND_RECORDED},
    {0},
};
