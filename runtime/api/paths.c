#include "api/paths.h"

#include "api/check.h"
#include "api/places.h"
#include "base/memory.h"
#include "motion/ground_probe.h"
#include "motion/placement.h"
#include "sim/blockers.h"

skt_status skt_begin_path(skt_world *world, uint32_t count, skt_path *path, skt_error *error) {
    if (!SKT_RESERVE(world->path, world->path_capacity, count)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *path = (skt_path){.waypoints = world->path};
    return SKT_OK;
}

void skt_extend_path(skt_world *world, skt_path *path, vec3s position, skt_leg leg, float speed) {
    const skt_frame *frame = &world->frame;
    skt_arc arc = {position, position, leg.lift};
    if (path->count > 0) {
        arc.from = skt_point_in(frame, world->path[path->count - 1].position);
    }
    vec3s normal = leg.normal;
    if (leg.surface == SKT_SURFACE_AIR &&
        skt_probe_ground(skt_scene_bvh(&world->scene), position, SKT_UP, SKT_GROUND_DISTANCE,
                         &normal) != SKT_SURFACE_FLOOR) {
        normal = SKT_UP;
    }

    float length = glms_vec3_distance(arc.from, arc.to);
    float pace = leg.move == SKT_MOVE_CROUCH ? SKT_CROUCH_PACE * speed : speed;
    skt_waypoint waypoint = {
        .position = skt_point_out(frame, position),
        .normal = skt_direction_out(frame, normal),
        .surface = leg.surface == SKT_SURFACE_AIR ? SKT_SURFACE_FLOOR : leg.surface,
        .move = leg.move,
        .duration = length > 0 ? length / pace : 0,
        .airborne = leg.lift > 0,
    };
    if (waypoint.airborne) {
        waypoint.duration = skt_arc_seconds(arc, world->gravity);
        waypoint.velocity = skt_vector_out(frame, skt_arc_take_off(arc, world->gravity));
    }
    world->path[path->count++] = waypoint;
    path->length += skt_length_out(frame, length);
}

bool skt_ends_short(const skt_body *body, vec3s end, vec3s goal) {
    // Floor is trimmed by a little more than the radius.
    const float radii = 1.5F;
    return skt_flat_distance(end, goal) > radii * body->radius ||
           fabsf(goal.y - end.y) > body->height;
}

// Finds the floor at the start, or on a wall or a ceiling, its contact.
static skt_status place_start(skt_world *world, skt_trip *trip, skt_surface_contact *contact,
                              skt_error *error) {
    float reach = skt_floor_reach(trip->body);
    if (trip->crawl->mode == SKT_CRAWL_SURFACE) {
        return SKT_OK;
    }
    if (trip->crawl->mode == SKT_CRAWL_LIFT &&
        skt_contact_near(&trip->view.space, trip->from.position, SKT_UP, trip->body->radius,
                         contact) &&
        skt_surface_facing(contact->normal) != SKT_SURFACE_FLOOR) {
        trip->contact = contact;
    } else {
        SKT_TRY(skt_require_floor(world, trip->mesh, "from", trip->from.position, reach,
                                  &trip->from, error));
    }
    return SKT_OK;
}

static skt_status describe_no_route(skt_status status, skt_error *error) {
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return SKT_FAIL(error, status, "%s",
                    status == SKT_OFF_MESH
                        ? "from or to is not near any surface that this body can hold"
                        : "no route joins the two points");
}

static skt_status find_whole_route(skt_world *world, skt_trip *trip, skt_route *route,
                                   skt_error *error) {
    if (trip->crawl->mode != SKT_CRAWL_SURFACE) {
        SKT_TRY(skt_require_floor(world, trip->mesh, "to", trip->to.position,
                                  skt_floor_reach(trip->body), &trip->to, error));
    }
    skt_status status = skt_find_route(&world->searches, trip, route);
    return status == SKT_OK ? SKT_OK : describe_no_route(status, error);
}

static skt_status find_closest_route(skt_world *world, skt_trip *trip, skt_route *route,
                                     bool *partial, skt_error *error) {
    skt_approach_query query = {.point = trip->to.position, .reach = INFINITY};
    skt_status status = find_whole_route(world, trip, route, NULL);
    if (status == SKT_OK) {
        vec3s end = route->corners[route->count - 1].position;
        *partial = skt_ends_short(trip->body, end, query.point);
    } else if (status != SKT_NO_MEMORY) {
        *partial = true;
        status = skt_find_partial_route(&world->searches, trip, query, route);
    }
    return status == SKT_OK ? SKT_OK : describe_no_route(status, error);
}

static skt_status find_path(skt_world *world, skt_vec3 from, skt_vec3 to, const skt_body *body,
                            const skt_crawl *crawl, bool closest, skt_path *path,
                            skt_error *error) {
    SKT_REQUIRE(world && path, error);
    skt_body accepted;
    skt_crawl how;
    skt_trip trip = {.body = &accepted, .crawl = &how, .random = skt_query_random(world)};
    SKT_TRY(skt_accept_point(world, "from", from, &trip.from.position, error));
    SKT_TRY(skt_accept_point(world, "to", to, &trip.to.position, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &trip.mesh, error));
    SKT_TRY(skt_accept_crawl(world, &accepted, crawl, &how, &trip.view, error));
    how = skt_crawl_for(&trip);
    if (!skt_gather_blockers(world)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    const skt_place ends[] = {trip.from, trip.to};
    skt_route route = {.corners = ends, .count = 2};
    skt_surface_contact contact;
    bool partial = false;
    if (trip.mesh) {
        SKT_TRY(place_start(world, &trip, &contact, error));
        SKT_TRY(closest ? find_closest_route(world, &trip, &route, &partial, error)
                        : find_whole_route(world, &trip, &route, error));
    }
    SKT_TRY(skt_begin_path(world, route.count, path, error));
    path->partial = partial;
    for (uint32_t i = 0; i < route.count; i++) {
        skt_leg leg = route.legs ? route.legs[i] : (skt_leg){0};
        skt_extend_path(world, path, route.corners[i].position, leg, accepted.speed);
    }
    return SKT_OK;
}

skt_status skt_world_find_path(skt_world *world, skt_vec3 from, skt_vec3 to, const skt_body *body,
                               const skt_crawl *crawl, skt_path *path, skt_error *error) {
    return find_path(world, from, to, body, crawl, false, path, error);
}

skt_status skt_world_find_closest_path(skt_world *world, skt_vec3 from, skt_vec3 to,
                                       const skt_body *body, const skt_crawl *crawl, skt_path *path,
                                       skt_error *error) {
    return find_path(world, from, to, body, crawl, true, path, error);
}

const char *skt_move_name(skt_move move) {
    static const char *const names[] = {"walk", "crouch", "jump",  "sprint_jump",
                                        "drop", "crawl",  "launch"};
    return (size_t)move < SKT_COUNT_OF(names) ? names[move] : NULL;
}
