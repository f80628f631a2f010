#include "entity/registry.h"

#include "base/memory.h"

enum {
    LEAST_GROWTH = 16
};

// An odd multiplier scatters runs of ids, which would otherwise make removal scan the whole run.
static uint32_t home_of(const skt_registry *registry, skt_entity id) {
    return (id * 0x9e3779b1U) & (registry->table_size - 1);
}

static uint32_t cell_of(const skt_registry *registry, skt_entity id) {
    uint32_t cell = home_of(registry, id);
    while (registry->table[cell] && registry->actors[registry->table[cell] - 1].id != id) {
        cell = (cell + 1) & (registry->table_size - 1);
    }
    return cell;
}

uint32_t skt_registry_capacity_needed(const skt_registry *registry) {
    if (registry->free_count > 0 || registry->slot_count < registry->capacity) {
        return registry->capacity;
    }
    // By a little, since every array of the world is this long and a slot takes about a kilobyte.
    return registry->capacity + registry->capacity / 16 + LEAST_GROWTH;
}

static bool reserve_table(skt_registry *registry, uint32_t capacity) {
    uint32_t size = 2;
    while (size < capacity + capacity / 2) {
        size *= 2;
    }
    if (size == registry->table_size) {
        return true;
    }
    uint32_t *table = skt_alloc(size, sizeof *table);
    if (!table) {
        return false;
    }

    skt_free(registry->table);
    registry->table = table;
    registry->table_size = size;
    for (uint32_t slot = 0; slot < registry->slot_count; slot++) {
        if (registry->actors[slot].id != SKT_NO_ENTITY) {
            table[cell_of(registry, registry->actors[slot].id)] = slot + 1;
        }
    }
    return true;
}

bool skt_registry_reserve(skt_registry *registry, uint32_t capacity) {
    if (capacity <= registry->capacity) {
        return true;
    }
    if (!SKT_RESIZE(registry->actors, capacity) || !SKT_RESIZE(registry->order, capacity) ||
        !SKT_RESIZE(registry->free_slots, capacity) || !reserve_table(registry, capacity)) {
        return false;
    }
    registry->capacity = capacity;
    return true;
}

void skt_registry_free(skt_registry *registry) {
    SKT_FREE_ALL(registry->actors, registry->order, registry->free_slots, registry->table);
    *registry = (skt_registry){0};
}

uint32_t skt_registry_add(skt_registry *registry, skt_entity id) {
    uint32_t slot = registry->free_count > 0 ? registry->free_slots[--registry->free_count]
                                             : registry->slot_count++;
    registry->actors[slot] = (skt_actor){.id = id};
    registry->table[cell_of(registry, id)] = slot + 1;
    registry->order[registry->order_count++] = slot;
    registry->living++;
    return slot;
}

void skt_registry_remove(skt_registry *registry, uint32_t slot) {
    uint32_t mask = registry->table_size - 1;
    uint32_t cell = cell_of(registry, registry->actors[slot].id);
    registry->table[cell] = 0;
    registry->actors[slot] = (skt_actor){0};
    registry->living--;

    // Entries that had probed past this cell must be placed again.
    for (cell = (cell + 1) & mask; registry->table[cell]; cell = (cell + 1) & mask) {
        uint32_t entry = registry->table[cell];
        registry->table[cell] = 0;
        registry->table[cell_of(registry, registry->actors[entry - 1].id)] = entry;
    }
}

void skt_registry_tidy(skt_registry *registry) {
    if (registry->order_count == registry->living) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        if (registry->actors[slot].id != SKT_NO_ENTITY) {
            registry->order[kept++] = slot;
        } else {
            registry->free_slots[registry->free_count++] = slot;
        }
    }
    registry->order_count = kept;
}

uint32_t skt_registry_find(const skt_registry *registry, skt_entity id) {
    if (!registry->table) {
        return SKT_NO_SLOT;
    }
    // An empty cell holds 0, which wraps round to SKT_NO_SLOT.
    return registry->table[cell_of(registry, id)] - 1;
}

const skt_actor *skt_registry_actor(const skt_registry *registry, skt_entity id) {
    uint32_t slot = id == SKT_NO_ENTITY ? SKT_NO_SLOT : skt_registry_find(registry, id);
    return slot == SKT_NO_SLOT ? NULL : &registry->actors[slot];
}
