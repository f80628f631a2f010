#include "space/navmesh/sectors/cost_bound.h"

#include "space/navmesh/mesh/clusters.h"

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

// Of the region's floor and the links from it: the least price, and the greatest saving.
static void weigh_region(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                         skt_cost_bound *bound) {
    const skt_region *region = skt_region_of(mesh, block->region);
    bound->price = glm_min(bound->price, region->price);
    bound->saving = glm_max(bound->saving, skt_discount_of(region->price, region->bounds).saving);
    for (uint32_t i = block->gate_count; i < block->exit_count; i++) {
        const skt_link_end *take_off = skt_take_off_of(sector, block, i);
        vec3s landing = exit_point(sector, block->first_exit + i);
        float length = glms_vec3_distance(take_off->place.position, landing);
        if (take_off->toll < length) {
            bound->price = glm_min(bound->price, take_off->toll / length);
            bound->saving = glm_max(bound->saving, length - take_off->toll);
        }
    }
}

// Of the shortcuts from a port: the least price of a long one, or INFINITY, and the greatest
// saving.
static skt_cost_bound weigh_port(const skt_sector *sector, const skt_navmesh *mesh, size_t port) {
    const skt_block *shortcuts = skt_shortcuts_of(sector);
    const float *costs = &sector->costs[shortcuts->first_cost + port * shortcuts->stride];
    float far = LONG_SHORTCUT * SKT_SECTOR_SIDE * skt_tile_size(&mesh->grid);
    vec3s from = entry_point(sector, sector->port_entries[port]);
    skt_cost_bound bound = {.price = INFINITY};
    for (uint32_t i = 0; i < shortcuts->exit_count; i++) {
        float length = glms_vec3_distance(from, exit_point(sector, shortcuts->first_exit + i));
        bound.saving = glm_max(bound.saving, length - costs[i]);
        bound.price = length < far ? bound.price : glm_min(bound.price, costs[i] / length);
    }
    return bound;
}

skt_cost_bound skt_cost_bound_of(const skt_sector *sector, const skt_navmesh *mesh) {
    skt_cost_bound bound = {.price = 1};
    for (uint32_t i = 0; i < sector->region_count; i++) {
        weigh_region(sector, &sector->blocks[i], mesh, &bound);
    }
    if (sector->trees && bound.price < 1) {
        bound.price = 1;
        for (uint32_t i = 0; i < skt_shortcuts_of(sector)->entry_count; i++) {
            bound = skt_weaker_bound(bound, weigh_port(sector, mesh, i));
        }
    }
    return bound;
}

float skt_detour_of(const skt_sector *sector, const skt_navmesh *mesh) {
    float sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; sector->trees && i < skt_shortcuts_of(sector)->gate_count; i++) {
        float price = weigh_port(sector, mesh, i).price;
        if (price < INFINITY) {
            sum += glm_clamp(price, 1, MOST_DETOUR);
            count++;
        }
    }
    return count > 0 ? sum / (float)count : 1;
}
