#include "sim/population.h"

bool skt_population_make_room(skt_population *entities) {
    uint32_t capacity = skt_registry_capacity_needed(&entities->registry);
    if (capacity == entities->registry.capacity) {
        return true;
    }
    if (!SKT_RESIZE(entities->contacts, capacity)) {
        return false;
    }
    for (uint32_t slot = 0; slot < entities->registry.slot_count; slot++) {
        entities->perceptions[slot].others = &entities->contacts[slot];
    }
    // The registry goes last, since its capacity speaks for all of them.
    return SKT_RESIZE(entities->movers, capacity) && SKT_RESIZE(entities->perceptions, capacity) &&
           SKT_RESIZE(entities->gazes, capacity) && SKT_RESIZE(entities->brains, capacity) && SKT_RESIZE(entities->skeletons, capacity) &&
           skt_grid_reserve(&entities->grid, capacity) &&
           skt_registry_reserve(&entities->registry, capacity);
}

uint32_t skt_population_add(skt_population *entities, skt_entity id) {
    uint32_t slot = skt_registry_add(&entities->registry, id);
    entities->movers[slot] = (skt_mover){0};
    entities->perceptions[slot] = (skt_perception){.others = &entities->contacts[slot]};
    entities->gazes[slot] = (skt_gaze){0};
    entities->brains[slot] = NULL;
    entities->skeletons[slot] = NULL;
    return slot;
}

void skt_set_skeleton(skt_population *entities, uint32_t slot, skt_skeleton *skeleton) {
    skt_skeleton_destroy(entities->skeletons[slot]);
    entities->skeletons[slot] = skeleton;
    entities->has_moving_skeletons |= skeleton != NULL;
}

static void free_slot(skt_population *entities, uint32_t slot) {
    skt_free(entities->movers[slot].path.waypoints);
    skt_ghost_release(entities->movers[slot].held_ghost);
    skt_brain_destroy(entities->brains[slot]);
    skt_set_skeleton(entities, slot, NULL);
    entities->movers[slot] = (skt_mover){0};
    entities->brains[slot] = NULL;
}

void skt_population_remove(skt_population *entities, uint32_t slot) {
    free_slot(entities, slot);
    skt_drop_claim(&entities->claims, entities->registry.actors[slot].id);
    skt_registry_remove(&entities->registry, slot);
}

void skt_population_free(skt_population *entities) {
    for (uint32_t slot = 0; slot < entities->registry.slot_count; slot++) {
        free_slot(entities, slot);
    }
    SKT_FREE_ALL(entities->movers, entities->perceptions, entities->contacts, entities->gazes,
                 entities->brains, entities->skeletons, entities->fixed_agents.ids, entities->attitudes.items,
                 entities->tokens.items, entities->claims.items);
    skt_grid_free(&entities->grid);
    skt_registry_free(&entities->registry);
    skt_names_free(&entities->names);
    *entities = (skt_population){0};
}
