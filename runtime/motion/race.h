// Follows a ghost by time, off the mesh and without gravity.
//
// The body is always at the ghost's position, plus an offset that it steers and an error that
// knocks give it. Both die away by themselves, so neither costs it any time.
#ifndef SKT_MOTION_RACE_H
#define SKT_MOTION_RACE_H

#include "motion/mover.h"

// A ghost's pose in core space.
typedef struct skt_line_pose {
    vec3s position, velocity; // at a rate of 1
    vec3s facing, up, right;
    uint32_t run;
} skt_line_pose;

skt_line_pose skt_line_at(const skt_race *race, const skt_frame *frame, double time);

// An offset from the line, cut down to what the walls there leave room for. `bvh` may be NULL.
float skt_lane_within_walls(const skt_line_pose *at, float offset, const skt_actor *actor,
                            const skt_bvh *bvh);

// Gives false when memory has run out.
bool skt_reserve_race(skt_mover *self);
void skt_free_race(skt_mover *self);

// After skt_reserve_race. Takes a reference to the options' ghost. They are in metres. Not on a
// worker thread.
void skt_order_race(skt_mover *self, skt_actor *actor, const skt_race *options,
                    const skt_frame *frame, const skt_clock *clock);

// Gives false for an agent that follows no ghost.
bool skt_run_race(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                  const skt_clock *clock);

// Follows the rubber band's target along the ghost. Runs while nobody moves.
void skt_track_rival(skt_mover *self, const skt_registry *registry, const skt_frame *frame);

// The share of its pace that the rubber band gives it.
float skt_band_pace(const skt_race *race);

typedef struct skt_reaction {
    float offset; // from the line, to the right
    float pace;   // a share of the usual
} skt_reaction;

// How to get past whoever is on the line ahead, for a rival that would go at `rate`.
skt_reaction skt_react(const skt_race *race, float rate, const skt_actor *actor,
                       const skt_terrain *terrain);

#endif
