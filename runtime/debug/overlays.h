// The overlays, each drawn with a pen.
#ifndef SKT_DEBUG_OVERLAYS_H
#define SKT_DEBUG_OVERLAYS_H

#include "debug/pen.h"
#include "sim/world.h"
#include "space/surface/crawl.h"

void skt_draw_navmesh(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_clusters(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_links(const skt_pen *pen, const skt_navmesh *mesh);
void skt_draw_surfaces(const skt_pen *pen, const skt_graph_set *set);
void skt_draw_fixtures(const skt_pen *pen, const skt_scene *scene);

skt_colour skt_cost_colour(float cost);
vec3s skt_drawn_anchor(const skt_platforms *platforms, vec3s anchor);
void skt_draw_spans(const skt_pen *pen, const skt_platforms *platforms, skt_surface_kinds kinds);
void skt_draw_flights(const skt_pen *pen, const skt_platforms *platforms);
void skt_draw_flight(const skt_pen *pen, const skt_platforms *platforms, skt_arc arc,
                     const skt_air_steering *steering, float from_share);

// An agent's claim, and its last query.
void skt_draw_tactics(const skt_pen *pen, const skt_world *world, uint32_t slot);

bool skt_shows_cone(const skt_pen *pen, const skt_world *world, uint32_t slot);

// Its path, curve, cone and body, as far as those overlays are on. The scene's BVH is current.
// `cones` is how many the whole drawing shows.
void skt_draw_entity(const skt_pen *pen, const skt_world *world, uint32_t slot, uint32_t cones);

#endif
