// Who exists, and where they are.
//
// Each entity has a slot, which indexes this and every other per-entity array. Slots are used
// again and differ after a restore, so nothing may depend on them: go through `order`.
#ifndef SKT_ENTITY_REGISTRY_H
#define SKT_ENTITY_REGISTRY_H

#include "base/names.h"
#include "base/vector.h"
#include "skitter/body.h"

#define SKT_NO_SLOT UINT32_MAX

// What other entities can know of one.
typedef struct skt_actor {
    skt_entity id; // SKT_NO_ENTITY in a free slot
    skt_name team;
    bool is_agent;
    bool crouched; // `height` is then the crouched one
    float radius, height, visibility;
    vec3s position;
    vec3s previous; // where the last step began
    vec3s velocity;
    vec3s facing, up, gaze;
    vec3s previous_facing, previous_up; // for drawing, and for the rate of its turn
} skt_actor;

typedef struct skt_registry {
    skt_actor *actors;
    uint32_t slot_count, capacity;

    uint32_t *order; // slots, by id; those of removed entities stay until skt_registry_tidy
    uint32_t order_count;
    uint32_t *free_slots;
    uint32_t free_count;
    uint32_t living;

    uint32_t *table; // slot + 1, hashed by id
    uint32_t table_size;
} skt_registry;

// The capacity that the next addition needs.
uint32_t skt_registry_capacity_needed(const skt_registry *registry);
bool skt_registry_reserve(skt_registry *registry, uint32_t capacity);
void skt_registry_free(skt_registry *registry);

// `id` must be above every other, and there must be room. Gives the slot.
uint32_t skt_registry_add(skt_registry *registry, skt_entity id);
void skt_registry_remove(skt_registry *registry, uint32_t slot);

// Closes the gaps in `order` and frees their slots. Not while anyone is going through it.
void skt_registry_tidy(skt_registry *registry);

uint32_t skt_registry_find(const skt_registry *registry, skt_entity id);

// NULL if there is no such entity.
const skt_actor *skt_registry_actor(const skt_registry *registry, skt_entity id);

#endif
