// Finds a long route on the graph of sectors, as the regions that it crosses. Only the sectors of
// its two ends are searched region by region; the rest are crossed by their shortcuts.
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/search/search.h"
#include "space/navmesh/sectors/link_keys.h"
#include "space/navmesh/sectors/region_costs.h"
#include "space/navmesh/sectors/sector_graph.h"

enum {
    ARRIVALS_PER_WORK = 2
};

static const float BATCH = 0.25F; // tiles

// Gates alone make a way this much longer than a straight line.
static const float OPEN_DETOUR = 1.03F;
// A route has less choice of direction than the most direct shortcut, and so a longer detour.
static const float DETOUR_GAIN = 2;

// A block that the search has opened.
typedef struct open_block {
    const skt_sector *sector;
    const skt_block *block;
    uint32_t visit;
} open_block;

static bool open_block_with(skt_block_search *blocks, const skt_navmesh *mesh, skt_poly_id poly,
                            open_block *opened) {
    const skt_sector *sector = mesh->sectors->sectors[skt_sector_of(mesh, poly >> SKT_POLY_BITS)];
    uint32_t first = skt_open_sector(blocks, sector);
    uint32_t index = skt_block_of(sector, skt_region_id_of(mesh, poly));
    *opened = (open_block){sector, &sector->blocks[index], first + index};
    return first != SKT_NO_INDEX;
}

// Shortcuts may lead over the link, so its sector is opened.
static bool shut_link(skt_block_search *blocks, const skt_navmesh *mesh, const skt_link *link) {
    open_block start;
    if (!open_block_with(blocks, mesh, link->from_poly, &start)) {
        return false;
    }
    uint64_t key = skt_link_key(mesh, link, true);
    for (uint32_t i = start.block->gate_count; i < start.block->exit_count; i++) {
        if (start.sector->exits[start.block->first_exit + i].key == key) {
            skt_shut_exit(blocks, start.visit, i);
        }
    }
    return true;
}

static bool shut_refused_links(skt_search *search, const skt_navmesh *mesh) {
    bool ok = true;
    for (uint32_t i = 0; search->refused_count > 0 && i < mesh->hand_link_count && ok; i++) {
        const skt_link *link = &mesh->hand_links[i];
        ok = !skt_is_refused(search, link) || shut_link(&search->sectors.blocks, mesh, link);
    }
    return ok;
}

// Where walls make nearly every way longer than a straight line, the search counts on that too. It
// then passes over the many ways that are about as good, for a small part of a percent in length.
static skt_aim aim_at(const skt_navmesh *mesh, vec3s goal) {
    const skt_discounts *discounts = &mesh->clusters->discounts;
    skt_aim aim = {goal, {{discounts->cheapest, 0}, {1, discounts->saving}, mesh->sectors->bound}};
    float weight = 1 + DETOUR_GAIN * glm_max(mesh->sectors->detour - OPEN_DETOUR, 0);
    for (size_t i = 0; i < SKT_COUNT_OF(aim.bounds); i++) {
        aim.bounds[i].price *= weight;
    }
    return aim;
}

static bool run_search(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to) {
    skt_sector_search *self = &search->sectors;
    skt_block_search *blocks = &self->blocks;
    skt_aim aim = aim_at(mesh, to.position);
    open_block start;
    open_block goal;
    if (!skt_begin_block_search(blocks, mesh->sectors->sectors, mesh->sectors->name_count, aim,
                                BATCH * skt_tile_size(&mesh->grid)) ||
        !open_block_with(blocks, mesh, from.poly, &start) ||
        !open_block_with(blocks, mesh, to.poly, &goal) || !shut_refused_links(search, mesh) ||
        !SKT_RESERVE(self->costs, self->cost_capacity,
                     start.block->stride + goal.block->entry_count + 1U)) {
        return false;
    }
    float *goal_costs = self->costs + start.block->stride;
    blocks->goal = goal.visit;
    blocks->goal_costs = goal_costs;
    if (!skt_price_exits(start.sector, start.block, mesh, from, &self->start_flood, self->costs) ||
        !skt_price_entries(goal.sector, goal.block, mesh, to, &self->goal_flood, goal_costs) ||
        !skt_run_block_search(blocks, start.visit, self->costs)) {
        return false;
    }
    search->work += self->start_flood.arrival_count + self->goal_flood.arrival_count +
                    blocks->arrival_count / ARRIVALS_PER_WORK;
    return true;
}

static bool add_hop(skt_sector_search *self, const skt_sector *sector, uint32_t block,
                    uint16_t entry, uint16_t exit) {
    skt_hop hop = {sector, &sector->blocks[block], entry, exit};
    return SKT_APPEND(self->hops, self->hop_count, self->hop_capacity, hop);
}

// Follows a port's tree back from an exit of the shortcuts.
static bool unpack_shortcut(skt_sector_search *self, const skt_sector *sector, size_t port,
                            uint16_t last) {
    const uint8_t *tree = &sector->trees[port * skt_shortcuts_of(sector)->first_exit];
    skt_entry first = sector->port_entries[port];
    for (skt_exit_name exit = sector->port_exits[last];;) {
        const skt_block *block = &sector->blocks[exit.block];
        uint8_t entry = tree[block->first_exit + exit.index];
        if (!add_hop(self, sector, exit.block, entry, exit.index)) {
            return false;
        }
        if (exit.block == first.block && entry == first.index) {
            return true;
        }
        exit = sector->sources[block->first_entry + entry];
    }
}

static bool list_hops(skt_sector_search *self) {
    const skt_block_search *blocks = &self->blocks;
    self->hop_count = 0;
    uint16_t exit = SKT_END_OF_ROUTE;
    bool ok = true;
    for (uint32_t i = blocks->best_arrival; i != SKT_NO_INDEX && ok;) {
        const skt_block_arrival *arrival = &blocks->arrivals[i];
        const skt_block_visit *visit = &blocks->visits[arrival->visit];
        uint16_t entry = arrival->parent == SKT_NO_INDEX ? SKT_END_OF_ROUTE : arrival->entry;
        ok = visit->block == visit->sector->region_count
                 ? unpack_shortcut(self, visit->sector, entry, exit)
                 : add_hop(self, visit->sector, visit->block, entry, exit);
        exit = arrival->exit;
        i = arrival->parent;
    }
    return ok;
}

skt_status skt_find_hops(skt_search *search, const skt_navmesh *mesh, skt_place from,
                         skt_place to) {
    if (mesh->sectors->is_crowded) {
        return SKT_LIMIT;
    }
    if (!run_search(search, mesh, from, to)) {
        return SKT_NO_MEMORY;
    }
    if (search->sectors.blocks.best_arrival == SKT_NO_INDEX) {
        return search->refused_count > 0 ? SKT_UNREACHABLE : SKT_LIMIT;
    }
    return list_hops(&search->sectors) ? SKT_OK : SKT_NO_MEMORY;
}
