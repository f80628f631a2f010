#include "sim/swimmers.h"

#include "motion/orders.h"
#include "scene/meshes.h"
#include "sim/fliers.h"
#include "space/platforms/ground.h"

static bool is_in_water(const skt_volume *volume, vec3s centre, float slack) {
    vec3s unused;
    return skt_depth_in_water(volume, centre, &unused) >= -slack;
}

bool skt_is_out_of_depth(skt_world *world, const skt_body *body, vec3s feet) {
    skt_space space;
    if (skt_world_airspace(world, body, &space, NULL) != SKT_OK) {
        return false;
    }
    skt_volume volume = skt_volume_in(&space);
    vec3s centre = skt_centre_over(&volume, feet);
    if (!is_in_water(&volume, centre, 0)) {
        return false;
    }
    skt_bvh_hit bed;
    return volume.fixed_axis == 1 || !space.bvh ||
           !skt_bvh_ray_down(space.bvh, centre, INFINITY, &bed) ||
           is_in_water(&volume, skt_along(bed.position, SKT_UP, body->height), 0);
}

// The point of the water that a swimmer is in which is nearest to another.
static vec3s nearest_water(const skt_volume *volume, vec3s centre, vec3s point) {
    const skt_box *own = volume->waters;
    for (uint32_t i = 1; i < volume->water_count; i++) {
        if (skt_distance_to_box(volume->waters[i], centre) < skt_distance_to_box(*own, centre)) {
            own = &volume->waters[i];
        }
    }
    return own ? skt_box_clamp(*own, point) : centre;
}

skt_status skt_choose_shore(skt_world *world, uint32_t slot, const skt_space *water) {
    skt_mover *mover = &world->entities.movers[slot];
    skt_order *order = &mover->order;
    const skt_body *body = &mover->body;
    order->lands = false;
    order->goal_place.position = order->goal;
    if (skt_is_out_of_depth(world, body, order->goal)) {
        return SKT_OK;
    }
    const skt_navmesh *mesh;
    const skt_platforms *platforms;
    SKT_TRY(skt_scene_mesh(&world->scene, body, &mesh, NULL));
    SKT_TRY(skt_scene_platforms(&world->scene, body, &platforms, NULL));

    skt_volume volume = skt_volume_in(water);
    vec3s centre = skt_centre_over(&volume, world->entities.registry.actors[slot].position);
    skt_approach_query query = {.point = nearest_water(&volume, centre, order->goal),
                                .reach = INFINITY};
    skt_place shore;
    order->lands =
        platforms ? skt_nearest_span(platforms, query.point, water->reach, SKT_ANY_SURFACE, &shore)
                  : mesh && skt_nav_nearest(mesh, order->goal, water->reach, &query.from) &&
                        skt_nav_nearest_reachable(mesh, &query, &shore);
    order->goal_place.position = order->lands ? shore.position : order->goal;
    return SKT_OK;
}

// Gives whether there is water near, by which it can get any nearer to its goal.
static bool dive(skt_world *world, uint32_t slot) {
    skt_mover *mover = &world->entities.movers[slot];
    const skt_actor *actor = &world->entities.registry.actors[slot];
    skt_space space;
    if (skt_world_airspace(world, &mover->body, &space, NULL) != SKT_OK) {
        return false;
    }
    skt_volume volume = skt_volume_in(&space);
    vec3s centre = skt_centre_over(&volume, actor->position);
    if (!skt_find_room(&volume, &centre, space.reach)) {
        return false;
    }
    // Without a gain of more than a step ashore, it could go in and out for ever.
    vec3s goal = mover->order.goal;
    float gain = glms_vec3_distance(actor->position, goal) -
                 glms_vec3_distance(nearest_water(&volume, centre, goal), goal);
    if (gain <= space.reach && !skt_is_out_of_depth(world, &mover->body, goal)) {
        return false;
    }
    skt_take_wing(world, slot);
    return true;
}

void skt_mind_water(skt_world *world, uint32_t slot) {
    skt_mover *mover = &world->entities.movers[slot];
    const skt_actor *actor = &world->entities.registry.actors[slot];
    const skt_order *order = &mover->order;
    if (mover->mode == SKT_MODE_FLY) {
        skt_nav_edits areas = skt_scene_areas(&world->scene);
        skt_volume volume =
            skt_volume_of(skt_scene_geometry(&world->scene), NULL, &areas, &mover->body);
        if (!is_in_water(&volume, skt_centre_over(&volume, actor->position),
                         skt_floor_reach(&mover->body))) {
            skt_leave_volume(world, slot, false);
        }
        return;
    }
    bool is_at_the_end = skt_is_on_route(mover) && skt_is_grounded(mover) &&
                         order->shortfall == SKT_SHORTFALL_FAR && mover->path.count == 0 &&
                         !order->wants_plan;
    if (is_at_the_end && !dive(world, slot) && order->tracked == SKT_NO_ENTITY) {
        skt_end_order(mover,
                      order->closest ? SKT_MOVE_STATUS_ARRIVED : SKT_MOVE_STATUS_UNREACHABLE);
    }
}
