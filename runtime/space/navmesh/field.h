// One search, backwards from a goal, that gives a route to everyone whom it has reached.
//
// A field depends only on its mesh, its root and how much work it has done. Reading changes no
// later answer, so those three are all that a save needs.
#ifndef SKT_SPACE_NAVMESH_FIELD_H
#define SKT_SPACE_NAVMESH_FIELD_H

#include "space/navmesh/navmesh.h"

typedef struct skt_field skt_field;

skt_field *skt_field_create(void);
void skt_field_destroy(skt_field *field);

// Starts afresh, in the memory that it has. The mesh must not change while the field is in use.
// After a false from this or from spreading, memory has run out and it must be started again.
bool skt_field_start(skt_field *field, const skt_navmesh *mesh, skt_place root);

skt_place skt_field_root(const skt_field *field);

// Since it was started, in the units of a route's work.
uint32_t skt_field_work(const skt_field *field);

// Spreads until it has done that much work in all, or has reached all that leads to the root.
bool skt_field_spread(skt_field *field, uint32_t work);

// The same, but stops once it has settled a place.
bool skt_field_spread_to(skt_field *field, skt_place place, uint32_t work);

// Whether spreading further would find no cheaper way from a place.
bool skt_field_has_settled(const skt_field *field, skt_place place);

// The cheapest way found so far from a place to the root, as skt_nav_route would give it.
skt_status skt_field_route(skt_field *field, skt_search *search, skt_place from, skt_route *route);

#endif
