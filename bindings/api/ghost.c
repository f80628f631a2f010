// Recorders and ghosts.
#include <math.h>
#include <string.h>

#include "support/world.h"

static const char *const PARTS[] = {"x", "y", "z", "w"};
static const double MOST_LISTED = 1e7;

static skt_recorder *check_recorder(lua_State *L) {
    return bind_check_handle(L, 1, BIND_RECORDER, "self");
}

static skt_ghost *check_ghost(lua_State *L) {
    return bind_check_handle(L, 1, BIND_GHOST, "self");
}

// Nil is no turn at all.
static skt_quat read_rotation(lua_State *L, int index, const char *name) {
    static const char *const EXPECTED = "a quaternion such as {0, 0, 0, 1}, with x, y, z and w";
    if (lua_isnoneornil(L, index)) {
        return (skt_quat){0, 0, 0, 1};
    }
    float parts[4];
    bool is_array = lua_istable(L, index) && lua_rawlen(L, index) > 0;
    for (int i = 0; i < 4; i++) {
        if (is_array) {
            lua_rawgeti(L, index, i + 1);
        } else {
            bind_push_field(L, index, PARTS[i]);
        }
        if (lua_type(L, -1) != LUA_TNUMBER) {
            bind_fail_type(L, index, name, EXPECTED);
        }
        parts[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return (skt_quat){parts[0], parts[1], parts[2], parts[3]};
}

static skt_recorder *push_recorder(lua_State *L, const skt_recorder_def *def) {
    skt_recorder **recorder = bind_new_handle(L, BIND_RECORDER);
    BIND_CALL(L, skt_recorder_create, def, recorder);
    return *recorder;
}

static int recorder_new(lua_State *L) {
    static const char *const NAMES[] = {"rate", "units_per_metre", NULL};
    bind_options options = bind_check_options(L, 1, "", NAMES);
    skt_recorder_def def = skt_recorder_defaults();
    bind_float_option(&options, "rate", &def.rate);
    bind_float_option(&options, "units_per_metre", &def.units_per_metre);
    push_recorder(L, &def);
    return 1;
}

static int recorder_add(lua_State *L) {
    skt_recorder *recorder = check_recorder(L);
    double time = bind_number(L, 2, "time");
    lua_settop(L, 4);
    if (bind_is_entity(L, 3) && lua_isnil(L, 4)) {
        bind_entity entity = bind_check_entity(L, 3, "the entity");
        BIND_CALL(L, skt_entity_record, entity.world, entity.id, recorder, time);
        return 0;
    }
    skt_vec3 position = bind_point(L, 3, "position", BIND_ANY_UP);
    skt_quat rotation = read_rotation(L, 4, "rotation");
    BIND_CALL(L, skt_recorder_add, recorder, time, position, rotation);
    return 0;
}

static int recorder_teleport(lua_State *L) {
    skt_recorder_teleport(check_recorder(L));
    return 0;
}

static int recorder_pause(lua_State *L) {
    skt_recorder_set_paused(check_recorder(L), true);
    return 0;
}

static int recorder_resume(lua_State *L) {
    skt_recorder_set_paused(check_recorder(L), false);
    return 0;
}

static int recorder_clear(lua_State *L) {
    skt_recorder_clear(check_recorder(L));
    return 0;
}

BIND_GETTER(recorder_count, lua_pushinteger, (lua_Integer)skt_recorder_count(check_recorder(L)))

static int push_fit(const skt_recorder *recorder, bind_options *options) {
    skt_fit_def def = skt_fit_defaults(recorder);
    bind_float_option(options, "tolerance", &def.tolerance);
    bind_float_option(options, "angle_tolerance", &def.angle_tolerance);
    bind_flag_option(options, "linear", &def.linear);
    skt_ghost **ghost = bind_new_handle(options->L, BIND_GHOST);
    BIND_CALL(options->L, skt_recorder_finish, recorder, &def, ghost);
    return 1;
}

static int recorder_finish(lua_State *L) {
    static const char *const NAMES[] = {"tolerance", "angle_tolerance", "linear", NULL};
    const skt_recorder *recorder = check_recorder(L);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    return push_fit(recorder, &options);
}

BIND_FINALIZER(recorder_gc, BIND_RECORDER, skt_recorder_destroy)

// Leaves its workings on the stack.
static void add_listed(lua_State *L, skt_recorder *recorder, int number) {
    static const char *const NAMES[] = {"time", "position", "rotation", "teleport", NULL};
    const char *prefix = lua_pushfstring(L, "samples[%d].", number);
    lua_rawgeti(L, 1, number);
    bind_options sample = bind_check_options(L, -1, prefix, NAMES);
    if (!bind_push_option(&sample, "time")) {
        bind_fail(L, "%stime is missing", prefix);
    }
    double time = bind_number(L, -1, sample.name);
    skt_vec3 position = bind_required_point(&sample, "position", BIND_ANY_UP);
    lua_getfield(L, sample.index, "rotation");
    int turn = lua_gettop(L);
    skt_quat rotation = read_rotation(L, turn, lua_pushfstring(L, "%srotation", prefix));
    bool teleport = false;
    bind_flag_option(&sample, "teleport", &teleport);
    if (teleport) {
        skt_recorder_teleport(recorder);
    }
    skt_error error;
    if (skt_recorder_add(recorder, time, position, rotation, &error) != SKT_OK) {
        bind_fail(L, "samples[%d]: %s", number, error.message);
    }
}

static int ghost_from_samples(lua_State *L) {
    static const char *const NAMES[] = {"tolerance", "angle_tolerance", "linear", "units_per_metre",
                                        NULL};
    bind_options options = bind_check_options(L, 2, "", NAMES);
    skt_recorder_def def = {.rate = 1e6F}; // every sample
    bind_float_option(&options, "units_per_metre", &def.units_per_metre);
    skt_recorder *recorder = push_recorder(L, &def);
    int top = lua_gettop(L);
    for (size_t i = 1; i <= lua_rawlen(L, 1); i++) {
        add_listed(L, recorder, (int)i);
        lua_settop(L, top);
    }
    return push_fit(recorder, &options);
}

static int ghost_new(lua_State *L) {
    if (lua_istable(L, 1)) {
        return ghost_from_samples(L);
    }
    if (lua_type(L, 1) != LUA_TSTRING) {
        bind_fail_type(L, 1, "the argument", "an encoded ghost or an array of samples");
    }
    if (!lua_isnoneornil(L, 2)) {
        bind_fail(L, "an encoded ghost is fitted already, and takes no options");
    }
    BIND_TRY(L, skt_ghost_decode, lua_tostring(L, 1), lua_rawlen(L, 1),
             bind_new_handle(L, BIND_GHOST));
    return 1;
}

BIND_FINALIZER(ghost_gc, BIND_GHOST, skt_ghost_release)

static int ghost_index(lua_State *L) {
    const skt_ghost *ghost = check_ghost(L);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "duration") == 0) {
        lua_pushnumber(L, skt_ghost_duration(ghost));
    } else if (strcmp(key, "closed") == 0) {
        lua_pushboolean(L, skt_ghost_closed(ghost));
    } else {
        lua_getmetatable(L, 1);
        lua_getfield(L, -1, key);
    }
    return 1;
}

static skt_ghost_pose asked_pose(lua_State *L) {
    static const char *const NAMES[] = {"loop", NULL};
    const skt_ghost *ghost = check_ghost(L);
    double time = bind_number(L, 2, "time");
    bool loop = false;
    bind_options options = bind_check_options(L, 3, "", NAMES);
    bind_flag_option(&options, "loop", &loop);
    return skt_ghost_sample(ghost, time, loop);
}

static int ghost_sample(lua_State *L) {
    skt_ghost_pose pose = asked_pose(L);
    bind_push_vec(L, pose.position);
    bind_push_quat(L, pose.rotation);
    return 2;
}

BIND_GETTER(ghost_velocity, bind_push_vec, asked_pose(L).velocity)

static int ghost_encode(lua_State *L) {
    size_t size;
    const char *bytes = skt_ghost_encode(check_ghost(L), &size);
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int ghost_spline(lua_State *L) {
    const skt_ghost *ghost = check_ghost(L);
    BIND_CALL(L, skt_ghost_spline, ghost, bind_new_handle(L, BIND_SPLINE));
    return 1;
}

static void set_array(lua_State *L, const char *key, const float *numbers, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, key);
}

static void push_listed(lua_State *L, double time, const skt_ghost_pose *pose, bool teleport) {
    const skt_vec3 *at = &pose->position;
    const skt_quat *turn = &pose->rotation;
    lua_createtable(L, 0, 3);
    bind_set_number(L, "time", time);
    set_array(L, "position", (const float[]){at->x, at->y, at->z}, 3);
    set_array(L, "rotation", (const float[]){turn->x, turn->y, turn->z, turn->w}, 4);
    if (teleport) {
        bind_set_flag(L, "teleport", true);
    }
}

static int ghost_to_table(lua_State *L) {
    static const char *const NAMES[] = {"rate", NULL};
    const skt_ghost *ghost = check_ghost(L);
    bind_options options = bind_check_options(L, 2, "", NAMES);
    float rate = skt_recorder_defaults().rate;
    bind_float_option(&options, "rate", &rate);
    double duration = skt_ghost_duration(ghost);
    if (!(rate > 0 && duration * rate < MOST_LISTED)) {
        bind_fail(L, "rate must be above 0, and give under %.0f samples; got %g", MOST_LISTED,
                  rate);
    }

    int last = duration > 0 ? (int)fmax(ceil(duration * rate - 0.01), 1) : 0;
    uint32_t run = 0;
    lua_createtable(L, last + 1, 0);
    for (int i = 0; i <= last; i++) {
        double time = i < last ? i / (double)rate : duration;
        skt_ghost_pose pose = skt_ghost_sample(ghost, time, false);
        push_listed(L, time, &pose, pose.run != run);
        lua_rawseti(L, -2, i + 1);
        run = pose.run;
    }
    return 1;
}

const bind_function bind_ghost_functions[] = {
    {BIND_MODULE, "recorder", recorder_new, 1},
    {BIND_MODULE, "ghost", ghost_new, 2},
    {BIND_RECORDER, "add", recorder_add, 4},
    {BIND_RECORDER, "teleport", recorder_teleport, 1},
    {BIND_RECORDER, "pause", recorder_pause, 1},
    {BIND_RECORDER, "resume", recorder_resume, 1},
    {BIND_RECORDER, "clear", recorder_clear, 1},
    {BIND_RECORDER, "count", recorder_count, 1},
    {BIND_RECORDER, "finish", recorder_finish, 2},
    {BIND_RECORDER, "__gc", recorder_gc, 1},
    {BIND_GHOST, "sample", ghost_sample, 3},
    {BIND_GHOST, "velocity", ghost_velocity, 3},
    {BIND_GHOST, "encode", ghost_encode, 1},
    {BIND_GHOST, "to_table", ghost_to_table, 2},
    {BIND_GHOST, "spline", ghost_spline, 1},
    {BIND_GHOST, "__index", ghost_index, 2},
    {BIND_GHOST, "__gc", ghost_gc, 1},
    {0},
};
