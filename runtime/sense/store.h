// Perception and gaze in a save.
#ifndef SKT_SENSE_STORE_H
#define SKT_SENSE_STORE_H

#include "base/stream.h"
#include "sense/gaze.h"

void skt_stream_perception(skt_stream *stream, skt_perception *self);
void skt_stream_gaze(skt_stream *stream, skt_gaze *self);

#endif
