#include "sim/replan.h"

#include "motion/orders.h"
#include "motion/placement.h"

// The budget is one tile a step, reckoned at the tile size of a body of the default radius.
static const float TILE_SIZE = 12.8F;

// A way is clearly shorter if it saves this share of what is left of a route.
static const float CLEAR_SAVING = 0.05F;

// Either one box, or the obstacles that are in one of two lists and not in the other.
typedef struct change {
    const skt_box_list *lists[2];
    skt_box box;
} change;

typedef bool box_test(skt_box box, const void *user);

static bool any_changed_box(const change *what, box_test *test, const void *user) {
    if (!what->lists[0]) {
        return test(what->box, user);
    }
    for (int side = 0; side < 2; side++) {
        const skt_box_list *list = what->lists[side];
        uint32_t cursor = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            if (!skt_box_list_has(what->lists[1 - side], &cursor, list->ids[i], list->boxes[i]) &&
                test(list->boxes[i], user)) {
                return true;
            }
        }
    }
    return false;
}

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

// Whether a way through the box, had it just opened, could beat the rest of the route.
static bool may_be_shortcut(skt_box box, const void *user) {
    const skt_mover *mover = user;
    box = skt_box_grown(box, mover->body.radius);
    vec3s from = mover->place.position;
    vec3s to = mover->order.goal_place.position;
    float by_box = skt_flat_distance(from, skt_box_clamp(box, from)) +
                   skt_flat_distance(to, skt_box_clamp(box, to));
    float least = glm_max(by_box, skt_flat_distance(from, to));
    return least < (1 - CLEAR_SAVING) * mover->order.remaining;
}

static bool is_replaced(const skt_mover *mover, skt_place place) {
    return place.poly != SKT_NO_POLY && skt_navmesh_replaced(mover->mesh, place.poly);
}

static bool route_is_outdated(const skt_mover *mover, const change *what) {
    // Any change may have opened the way to a goal that was out of reach.
    bool outdated =
        mover->order.shortfall != SKT_SHORTFALL_NONE || is_replaced(mover, mover->order.goal_place);
    for (uint32_t i = mover->path.next; i < mover->path.count; i++) {
        outdated = outdated || is_replaced(mover, mover->path.waypoints[i].place);
    }
    return outdated || any_changed_box(what, is_on_route, mover);
}

static void update_agents(skt_world *world, const skt_mesh_pair *pair, const change *what) {
    skt_population *entities = &world->entities;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        skt_mover *mover = &entities->movers[entities->registry.order[i]];
        const skt_actor *actor = &entities->registry.actors[entities->registry.order[i]];
        if (mover->mesh != pair->shared && mover->mesh != pair->own) {
            continue;
        }
        mover->mesh = pair->own;
        if (mover->place.poly == SKT_NO_POLY || is_replaced(mover, mover->place)) {
            skt_lose_place(mover, actor, skt_scene_bvh(&world->scene));
        }
        if (route_is_outdated(mover, what)) {
            skt_refresh_order(mover, actor, &world->clock);
        } else if (skt_is_moving(mover) && mover->order.kind == SKT_ORDER_ROUTE) {
            // It keeps walking until the new route is there.
            mover->order.wants_plan |= any_changed_box(what, may_be_shortcut, mover);
        }
    }
}

// What a branch failed at may have just become possible.
static void end_back_offs(skt_population *entities) {
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        const skt_brain *brain = entities->brains[entities->registry.order[i]];
        if (brain && brain->tree) {
            skt_end_back_offs(brain->tree, brain->states);
        }
    }
}

// If memory runs out, no mesh changes. One that is past a limit does not hold up the rest.
static skt_status commit_all(skt_world *world, const change *what, skt_error *error) {
    for (uint32_t i = 0; i < world->scene.mesh_count; i++) {
        if (skt_navmesh_finish_staged(world->scene.meshes[i].own, NULL) == SKT_NO_MEMORY) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    skt_status result = SKT_OK;
    skt_drop_shared_searches(&world->planner.shared);
    for (uint32_t i = 0; i < world->scene.mesh_count; i++) {
        const skt_mesh_pair *pair = &world->scene.meshes[i];
        skt_status status = skt_navmesh_commit(pair->own, result == SKT_OK ? error : NULL);
        result = result == SKT_OK ? status : result;
        update_agents(world, pair, what);
    }
    end_back_offs(&world->entities);
    world->scene.owes_markings &= result != SKT_OK;
    return result;
}

static skt_status stage_all(skt_scene *scene, const skt_box_list *obstacles, skt_error *error) {
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        SKT_TRY(skt_stage_mesh(scene, &scene->meshes[i], obstacles, error));
    }
    return SKT_OK;
}

skt_status skt_apply_markings(skt_world *world, skt_box changed, skt_error *error) {
    skt_scene *scene = &world->scene;
    SKT_TRY(stage_all(scene, &scene->carved, error));
    SKT_TRY(commit_all(world, &(change){.box = changed}, error));
    return scene->commit_at ? stage_all(scene, &scene->staged, error) : SKT_OK;
}

typedef struct tally {
    skt_box level;
    float *tiles;
} tally;

static bool count_tiles(skt_box box, const void *user) {
    const tally *count = user;
    vec3s size = glms_vec3_sub(glms_vec3_minv(box.max, count->level.max),
                               glms_vec3_maxv(box.min, count->level.min));
    if (size.x >= 0 && size.z >= 0) {
        *count->tiles += (size.x / TILE_SIZE + 1) * (size.z / TILE_SIZE + 1);
    }
    return false;
}

static bool is_any(skt_box box, const void *user) {
    (void)box;
    (void)user;
    return true;
}

// However many obstacles change, no tile is baked twice.
static uint32_t steps_to_rebuild(const skt_scene *scene, const change *what) {
    if (!scene->geometry) {
        return 0;
    }
    float tiles = 0;
    float all_tiles = 0;
    skt_box level = scene->geometry->bounds;
    any_changed_box(what, count_tiles, &(tally){level, &tiles});
    count_tiles(level, &(tally){level, &all_tiles});
    return (uint32_t)ceilf(glm_min(glm_min(tiles, all_tiles), 1e6F));
}

static skt_status stage_resting(skt_world *world, skt_error *error) {
    skt_scene *scene = &world->scene;
    bool any_moving = false;
    scene->staged.count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const skt_fixture_record *each = &scene->fixtures[i];
        bool is_moving = each->rests_at > world->clock.now;
        any_moving |= is_moving;
        if (each->kind == SKT_FIXTURE_OBSTACLE && !is_moving &&
            !skt_box_list_add(&scene->staged, each->id, each->box)) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }

    change what = {.lists = {&scene->carved, &scene->staged}};
    if (scene->commit_at != 0 || any_changed_box(&what, is_any, NULL)) {
        SKT_TRY(stage_all(scene, &scene->staged, error));
        scene->commit_at = world->clock.now + steps_to_rebuild(scene, &what);
        scene->commit_at += scene->commit_at == 0;
    }
    scene->unsettled = any_moving;
    return SKT_OK;
}

static skt_status commit_staged(skt_world *world, skt_error *error) {
    skt_scene *scene = &world->scene;
    skt_status status =
        commit_all(world, &(change){.lists = {&scene->carved, &scene->staged}}, error);
    if (status == SKT_NO_MEMORY) {
        return status;
    }
    skt_box_list spare = scene->carved;
    scene->carved = scene->staged;
    scene->staged = spare;
    scene->staged.count = 0;
    scene->commit_at = 0;
    scene->is_current = false;
    return status;
}

skt_status skt_settle_obstacles(skt_world *world, skt_error *error) {
    SKT_TRY(stage_resting(world, error));
    return world->scene.commit_at ? commit_staged(world, error) : SKT_OK;
}

// Whatever runs out of memory here is tried again on the next step.
void skt_rebuild_meshes(skt_world *world) {
    skt_scene *scene = &world->scene;
    if (scene->owes_markings && scene->geometry) {
        scene->owes_markings =
            skt_apply_markings(world, scene->geometry->bounds, NULL) == SKT_NO_MEMORY;
    }
    if (scene->commit_at == 0 && (!scene->unsettled || stage_resting(world, NULL) != SKT_OK)) {
        return;
    }
    if (scene->commit_at > world->clock.now) {
        uint32_t steps_left = scene->commit_at - world->clock.now;
        for (uint32_t i = 0; i < scene->mesh_count; i++) {
            skt_navmesh *mesh = scene->meshes[i].own;
            uint32_t share = (skt_navmesh_tiles_to_bake(mesh) + steps_left - 1) / steps_left;
            (void)skt_navmesh_bake_staged(mesh, share, NULL);
        }
    } else if (scene->commit_at != 0) {
        (void)commit_staged(world, NULL);
    }
}
