// The public questions about the level.
#include <stdio.h>

#include "base/memory.h"
#include "motion/ground_probe.h"
#include "motion/placement.h"
#include "nav/meter.h"
#include "world/world.h"

// In metres. A ray along the floor of a 2D level is cast this far above it.
static const float SKIMMING_HEIGHT = 0.01F;

static skt_status no_level(skt_error *error) {
    return SKT_FAIL(error, SKT_OFF_MESH, "the world has no level, and so no floor");
}

// What seems wrong with the level, or else `otherwise`. Finding out reads every triangle, which a
// script that keeps asking about a far-off point must not pay for each time.
static const char *diagnose(skt_world *world, const skt_navmesh *mesh, const char *otherwise) {
    if (world->diagnosed != mesh) {
        world->diagnosed = mesh;
        world->diagnosis.status = skt_navmesh_diagnose(world->geometry, mesh, &world->diagnosis);
    }
    return world->diagnosis.status == SKT_OK ? otherwise : world->diagnosis.message;
}

skt_status skt_require_floor(skt_world *world, const skt_navmesh *mesh, const char *name,
                             vec3s point, float reach, skt_place *place, skt_error *error) {
    if (skt_nav_nearest(mesh, point, reach, place)) {
        return SKT_OK;
    }
    if (!error) {
        return SKT_OFF_MESH;
    }

    char distance[64] = "not near";
    skt_place nearest;
    if (skt_nav_nearest(mesh, point, INFINITY, &nearest)) {
        (void)snprintf(distance, sizeof distance, "%.1f m from",
                       glms_vec3_distance(point, nearest.position));
    }
    skt_vec3 given = skt_point_out(&world->frame, point);
    return SKT_FAIL(error, SKT_OFF_MESH, "%s (%g, %g, %g) is %s any floor; %s", name, given.x,
                    given.y, given.z, distance, diagnose(world, mesh, "try world:nearest()"));
}

static skt_status prepare(skt_world *world, const skt_body *body, skt_bake_counts *counts,
                          skt_error *error) {
    skt_body accepted;
    const skt_navmesh *mesh;
    skt_crawl crawl;
    skt_crawl_view view;
    SKT_TRY(skt_accept_body(world, body, &accepted, &mesh, error));
    SKT_TRY(skt_accept_crawl(world, &accepted, NULL, &crawl, &view, error));
    if (counts) {
        uint32_t nodes = view.surfaces ? skt_surfaces_node_count(view.surfaces) : 0;
        skt_nav_counts found = mesh ? skt_navmesh_counts(mesh) : (skt_nav_counts){0};
        *counts =
            (skt_bake_counts){found.polygons, found.islands, found.clusters, found.links, nodes};
    }
    return SKT_OK;
}

skt_status skt_world_prepare(skt_world *world, const skt_body *body, const skt_progress *progress,
                             skt_bake_counts *counts, skt_error *error) {
    SKT_REQUIRE(world, error);
    if (!progress || !progress->report || !world->geometry) {
        return prepare(world, body, counts, error);
    }
    SKT_TRY(skt_meter_check_idle(world->geometry->meter, "prepare", error));
    SKT_TRY(skt_body_check(body, error));
    bool leaps = body->jump.height > 0 || body->jump.distance > 0 ||
                 body->jump.sprint_distance > 0 || body->drop > 0;
    skt_meter meter = skt_meter_start(*progress, leaps, body->crawl.able);

    world->geometry->meter = &meter;
    world->preparing = true;
    skt_status status = prepare(world, body, counts, error);
    if (meter.cancelled) {
        status = SKT_FAIL(error, SKT_CANCELLED, "the progress callback cancelled the bake");
    } else if (status == SKT_OK) {
        skt_meter_finish(&meter);
    }
    world->preparing = false;
    world->geometry->meter = NULL;
    return status;
}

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
    if (leg.surface == SKT_AIR &&
        skt_probe_ground(skt_scenery_bvh(&world->scenery), position, SKT_UP, SKT_GROUND_DISTANCE,
                         &normal) != SKT_FLOOR) {
        normal = SKT_UP;
    }

    float length = glms_vec3_distance(arc.from, arc.to);
    float pace = leg.move == SKT_CROUCH ? SKT_CROUCH_PACE * speed : speed;
    skt_waypoint waypoint = {
        .position = skt_point_out(frame, position),
        .normal = skt_direction_out(frame, normal),
        .surface = leg.surface == SKT_AIR ? SKT_FLOOR : leg.surface,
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

static skt_random *stream_for_queries(skt_world *world) {
    uint32_t slot = skt_roster_find(&world->people.roster, world->hook.agent);
    return slot == SKT_NO_SLOT ? &world->random : &world->people.brains[slot]->random;
}

// Finds the floor at both ends, or for a start on a wall or a ceiling, its perch.
static skt_status place_ends(skt_world *world, skt_trip *trip, skt_perch *perch, skt_error *error) {
    float reach = skt_floor_reach(trip->body);
    if (trip->crawl->mode == SKT_CRAWL_SURFACE) {
        return SKT_OK;
    }
    if (trip->crawl->mode == SKT_CRAWL_LIFT &&
        skt_perch_near(&trip->view.space, trip->from.position, SKT_UP, trip->body->radius, perch) &&
        skt_surface_facing(perch->normal) != SKT_FLOOR) {
        trip->perch = perch;
    } else {
        SKT_TRY(skt_require_floor(world, trip->mesh, "from", trip->from.position, reach,
                                  &trip->from, error));
    }
    return skt_require_floor(world, trip->mesh, "to", trip->to.position, reach, &trip->to, error);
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

skt_status skt_world_find_path(skt_world *world, skt_vec3 from, skt_vec3 to, const skt_body *body,
                               const skt_crawl *crawl, skt_path *path, skt_error *error) {
    SKT_REQUIRE(world && path, error);
    skt_body accepted;
    skt_crawl how;
    skt_trip trip = {.body = &accepted, .crawl = &how, .random = stream_for_queries(world)};
    SKT_TRY(skt_accept_point(world, "from", from, &trip.from.position, error));
    SKT_TRY(skt_accept_point(world, "to", to, &trip.to.position, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &trip.mesh, error));
    SKT_TRY(skt_accept_crawl(world, &accepted, crawl, &how, &trip.view, error));

    const skt_place ends[] = {trip.from, trip.to};
    skt_route route = {.corners = ends, .count = 2};
    skt_perch perch;
    if (trip.mesh) {
        SKT_TRY(place_ends(world, &trip, &perch, error));
        skt_status status = skt_find_route(&world->searches, &trip, &route);
        if (status != SKT_OK) {
            return describe_no_route(status, error);
        }
    }
    SKT_TRY(skt_begin_path(world, route.count, path, error));
    for (uint32_t i = 0; i < route.count; i++) {
        skt_leg leg = route.legs ? route.legs[i] : (skt_leg){0};
        skt_extend_path(world, path, route.corners[i].position, leg, accepted.speed);
    }
    return SKT_OK;
}

// Whether a question is for the surface graph. The floor of a body that only walks is its mesh.
static bool asks_for_surfaces(const skt_body *body, skt_surface_kinds kinds) {
    return kinds != 0 && (body->crawl.able || kinds != 1U << SKT_FLOOR);
}

skt_status skt_world_nearest(skt_world *world, skt_vec3 point, const skt_body *body, float within,
                             skt_surface_kinds kinds, skt_vec3 *place, skt_error *error) {
    SKT_REQUIRE(world && place, error);
    skt_place found;
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_point(world, "point", point, &found.position, error));
    SKT_TRY(skt_check_range("within", within, 0, INFINITY, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    if (!mesh) {
        return no_level(error);
    }

    float reach = skt_length_in(&world->frame, within);
    bool exists;
    if (asks_for_surfaces(&accepted, kinds)) {
        skt_crawl_view view;
        skt_perch perch = {0};
        SKT_TRY(
            skt_scenery_crawl_view(&world->scenery, &accepted, SKT_CRAWL_SURFACE, &view, error));
        exists = skt_surface_nearest(&view, found.position, reach, kinds, &perch);
        found.position = skt_feet_of(perch, accepted.radius);
    } else {
        exists = skt_nav_nearest(mesh, found.position, reach, &found);
    }
    if (!exists) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no such place lies within %g of (%g, %g, %g)", within,
                        point.x, point.y, point.z);
    }
    *place = skt_point_out(&world->frame, found.position);
    return SKT_OK;
}

// A question for a random place, in core space.
typedef struct draw {
    skt_body body;
    const skt_navmesh *mesh;
    const vec3s *near; // may be NULL
    float radius;
} draw;

static skt_status draw_from_surfaces(skt_world *world, const draw *what, skt_surface_kinds kinds,
                                     vec3s *place, skt_error *error) {
    skt_crawl_view view;
    skt_perch centre;
    skt_perch found;
    SKT_TRY(skt_scenery_crawl_view(&world->scenery, &what->body, SKT_CRAWL_SURFACE, &view, error));
    float reach = skt_floor_reach(&what->body);
    if (what->near && !skt_perch_near(&view.space, *what->near, SKT_UP, reach, &centre) &&
        !skt_surface_nearest(&view, *what->near, reach, SKT_ANY_SURFACE, &centre)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "near is not near any surface that this body can hold");
    }
    skt_status status = skt_surface_random(
        &view, stream_for_queries(world), what->near ? &centre : NULL, what->radius, kinds, &found);
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        return SKT_FAIL(error, status, "there is no such surface to choose from");
    }
    *place = skt_feet_of(found, what->body.radius);
    return SKT_OK;
}

static skt_status draw_from_floor(skt_world *world, const draw *what, vec3s *place,
                                  skt_error *error) {
    skt_place found;
    skt_status status;
    if (what->near) {
        skt_place centre;
        float reach = skt_floor_reach(&what->body);
        if (what->body.crawl.able && !skt_nav_nearest(what->mesh, *what->near, reach, &centre)) {
            return draw_from_surfaces(world, what, 1U << SKT_FLOOR, place, error);
        }
        SKT_TRY(skt_require_floor(world, what->mesh, "near", *what->near, reach, &centre, error));
        status = skt_nav_random_near(world->searches.floor, what->mesh, stream_for_queries(world),
                                     centre, what->radius, &found);
    } else {
        status = skt_nav_random(what->mesh, stream_for_queries(world), &found);
    }
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no floor to choose from: %s",
                        diagnose(world, what->mesh, "the level has none for this body"));
    }
    *place = found.position;
    return SKT_OK;
}

skt_status skt_world_random_point(skt_world *world, const skt_body *body, const skt_vec3 *near,
                                  float radius, skt_surface_kinds kinds, skt_vec3 *place,
                                  skt_error *error) {
    SKT_REQUIRE(world && place, error);
    vec3s centre;
    draw what = {.near = near ? &centre : NULL, .radius = skt_length_in(&world->frame, radius)};
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    if (near) {
        SKT_TRY(skt_accept_point(world, "near", *near, &centre, error));
    }
    SKT_TRY(skt_accept_walker(world, body, &what.body, &what.mesh, error));
    if (!what.mesh) {
        return no_level(error);
    }

    vec3s found;
    SKT_TRY(asks_for_surfaces(&what.body, kinds)
                ? draw_from_surfaces(world, &what, kinds, &found, error)
                : draw_from_floor(world, &what, &found, error));
    *place = skt_point_out(&world->frame, found);
    return SKT_OK;
}

skt_status skt_world_raycast(skt_world *world, skt_vec3 from, skt_vec3 to, skt_layers layers,
                             skt_ray_hit *hit, skt_error *error) {
    SKT_REQUIRE(world && hit, error);
    vec3s start;
    vec3s end;
    SKT_TRY(skt_accept_point(world, "from", from, &start, error));
    SKT_TRY(skt_accept_point(world, "to", to, &end, error));
    SKT_TRY(skt_scenery_refresh(&world->scenery, error));

    bool skims = skt_is_2d(&world->frame) && fabsf(start.y) < SKIMMING_HEIGHT &&
                 fabsf(end.y) < SKIMMING_HEIGHT;
    if (skims) {
        start.y = SKIMMING_HEIGHT;
        end.y = SKIMMING_HEIGHT;
    }

    *hit = (skt_ray_hit){0};
    float reach = glms_vec3_distance(start, end);
    vec3s direction = skt_direction_or(glms_vec3_sub(end, start), SKT_ZERO);
    skt_contact contact;
    const skt_bvh *bvh = skt_scenery_bvh(&world->scenery);
    if (bvh && !glms_vec3_eq(direction, 0) &&
        skt_bvh_ray(bvh, start, direction, reach, layers, &contact)) {
        contact.position.y = skims ? 0 : contact.position.y;
        *hit = (skt_ray_hit){true, skt_point_out(&world->frame, contact.position),
                             skt_direction_out(&world->frame, contact.normal),
                             skt_length_out(&world->frame, contact.distance)};
    }
    return SKT_OK;
}

skt_status skt_world_ground(skt_world *world, skt_vec3 point, float distance, skt_vec3 *normal,
                            skt_surface *surface, skt_error *error) {
    SKT_REQUIRE(world && normal && surface, error);
    vec3s accepted;
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    SKT_TRY(skt_check_vector("normal", *normal, error));
    SKT_TRY(skt_check_range("distance", distance, -1, INFINITY, error));
    SKT_TRY(skt_scenery_refresh(&world->scenery, error));

    vec3s wanted = skt_direction_or(skt_direction_in(&world->frame, *normal), SKT_UP);
    float reach = distance < 0 ? SKT_GROUND_DISTANCE : skt_length_in(&world->frame, distance);
    vec3s found;
    *surface = skt_probe_ground(skt_scenery_bvh(&world->scenery), accepted, wanted, reach, &found);
    *normal = skt_direction_out(&world->frame, found);
    return SKT_OK;
}

const char *skt_surface_name(skt_surface surface) {
    static const char *const names[] = {"air", "floor", "wall", "ceiling"};
    return (size_t)surface < SKT_COUNT_OF(names) ? names[surface] : NULL;
}

const char *skt_move_name(skt_move move) {
    static const char *const names[] = {"walk", "crouch", "jump",  "sprint_jump",
                                        "drop", "crawl",  "launch"};
    return (size_t)move < SKT_COUNT_OF(names) ? names[move] : NULL;
}
