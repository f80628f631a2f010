// A ghost's line in core space, and the lanes beside it.
#ifndef SKT_MOTION_GHOST_LINE_H
#define SKT_MOTION_GHOST_LINE_H

#include "motion/mover.h"

typedef struct skt_line_pose {
    vec3s position, velocity; // at a rate of 1
    vec3s facing, up, right;
    uint32_t run;
} skt_line_pose;

skt_line_pose skt_line_at(const skt_race *race, const skt_frame *frame, double time);

// An offset from the line, cut down to what the walls there leave room for. `bvh` may be NULL.
float skt_lane_within_walls(const skt_line_pose *at, float offset, const skt_actor *actor,
                            const skt_bvh *bvh);

#endif
