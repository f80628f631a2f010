// Finds where a foot can stand. Each probe starts from a point that is known to be in the open, so
// no foothold is on a face that lies hidden inside the level.
#ifndef SKT_ANIMATION_FOOTHOLDS_H
#define SKT_ANIMATION_FOOTHOLDS_H

#include "scene/pieces.h"

// What one body's feet can stand on.
typedef struct skt_ground {
    const skt_bvh *bvh;       // NULL in empty space, where the body's own plane serves
    const skt_pieces *pieces; // may be NULL
    skt_layers avoided;
    bool climbs; // on walls and ceilings too
    bool is_planar;
    bool has_changed; // since the last step
} skt_ground;

typedef struct skt_foothold {
    vec3s position, normal;
    skt_fixture piece;
    vec3s local; // the position in that piece's space, so that no rounding builds up as it moves
    uint16_t layer;
} skt_foothold;

typedef struct skt_foothold_query {
    vec3s core; // a point inside the body
    vec3s up;
    vec3s wanted; // on the body's own plane
    vec3s hip;
    float reach;
} skt_foothold_query;

// As near to the wanted place as the leg can reach.
bool skt_find_foothold(const skt_ground *ground, const skt_foothold_query *query,
                       skt_foothold *hold);

// False if its surface has gone, or something has come over it.
bool skt_foothold_remains(const skt_ground *ground, const skt_foothold *hold);

// The end of a straight way, or the last point before it meets the level.
vec3s skt_stop_at_level(const skt_ground *ground, vec3s from, vec3s to);

// Where a foot that is bound for `to` can be. Round an edge from the core, its knee has to see it.
vec3s skt_keep_in_the_open(const skt_ground *ground, vec3s core, vec3s knee, vec3s to);

#endif
