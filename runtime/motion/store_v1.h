// Reads the mode from save format 1, which holds it as flags in two places.
#ifndef SKT_MOTION_STORE_V1_H
#define SKT_MOTION_STORE_V1_H

#include "base/stream.h"
#include "motion/mover.h"

typedef struct skt_v1_hold {
    bool clinging;
    skt_surface_contact contact; // its centre is also that of a body in flight
} skt_v1_hold;

void skt_read_v1_hold(skt_stream *stream, skt_v1_hold *hold);
void skt_read_v1_mode(skt_stream *stream, const skt_v1_hold *hold, skt_mover *self);

#endif
