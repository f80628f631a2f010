// Routes for bodies that crawl, in either mode.
//
// They come as a skt_route whose corners are feet. A corner off the mesh has SKT_NO_POLY, and its
// leg has `surface` and `normal`. A leg with `clings` is a straight line of the body's centre that
// crosses nothing and stays near a surface.
#ifndef SKT_SPACE_SURFACE_CRAWL_H
#define SKT_SPACE_SURFACE_CRAWL_H

#include "space/navmesh/bypass.h"
#include "space/space.h"
#include "space/surface/terrain_costs.h"

static inline skt_crawl_sphere skt_sphere_in(const skt_space *space) {
    return (skt_crawl_sphere){space->bvh, space->body->radius, space->body->crawl.avoid};
}

// Surface mode: a graph over the level's crawl surface, for one radius and one set of avoided
// layers.
typedef struct skt_surfaces skt_surfaces;

// The radius that a graph is baked for.
skt_status skt_crawl_class_of(float radius, float *rounded, skt_error *error);

// Baked on first use, outwards from the floor of a body of that radius. It lasts as long as the
// level.
skt_status skt_surfaces_for(skt_geometry *geometry, float radius, skt_layers avoided,
                            const skt_surfaces **surfaces, skt_error *error);
// The graphs of a world's level and pieces, as one.
typedef struct skt_graph_set skt_graph_set;

const skt_graph_set *skt_set_of_graph(const skt_surfaces *surfaces);

uint32_t skt_surfaces_node_count(const skt_graph_set *set);

// A graph as one world sees it. Obstacles and areas count at once, with no rebake.
typedef struct skt_edited_graph {
    const skt_graph_set *surfaces;
    skt_crawl_sphere sphere; // its BVH has the obstacles
    skt_nav_edits edits;
    skt_crawl_terrain terrain;
    skt_exposure *exposure; // may be NULL
} skt_edited_graph;

static inline skt_edited_graph skt_graph_of(const skt_space *space) {
    return (skt_edited_graph){space->baked, skt_sphere_in(space), space->edits,
                              skt_crawl_terrain_of(space->mesh), space->exposure};
}

// By an obstacle, an area or terrain.
bool skt_contact_is_barred(const skt_edited_graph *graph, skt_surface_contact contact);

// Whether a point has nothing beneath it, as under the floor or beyond the outer walls.
bool skt_is_outside(const skt_graph_set *surfaces, vec3s centre);

// A node that is a short crawl from a contact. False if there is none, as on top of an obstacle.
bool skt_find_node(const skt_edited_graph *graph, skt_surface_contact contact, uint32_t *node);

// Scratch memory, which serves one thread and any graph, and stops growing once it fits.
typedef struct skt_crawl_search skt_crawl_search;
skt_crawl_search *skt_crawl_search_create(void);
void skt_crawl_search_destroy(skt_crawl_search *search);

// The closest contact of those kinds within `reach`, which may be INFINITY.
bool skt_surface_nearest(const skt_edited_graph *graph, vec3s point, float reach,
                         skt_surface_kinds kinds, skt_surface_contact *contact);

// The closest contact within `reach` on the part of the level that `from` is on.
bool skt_surface_nearest_joined(const skt_edited_graph *graph, skt_surface_contact from,
                                vec3s point, float reach, skt_surface_contact *contact);

// Whether two contacts are known to be on parts of the level that are not joined.
bool skt_surfaces_lie_apart(const skt_edited_graph *graph, skt_surface_contact one,
                            skt_surface_contact other);

// A contact of those kinds, drawn evenly. Unless `near` is NULL it is reachable from there, with
// its feet within `radius`, which may be INFINITY. SKT_OFF_MESH when there is none.
skt_status skt_surface_random(const skt_edited_graph *graph, skt_random *random,
                              const skt_surface_contact *near, float radius,
                              skt_surface_kinds kinds, skt_surface_contact *contact);

// The whole route, every leg clinging; or SKT_UNREACHABLE, SKT_OFF_MESH or SKT_NO_MEMORY. A leg's
// move is SKT_MOVE_WALK from floor to floor and otherwise SKT_MOVE_CRAWL. `route->work` is always
// set.
skt_status skt_surface_route(skt_crawl_search *search, const skt_edited_graph *graph,
                             const skt_crawl *costs, skt_surface_contact from,
                             skt_surface_contact to, skt_route *route);

// The same, but round the blockers that are agents, if any route is.
skt_status skt_surface_route_round(skt_crawl_search *search, const skt_edited_graph *graph,
                                   const skt_crawl *costs, const skt_blockers *blockers,
                                   skt_surface_contact from, skt_surface_contact to,
                                   skt_route *route);

// Whether a body whose centre goes straight between two points meets one of those. The query needs
// no mesh.
bool skt_crawl_is_blocked(const skt_bypass_query *query, float radius, vec3s from, vec3s to);

// After a route has failed: whether something shut its way, and the nearest place short of that.
bool skt_surface_dead_end(const skt_crawl_search *search, skt_surface_contact *nearest);

typedef struct skt_near_goal {
    vec3s point;
    float reach;
    const skt_surface_contact *dead_end; // of a route there that has just failed, or NULL
} skt_near_goal;

// A route to as near to a point as the body can get; SKT_UNREACHABLE if that is beyond `reach`.
skt_status skt_surface_route_towards(skt_crawl_search *search, const skt_edited_graph *graph,
                                     const skt_crawl *costs, skt_surface_contact from,
                                     const skt_near_goal *goal, skt_route *route);

// Lift mode. It needs no graph.
typedef struct skt_lifter skt_lifter;
skt_lifter *skt_lifter_create(void);
void skt_lifter_destroy(skt_lifter *lifter);

typedef struct skt_lift_request {
    const skt_navmesh *mesh;
    skt_crawl_sphere sphere;
    skt_nav_edits edits;
    const skt_crawl *options; // in metres
    skt_random *random;
    const skt_surface_contact *start_contact; // NULL unless the body is on a wall or a ceiling
} skt_lift_request;

// Lifts a floor route, which for a body with a `start_contact` starts at the floor nearest to it.
// Going up is a linked SKT_MOVE_LAUNCH and coming down a linked SKT_MOVE_DROP, each with a `lift`
// above 0 for the arc of the feet, from a `pinned` corner. SKT_UNREACHABLE if a body off the floor
// has no clear way on or down.
skt_status skt_lift_route(skt_lifter *lifter, const skt_lift_request *request,
                          const skt_route *floor, skt_route *route);

// The surface graph as a space. Its bake is a skt_graph_set.
extern const skt_space_ops skt_surface_space;
extern const skt_site_ops skt_surface_sites;

// A surface route takes no links, and no bridges made of obstacles. This tells whether the goal is
// on a floor that no surface joins to the start, where one of those might.
bool skt_needs_navmesh_route(const skt_space *space, const skt_route_query *query, bool leaps);

// Lift mode as a space: the navmesh, with a stretch of each route moved on to a wall or a ceiling.
extern const skt_space_ops skt_lift_space;

// The ground under a contact, or failing that its own centre.
vec3s skt_ground_under(const skt_space *space, skt_surface_contact contact);

#endif
