// Chooses the keys of one channel.
#ifndef SKT_CURVE_FIT_H
#define SKT_CURVE_FIT_H

#include "curve/channel.h"

typedef struct skt_fitted {
    skt_channel_form form;
    skt_key_code *codes; // the caller frees them
    uint32_t count, capacity;
} skt_fitted;

// `samples` need a tick, a value and a run; their slopes are filled in. No two may round to one
// tick, and each rotation must be on the same side as the one before. For rotations, `tolerance` is
// a distance between unit quaternions. Set the form's two flags first. False when memory has run
// out.
bool skt_fit_channel(skt_key *samples, uint32_t count, double tolerance, skt_fitted *fitted);

#endif
