
#include "base/error.h"
#include "space/surface/crawl.h"

static const float ON_A_SURFACE = 0.08F; // radii

// On a two-sided sheet, it is on the face that `towards` points out of.
static bool find_contact(const skt_space *space, vec3s point, vec3s towards,
                         skt_surface_contact *contact) {
    skt_edited_graph graph = skt_graph_of(space);
    return (skt_contact_near(&graph.sphere, point, towards, space->reach, contact) &&
            !skt_crawl_is_barred(&graph.terrain, *contact, graph.sphere.radius)) ||
           skt_surface_nearest(&graph, point, space->reach, SKT_ANY_SURFACE, contact);
}

static bool locate(const skt_space *space, const skt_place_query *query, vec3s *feet) {
    skt_edited_graph graph = skt_graph_of(space);
    skt_surface_contact found;
    if (!skt_surface_nearest(&graph, *query->point, query->radius, query->kinds, &found)) {
        return false;
    }
    *feet = skt_feet_of(found, graph.sphere.radius);
    return true;
}

static skt_status sample(const skt_space *space, const skt_place_query *query, skt_random *random,
                         vec3s *feet, skt_error *error) {
    skt_edited_graph graph = skt_graph_of(space);
    skt_surface_contact centre;
    skt_surface_contact found;
    if (query->point && !find_contact(space, *query->point, SKT_UP, &centre)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "near is not near any surface that this body can hold");
    }
    if (skt_surface_random(&graph, random, query->point ? &centre : NULL, query->radius,
                           query->kinds, &found) != SKT_OK) {
        return SKT_FAIL(error, SKT_OFF_MESH, "there is no such surface to choose from");
    }
    *feet = skt_feet_of(found, graph.sphere.radius);
    return SKT_OK;
}

// A body may stand or cling on the back of a face, whose contacts are on the front.
static bool is_on_its_side(const skt_space *space, const skt_route_query *query,
                           skt_surface_contact contact) {
    if (query->clings) {
        return !skt_bvh_blocked(space->bvh, query->contact.centre, contact.centre, SKT_ALL_LAYERS);
    }
    float radius = space->body->radius;
    vec3s shin = skt_along(query->from.position, SKT_UP, radius / 2);
    skt_place floor;
    return !skt_bvh_blocked(space->bvh, shin, contact.centre, SKT_ALL_LAYERS) ||
           !skt_nav_nearest(space->mesh, query->from.position, ON_A_SURFACE * radius, &floor);
}

static bool find_start(const skt_space *space, const skt_route_query *query,
                       skt_surface_contact *from) {
    skt_edited_graph graph = skt_graph_of(space);
    vec3s feet = query->from.position;
    return (query->clings &&
            skt_project(&graph.sphere, query->contact.centre, space->reach, from) &&
            is_on_its_side(space, query, *from)) ||
           (skt_contact_near(&graph.sphere, feet, SKT_UP, space->reach, from) &&
            is_on_its_side(space, query, *from)) ||
           (skt_surface_nearest(&graph, feet, space->reach, SKT_ANY_SURFACE, from) &&
            is_on_its_side(space, query, *from));
}

static float distance_from_feet(const skt_crawl_sphere *sphere, skt_surface_contact contact,
                                vec3s point) {
    return glms_vec3_distance(skt_feet_of(contact, sphere->radius), point);
}

// In a crease or a slot, the contact beside a point on a surface may have its feet on another one.
static void stand_on(const skt_edited_graph *graph, vec3s point, skt_surface_contact *contact) {
    const skt_crawl_sphere *sphere = &graph->sphere;
    float slack = ON_A_SURFACE * sphere->radius;
    skt_bvh_hit unused;
    if (distance_from_feet(sphere, *contact, point) <= sphere->radius ||
        !skt_bvh_closest(sphere->bvh, point, slack, ~sphere->avoided, &unused)) {
        return;
    }
    vec3s out = glms_vec3_sub(contact->centre, point);
    skt_surface_contact nearer;
    if (fabsf(glms_vec3_norm(out) - sphere->radius) < slack) {
        // It meets the point half way, so that a body which is nearly there already touches it.
        contact->normal = glms_vec3_normalize(out);
        float gap = glms_vec3_norm(out) - sphere->radius;
        contact->centre = skt_along(contact->centre, contact->normal, -gap / 2);
    } else if (skt_surface_nearest(graph, point, sphere->radius / 2, SKT_ANY_SURFACE, &nearer) &&
               !skt_bvh_blocked(sphere->bvh, contact->centre, nearer.centre, SKT_ALL_LAYERS)) {
        *contact = nearer;
    }
}

static bool find_ends(const skt_space *space, const skt_route_query *query,
                      skt_surface_contact *from, skt_surface_contact *to) {
    vec3s goal = query->to.position;
    if (!find_start(space, query, from) ||
        !find_contact(space, goal, glms_vec3_sub(from->centre, goal), to)) {
        return false;
    }
    skt_edited_graph graph = skt_graph_of(space);
    stand_on(&graph, goal, to);
    return true;
}

static skt_status describe(skt_status status, skt_error *error) {
    if (status == SKT_OFF_MESH) {
        skt_describe(error, status, "from or to is not near any surface that this body can hold");
    }
    return status;
}

static skt_status find_route(const skt_space *space, skt_route_query *query, skt_route *route,
                             skt_error *error) {
    const skt_searches *searches = space->searches;
    skt_edited_graph graph = skt_graph_of(space);
    skt_surface_contact from;
    skt_surface_contact to;
    skt_status status = SKT_OFF_MESH;
    if (find_ends(space, query, &from, &to)) {
        status = skt_surface_route_round(searches->surfaces, &graph, query->crawl,
                                         &searches->blockers, from, to, route);
        query->has_dead_end =
            status == SKT_UNREACHABLE && skt_surface_dead_end(searches->surfaces, &query->dead_end);
    }
    return describe(status, error);
}

static skt_status find_route_towards(const skt_space *space, skt_route_query *query,
                                     skt_route *route, skt_error *error) {
    skt_edited_graph graph = skt_graph_of(space);
    skt_surface_contact from;
    skt_status status = SKT_OFF_MESH;
    if (find_start(space, query, &from)) {
        skt_near_goal goal = {query->to.position, query->reach,
                              query->has_dead_end ? &query->dead_end : NULL};
        status = skt_surface_route_towards(space->searches->surfaces, &graph, query->crawl, from,
                                           &goal, route);
    }
    if (status == SKT_OK) {
        query->to = route->corners[route->count - 1];
    }
    return describe(status, error);
}

static bool is_valid(const skt_space *space, const skt_leg_query *query) {
    skt_bypass_query way = {NULL, &space->searches->blockers, query->start, query->goal};
    float radius = space->body->radius;
    return !skt_crawl_is_blocked(&way, radius, query->centre,
                                 skt_along(query->to.position, query->leg->normal, radius));
}

const skt_space_ops skt_surface_space = {
    .locate = locate,
    .sample = sample,
    .route = find_route,
    .route_towards = find_route_towards,
    .is_valid = is_valid,
    .sites = &skt_surface_sites,
};

// The graph is the level's own, so only the mesh knows of an obstacle that spans a gap.
static bool is_bridged(const skt_space *space, const skt_route_query *query, skt_place to) {
    vec3s start = query->clings ? skt_ground_under(space, query->contact) : query->from.position;
    skt_place from;
    return skt_nav_nearest(space->mesh, start, query->clings ? INFINITY : space->reach, &from) &&
           skt_nav_reachable(space->mesh, from.poly, to.poly);
}

bool skt_needs_navmesh_route(const skt_space *space, const skt_route_query *query, bool leaps) {
    bool has_links = leaps || skt_nav_hand_link_count(space->mesh) > 0;
    if (!has_links && space->edits.obstacle_count == 0) {
        return false;
    }
    skt_edited_graph graph = skt_graph_of(space);
    float radius = graph.sphere.radius;
    skt_surface_contact from;
    skt_surface_contact to;
    skt_place floor;
    return find_ends(space, query, &from, &to) &&
           skt_surface_facing(to.normal) == SKT_SURFACE_FLOOR &&
           skt_surfaces_lie_apart(&graph, from, to) &&
           skt_nav_nearest(space->mesh, skt_feet_of(to, radius), 2 * radius, &floor) &&
           (has_links || is_bridged(space, query, floor));
}
