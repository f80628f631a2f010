// The legs of one part of a skeleton, in metres and in its frame: x ahead, y up and z to the right.
#ifndef SKT_ANIMATION_RIG_H
#define SKT_ANIMATION_RIG_H

#include "geometry/frame.h"
#include "skitter/body.h"

typedef struct skt_leg_shape {
    vec3s hip, rest;
    vec3s bend; // unit
    float upper, lower;
    uint8_t group;         // 0 or 1; the two take turns
    uint8_t neighbours[2]; // round the body
} skt_leg_shape;

typedef struct skt_rig {
    skt_leg_shape *legs;
    uint32_t count;
    float reach;       // of the shortest leg
    float hip_height;  // their mean
    float spread;      // of the farthest rest from the middle
    float sink;        // by which the body is lowered, so that straight legs have room to step
    float half_stride; // the farthest that a foot goes from its rest
    float step_height, step_time;
    bool is_upright; // its legs are under it
    bool mirrors;    // in a side view, when the body turns round
    bool posts_events;
} skt_rig;

// What the defaults go by.
typedef struct skt_build {
    float radius, height;
    bool crawls;
    float spacing; // between segments; 0 for a body's own legs
} skt_build;

// `legs` has been checked, and may be NULL.
uint32_t skt_count_legs(const skt_legs *legs, const skt_build *build);

// `shapes` has room for that many. Fails if a length is out of range in metres.
skt_status skt_make_rig(skt_rig *self, skt_leg_shape *shapes, const skt_legs *legs,
                        const skt_build *build, const skt_frame *frame, skt_error *error);

static inline float skt_reach_of(const skt_leg_shape *shape) {
    return shape->upper + shape->lower;
}

#endif
