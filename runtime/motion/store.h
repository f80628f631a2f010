// A mover in a save.
#ifndef SKT_MOTION_STORE_H
#define SKT_MOTION_STORE_H

#include "base/stream.h"
#include "motion/mover.h"

void skt_stream_body(skt_stream *stream, skt_body *body);
void skt_stream_reports(skt_stream *stream, skt_reports *reports);

// All but the body, the mesh, the ghost and the reports.
void skt_stream_mover(skt_stream *stream, skt_mover *self);

// Whether every polygon that a mover names is one of its mesh's.
bool skt_mover_fits_mesh(const skt_mover *self);

#endif
