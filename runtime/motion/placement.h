// Keeps a mover's place on the mesh in step with where the game says that it is.
#ifndef SKT_MOTION_PLACEMENT_H
#define SKT_MOTION_PLACEMENT_H

#include "motion/mover.h"

// How far from the floor a spawn point or a goal may lie.
float skt_floor_reach(const skt_body *body);

// The floor at a point that was last near `hint`, whose poly may be SKT_NO_POLY.
bool skt_find_floor(const skt_navmesh *mesh, const skt_body *body, skt_place hint, vec3s point,
                    skt_place *place);

bool skt_is_on_the_mesh(const skt_mover *self, vec3s point);

// If a body that crawls has been put by a wall or a ceiling, stands it there and gives the contact.
bool skt_stand_on_wall_near(const skt_mover *self, skt_actor *actor, const skt_bvh *bvh,
                            float reach, skt_surface_contact *contact);

// Finds the mover's place again after its position or its mesh has changed.
void skt_relocate(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

// `velocity` may be NULL, and is then worked out from earlier reports.
void skt_report_position(skt_mover *self, skt_actor *actor, vec3s position, const vec3s *velocity);

// Zeroes a worked-out velocity once reports have stopped coming.
void skt_expire_reports(skt_mover *self, skt_actor *actor);

// A body returns to the mesh by way of this point. It crosses at the higher of the two heights,
// where a straight line would cut through a ledge.
vec3s skt_corner_on_way_back(vec3s feet, vec3s floor);

// Whether the level's ground leads straight from one point to the other, past no wall or ledge.
bool skt_is_unbroken_ground(const skt_bvh *level, const skt_body *body, vec3s from, vec3s to);

// Takes feet that are beside the mesh one stride towards the agent's place, over the level's
// ground. Gives false, and leaves them, if they are not on ground that leads there.
bool skt_walk_towards_floor(const skt_mover *self, const skt_bvh *bvh, float stride, vec3s *feet);

// As skt_bvh_ray, but it passes through the backs of faces. The contact's distance is not set.
bool skt_first_front_face(const skt_bvh *bvh, vec3s origin, vec3s way, float reach,
                          skt_bvh_hit *contact);

// The first front face within `reach` below a spot that is `above` a point.
bool skt_find_ground(const skt_bvh *bvh, vec3s point, float above, float reach, vec3s *ground);

// Crouches a body on low floor, and stands it up anywhere else.
void skt_keep_posture(skt_mover *self, skt_actor *actor);

#endif
