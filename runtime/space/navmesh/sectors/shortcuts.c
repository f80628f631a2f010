#include "space/navmesh/sectors/shortcuts.h"

#include "base/task.h"

// Entries of the shortcuts, times costs in the regions' tables: a few milliseconds.
static const uint64_t MOST_WORK = 16000000;
static const float BATCH = 0.5F; // tiles

static bool is_worth_it(const skt_sector *sector) {
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    uint64_t entries = shortcuts->entry_count;
    bool is_small = entries * (shortcuts->first_cost + shortcuts->stride) <= MOST_WORK;
    for (uint32_t i = 0; i < sector->region_count; i++) {
        is_small &= sector->blocks[i].entry_count <= UINT8_MAX;
    }
    return is_small && entries > 0;
}

// A change beside a sector renames what lies beyond its ports, and no more.
static bool is_same_inside(const skt_sector *a, const skt_sector *b) {
    const skt_block *shortcuts = skt_shortcuts_of(a);
    if (a->region_count != b->region_count ||
        memcmp(a->blocks, b->blocks, (a->region_count + 1) * sizeof *a->blocks) != 0) {
        return false;
    }
    // Bytes are compared, since the question is whether a search would go the very same way.
    return memcmp((const void *)a->costs, b->costs, shortcuts->first_cost * sizeof(float)) == 0 &&
           memcmp(a->sources, b->sources, shortcuts->first_entry * sizeof *a->sources) == 0 &&
           memcmp(a->port_entries, b->port_entries, shortcuts->entry_count * sizeof(skt_entry)) ==
               0 &&
           memcmp(a->port_exits, b->port_exits, shortcuts->exit_count * sizeof(skt_exit_name)) == 0;
}

// The visits are the sector's regions, so the labels are in the order of its exits.
static void keep_ways(skt_sector *sector, const skt_block_search *search, size_t port) {
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    float *row = &sector->costs[shortcuts->first_cost + port * shortcuts->stride];
    for (uint32_t i = 0; i < shortcuts->exit_count; i++) {
        skt_exit_name name = sector->port_exits[i];
        uint32_t exit = sector->blocks[name.block].first_exit + name.index;
        row[i] = search->labels[exit / SKT_LANES].costs[exit % SKT_LANES];
    }
    for (uint32_t i = shortcuts->exit_count; i < shortcuts->stride; i++) {
        row[i] = INFINITY;
    }
    uint8_t *tree = &sector->trees[port * shortcuts->first_exit];
    for (uint32_t i = 0; i < search->label_count; i++) {
        int32_t arrivals[SKT_LANES];
        f4_store_truncated(arrivals, f4_load(search->labels[i].arrivals));
        for (int lane = 0; lane < SKT_LANES; lane++) {
            *tree++ = (uint8_t)search->arrivals[arrivals[lane]].entry;
        }
    }
}

static bool search_from_port(skt_sector *sector, skt_block_search *search, uint32_t port) {
    skt_entry entry = sector->port_entries[port];
    const skt_block *block = &sector->blocks[entry.block];
    const float *row = &sector->costs[block->first_cost + (size_t)entry.index * block->stride];
    skt_rewind_block_search(search);
    if (!skt_run_block_search(search, entry.block, row)) {
        return false;
    }
    search->arrivals[0].entry = entry.index;
    keep_ways(sector, search, port);
    return true;
}

static bool search_from_ports(skt_sector *sector, const skt_navmesh *mesh,
                              skt_block_search *search) {
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    const skt_aim nowhere = {0};
    float batch = BATCH * skt_tile_size(&mesh->grid);
    if (!skt_begin_block_search(search, NULL, skt_tile_count(mesh), nowhere, batch) ||
        skt_open_sector(search, sector) == SKT_NO_INDEX) {
        return false;
    }
    for (uint32_t i = 0; i < shortcuts->exit_count; i++) {
        skt_shut_exit(search, sector->port_exits[i].block, sector->port_exits[i].index);
    }
    bool ok = true;
    for (uint32_t port = 0; port < shortcuts->entry_count && ok; port++) {
        skt_task_pause();
        ok = search_from_port(sector, search, port);
    }
    return ok;
}

bool skt_find_shortcuts(skt_sector *sector, const skt_sector *old, const skt_navmesh *mesh,
                        skt_block_search *search) {
    if (!is_worth_it(sector)) {
        return true;
    }
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    size_t cost_count = (size_t)shortcuts->entry_count * shortcuts->stride;
    size_t tree_size = (size_t)shortcuts->entry_count * shortcuts->first_exit;
    if (!SKT_RESIZE(sector->costs, shortcuts->first_cost + cost_count + 1) ||
        !SKT_RESIZE(sector->trees, tree_size + 1)) {
        return false;
    }
    if (!old || !old->trees || !is_same_inside(sector, old)) {
        return search_from_ports(sector, mesh, search);
    }
    memcpy(&sector->costs[shortcuts->first_cost], &old->costs[shortcuts->first_cost],
           cost_count * sizeof(float));
    memcpy(sector->trees, old->trees, tree_size);
    return true;
}
