// Makes a side view's graph, and keeps a world's copy of it up to date.
#ifndef SKT_SPACE_PLATFORMS_BAKE_H
#define SKT_SPACE_PLATFORMS_BAKE_H

#include "space/platforms/graph.h"

// For a body in metres. Every terrain costs 1.
skt_platform_class skt_platform_class_of(const skt_body *body, bool climbs_ladders);

skt_status skt_bake_platforms(const skt_flat_map *map, const skt_platform_class *body,
                              skt_platforms **platforms, skt_error *error);

// NULL when memory runs out.
skt_platforms *skt_copy_platforms(const skt_platforms *original);
void skt_destroy_platforms(skt_platforms *platforms);

// Bakes again what differs for a map, which has `edits->cells`, and for the obstacles and areas.
// The result does not depend on what it had before. After a failure it has no spans, until one
// succeeds.
skt_status skt_update_platforms(skt_platforms *platforms, const skt_flat_map *map,
                                const skt_nav_edits *edits, skt_error *error);

#endif
