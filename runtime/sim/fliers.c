#include "sim/fliers.h"

#include "motion/disturbances.h"
#include "motion/orders.h"
#include "motion/side_footing.h"
#include "motion/transitions.h"
#include "scene/meshes.h"
#include "space/platforms/ground.h"

void skt_take_wing(skt_world *world, uint32_t slot) {
    skt_mover *mover = &world->entities.movers[slot];
    skt_actor *actor = &world->entities.registry.actors[slot];
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    // Its centre stays where it is, so from a wall or a ceiling its feet swing down.
    vec3s centre = skt_along(actor->position, skt_way_to_centre(mover, actor), actor->radius);
    vec3s velocity = mover->drive;
    if (skt_is_on_link(mover)) {
        skt_interrupt(mover, actor, bvh);
    }
    if (mover->body.driver == SKT_DRIVER_SKITTER && !mover->is_aloft) {
        actor->position = skt_along(centre, SKT_UP, -actor->radius);
    }
    mover->is_aloft = true;
    mover->mesh = NULL;
    mover->platforms = NULL;
    mover->awaits_bake = mover->stranded = mover->crushed = false;
    mover->crouching = actor->crouched = false;
    mover->ride = (skt_ride){0};
    mover->ticket = (skt_link_ticket){0};
    actor->radius = mover->body.radius;
    actor->height = 2 * actor->radius;
    if (!skt_is_racing(mover)) {
        skt_mode_change change = skt_change_to(SKT_MODE_FLY, velocity);
        skt_change_mode(mover, actor, &(skt_environment){.bvh = bvh}, &change);
    }
    mover->order.crawl.mode = SKT_CRAWL_OFF;
    mover->order.shortfall = SKT_SHORTFALL_NONE;
    skt_refresh_order(mover, actor);
}

// From where it hovers, by the nearest surface that it can hold.
static void settle(skt_mover *mover, skt_actor *actor, const skt_bvh *bvh) {
    vec3s centre = skt_along(actor->position, SKT_UP, actor->radius);
    skt_crawl_sphere sphere = skt_sphere_of(&mover->body, bvh);
    skt_surface_contact hold;
    skt_place span;
    float reach = skt_floor_reach(&mover->body);
    if (mover->platforms) {
        if (skt_nearest_span(mover->platforms, actor->position, reach, SKT_ANY_SURFACE, &span)) {
            skt_stand_at(mover, actor, bvh, span);
        }
    } else if (mover->mesh && mover->body.crawl.able &&
               skt_project(&sphere, centre, 2 * actor->radius, &hold) &&
               skt_surface_facing(hold.normal) != SKT_SURFACE_FLOOR) {
        skt_mode_change change = skt_take_hold(hold);
        skt_change_mode(mover, actor, &(skt_environment){.bvh = bvh}, &change);
    } else {
        skt_set_down(mover, actor, bvh, reach);
    }
}

void skt_fold_wings(skt_world *world, uint32_t slot, const skt_navmesh *mesh,
                    const skt_platforms *platforms, bool alights) {
    skt_mover *mover = &world->entities.movers[slot];
    skt_actor *actor = &world->entities.registry.actors[slot];
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    mover->is_aloft = mover->order.lands = false;
    mover->mesh = mesh;
    mover->platforms = platforms;
    actor->height = mover->body.height;
    if (skt_is_racing(mover)) {
        return;
    }
    bool falls = !alights && (mesh || platforms);
    mover->drive = mover->desired = falls ? mover->drive : SKT_ZERO;
    skt_mode_change change =
        skt_change_to(falls ? SKT_MODE_BALLISTIC : SKT_MODE_WALK, mover->drive);
    skt_change_mode(mover, actor, &(skt_environment){.bvh = bvh}, &change);
    if (alights) {
        settle(mover, actor, bvh);
    }
    skt_refresh_order(mover, actor);
}

void skt_leave_volume(skt_world *world, uint32_t slot, bool alights) {
    skt_mover *mover = &world->entities.movers[slot];
    const skt_navmesh *mesh;
    const skt_platforms *platforms;
    if (skt_scene_mesh(&world->scene, &mover->body, &mesh, NULL) != SKT_OK ||
        skt_scene_platforms(&world->scene, &mover->body, &platforms, NULL) != SKT_OK) {
        skt_end_order(mover, SKT_MOVE_STATUS_BLOCKED);
        return;
    }
    skt_fold_wings(world, slot, mesh, platforms, alights);
    mover->step_events |= alights ? SKT_STEP_LANDED : 0;
}
