// Debug drawing: chooses which bakes to show, and calls each overlay.
#ifndef SKT_DEBUG_DRAW_H
#define SKT_DEBUG_DRAW_H

#include "debug/pen.h"
#include "sim/world.h"
#include "space/surface/crawl.h"

// The scene's BVH must be current.
void skt_draw_world(const skt_pen *pen, const skt_world *world);

// Changes when the bakes that would be shown do.
uint64_t skt_drawn_revision(const skt_world *world, skt_entity body_of);

// The overlays.
void skt_draw_navmesh(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_clusters(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_links(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_surfaces(const skt_pen *pen, const skt_surfaces *graph);
void skt_draw_fixtures(const skt_pen *pen, const skt_scene *scene);

// Its path, curve, cone and body, as far as those overlays are on. The scene's BVH is current.
bool skt_shows_cone(const skt_pen *pen, const skt_world *world, uint32_t slot);

// `cones` is how many the whole drawing shows.
void skt_draw_entity(const skt_pen *pen, const skt_world *world, uint32_t slot, uint32_t cones);

#endif
