// A Lua module for the crowd benchmarks: dtCrowd walking legs there and back, and a few gauges.
#define CGLM_USE_ANONYMOUS_STRUCT 1 // off by default in C++

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <malloc.h>

#include <lua.hpp>
#include <new>
#include <vector>

#include "base/vector.h"
#include "detour_peer.hpp"
#include "harness.h"

extern "C" {
#include "base/system.h"
#include "space/navmesh/mesh/mesh.h"
}

namespace {

// skitter's default body.
constexpr skt_nav_size BODY = {0.4F, 1.8F, 0.5F, 50};
constexpr float SPEED = 3;
constexpr float ACCELERATION = 20;
constexpr float DT = 1.0F / 60;

// As in Recast's own demo, in radii.
constexpr float COLLISION_RANGE = 12;
constexpr float OPTIMISATION_RANGE = 30;

// Kinder than skitter, whose agents walk to within 4 cm.
constexpr float ARRIVAL_DISTANCE = 0.4F;

constexpr int NODES = 65535;
constexpr int LONGEST_CORRIDOR = 255;
constexpr const char *TYPE = "crowd_peer";

struct Leg {
    skt_place from, to;
};

class Crowd {
  public:
    // With `requests`, dtCrowd finds the corridors by itself.
    Crowd(const skt_navmesh *mesh, std::vector<Leg> legs, bool requests)
        : peer_(mesh), legs_(std::move(legs)) {
        dtNavMesh *detour = peer_.mesh();
        if (!crowd_.init(static_cast<int>(legs_.size()), BODY.radius, detour) ||
            dtStatusFailed(query_.init(detour, NODES))) {
            bench_fail("out of memory");
        }
        dtCrowdAgentParams params = {};
        params.radius = BODY.radius;
        params.height = BODY.height;
        params.maxAcceleration = ACCELERATION;
        params.maxSpeed = SPEED;
        params.collisionQueryRange = COLLISION_RANGE * BODY.radius;
        params.pathOptimizationRange = OPTIMISATION_RANGE * BODY.radius;
        params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Leg &leg : legs_) {
            const int index = crowd_.addAgent(leg.from.position.raw, &params);
            if (requests) {
                crowd_.requestMoveTarget(index, reference_of(leg.to), leg.to.position.raw);
            } else {
                hand_in_corridor(index);
            }
        }
    }

    // Only dtCrowd's own update is timed.
    double step() {
        const double start = bench_seconds();
        crowd_.update(DT, nullptr);
        const double seconds = bench_seconds() - start;
        for (int i = 0; i < size(); i++) {
            if (dtVdist2D(position(i), legs_[i].to.position.raw) < ARRIVAL_DISTANCE) {
                arrivals++;
                std::swap(legs_[i].from, legs_[i].to);
                hand_in_corridor(i);
            }
        }
        return seconds;
    }

    int size() const {
        return static_cast<int>(legs_.size());
    }

    const float *position(int index) {
        return crowd_.getAgent(index)->npos;
    }

    // Agents whose request is still in the queue. They may be walking a first guess meanwhile.
    int waiting() {
        int count = 0;
        for (int i = 0; i < size(); i++) {
            const int state = crowd_.getAgent(i)->targetState;
            count += state == DT_CROWDAGENT_TARGET_REQUESTING ||
                     state == DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE ||
                     state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH;
        }
        return count;
    }

    int arrivals = 0;

  private:
    dtPolyRef reference_of(const skt_place &place) const {
        return peer_.reference(place.poly);
    }

    void hand_in_corridor(int index) {
        dtCrowdAgent *agent = crowd_.getEditableAgent(index);
        const skt_place &goal = legs_[index].to;
        const dtPolyRef end = reference_of(goal);
        dtPolyRef path[LONGEST_CORRIDOR];
        int count = 0;
        query_.findPath(agent->corridor.getFirstPoly(), end, agent->npos, goal.position.raw,
                        crowd_.getFilter(0), path, &count, LONGEST_CORRIDOR);
        if (count == 0) {
            bench_fail("Detour found no corridor for agent %d", index);
        }
        agent->corridor.setCorridor(goal.position.raw, path, count);
        agent->boundary.reset();
        agent->targetRef = end;
        dtVcopy(agent->targetPos, goal.position.raw);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    DetourPeer peer_;
    std::vector<Leg> legs_;
    dtCrowd crowd_;
    dtNavMeshQuery query_;
};

const skt_navmesh *halls_mesh() {
    static skt_level *const level = bench_load_halls();
    skt_error error;
    skt_geometry *geometry = nullptr;
    const skt_navmesh *mesh = nullptr;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_navmesh_for(geometry, BODY, NULL, &mesh, &error), &error);
    return mesh;
}

skt_place place_at(lua_State *L, const skt_navmesh *mesh, int first) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        lua_rawgeti(L, 1, first + axis);
        point.raw[axis] = static_cast<float>(lua_tonumber(L, -1));
        lua_pop(L, 1);
    }
    skt_place place;
    if (!skt_nav_nearest(mesh, point, 1, &place)) {
        bench_fail("a leg's end is off the peer's mesh");
    }
    return place;
}

// new(numbers, count, requests): each leg is six numbers, on halls.
int crowd_new(lua_State *L) {
    const skt_navmesh *mesh = halls_mesh();
    std::vector<Leg> legs(luaL_checkinteger(L, 2));
    int first = 1;
    for (Leg &leg : legs) {
        leg = {place_at(L, mesh, first), place_at(L, mesh, first + 3)};
        first += 6;
    }
    const bool requests = lua_toboolean(L, 3) != 0;
    new (lua_newuserdata(L, sizeof(Crowd))) Crowd(mesh, std::move(legs), requests);
    luaL_setmetatable(L, TYPE);
    return 1;
}

Crowd &self(lua_State *L) {
    return *static_cast<Crowd *>(luaL_checkudata(L, 1, TYPE));
}

int crowd_gc(lua_State *L) {
    self(L).~Crowd();
    return 0;
}

// Gives the seconds that it took, and the arrivals so far.
int crowd_step(lua_State *L) {
    lua_pushnumber(L, self(L).step());
    lua_pushinteger(L, self(L).arrivals);
    return 2;
}

int crowd_waiting(lua_State *L) {
    lua_pushinteger(L, self(L).waiting());
    return 1;
}

int crowd_xyz(lua_State *L) {
    const float *position = self(L).position(static_cast<int>(luaL_checkinteger(L, 2)) - 1);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(L, position[axis]);
    }
    return 3;
}

int wall_seconds(lua_State *L) {
    lua_pushnumber(L, skt_system_seconds());
    return 1;
}

// What the process holds of the C library's heap. Lua 5.4's heap is part of that; LuaJIT's is not.
int heap_bytes(lua_State *L) {
    const struct mallinfo2 heap = mallinfo2();
    lua_pushnumber(L, static_cast<lua_Number>(heap.uordblks + heap.hblkhd));
    return 1;
}

} // namespace

extern "C" __attribute__((visibility("default"))) int luaopen_crowd_peer(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"new", crowd_new},         {"wall_seconds", wall_seconds},
        {"heap_bytes", heap_bytes}, {"step", crowd_step},
        {"xyz", crowd_xyz},         {"__gc", crowd_gc},
        {"waiting", crowd_waiting}, {nullptr, nullptr},
    };
    luaL_newmetatable(L, TYPE);
    luaL_setfuncs(L, functions, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    return 1;
}
