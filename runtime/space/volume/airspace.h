// What a world keeps for its fliers: octrees for each size of body, and scratch memory.
#ifndef SKT_SPACE_VOLUME_AIRSPACE_H
#define SKT_SPACE_VOLUME_AIRSPACE_H

#include "base/heap.h"
#include "space/route.h"
#include "space/volume/octree.h"

enum {
    SKT_MOST_OCTREES = 16
};

typedef struct skt_flight_node {
    vec3s point;
    float length;    // of the way here
    float rest;      // an estimate of what is left
    uint32_t cell;   // none for the start
    uint32_t parent; // the corner before
    uint32_t via;    // the neighbour that it was reached from
    bool is_closed, is_bent;
} skt_flight_node;

typedef struct skt_polyline {
    vec3s *points;
    uint32_t count, capacity;
} skt_polyline;

// It starts as zeros.
typedef struct skt_airspace {
    skt_octree trees[SKT_MOST_OCTREES];
    uint32_t next_tree; // to be used for another size

    skt_flight_node *nodes;
    uint32_t node_count, node_capacity;
    skt_heap open;
    skt_octant_list starts, goals, flood;
    skt_polyline way, spare; // the first is the last search's result
    uint32_t work;           // and this its cost
    skt_place *corners;
    skt_leg *legs;
    uint32_t corner_capacity, leg_capacity;
} skt_airspace;

void skt_airspace_free(skt_airspace *self);

// The whole scene has changed; or only what is in a box.
void skt_airspace_forget(skt_airspace *self);
void skt_airspace_outdate(skt_airspace *self, skt_box box);

// The octree whose smallest cells are that many radii across; NULL when memory runs out.
skt_octree *skt_octree_for(skt_airspace *self, const skt_volume *volume, float radii);

static inline bool skt_extend_polyline(skt_polyline *line, vec3s point) {
    return SKT_APPEND(line->points, line->count, line->capacity, point);
}

float skt_polyline_length(const skt_polyline *line);

#endif
