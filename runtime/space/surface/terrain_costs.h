// What a level's terrain costs a body that crawls. It counts on walls and ceilings as on floors,
// and with no bake, so bodies that differ in costs share a surface graph.
#ifndef SKT_SPACE_SURFACE_TERRAIN_COSTS_H
#define SKT_SPACE_SURFACE_TERRAIN_COSTS_H

#include "space/navmesh/navmesh.h"
#include "space/surface/contact.h"

// All zero where no terrain matters.
typedef struct skt_crawl_terrain {
    const skt_navmesh *mesh;     // the body's, which has its costs
    skt_terrains priced, barred; // those that do not cost 1, and of them those that are shut
    float cheapest;              // if any are priced; at most 1
} skt_crawl_terrain;

// `mesh` may be NULL.
skt_crawl_terrain skt_crawl_terrain_of(const skt_navmesh *mesh);

// Whether a body is on barred terrain, or too near to it.
bool skt_crawl_is_barred(const skt_crawl_terrain *terrain, skt_surface_contact contact,
                         float radius);

// Of a metre. Barred terrain is only very dear, since a body that is on it has to get off.
float skt_crawl_terrain_cost(const skt_crawl_terrain *terrain, skt_surface_contact contact,
                             float radius);

bool skt_crawl_terrain_touches(const skt_crawl_terrain *terrain, skt_box box);

#endif
