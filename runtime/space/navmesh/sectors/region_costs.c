#include "space/navmesh/sectors/region_costs.h"

#include "base/task.h"

static void fill_with_infinity(float *costs, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        costs[i] = INFINITY;
    }
}

// Between the start of a flood and each gate. A walk costs the same both ways.
static void price_gates(const skt_region_flood *flood, const skt_region *region, float *costs,
                        size_t stride) {
    for (uint32_t i = 0; i < region->border_count; i++) {
        const skt_border *border = &flood->tile->borders[region->first_border + i];
        for (uint32_t k = 0; k < border->gate_count; k++) {
            float length;
            skt_flood_arrival_at(flood, border, skt_gate_point(border, k), &length);
            costs[(border->first_gate + k) * stride] = length * region->price;
        }
    }
}

static float price_walk(const skt_region_flood *flood, const skt_region *region, skt_place place) {
    float length;
    skt_flood_arrival_in(flood, place, &length);
    return length * region->price;
}

bool skt_price_exits(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                     skt_place from, skt_region_flood *flood, float *costs) {
    const skt_region *region = skt_region_of(mesh, block->region);
    flood->enters_dead_ends = block->exit_count > block->gate_count;
    if (!skt_flood_region(flood, mesh, from, SKT_NO_PORTAL)) {
        return false;
    }
    price_gates(flood, region, costs, 1);
    for (uint32_t i = block->gate_count; i < block->exit_count; i++) {
        const skt_link_end *take_off = skt_take_off_of(sector, block, i);
        costs[i] = price_walk(flood, region, take_off->place) + take_off->toll;
    }
    fill_with_infinity(costs, block->exit_count, block->stride);
    return true;
}

bool skt_price_entries(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                       skt_place to, skt_region_flood *flood, float *costs) {
    const skt_region *region = skt_region_of(mesh, block->region);
    flood->enters_dead_ends = block->entry_count > block->gate_count;
    if (!skt_flood_region(flood, mesh, to, SKT_NO_PORTAL)) {
        return false;
    }
    price_gates(flood, region, costs, 1);
    for (uint32_t i = block->gate_count; i < block->entry_count; i++) {
        costs[i] = price_walk(flood, region, skt_landing_of(sector, block, i)->place);
    }
    return true;
}

// A route may step on to a road and off it again by one border.
static void price_along_border(const skt_block *block, const skt_border *border, float price,
                               float *costs) {
    float gap = glms_vec3_norm(border->step) * price;
    for (uint32_t from = 0; from < border->gate_count; from++) {
        float *row = &costs[(size_t)(border->first_gate + from) * block->stride];
        for (uint32_t to = 0; to < border->gate_count; to++) {
            row[border->first_gate + to] = fabsf((float)to - (float)from) * gap;
        }
    }
}

static void price_gate_pairs(const skt_block *block, const skt_navmesh *mesh, float *costs) {
    const skt_tile *tile = skt_tile_of(mesh, block->region);
    const skt_region *region = skt_region_of(mesh, block->region);
    for (size_t from = 0; from < block->gate_count; from++) {
        const float *lengths = &tile->lengths[region->first_pair + from * block->gate_count];
        float *row = &costs[from * block->stride];
        for (uint32_t to = 0; to < block->gate_count; to++) {
            row[to] = lengths[to] * region->price;
        }
        fill_with_infinity(row, block->gate_count, block->stride);
    }
    for (uint32_t i = 0; i < region->border_count && region->varied; i++) {
        price_along_border(block, &tile->borders[region->first_border + i], region->price, costs);
    }
}

static bool price_take_off(const skt_sector *sector, const skt_block *block,
                           const skt_navmesh *mesh, uint32_t exit, skt_region_flood *flood) {
    const skt_link_end *take_off = skt_take_off_of(sector, block, exit);
    float *column = &sector->costs[block->first_cost + exit];
    flood->enters_dead_ends = false;
    if (!skt_flood_region(flood, mesh, take_off->place, SKT_NO_PORTAL)) {
        return false;
    }
    price_gates(flood, skt_region_of(mesh, block->region), column, block->stride);
    for (size_t gate = 0; gate < block->gate_count; gate++) {
        column[gate * block->stride] += take_off->toll;
    }
    return true;
}

static bool price_region(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                         skt_region_flood *flood) {
    float *costs = &sector->costs[block->first_cost];
    price_gate_pairs(block, mesh, costs);
    bool ok = true;
    for (uint32_t i = block->gate_count; i < block->exit_count && block->gate_count > 0 && ok;
         i++) {
        ok = price_take_off(sector, block, mesh, i, flood);
    }
    for (uint32_t i = block->gate_count; i < block->entry_count && ok; i++) {
        ok = skt_price_exits(sector, block, mesh, skt_landing_of(sector, block, i)->place, flood,
                             &costs[(size_t)i * block->stride]);
    }
    return ok;
}

bool skt_price_regions(skt_sector *sector, const skt_navmesh *mesh, skt_region_flood *flood) {
    sector->costs = skt_resize(NULL, skt_shortcuts_of(sector)->first_cost + 1U, sizeof(float));
    bool ok = sector->costs != NULL;
    for (uint32_t i = 0; i < sector->region_count && ok; i++) {
        skt_task_pause();
        ok = price_region(sector, &sector->blocks[i], mesh, flood);
    }
    return ok;
}
