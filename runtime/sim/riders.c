#include "sim/riders.h"

#include "motion/carrying.h"
#include "scene/piece_changes.h"
#include "space/navmesh/composite.h"
#include "animation/animate_skeleton.h"

// In radii.
static const float HOLD_REACH = 1.5F;
static const float FOOT_REACH = 0.5F;

static bool has_own_floor(const skt_mover *mover, const skt_actor *actor) {
    bool is_near = skt_flat_distance(actor->position, mover->place.position) <= 2 * actor->radius;
    return mover->mesh && mover->place.poly != SKT_NO_POLY && (is_near || skt_is_on_link(mover));
}

skt_fixture skt_piece_under(const skt_world *world, uint32_t slot) {
    const skt_pieces *pieces = world->scene.pieces;
    const skt_mover *mover = &world->entities.movers[slot];
    const skt_actor *actor = &world->entities.registry.actors[slot];
    if (!pieces) {
        return SKT_NO_FIXTURE;
    }
    if (skt_is_clinging(mover)) {
        return skt_piece_nearest(pieces, mover->cling.centre, HOLD_REACH * actor->radius);
    }
    bool stands = mover->mode == SKT_MODE_WALK || mover->mode == SKT_MODE_SKID;
    if (has_own_floor(mover, actor) &&
        (stands || mover->mode == SKT_MODE_FALL || skt_is_on_link(mover))) {
        skt_fixture piece = skt_piece_with(mover->mesh, mover->place.poly);
        if (piece != SKT_NO_FIXTURE || !skt_is_between_parts(mover->mesh, mover->place.poly)) {
            return piece;
        }
    }
    return stands ? skt_piece_nearest(pieces, actor->position, FOOT_REACH * actor->radius)
                  : SKT_NO_FIXTURE;
}

static bool is_agent(const skt_registry *registry, uint32_t slot) {
    return registry->actors[slot].id != SKT_NO_ENTITY && registry->actors[slot].is_agent;
}

static void set_at_rest(skt_world *world, skt_piece *piece) {
    const skt_registry *registry = &world->entities.registry;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_mover *mover = &world->entities.movers[registry->order[i]];
        mover->ride = mover->ride.piece == piece->id ? (skt_ride){0} : mover->ride;
    }
    skt_set_piece_at_rest(&world->scene, piece);
}

void skt_move_with_riders(skt_world *world, skt_piece *piece, skt_pose pose) {
    const skt_registry *registry = &world->entities.registry;
    skt_mover *movers = world->entities.movers;
    // Those on a seam now find a floor on one side of it or the other.
    skt_set_piece_moving(&world->scene, &world->clock, piece);
    skt_box near = skt_piece_bounds(piece);
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        const skt_actor *actor = &registry->actors[slot];
        bool rides =
            is_agent(registry, slot) &&
            skt_distance_to_box(near, actor->position) <= 2 * actor->height + actor->radius &&
            skt_piece_under(world, slot) == piece->id;
        if (rides || movers[slot].ride.piece == piece->id) {
            movers[slot].ride = (skt_ride){rides ? piece->id : SKT_NO_FIXTURE};
        }
    }

    skt_carriage carriage = {piece->id, piece->pose, pose, piece->geometry->bounds};
    skt_shift_piece(&world->scene, &world->clock, piece, pose);
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        skt_actor *actor = &registry->actors[slot];
        if (is_agent(registry, slot)) {
            skt_carry(&movers[slot], actor, &carriage);
        }
        if (world->entities.skeletons[slot]) {
            skt_carry_skeleton(world->entities.skeletons[slot], &carriage,
                             movers[slot].ride.piece == piece->id);
        }
        if (movers[slot].ride.piece == piece->id) {
            movers[slot].ride.velocity =
                skt_piece_velocity(piece, actor->position, world->clock.rate);
        }
    }
    // A level that is still being set up has nothing in motion.
    if (world->clock.now == 0) {
        set_at_rest(world, piece);
    }
}

void skt_remove_from_under_riders(skt_world *world, skt_piece *piece) {
    const skt_registry *registry = &world->entities.registry;
    skt_box near = skt_piece_bounds(piece);
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        const skt_actor *actor = &registry->actors[slot];
        if (is_agent(registry, slot) &&
            skt_distance_to_box(near, actor->position) <= 2 * actor->height + actor->radius &&
            skt_piece_under(world, slot) == piece->id) {
            skt_let_drop(&world->entities.movers[slot], actor, world->scene.bvh);
        }
    }
    skt_remove_piece(&world->scene, piece);
}

void skt_settle_pieces(skt_world *world) {
    skt_pieces *pieces = world->scene.pieces;
    for (uint32_t i = 0; pieces && i < pieces->count; i++) {
        if (pieces->items[i].is_moving && pieces->items[i].rests_at <= world->clock.now) {
            set_at_rest(world, &pieces->items[i]);
        }
    }
}
