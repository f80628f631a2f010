// Straight runs over one plane, which take a few queries of the BVH however long they are.
#ifndef SKT_SPACE_SURFACE_FLAT_RUN_H
#define SKT_SPACE_SURFACE_FLAT_RUN_H

#include "space/surface/contact.h"

// Whether every point between two centres is a contact with that normal, but for cracks that a
// step would span. Adds to `queries` how many it made.
bool skt_is_flat_run(const skt_crawl_sphere *sphere, vec3s from, vec3s to, vec3s normal,
                     uint32_t *queries);

// The same, but that something may be in the way.
bool skt_is_held_up(const skt_crawl_sphere *sphere, vec3s from, vec3s to, vec3s normal,
                    uint32_t *queries);

#endif
