// An agent's legs and segments. Nothing in the simulation reads them.
#ifndef SKT_ANIMATION_SKELETON_H
#define SKT_ANIMATION_SKELETON_H

#include "animation/trail.h"

// A body's `legs` and `segments`, in the game's units, with room for all that they point at.
typedef struct skt_skeleton_def {
    bool has_legs, has_segments;
    skt_legs legs, segment_legs;
    skt_segments segments;
    skt_leg_def *layouts;
    skt_build build;
} skt_skeleton_def;

typedef struct skt_skeleton {
    skt_skeleton_def def;
    skt_rig body_rig, segment_rig;
    skt_leg_shape *shapes;
    skt_body_part *parts; // the body, and then its segments
    skt_limb *limbs;
    uint32_t part_count, limb_count;
    skt_trail trail;

    bool is_awake;    // if not, its parts mean nothing
    uint32_t read_at; // the world's step
    float wave;       // the phase of the first segment's legs
} skt_skeleton;

// For checked `legs` and `segments`. It gives NULL if both are.
skt_status skt_skeleton_create(const skt_legs *legs, const skt_segments *segments, skt_build build,
                             const skt_frame *frame, skt_skeleton **skeleton, skt_error *error);
void skt_skeleton_destroy(skt_skeleton *self);

// Points a body at its legs and segments. `self` may be NULL.
void skt_describe_skeleton(const skt_skeleton *self, skt_body *body);

static inline bool skt_posts_footsteps(const skt_skeleton *self) {
    return self->body_rig.posts_events || self->segment_rig.posts_events;
}

#endif
