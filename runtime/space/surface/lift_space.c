
#include "base/error.h"
#include "space/navmesh/navmesh_space.h"
#include "space/navmesh/search/navmesh_sites.h"
#include "space/surface/crawl.h"

vec3s skt_ground_under(const skt_space *space, skt_surface_contact contact) {
    skt_bvh_hit ground;
    bool has_ground = skt_bvh_ray_down(space->bvh, contact.centre, INFINITY, &ground);
    return has_ground ? ground.position : contact.centre;
}

static bool is_off_floor(skt_surface_contact contact) {
    return skt_surface_facing(contact.normal) != SKT_SURFACE_FLOOR;
}

// From a wall or a ceiling, the floor route starts on the floor beneath.
static skt_status start_on_floor(const skt_space *space, skt_route_query *query, skt_error *error) {
    if (query->from.poly == SKT_UNLOCATED) {
        skt_crawl_sphere sphere = skt_sphere_in(space);
        query->clings = skt_contact_near(&sphere, query->from.position, SKT_UP, sphere.radius,
                                         &query->contact) &&
                        is_off_floor(query->contact);
    }
    if (!query->clings) {
        return SKT_OK;
    }
    vec3s ground = skt_ground_under(space, query->contact);
    return skt_require_floor(space, "from", ground, INFINITY, &query->from, error);
}

static skt_status lift(const skt_space *space, const skt_route_query *query, skt_route *route) {
    skt_lift_request request = {
        .mesh = space->mesh,
        .sphere = skt_sphere_in(space),
        .edits = space->edits,
        .options = query->crawl,
        .random = query->random,
        .start_contact = query->clings && is_off_floor(query->contact) ? &query->contact : NULL,
    };
    skt_route floor = *route;
    skt_status status = skt_lift_route(space->searches->lifter, &request, &floor, route);

    // With no clear way down, the plain route has the body let go where it is.
    if (status == SKT_UNREACHABLE) {
        *route = floor;
        return SKT_OK;
    }
    route->is_bypass = floor.is_bypass;
    return status;
}

static skt_status find_route(const skt_space *space, skt_route_query *query, skt_route *route,
                             skt_error *error) {
    SKT_TRY(start_on_floor(space, query, error));
    SKT_TRY(skt_navmesh_space.route(space, query, route, error));
    return lift(space, query, route);
}

static skt_status find_route_towards(const skt_space *space, skt_route_query *query,
                                     skt_route *route, skt_error *error) {
    SKT_TRY(start_on_floor(space, query, error));
    SKT_TRY(skt_navmesh_space.route_towards(space, query, route, error));
    return lift(space, query, route);
}

const skt_space_ops skt_lift_space = {
    .has_polygons = true,
    .locate = skt_navmesh_locate,
    .sample = skt_navmesh_sample,
    .route = find_route,
    .route_towards = find_route_towards,
    .is_valid = skt_navmesh_is_valid,
    .sites = &skt_navmesh_sites,
};
