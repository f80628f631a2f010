// A tile's links while they are being made, and which further ones are worth having.
#ifndef SKT_SPACE_NAVMESH_LINKS_LINK_LIST_H
#define SKT_SPACE_NAVMESH_LINKS_LINK_LIST_H

#include "space/navmesh/mesh/mesh.h"

typedef struct skt_link_list {
    skt_link *links; // in the order of their `from_poly`, and then as they were added
    uint32_t count, capacity;
    bool out_of_memory;
} skt_link_list;

void skt_list_link(skt_link_list *list, const skt_link *link);

// The longest way round that makes a leap of that length not worth its while.
float skt_fair_detour(const skt_navmesh *mesh, float length);

bool skt_is_fair_walk(const skt_navmesh *mesh, skt_place from, skt_place to);

// Whether one of the links, with a walk at each end, joins two places within `budget`.
bool skt_list_serves(const skt_navmesh *mesh, const skt_link_list *list, skt_place from,
                     skt_place to, float budget);

// Removes the links that an easier move close by makes needless.
void skt_prune_links(const skt_navmesh *mesh, skt_link_list *list);

#endif
