// What the game or the level does to an agent between its steps. `bvh` may be NULL.
#ifndef SKT_MOTION_DISTURBANCES_H
#define SKT_MOTION_DISTURBANCES_H

#include "motion/mover.h"

void skt_push(skt_mover *self, const skt_actor *actor, vec3s push);

// Cuts short a leap, a fall or a crawl, and finds the agent's place from where it is.
void skt_interrupt(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

// The game has reported a new position, and the order goes on.
void skt_follow_report(skt_mover *self, skt_actor *actor, const skt_bvh *bvh);

// Stands an agent on the surface that it has been put on, or on floor within `reach`.
void skt_set_down(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach);

// The agent's polygon is no more. On a link, it is the far end that is found again.
void skt_lose_place(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

// `body` is in metres, and `mesh` is its own.
void skt_change_body(skt_mover *self, skt_actor *actor, const skt_body *body,
                     const skt_navmesh *mesh, const skt_bvh *bvh);

// In a side view, after a change of its body or of the level. Those that it had must still exist.
void skt_change_platforms(skt_mover *self, skt_actor *actor, const skt_platforms *platforms,
                          const skt_bvh *bvh);

// For a mesh of another level. A body that this leaves in a wall, or over nothing, is put on the
// nearest floor.
void skt_change_level(skt_mover *self, skt_actor *actor, const skt_navmesh *mesh,
                      const skt_bvh *bvh);

#endif
