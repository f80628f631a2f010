#ifndef SKT_ANIMATION_SKELETON_STORE_H
#define SKT_ANIMATION_SKELETON_STORE_H

#include "animation/skeleton.h"
#include "base/stream.h"

// Writes or reads a skeleton, which may be NULL. It is in no hash.
void skt_stream_skeleton(skt_stream *stream, const skt_frame *frame, skt_skeleton **skeleton);

// Whether two were made from the same definition. Either may be NULL.
bool skt_is_same_skeleton(const skt_skeleton *a, const skt_skeleton *b);

#endif
