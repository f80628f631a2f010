#include "sim/replan.h"

#include "motion/disturbances.h"
#include "motion/orders.h"
#include "scene/commit.h"
#include "space/navmesh/composite.h"

// A way is clearly shorter if it saves this share of what is left of a route.
static const float CLEAR_SAVING = 0.05F;

enum {
    LEAST_CROWD = 500
};

// Seen from above, with the box taken as the circle round it.
static bool is_on_route(skt_box box, const void *user) {
    const skt_mover *mover = user;
    vec3s centre = glms_vec3_center(box.min, box.max);
    float reach = skt_flat_distance(centre, box.max) + 2 * mover->body.radius;
    vec3s from = mover->place.position;
    for (uint32_t i = mover->path.next; i < mover->path.count; i++) {
        vec3s to = mover->path.waypoints[i].place.position;
        vec3s leg = skt_flat_offset(from, to);
        float share = glms_vec3_dot(skt_flat_offset(from, centre), leg) /
                      glm_max(glms_vec3_norm2(leg), 1e-6F);
        if (skt_flat_distance(skt_along(from, leg, glm_clamp_zo(share)), centre) <= reach) {
            return true;
        }
        from = to;
    }
    return false;
}

// Whether the route could be beaten if the box cost nothing to cross, as with a teleporter.
static bool may_be_free_shortcut(skt_box box, const void *user) {
    const skt_mover *mover = user;
    box = skt_box_grown(box, mover->body.radius);
    vec3s from = mover->place.position;
    vec3s to = mover->order.goal_place.position;
    float by_box = skt_flat_distance(from, skt_box_clamp(box, from)) +
                   skt_flat_distance(to, skt_box_clamp(box, to));
    return by_box < (1 - CLEAR_SAVING) * mover->order.remaining;
}

// Whether a walk through the box, had it just opened, could beat the rest of the route.
static bool may_be_shortcut(skt_box box, const void *user) {
    const skt_mover *mover = user;
    float straight = skt_flat_distance(mover->place.position, mover->order.goal_place.position);
    return straight < (1 - CLEAR_SAVING) * mover->order.remaining &&
           may_be_free_shortcut(box, user);
}

// Gives a place its polygon's new id, and tells whether that polygon is gone.
static bool is_replaced(const skt_mesh_pair *pair, skt_place *place) {
    if (place->poly == SKT_NO_POLY) {
        return false;
    }
    if (!pair->composite) {
        return skt_navmesh_replaced(pair->own, place->poly);
    }
    place->poly = skt_renamed_poly(pair->composite, place->poly);
    return place->poly == SKT_NO_POLY;
}

// A piece is too large to be taken as a circle.
static bool crosses_piece(const skt_mover *mover, skt_box box) {
    vec3s from = mover->place.position;
    box.min.y -= mover->body.height;
    for (uint32_t i = mover->path.next; i < mover->path.count; i++) {
        const skt_path_point *point = &mover->path.waypoints[i];
        // Any lift may have come or gone.
        if (skt_segment_meets_box(from, point->place.position, box, mover->body.radius / 2) ||
            (point->leg.link && !skt_nav_hand_link(mover->mesh, point->leg.link))) {
            return true;
        }
        from = point->place.position;
    }
    return false;
}

static bool route_is_outdated(skt_mover *mover, const skt_mesh_pair *pair,
                              const skt_scene_change *what) {
    // Any change may have opened the way to a goal that was out of reach.
    bool outdated = mover->order.shortfall != SKT_SHORTFALL_NONE;
    outdated |= is_replaced(pair, &mover->order.goal_place);
    for (uint32_t i = 0; i < mover->path.count; i++) {
        bool is_gone = is_replaced(pair, &mover->path.waypoints[i].place);
        outdated |= is_gone && i >= mover->path.next;
    }
    return outdated || (what->is_of_pieces ? crosses_piece(mover, what->box)
                                           : skt_any_changed_box(what, is_on_route, mover));
}

static void update_agents(skt_world *world, const skt_mesh_pair *pair,
                          const skt_scene_change *what) {
    skt_population *entities = &world->entities;
    const skt_navmesh *mesh = skt_mesh_of_pair(pair);
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        skt_mover *mover = &entities->movers[entities->registry.order[i]];
        const skt_actor *actor = &entities->registry.actors[entities->registry.order[i]];
        bool is_its_mesh = mover->mesh && (mover->mesh == pair->shared || mover->mesh == mesh);
        if (!is_its_mesh || !skt_pair_suits(pair, &mover->body)) {
            continue;
        }
        mover->mesh = mesh;
        if (what->is_empty && !pair->composite) {
            continue;
        }
        // Every id is made good before anything looks at one.
        bool is_lost = is_replaced(pair, &mover->place) || mover->place.poly == SKT_NO_POLY;
        bool is_outdated = route_is_outdated(mover, pair, what);
        if (is_lost) {
            skt_lose_place(mover, actor, skt_scene_bvh(&world->scene));
        }
        if (is_outdated) {
            skt_refresh_order(mover, actor);
        } else if (skt_is_on_route(mover)) {
            // It keeps walking until the new route is there.
            bool has_links = skt_nav_hand_link_count(mover->mesh) > 0;
            mover->order.wants_plan |= skt_any_changed_box(
                what, has_links && !what->lists[0] ? may_be_free_shortcut : may_be_shortcut, mover);
        }
    }
}

void skt_end_all_back_offs(skt_population *entities) {
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        const skt_brain *brain = entities->brains[entities->registry.order[i]];
        if (brain && brain->tree) {
            skt_end_back_offs(brain->tree, brain->states);
        }
    }
}

void skt_replan_after_commit(const skt_scene_change *what, void *user) {
    skt_world *world = user;
    for (uint32_t i = 0; i < world->scene.chunk.mesh_count; i++) {
        update_agents(world, &world->scene.chunk.meshes[i], what);
    }
    for (uint32_t i = 0; i < world->entities.registry.order_count &&
                         world->scene.chunk.side_view.count > 0 && !what->is_empty;
         i++) {
        // Routes in a side view cost so little that all are planned again.
        skt_mover *mover = &world->entities.movers[world->entities.registry.order[i]];
        mover->order.wants_plan |= skt_is_on_route(mover);
        mover->order.is_settled = false;
    }
    if (!what->is_empty) {
        skt_drop_shared_searches(&world->planner.shared);
        skt_end_all_back_offs(&world->entities);
    }
}
bool skt_has_leapers_in_crowd(void *user) {
    const skt_population *entities = &((const skt_world *)user)->entities;
    const skt_registry *registry = &entities->registry;
    for (uint32_t i = 0; registry->living >= LEAST_CROWD && i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        if (registry->actors[slot].is_agent && skt_body_leaps(&entities->movers[slot].body)) {
            return true;
        }
    }
    return false;
}
