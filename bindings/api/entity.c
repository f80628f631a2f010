// Making entities, and what agents and targets have in common.
#include <math.h>

#include "script/hooks.h"
#include "support/world.h"

static const double DEGREES_PER_RADIAN = 57.29577951308232;

// spawn(world, behaviour, options, tree) gives an id.
static int spawn(lua_State *L) {
    static const char *const NAMES[] = {"position", "facing", "memory", "body",
                                        "senses",   "team",   NULL};
    lua_settop(L, 4);
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 3, "", NAMES);
    skt_agent_def def = skt_agent_defaults(core->world);
    bind_point_option(&options, "position", core->space.up, &def.position);
    bind_point_option(&options, "facing", core->space.up, &def.facing);
    bind_read_traits(L, 2, core, &def);
    bind_read_traits(L, 3, core, &def);
    if (!lua_isnil(L, 4)) {
        def.tree = bind_check_handle(L, 4, BIND_TREE, "tree");
    }

    skt_entity agent;
    BIND_TRY(L, skt_agent_spawn, core->world, &def, &agent);
    lua_pushinteger(L, agent);
    return 1;
}

// add_target(world, options) gives an id.
static int add_target(lua_State *L) {
    static const char *const NAMES[] = {"position", "radius", "height", "team", NULL};
    const bind_core *core = bind_check_world(L, 1);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_target_def def = skt_target_defaults(core->world);
    bind_point_option(&options, "position", core->space.up, &def.position);
    bind_float_option(&options, "radius", &def.radius);
    bind_float_option(&options, "height", &def.height);
    bind_text_option(&options, "team", &def.team);

    skt_entity target;
    BIND_CALL(L, skt_target_add, core->world, &def, &target);
    lua_pushinteger(L, target);
    return 1;
}

BIND_GETTER(position, bind_push_vec, bind_view_entity(L, 1).position)
BIND_GETTER(velocity, bind_push_vec, bind_view_entity(L, 1).velocity)
BIND_GETTER(facing, bind_push_vec, bind_view_entity(L, 1).facing)
BIND_GETTER(up, bind_push_vec, bind_view_entity(L, 1).up)
BIND_GETTER(gaze, bind_push_vec, bind_view_entity(L, 1).gaze)
BIND_GETTER(radius, lua_pushnumber, bind_view_entity(L, 1).radius)
BIND_GETTER(height, lua_pushnumber, bind_view_entity(L, 1).height)
BIND_GETTER(team, lua_pushstring, bind_view_entity(L, 1).team)

static int terrain(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    const char *name;
    BIND_CALL(L, skt_entity_get_terrain, self.world, self.id, &name);
    lua_pushstring(L, name);
    return 1;
}

static int xyz(lua_State *L) {
    skt_vec3 smoothed = bind_view_entity(L, 1).smoothed;
    lua_pushnumber(L, smoothed.x);
    lua_pushnumber(L, smoothed.y);
    lua_pushnumber(L, smoothed.z);
    return 3;
}

// place(entity) gives its position with no garbage, and whether skitter itself moves it.
static int place(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_entity_view view = bind_view_entity(L, 1);
    skt_body body = {.driver = SKT_DRIVER_GAME};
    if (view.is_agent) {
        BIND_CALL(L, skt_agent_get_body, self.world, self.id, &body);
    }
    lua_pushnumber(L, view.position.x);
    lua_pushnumber(L, view.position.y);
    lua_pushnumber(L, view.position.z);
    lua_pushboolean(L, body.driver == SKT_DRIVER_SKITTER);
    return 4;
}

static int angle(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    float radians;
    BIND_CALL(L, skt_entity_get_angle, self.world, self.id, &radians);
    lua_pushnumber(L, radians);
    return 1;
}

static int rotation(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_quat turn;
    BIND_CALL(L, skt_entity_get_rotation, self.world, self.id, &turn);
    bind_push_quat(L, turn);
    return 1;
}

enum {
    POSES_AT_ONCE = 128,
    NUMBERS_PER_POSE = 8,
};

static void write_pose(lua_State *L, int before, const skt_agent_pose *pose) {
    const float numbers[NUMBERS_PER_POSE - 1] = {
        pose->position.x, pose->position.y, pose->position.z, pose->rotation.x,
        pose->rotation.y, pose->rotation.z, pose->rotation.w,
    };
    lua_pushinteger(L, pose->agent);
    lua_rawseti(L, 2, before + 1);
    for (int i = 0; i < NUMBERS_PER_POSE - 1; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, 2, before + 2 + i);
    }
}

void bind_check_array(lua_State *L, int index) {
    if (!lua_istable(L, index) || bind_is(L, index, BIND_WORLD) || bind_is_entity(L, index)) {
        bind_fail_type(L, index, "the array", "a table to fill");
    }
}

static int poses(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    bind_check_array(L, 2);
    skt_agent_pose some[POSES_AT_ONCE];
    uint32_t cursor = 0;
    int total = 0;
    uint32_t count;
    while ((count = skt_world_get_poses(core->world, &cursor, some, POSES_AT_ONCE)) > 0) {
        for (uint32_t i = 0; i < count; i++) {
            write_pose(L, NUMBERS_PER_POSE * total++, &some[i]);
        }
    }
    lua_pushinteger(L, total);
    return 1;
}

typedef struct offset {
    double x, y, z;
} offset;

static double dot(offset a, skt_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static offset offset_to_argument(lua_State *L, const skt_entity_view *view) {
    skt_axis axis = bind_check_entity(L, 1, "self").core->space.up;
    skt_vec3 point = bind_point(L, 2, "point", axis);
    skt_vec3 from = view->position;
    return (offset){(double)point.x - from.x, (double)point.y - from.y, (double)point.z - from.z};
}

static int distance_to(lua_State *L) {
    skt_entity_view view = bind_view_entity(L, 1);
    offset to = offset_to_argument(L, &view);
    lua_pushnumber(L, sqrt(to.x * to.x + to.y * to.y + to.z * to.z));
    return 1;
}

static int angle_to(lua_State *L) {
    skt_entity_view view = bind_view_entity(L, 1);
    offset to = offset_to_argument(L, &view);
    double ahead = dot(to, view.facing);
    double above = dot(to, view.up);
    double aside_squared = to.x * to.x + to.y * to.y + to.z * to.z - ahead * ahead - above * above;
    lua_pushnumber(L, skt_atan2(sqrt(fmax(aside_squared, 0)), ahead) * DEGREES_PER_RADIAN);
    return 1;
}

static int set_position(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 point = bind_point(L, 2, "position", self.core->space.up);
    bool has_velocity = !lua_isnoneornil(L, 3);
    skt_vec3 reported = has_velocity ? bind_point(L, 3, "velocity", self.core->space.up) : point;
    bool has_facing = !lua_isnoneornil(L, 4);
    skt_vec3 heading = has_facing ? bind_point(L, 4, "facing", self.core->space.up) : point;

    // A bad facing is refused before anything has moved, and a good one outlasts the report.
    if (has_facing) {
        BIND_CALL(L, skt_entity_set_facing, self.world, self.id, heading);
    }
    BIND_CALL(L, skt_entity_set_position, self.world, self.id, point,
              has_velocity ? &reported : NULL);
    if (has_facing) {
        (void)skt_entity_set_facing(self.world, self.id, heading, NULL);
    }
    return 0;
}

static int teleport(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_vec3 point = bind_point(L, 2, "position", self.core->space.up);
    BIND_CALL(L, skt_entity_teleport, self.world, self.id, point);
    return 0;
}

static int set_team(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL(L, skt_entity_set_team, self.world, self.id, bind_text(L, 2, "team"));
    return 0;
}

static int set_time_scale(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    double scale = bind_number(L, 2, "the time scale");
    BIND_CALL(L, skt_agent_set_time_scale, self.world, self.id, scale);
    return 0;
}

static skt_agent_time view_time(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    skt_agent_time time;
    BIND_CALL(L, skt_agent_get_time, self.world, self.id, &time);
    return time;
}

BIND_GETTER(time_scale, lua_pushnumber, view_time(L).scale)
BIND_GETTER(own_time, lua_pushnumber, view_time(L).seconds)

static int remove_entity(lua_State *L) {
    bind_entity self = bind_check_entity(L, 1, "self");
    BIND_CALL_WITH_HOOKS(L, self.core, skt_entity_remove, self.world, self.id);
    return 0;
}

const bind_function bind_entity_functions[] = {
    {BIND_MODULE, "spawn", spawn},
    {BIND_MODULE, "add_target", add_target},
    {BIND_MODULE, "place", place},
    {BIND_WORLD, "poses", poses, 2, BIND_UNRECORDED},
    {BIND_ENTITY, "position", position, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "velocity", velocity, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "xyz", xyz, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "radius", radius, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "height", height, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "team", team, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "terrain", terrain, 1, BIND_UNRECORDED},
    {BIND_ENTITY, "set_team", set_team, 2, BIND_RECORDED},
    {BIND_ENTITY, "distance_to", distance_to, 2, BIND_UNRECORDED},
    {BIND_ENTITY, "set_position", set_position, 4, BIND_RECORDED},
    {BIND_ENTITY, "teleport", teleport, 2, BIND_RECORDED},
    {BIND_ENTITY, "remove", remove_entity, 1, BIND_RECORDED},
    {BIND_ENTITY, "facing", facing, 1, BIND_UNRECORDED},
    {BIND_AGENT, "up", up, 1, BIND_UNRECORDED},
    {BIND_AGENT, "gaze", gaze, 1, BIND_UNRECORDED},
    {BIND_AGENT, "rotation", rotation, 1, BIND_UNRECORDED},
    {BIND_AGENT, "angle", angle, 1, BIND_UNRECORDED},
    {BIND_AGENT, "angle_to", angle_to, 2, BIND_UNRECORDED},
    {BIND_AGENT, "time", own_time, 1, BIND_UNRECORDED},
    {BIND_AGENT, "time_scale", time_scale, 1, BIND_UNRECORDED},
    {BIND_AGENT, "set_time_scale", set_time_scale, 2, BIND_RECORDED},
    {0},
};
