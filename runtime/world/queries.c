// The public questions about the level.
#include <stdio.h>

#include "base/memory.h"
#include "motion/ground.h"
#include "motion/placement.h"
#include "world/world.h"

static skt_status no_level(skt_error *error) {
    return SKT_FAIL(error, SKT_OFF_MESH, "the world has no level, and so no floor");
}

skt_status skt_require_floor(const skt_world *world, const skt_navmesh *mesh, const char *name,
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
    skt_error cause;
    bool sane = skt_navmesh_diagnose(world->geometry, mesh, &cause) == SKT_OK;
    skt_vec3 given = skt_point_out(&world->frame, point);
    return SKT_FAIL(error, SKT_OFF_MESH, "%s (%g, %g, %g) is %s any floor; %s", name, given.x,
                    given.y, given.z, distance, sane ? "try world:nearest()" : cause.message);
}

skt_status skt_world_prepare(skt_world *world, const skt_body *body, skt_bake_counts *counts,
                             skt_error *error) {
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_body(world, body, &accepted, &mesh, error));
    if (counts) {
        skt_nav_counts found = mesh ? skt_navmesh_counts(mesh) : (skt_nav_counts){0};
        *counts = (skt_bake_counts){found.polygons, found.islands, found.clusters, found.links};
    }
    return SKT_OK;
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
    vec3s normal;
    if (skt_probe_ground(skt_scenery_bvh(&world->scenery), position, SKT_UP, SKT_GROUND_DISTANCE,
                         &normal) != SKT_FLOOR) {
        normal = SKT_UP;
    }

    float length = glms_vec3_distance(arc.from, arc.to);
    float pace = leg.move == SKT_CROUCH ? SKT_CROUCH_PACE * speed : speed;
    skt_waypoint waypoint = {
        .position = skt_point_out(frame, position),
        .normal = skt_direction_out(frame, normal),
        .surface = SKT_FLOOR,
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

skt_status skt_world_find_path(skt_world *world, skt_vec3 from, skt_vec3 to, const skt_body *body,
                               skt_path *path, skt_error *error) {
    skt_place ends[2];
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_point(world, "from", from, &ends[0].position, error));
    SKT_TRY(skt_accept_point(world, "to", to, &ends[1].position, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));

    skt_route route = {.corners = ends, .count = 2};
    if (mesh) {
        float reach = skt_floor_reach(&accepted);
        SKT_TRY(skt_require_floor(world, mesh, "from", ends[0].position, reach, &ends[0], error));
        SKT_TRY(skt_require_floor(world, mesh, "to", ends[1].position, reach, &ends[1], error));
        skt_status status = skt_nav_route(world->search, mesh, ends[0], ends[1], &route);
        if (status != SKT_OK) {
            return status == SKT_NO_MEMORY
                       ? SKT_OUT_OF_MEMORY(error)
                       : SKT_FAIL(error, status, "no route joins the two points");
        }
    }
    SKT_TRY(skt_begin_path(world, route.count, path, error));
    for (uint32_t i = 0; i < route.count; i++) {
        skt_leg leg = route.legs ? route.legs[i] : (skt_leg){0};
        skt_extend_path(world, path, route.corners[i].position, leg, accepted.speed);
    }
    return SKT_OK;
}

skt_status skt_world_nearest(skt_world *world, skt_vec3 point, const skt_body *body, float within,
                             skt_vec3 *place, skt_error *error) {
    skt_place found;
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_point(world, "point", point, &found.position, error));
    SKT_TRY(skt_check_range("within", within, 0, INFINITY, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    if (!mesh) {
        return no_level(error);
    }
    if (!skt_nav_nearest(mesh, found.position, skt_length_in(&world->frame, within), &found)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no floor lies within %g of (%g, %g, %g)", within,
                        point.x, point.y, point.z);
    }
    *place = skt_point_out(&world->frame, found.position);
    return SKT_OK;
}

static skt_random *stream_for_queries(skt_world *world) {
    uint32_t slot = skt_roster_find(&world->people.roster, world->hook.agent);
    return slot == SKT_NO_SLOT ? &world->random : &world->people.brains[slot]->random;
}

skt_status skt_world_random_point(skt_world *world, const skt_body *body, const skt_vec3 *near,
                                  float radius, skt_vec3 *place, skt_error *error) {
    skt_body accepted;
    const skt_navmesh *mesh;
    skt_place centre = {0};
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    if (near) {
        SKT_TRY(skt_accept_point(world, "near", *near, &centre.position, error));
    }
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    if (!mesh) {
        return no_level(error);
    }

    skt_place found;
    skt_status status;
    if (near) {
        SKT_TRY(skt_require_floor(world, mesh, "near", centre.position, skt_floor_reach(&accepted),
                                  &centre, error));
        status = skt_nav_random_near(world->search, mesh, stream_for_queries(world), centre,
                                     skt_length_in(&world->frame, radius), &found);
    } else {
        status = skt_nav_random(mesh, stream_for_queries(world), &found);
    }
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        skt_error cause = {.message = "the level has none for this body"};
        (void)skt_navmesh_diagnose(world->geometry, mesh, &cause);
        return SKT_FAIL(error, SKT_OFF_MESH, "no floor to choose from: %s", cause.message);
    }
    *place = skt_point_out(&world->frame, found.position);
    return SKT_OK;
}

skt_status skt_world_raycast(skt_world *world, skt_vec3 from, skt_vec3 to, skt_layers layers,
                             skt_ray_hit *hit, skt_error *error) {
    vec3s start;
    vec3s end;
    SKT_TRY(skt_accept_point(world, "from", from, &start, error));
    SKT_TRY(skt_accept_point(world, "to", to, &end, error));

    *hit = (skt_ray_hit){0};
    float reach = glms_vec3_distance(start, end);
    vec3s direction = skt_direction_or(glms_vec3_sub(end, start), SKT_ZERO);
    skt_contact contact;
    const skt_bvh *bvh = skt_scenery_bvh(&world->scenery);
    if (bvh && !glms_vec3_eq(direction, 0) &&
        skt_bvh_ray(bvh, start, direction, reach, layers, &contact)) {
        *hit = (skt_ray_hit){true, skt_point_out(&world->frame, contact.position),
                             skt_direction_out(&world->frame, contact.normal),
                             skt_length_out(&world->frame, contact.distance)};
    }
    return SKT_OK;
}

skt_status skt_world_ground(skt_world *world, skt_vec3 point, float distance, skt_vec3 *normal,
                            skt_surface *surface, skt_error *error) {
    vec3s accepted;
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    SKT_TRY(skt_check_vector("normal", *normal, error));
    SKT_TRY(skt_check_range("distance", distance, -1, INFINITY, error));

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
