// Which way a body faces in a side view, and how a crawler lies on its surface.
#ifndef SKT_MOTION_SIDE_POSE_H
#define SKT_MOTION_SIDE_POSE_H

#include "motion/mover.h"

// It turns round at once, as a sprite does. `watched` may be NULL.
void skt_face_from_side(skt_mover *self, skt_actor *actor, vec3s up_before, const vec3s *watched);

// The share of its speed at which a crawler can go, while it has yet to turn a corner.
float skt_cornering_pace(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                         skt_place footing);

// Brings its feet and its up after its anchor, which is on a span.
void skt_pose_on_span(const skt_mover *self, skt_actor *actor, const skt_bvh *bvh,
                      skt_place footing);

// The same in the air, where a crawler turns to meet a normal.
void skt_pose_in_air(const skt_mover *self, skt_actor *actor, vec3s normal);

#endif
