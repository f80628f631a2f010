// The calls that read where an agent's legs and segments are.
#include "skitter/legs.h"
#include "support/world.h"

enum {
    NUMBERS_PER_LEG = 10,
    NUMBERS_PER_SEGMENT = 7,
};

static void write_numbers(lua_State *L, int before, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, 2, before + i + 1);
    }
}

static int agent_feet(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    bind_check_array(L, 2);
    skt_foot feet[SKT_MAX_FEET];
    uint32_t count;
    BIND_CALL(L, skt_agent_get_feet, agent.world, agent.id, feet, SKT_MAX_FEET, &count);
    for (int i = 0; i < (int)count; i++) {
        const skt_foot *leg = &feet[i];
        const float numbers[NUMBERS_PER_LEG - 1] = {leg->hip.x,  leg->hip.y,  leg->hip.z,
                                                    leg->knee.x, leg->knee.y, leg->knee.z,
                                                    leg->foot.x, leg->foot.y, leg->foot.z};
        write_numbers(L, i * NUMBERS_PER_LEG, numbers, NUMBERS_PER_LEG - 1);
        lua_pushinteger(L, leg->planted);
        int last = (i + 1) * NUMBERS_PER_LEG;
        lua_rawseti(L, 2, last);
    }
    lua_pushinteger(L, count);
    return 1;
}

static int agent_segments(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    bind_check_array(L, 2);
    skt_body_pose poses[SKT_MAX_SEGMENTS];
    uint32_t count;
    BIND_CALL(L, skt_agent_get_segments, agent.world, agent.id, poses, SKT_MAX_SEGMENTS, &count);
    for (int i = 0; i < (int)count; i++) {
        skt_vec3 position = poses[i].position;
        skt_quat turn = poses[i].rotation;
        const float numbers[NUMBERS_PER_SEGMENT] = {position.x, position.y, position.z, turn.x,
                                                    turn.y,     turn.z,     turn.w};
        write_numbers(L, i * NUMBERS_PER_SEGMENT, numbers, NUMBERS_PER_SEGMENT);
    }
    lua_pushinteger(L, count);
    return 1;
}

static int body_pose(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_body_pose pose;
    BIND_CALL(L, skt_agent_get_body_pose, agent.world, agent.id, &pose);
    bind_push_vec(L, pose.position);
    bind_push_quat(L, pose.rotation);
    return 2;
}

const bind_function bind_legs_functions[] = {
    {BIND_AGENT, "feet", agent_feet, 2, BIND_UNRECORDED},
    {BIND_AGENT, "segments", agent_segments, 2, BIND_UNRECORDED},
    {BIND_AGENT, "body_pose", body_pose, 1, BIND_UNRECORDED},
    {0},
};
