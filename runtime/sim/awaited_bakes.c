#include "sim/awaited_bakes.h"

#include <string.h>

#include "base/memory.h"
#include "motion/disturbances.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/stuck_timer.h"
#include "scene/meshes.h"
#include "space/store/classes.h"

static bool may_have_waiters(const skt_world *world, const skt_body *body) {
    const skt_geometry *level = world->scene.chunk.geometry;
    return level && !level->flat && !world->scene.pieces && body->driver != SKT_DRIVER_FIXED;
}

// The layers of a level that have the names of some of the world's.
static skt_layers layers_in(const skt_world *world, const skt_level *level, skt_layers layers) {
    skt_layers own = 0;
    for (unsigned i = 0; layers && skt_level_layer_name(level, i); i++) {
        for (unsigned k = 0; skt_layer_name_in(world, k); k++) {
            bool is_same = strcmp(skt_level_layer_name(level, i), skt_layer_name_in(world, k)) == 0;
            own |= (skt_layers)(is_same && layers >> k & 1U) << i;
        }
    }
    return own;
}

static skt_status add_site(const skt_world *world, const skt_body *body, skt_level *level,
                           skt_bake_site *sites, uint32_t *count, skt_error *error) {
    for (uint32_t i = 0; i < *count; i++) {
        level = sites[i].level == level ? NULL : level;
    }
    if (level) {
        sites[*count] = (skt_bake_site){level, NULL, layers_in(world, level, body->crawl.avoid)};
        SKT_TRY(skt_level_freeze(level, &sites[(*count)++].geometry, error));
    }
    return SKT_OK;
}

skt_status skt_prepare_in_background(skt_world *world, const skt_body *body, skt_level *level,
                                     uint32_t *id, skt_error *error) {
    const skt_pieces *pieces = level ? NULL : world->scene.pieces;
    skt_bake_site *sites = skt_alloc(pieces ? pieces->count + 1 : 1, sizeof *sites);
    uint32_t count = 0;
    skt_status status =
        sites ? add_site(world, body, level ? level : world->level, sites, &count, error)
              : SKT_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; pieces && i < pieces->count && status == SKT_OK; i++) {
        status = add_site(world, body, pieces->items[i].level, sites, &count, error);
    }
    uint64_t kind = !level && may_have_waiters(world, body) ? skt_kind_of_body(body) : 0;
    if (status == SKT_OK && kind != 0 && !skt_is_baked_for(world->scene.chunk.geometry, body) &&
        !skt_note_late_kind(world->scene.chunk.geometry, kind)) {
        status = SKT_OUT_OF_MEMORY(error);
    }
    if (status == SKT_OK) {
        status = skt_begin_preparation(&world->preparations, body, kind, sites, count,
                                       world->clock.now, id, error);
    }
    skt_free(sites);
    return status;
}

bool skt_must_await_bake(skt_world *world, const skt_body *body) {
    if (!may_have_waiters(world, body)) {
        return false;
    }
    uint64_t kind = skt_kind_of_body(body);
    if (skt_is_kind_ready(&world->preparations, kind)) {
        return false;
    }
    // What was first baked in the background counts as not baked, or else a replay would not wait.
    const skt_geometry *level = world->scene.chunk.geometry;
    return skt_preparation_for(&world->preparations, kind) ||
           (world->clock.now > 0 && world->preparations.count < SKT_MOST_PREPARATIONS &&
            skt_is_slow_to_bake(level, body) &&
            (skt_is_late_kind(level, kind) || !skt_is_baked_for(level, body)));
}

skt_status skt_await_bake(skt_world *world, const skt_body *body, skt_error *error) {
    uint32_t id;
    return skt_preparation_for(&world->preparations, skt_kind_of_body(body))
               ? SKT_OK
               : skt_prepare_in_background(world, body, NULL, &id, error);
}

bool skt_note_body_ready(skt_world *world, const skt_body *body) {
    return !may_have_waiters(world, body) ||
           skt_note_kind_ready(&world->preparations, skt_kind_of_body(body));
}

// If its mesh cannot be had, it waits on, and is tried again whenever a bake is due.
static void start_agent(skt_world *world, uint32_t slot) {
    skt_mover *mover = &world->entities.movers[slot];
    skt_actor *actor = &world->entities.registry.actors[slot];
    const skt_navmesh *mesh;
    if (skt_scene_mesh(&world->scene, &mover->body, &mesh, NULL) == SKT_OK) {
        mover->awaits_bake = false;
        mover->mesh = mesh;
        skt_set_down(mover, actor, skt_scene_bvh(&world->scene), skt_floor_reach(&mover->body));
        skt_refresh_order(mover, actor);
        skt_stuck_timer_resume(mover, actor);
    }
}

void skt_advance_bakes(skt_world *world) {
    const skt_registry *registry = &world->entities.registry;
    skt_work_on_preparations(&world->preparations, world->clock.now);
    skt_preparation due;
    while (skt_take_due_preparation(&world->preparations, world->clock.now, &due)) {
        if (due.kind != 0) {
            (void)skt_note_kind_ready(&world->preparations, due.kind);
        }
        for (uint32_t i = 0; i < registry->order_count; i++) {
            const skt_mover *mover = &world->entities.movers[registry->order[i]];
            uint64_t kind = mover->awaits_bake ? skt_kind_of_body(&mover->body) : 0;
            if (kind != 0 &&
                (kind == due.kind || !skt_preparation_for(&world->preparations, kind))) {
                start_agent(world, registry->order[i]);
            }
        }
        skt_post_event(world, (skt_event){.type = SKT_EVENT_READY, .tag = due.id});
    }
}

void skt_resume_bakes(skt_world *world) {
    const skt_registry *registry = &world->entities.registry;
    for (uint32_t i = 0; i < registry->order_count && world->preparations.count > 0; i++) {
        const skt_mover *mover = &world->entities.movers[registry->order[i]];
        skt_preparation *awaited =
            mover->awaits_bake
                ? skt_preparation_for(&world->preparations, skt_kind_of_body(&mover->body))
                : NULL;
        if (awaited && world->level) {
            skt_resume_preparation(awaited, &mover->body,
                                   (skt_bake_site){world->level, world->scene.chunk.geometry,
                                                   mover->body.crawl.avoid});
        }
    }
}
