// Whether one entity can see another: range, then cone, then a ray.
#ifndef SKT_SENSE_SIGHT_H
#define SKT_SENSE_SIGHT_H

#include "entity/registry.h"
#include "geometry/box.h"
#include "geometry/bvh.h"
#include "skitter/senses.h"

typedef struct skt_sight_area {
    skt_box box;
    float visibility;
    bool blocks_sight;
} skt_sight_area;

typedef struct skt_sight_areas {
    skt_sight_area *items;
    uint32_t count, capacity;
    float brightest; // the most that they could together multiply a visibility by
} skt_sight_areas;

// Its own, times that of each area that it touches.
float skt_visibility_in_place(const skt_sight_areas *areas, const skt_actor *actor);

typedef struct skt_eye {
    vec3s feet, up, position, gaze;
    float radius, cone_cosine;
    skt_layers layers;
    const skt_bvh *bvh; // NULL in empty space
    const skt_sight_areas *areas;
} skt_eye;

// `sight` is in metres.
vec3s skt_eye_position(const skt_actor *actor, const skt_sight *sight);
skt_eye skt_eye_of(const skt_actor *actor, const skt_sight *sight, const skt_bvh *bvh,
                   const skt_sight_areas *areas);

// The same eye with its peripheral cone.
skt_eye skt_wide_eye(skt_eye eye, const skt_sight *sight);

// The point of a body that an eye looks at.
vec3s skt_point_to_watch(vec3s eye, vec3s feet, vec3s up, float height);

// Whether a body is in the cone, at any range and behind any wall.
bool skt_eye_covers(const skt_eye *eye, vec3s feet, vec3s up, float height);

// Whether nothing that blocks its sight lies between an eye and a point.
bool skt_has_clear_line(const skt_eye *eye, vec3s point);

bool skt_eye_sees(const skt_eye *eye, float range, vec3s feet, vec3s up, float height);

#endif
