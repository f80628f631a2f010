#include "api/paths.h"

#include "api/check.h"
#include "entity/body.h"
#include "geometry/instances/bvh_group.h"
#include "motion/probes.h"
#include "scene/fixtures.h"
#include "sim/blockers.h"
#include "sim/views.h"
#include "space/navmesh/navmesh_space.h"
#include "space/platforms/ground.h"
#include "space/surface/crawl.h"

skt_status skt_begin_path(skt_world *world, uint32_t count, skt_path *path, skt_error *error) {
    if (!SKT_RESERVE(world->path, world->path_capacity, count)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *path = (skt_path){.waypoints = world->path};
    return SKT_OK;
}

static vec3s floor_normal(skt_world *world, vec3s feet) {
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    skt_bvh_hit ground;
    bool has_ground = bvh && !skt_bvh_is_flat(bvh) &&
                      skt_bvh_ray_down(bvh, skt_along(feet, SKT_UP, SKT_GROUND_SLACK),
                                       SKT_GROUND_SLACK + SKT_GROUND_DISTANCE, &ground);
    return has_ground && skt_surface_facing(ground.normal) == SKT_SURFACE_FLOOR ? ground.normal
                                                                                : SKT_UP;
}

void skt_extend_path(skt_world *world, skt_path *path, vec3s position, skt_leg leg, float speed) {
    const skt_frame *frame = &world->frame;
    skt_arc arc = {position, position, leg.lift};
    if (path->count > 0) {
        arc.from = skt_point_in(frame, world->path[path->count - 1].position);
    }
    vec3s normal = leg.surface == SKT_SURFACE_AIR ? floor_normal(world, position) : leg.normal;

    float length = glms_vec3_distance(arc.from, arc.to);
    float pace = leg.move == SKT_MOVE_CROUCH ? SKT_CROUCH_PACE * speed : speed;
    skt_waypoint waypoint = {
        .position = skt_point_out(frame, position),
        .normal = skt_direction_out(frame, normal),
        .surface = leg.surface == SKT_SURFACE_AIR ? SKT_SURFACE_FLOOR : leg.surface,
        .move = leg.move,
        .duration = length > 0 ? length / pace : 0,
        .airborne = leg.lift > 0,
        .link = leg.link,
    };
    if ((leg.move == SKT_MOVE_FLY || leg.move == SKT_MOVE_SWIM) && !leg.linked) {
        waypoint.surface = leg.move == SKT_MOVE_FLY ? SKT_SURFACE_AIR : SKT_SURFACE_WATER;
    }
    if (waypoint.airborne) {
        waypoint.duration = skt_arc_seconds(arc, world->gravity);
        waypoint.velocity = skt_vector_out(frame, skt_arc_take_off(arc, world->gravity));
    }
    skt_fixture_record *link;
    if (leg.link && skt_find_fixture(&world->scene, leg.link, &link, NULL) == SKT_OK &&
        link->traits.is_timed) {
        waypoint.duration = link->traits.duration;
    }
    world->path[path->count++] = waypoint;
    path->length += skt_length_out(frame, length);
}

void skt_extend_route(skt_world *world, const skt_platforms *platforms, skt_path *path,
                      const vec3s ends[2], skt_leg leg, float speed) {
    vec3s feet = platforms
                     ? skt_feet_at(platforms, skt_scene_bvh(&world->scene), ends[1], leg.normal)
                     : ends[1];
    skt_extend_path(world, path, feet, leg, speed);
    if (!platforms || leg.lift == 0) {
        return;
    }
    skt_arc arc = {ends[0], ends[1], leg.lift};
    vec3s velocity = skt_arc_take_off(arc, world->gravity);
    velocity.y = leg.move == SKT_MOVE_DROP ? 0 : velocity.y;
    const skt_platform_link *link =
        platforms->body.air_control ? skt_find_platform_link(platforms, arc.from, arc.to) : NULL;
    if (link && link->steering.count > 0) {
        velocity.x = link->steering.turns[0].shift /
                     (link->steering.turns[0].share * skt_arc_seconds(arc, world->gravity));
    }
    world->path[path->count - 1].velocity = skt_vector_out(&world->frame, velocity);
}

bool skt_ends_short(const skt_body *body, vec3s end, vec3s goal) {
    // Floor is trimmed by a little more than the radius.
    const float radii = 1.5F;
    return skt_flat_distance(end, goal) > radii * body->radius ||
           fabsf(goal.y - end.y) > body->height;
}

skt_status skt_choose_space(skt_world *world, const skt_body *body, const skt_navmesh *mesh,
                            const skt_route_query *query, skt_crawl *crawl, skt_space *space,
                            skt_error *error) {
    SKT_TRY(skt_world_space(world, body, mesh, crawl->mode, space, error));
    if (space->ops != &skt_surface_space ||
        !skt_needs_navmesh_route(space, query, skt_body_leaps(body))) {
        return SKT_OK;
    }
    crawl->mode = SKT_CRAWL_LIFT;
    crawl->chance = 0;
    return skt_world_space(world, body, mesh, crawl->mode, space, error);
}

// Flat floor faces up, which saves a ray at most corners.
static skt_leg leg_to(const skt_space *space, const skt_route *route, uint32_t corner) {
    skt_leg leg = skt_leg_to(route, corner);
    if (leg.surface == SKT_SURFACE_AIR && space->ops == &skt_navmesh_space &&
        skt_nav_is_flat(space->mesh, route->corners[corner].poly)) {
        leg.surface = SKT_SURFACE_FLOOR;
        leg.normal = SKT_UP;
    }
    return leg;
}

static skt_status find_closest_route(const skt_space *space, skt_route_query *query,
                                     skt_route *route, bool *partial, skt_error *error) {
    vec3s goal = query->to.position;
    skt_status status = space->ops->route(space, query, route, NULL);
    if (status == SKT_OK) {
        *partial = skt_ends_short(space->body, route->corners[route->count - 1].position, goal);
    } else if (status != SKT_NO_MEMORY) {
        *partial = true;
        query->to.position = goal;
        query->reach = INFINITY;
        status = space->ops->route_towards(space, query, route, error);
    }
    return status;
}

static skt_status describe(skt_status status, skt_error *error) {
    if (status == SKT_UNREACHABLE) {
        return SKT_FAIL(error, status, "no route joins the two points");
    }
    return status == SKT_NO_MEMORY ? SKT_OUT_OF_MEMORY(error) : status;
}

skt_status skt_world_plan_path(skt_world *world, const skt_path_def *def, skt_path *path,
                               skt_error *error) {
    SKT_REQUIRE(world && def && path, error);
    skt_body accepted;
    skt_crawl how;
    const skt_navmesh *mesh;
    skt_space space;
    skt_route_query query = {.from.poly = SKT_UNLOCATED,
                             .to.poly = SKT_UNLOCATED,
                             .crawl = &how,
                             .random = skt_query_random(world)};
    SKT_TRY(skt_accept_point(world, "from", def->from, &query.from.position, error));
    SKT_TRY(skt_accept_point(world, "to", def->to, &query.to.position, error));
    SKT_TRY(skt_accept_walker(world, def->body, &accepted, &mesh, error));
    SKT_TRY(skt_accept_crawl(world, &accepted, def->crawl, &how, error));
    SKT_TRY(skt_uses_volume(&accepted)
                ? skt_world_airspace(world, &accepted, &space, error)
                : skt_choose_space(world, &accepted, mesh, &query, &how, &space, error));
    SKT_TRY(skt_check_watcher(world, def->avoid_view, SKT_NO_ENTITY, error));
    skt_view view;
    skt_avoid_view(world, def->avoid_view, &space, &view);
    if (!skt_gather_blockers(world)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    const skt_place ends[] = {query.from, query.to};
    skt_route route = {.corners = ends, .count = 2};
    bool partial = false;
    if (skt_scene_geometry(&world->scene)) {
        skt_status status = def->closest
                                ? find_closest_route(&space, &query, &route, &partial, error)
                                : space.ops->route(&space, &query, &route, error);
        SKT_TRY(describe(status, error));
    }
    SKT_TRY(skt_begin_path(world, route.count, path, error));
    path->partial = partial;
    for (uint32_t i = 0; i < route.count; i++) {
        const vec3s ends_of_leg[] = {route.corners[i - (i > 0)].position,
                                     route.corners[i].position};
        skt_extend_route(world, skt_is_side_view(&world->frame) ? space.baked : NULL, path,
                         ends_of_leg, leg_to(&space, &route, i), accepted.speed);
    }
    return SKT_OK;
}

skt_status skt_world_find_path(skt_world *world, skt_vec3 from, skt_vec3 to, const skt_body *body,
                               const skt_crawl *crawl, skt_path *path, skt_error *error) {
    return skt_world_plan_path(world, &(skt_path_def){from, to, body, crawl}, path, error);
}
