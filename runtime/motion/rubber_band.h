// Keeps a rival near its target, by changing its pace.
#ifndef SKT_MOTION_RUBBER_BAND_H
#define SKT_MOTION_RUBBER_BAND_H

#include "motion/mover.h"

// Follows the band's target along the ghost. Runs while nobody moves.
void skt_track_rival(skt_mover *self, const skt_registry *registry, const skt_frame *frame);

// The share of its pace that the band gives it.
float skt_band_pace(const skt_race *race);

#endif
