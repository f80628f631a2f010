// How a rival answers others: it steers round whoever is in its way or brakes, and a rubber band
// keeps it near its target. Others are placed by how far along the line they are and how far beside
// it, so a bend or a loop is no different from a straight.
#ifndef SKT_MOTION_RIVALRY_H
#define SKT_MOTION_RIVALRY_H

#include "motion/mover.h"

typedef struct skt_reaction {
    float offset; // from the line, to the right
    float pace;   // a share of the usual
} skt_reaction;

// How to get past whoever is on the line ahead, for a rival that would go at `rate`.
skt_reaction skt_react(const skt_race *race, float rate, const skt_actor *actor,
                       const skt_environment *env, const skt_clock *clock);

// Follows the band's target along the ghost. Runs while nobody moves.
void skt_track_rival(skt_mover *self, const skt_registry *registry, const skt_frame *frame);

// The share of its pace that the band gives it.
float skt_band_pace(const skt_race *race);

#endif
