// Where a moving sphere first touches a body.
#ifndef SKT_ENTITY_BODY_CAST_H
#define SKT_ENTITY_BODY_CAST_H

#include "entity/registry.h"
#include "geometry/bvh.h"
#include "geometry/frame.h"

typedef struct skt_sweep {
    vec3s origin, direction;
    float radius, reach;
} skt_sweep;

// As skitter/casts.h shapes bodies in that frame. False if it misses; at distance 0 if it starts
// inside.
bool skt_cast_at_body(const skt_frame *frame, const skt_sweep *sweep, const skt_actor *body,
                      skt_bvh_hit *hit);

#endif
