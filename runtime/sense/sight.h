// Whether one entity can see another: range, then cone, then a ray.
#ifndef SKT_SENSE_SIGHT_H
#define SKT_SENSE_SIGHT_H

#include "entity/registry.h"
#include "geometry/bvh.h"

typedef struct skt_eye {
    vec3s feet, up, position, gaze;
    float radius, cone_cosine;
    skt_layers layers;
    const skt_bvh *bvh; // NULL in empty space
} skt_eye;

// `sight` is in metres.
vec3s skt_eye_position(const skt_actor *actor, const skt_sight *sight);
skt_eye skt_eye_of(const skt_actor *actor, const skt_sight *sight, const skt_bvh *bvh);

// The point of a body that an eye looks at.
vec3s skt_point_to_watch(vec3s eye, vec3s feet, vec3s up, float height);

// Whether a body is in the cone, at any range and behind any wall.
bool skt_eye_covers(const skt_eye *eye, vec3s feet, vec3s up, float height);

bool skt_eye_sees(const skt_eye *eye, float range, vec3s feet, vec3s up, float height);

#endif
