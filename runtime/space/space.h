// A space is where a route can go. It knows bodies, and nothing of agents. Everything is in metres,
// and local to the chunk that the space was reached through.
#ifndef SKT_SPACE_SPACE_H
#define SKT_SPACE_SPACE_H

#include "base/random.h"
#include "level/level.h"
#include "space/edits.h"
#include "space/exposure.h"
#include "space/route.h"
#include "space/sites.h"

// Scratch memory for the spaces. It serves one thread, and stops growing once it fits.
typedef struct skt_searches {
    struct skt_search *floor;
    struct skt_bypass *bypass;
    struct skt_covert_search *covert;
    struct skt_crawl_search *surfaces;
    struct skt_lifter *lifter;
    struct skt_span_search *spans;
    skt_blockers blockers;

    const struct skt_navmesh *diagnosed; // the mesh that `diagnosis` is of
    skt_error diagnosis;
} skt_searches;

// One space, as one body finds it now. It lasts until the scene next changes.
typedef struct skt_space {
    const struct skt_space_ops *ops;
    const skt_body *body;
    float reach; // how far off the space a start or a goal may lie
    skt_searches *searches;

    const skt_geometry *geometry;   // the chunk's; NULL in empty space, where no operation serves
    const struct skt_navmesh *mesh; // the body's floor
    const void *baked;              // the space's own bake, if that is not the mesh
    const skt_bvh *bvh;             // with the obstacles
    skt_nav_edits edits;            // the obstacles and areas as they are now
    skt_exposure *exposure;         // that its routes keep out of; may be NULL
    struct skt_airspace *air;       // the scene's, in the space of fliers
} skt_space;

typedef struct skt_place_query {
    const vec3s *point; // NULL to sample from everywhere
    float radius;       // may be INFINITY
    skt_surface_kinds kinds;
    skt_place side; // of a pit or a wall, to prefer; SKT_NO_POLY for neither
} skt_place_query;

typedef struct skt_route_query {
    skt_place from, to;
    bool clings; // the body starts at `contact`, and `from` needs no polygon
    skt_surface_contact contact;
    const skt_crawl *crawl;
    skt_random *random;
    bool ignores_heights; // a flier's, as when it hunts or lands

    // For a route that cannot get there.
    float reach;  // how far short it may end; may be INFINITY
    float enough; // no end within this of the goal is passed over for one beyond it

    // Where a failed `route` came nearest, which spares `route_towards` the same search.
    bool has_dead_end;
    skt_surface_contact dead_end;
} skt_route_query;

// One leg of the way from `start` to `goal`.
typedef struct skt_leg_query {
    vec3s start, goal;
    skt_place from, to;
    vec3s centre; // of the body at `from`
    const skt_leg *leg;
} skt_leg_query;

// Each operation describes SKT_OFF_MESH in `error`, which may be NULL, and no other failure.
typedef struct skt_space_ops {
    // Whether its routes run between polygons of the navmesh. If not, it locates both ends anew.
    bool has_polygons;

    // The nearest place within the radius.
    bool (*locate)(const skt_space *space, const skt_place_query *query, vec3s *feet);

    // A place within the radius and reachable from the point, drawn evenly.
    skt_status (*sample)(const skt_space *space, const skt_place_query *query, skt_random *random,
                         vec3s *feet, skt_error *error);

    // The whole route, round the blockers; or SKT_OFF_MESH, SKT_UNREACHABLE or SKT_NO_MEMORY. It
    // may locate the query's ends. If it searches it sets `route->work`, whatever it finds.
    skt_status (*route)(const skt_space *space, skt_route_query *query, skt_route *route,
                        skt_error *error);

    // The same, but to the reachable place nearest to `query->to`, which becomes that place.
    skt_status (*route_towards)(const skt_space *space, skt_route_query *query, skt_route *route,
                                skt_error *error);

    // Whether a leg of one of its routes is still clear of the blockers.
    bool (*is_valid)(const skt_space *space, const skt_leg_query *query);

    const skt_site_ops *sites;
} skt_space_ops;

#endif
