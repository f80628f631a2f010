#include "entity/roster.h"

#include "base/memory.h"

enum {
    LEAST_GROWTH = 16
};

// An odd multiplier scatters runs of ids, which would otherwise make removal scan the whole run.
static uint32_t home_of(const skt_roster *roster, skt_entity id) {
    return (id * 0x9e3779b1U) & (roster->table_size - 1);
}

static uint32_t cell_of(const skt_roster *roster, skt_entity id) {
    uint32_t cell = home_of(roster, id);
    while (roster->table[cell] && roster->figures[roster->table[cell] - 1].id != id) {
        cell = (cell + 1) & (roster->table_size - 1);
    }
    return cell;
}

uint32_t skt_roster_capacity_needed(const skt_roster *roster) {
    if (roster->free_count > 0 || roster->slot_count < roster->capacity) {
        return roster->capacity;
    }
    // By a little, since every array of the world is this long and a slot takes about a kilobyte.
    return roster->capacity + roster->capacity / 16 + LEAST_GROWTH;
}

static bool reserve_table(skt_roster *roster, uint32_t capacity) {
    uint32_t size = 2;
    while (size < capacity + capacity / 2) {
        size *= 2;
    }
    if (size == roster->table_size) {
        return true;
    }
    uint32_t *table = skt_alloc(size, sizeof *table);
    if (!table) {
        return false;
    }

    skt_free(roster->table);
    roster->table = table;
    roster->table_size = size;
    for (uint32_t slot = 0; slot < roster->slot_count; slot++) {
        if (roster->figures[slot].id != SKT_NO_ENTITY) {
            table[cell_of(roster, roster->figures[slot].id)] = slot + 1;
        }
    }
    return true;
}

bool skt_roster_reserve(skt_roster *roster, uint32_t capacity) {
    if (capacity <= roster->capacity) {
        return true;
    }
    if (!SKT_RESIZE(roster->figures, capacity) || !SKT_RESIZE(roster->order, capacity) ||
        !SKT_RESIZE(roster->free_slots, capacity) || !reserve_table(roster, capacity)) {
        return false;
    }
    roster->capacity = capacity;
    return true;
}

void skt_roster_free(skt_roster *roster) {
    skt_free(roster->figures);
    skt_free(roster->order);
    skt_free(roster->free_slots);
    skt_free(roster->table);
    *roster = (skt_roster){0};
}

uint32_t skt_roster_add(skt_roster *roster, skt_entity id) {
    uint32_t slot =
        roster->free_count > 0 ? roster->free_slots[--roster->free_count] : roster->slot_count++;
    roster->figures[slot] = (skt_figure){.id = id};
    roster->table[cell_of(roster, id)] = slot + 1;
    roster->order[roster->order_count++] = slot;
    roster->living++;
    return slot;
}

void skt_roster_remove(skt_roster *roster, uint32_t slot) {
    uint32_t mask = roster->table_size - 1;
    uint32_t cell = cell_of(roster, roster->figures[slot].id);
    roster->table[cell] = 0;
    roster->figures[slot] = (skt_figure){0};
    roster->living--;

    // Entries that had probed past this cell must be placed again.
    for (cell = (cell + 1) & mask; roster->table[cell]; cell = (cell + 1) & mask) {
        uint32_t entry = roster->table[cell];
        roster->table[cell] = 0;
        roster->table[cell_of(roster, roster->figures[entry - 1].id)] = entry;
    }
}

void skt_roster_tidy(skt_roster *roster) {
    if (roster->order_count == roster->living) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < roster->order_count; i++) {
        uint32_t slot = roster->order[i];
        if (roster->figures[slot].id != SKT_NO_ENTITY) {
            roster->order[kept++] = slot;
        } else {
            roster->free_slots[roster->free_count++] = slot;
        }
    }
    roster->order_count = kept;
}

uint32_t skt_roster_find(const skt_roster *roster, skt_entity id) {
    if (!roster->table) {
        return SKT_NO_SLOT;
    }
    // An empty cell holds 0, which wraps round to SKT_NO_SLOT.
    return roster->table[cell_of(roster, id)] - 1;
}

const skt_figure *skt_roster_figure(const skt_roster *roster, skt_entity id) {
    uint32_t slot = id == SKT_NO_ENTITY ? SKT_NO_SLOT : skt_roster_find(roster, id);
    return slot == SKT_NO_SLOT ? NULL : &roster->figures[slot];
}
