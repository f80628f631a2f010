#include "space/navmesh/sectors/cost_bound.h"

static const float LONG_SHORTCUT = 0.75F; // of a sector's side
static const float MOST_DETOUR = 1.15F;   // so that a maze counts for little against open floor

static vec3s exit_point(const skt_sector *sector, uint32_t exit) {
    return skt_xyz(sector->points[0][exit], sector->points[1][exit], sector->points[2][exit]);
}

static vec3s entry_point(const skt_sector *sector, skt_entry entry) {
    const skt_block *block = &sector->blocks[entry.block];
    return entry.index < block->gate_count
               ? exit_point(sector, block->first_exit + entry.index)
               : skt_landing_of(sector, block, entry.index)->place.position;
}

static float link_length(const skt_sector *sector, const skt_block *block, uint32_t exit) {
    return glms_vec3_distance(skt_take_off_of(sector, block, exit)->place.position,
                              exit_point(sector, block->first_exit + exit));
}

// Of any metre of floor or link.
static float least_price(const skt_sector *sector, const skt_navmesh *mesh) {
    float price = INFINITY;
    for (const skt_block *block = sector->blocks; block < skt_shortcuts_of(sector); block++) {
        price = glm_min(price, skt_region_of(mesh, block->region)->price);
        for (uint32_t i = block->gate_count; i < block->exit_count; i++) {
            float toll = skt_take_off_of(sector, block, i)->toll;
            price = glm_min(price, toll / glm_max(link_length(sector, block, i), mesh->epsilon));
        }
    }
    return price;
}

// The most that any one region or link saves on a price.
static float greatest_saving(const skt_sector *sector, const skt_navmesh *mesh, float price) {
    float saving = 0;
    for (const skt_block *block = sector->blocks; block < skt_shortcuts_of(sector); block++) {
        const skt_region *region = skt_region_of(mesh, block->region);
        float width = glms_vec3_distance(region->bounds.min, region->bounds.max);
        saving = glm_max(saving, (price - region->price) * width);
        for (uint32_t i = block->gate_count; i < block->exit_count; i++) {
            float toll = skt_take_off_of(sector, block, i)->toll;
            saving = glm_max(saving, price * link_length(sector, block, i) - toll);
        }
    }
    return saving;
}

// Of the shortcuts from a port: the least price of a long one, or INFINITY, and the most that any
// saves on `price`.
static skt_cost_bound weigh_port(const skt_sector *sector, const skt_navmesh *mesh, size_t port,
                                 float price) {
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    const float *costs = &sector->costs[shortcuts->first_cost + port * shortcuts->stride];
    float far = LONG_SHORTCUT * SKT_SECTOR_SIDE * skt_tile_size(&mesh->grid);
    vec3s from = entry_point(sector, sector->port_entries[port]);
    skt_cost_bound bound = {.price = INFINITY};
    for (uint32_t i = 0; i < shortcuts->exit_count; i++) {
        float length = glms_vec3_distance(from, exit_point(sector, shortcuts->first_exit + i));
        bound.saving = glm_max(bound.saving, price * length - costs[i]);
        bound.price = length < far ? bound.price : glm_min(bound.price, costs[i] / length);
    }
    return bound;
}

static skt_cost_bound weigh_ports(const skt_sector *sector, const skt_navmesh *mesh, float price) {
    skt_cost_bound bound = {.price = 1};
    for (uint32_t i = 0; i < skt_shortcuts_of(sector)->entry_count; i++) {
        bound = skt_weaker_bound(bound, weigh_port(sector, mesh, i, price));
    }
    return bound;
}

skt_cost_bound skt_cost_bound_of(const skt_sector *sector, const skt_navmesh *mesh) {
    float cheapest = glm_min(least_price(sector, mesh), 1);
    if (!sector->trees || cheapest == 1) {
        return (skt_cost_bound){cheapest, 0};
    }
    // A road goes on into the next sector, but patches seldom line up again. So a discount counts
    // by the share of its shortcut that has it.
    float discount = 1 - weigh_ports(sector, mesh, 1).price;
    float price = 1 - discount * glm_min(discount / (1 - cheapest), 1);
    float saving = weigh_ports(sector, mesh, price).saving;
    return (skt_cost_bound){price, glm_max(saving, greatest_saving(sector, mesh, price))};
}

float skt_detour_of(const skt_sector *sector, const skt_navmesh *mesh) {
    float usual = glm_max(least_price(sector, mesh), 1); // dear floor is no detour
    float sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; sector->trees && i < skt_shortcuts_of(sector)->gate_count; i++) {
        float price = weigh_port(sector, mesh, i, 1).price;
        if (price < INFINITY) {
            sum += glm_clamp(price / usual, 1, MOST_DETOUR);
            count++;
        }
    }
    return count > 0 ? sum / (float)count : 1;
}
