// An agent's waypoints, and which of them it is heading for.
#ifndef SKT_MOTION_PATH_H
#define SKT_MOTION_PATH_H

#include "motion/mover.h"

#define SKT_ARRIVAL_DISTANCE 0.04F

static inline vec3s skt_waypoint_at(const skt_mover *self, uint32_t index) {
    return self->path.waypoints[index].place.position;
}

static inline float skt_travel_distance(const skt_mover *self, const skt_actor *actor,
                                        vec3s point) {
    return glms_vec3_norm(skt_travel_offset(self, actor->position, point));
}

static inline vec3s skt_leg_direction(const skt_mover *self, uint32_t to) {
    return skt_direction_or(
        skt_travel_offset(self, skt_waypoint_at(self, to - 1), skt_waypoint_at(self, to)),
        SKT_ZERO);
}

static inline bool skt_is_on_last_leg(const skt_mover *self) {
    return self->path.next + 1 == self->path.count;
}

bool skt_reserve_waypoints(skt_mover *self, uint32_t count);

// Sets out along the first `count` waypoints of the path.
void skt_start_path(skt_mover *self, const skt_actor *actor, uint32_t count);

// Makes a waypoint the next one.
void skt_head_for(skt_mover *self, const skt_actor *actor, uint32_t waypoint);

void skt_aim_at_next(skt_mover *self, const skt_actor *actor);

// Whether a route's goal is near enough, walls aside.
bool skt_is_at_goal(const skt_mover *self, const skt_actor *actor);

// Whether the body's middle can range over that many radii at a place, across a flat direction.
bool skt_has_play(const skt_mover *self, skt_place place, vec3s way, float radii);

// How far back from a waypoint its path is too narrow for two such bodies to pass; 0 if that is so
// for more than `most`.
float skt_narrow_length_before(const skt_mover *self, uint32_t waypoint, float most);

#endif
