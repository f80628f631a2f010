#include "space/navmesh/sectors/layout.h"

#include "base/digest.h"
#include "base/memory.h"
#include "geometry/simd.h"
#include "space/navmesh/mesh/flat.h"

enum {
    MOST_IN_A_BLOCK = 1024, // entries or exits
    MOST_REGIONS = UINT16_MAX,
};

// A string cannot start from a vertex, so an end lies this share of the way to its polygon's
// centre.
static const float INSET = 0.005F;

typedef struct builder {
    const skt_navmesh *mesh;
    skt_sector *sector;
    const skt_sector_link *links;
    uint32_t link_count;
    skt_index_map inner; // from a key to its entry, as a block and an index
} builder;

void skt_sector_destroy(skt_sector *sector) {
    if (sector) {
        SKT_FREE_ALL(sector->blocks, sector->costs, sector->exits, sector->points[0], sector->ends,
                     sector->sources, sector->ports.slots, sector->port_entries, sector->port_exits,
                     sector->trees, sector);
    }
}

static bool holds(const builder *work, uint32_t name) {
    return skt_sector_of(work->mesh, name >> SKT_POLY_BITS) == work->sector->name;
}

static skt_block *block_with(const builder *work, skt_poly_id poly) {
    return &work->sector->blocks[skt_block_of(work->sector, skt_region_id_of(work->mesh, poly))];
}

// Counts stop one past the limit, and so never wrap.
static void count_more(skt_sector *sector, uint16_t *count, uint32_t more) {
    uint32_t sum = *count + more;
    sector->is_crowded |= sum > MOST_IN_A_BLOCK;
    *count = (uint16_t)(sum > MOST_IN_A_BLOCK ? MOST_IN_A_BLOCK + 1 : sum);
}

static void count_gates(skt_sector *sector, skt_block *block, uint32_t gates) {
    count_more(sector, &block->gate_count, gates);
    count_more(sector, &block->entry_count, gates);
    count_more(sector, &block->exit_count, gates);
}

static bool list_blocks(const builder *work) {
    skt_sector *sector = work->sector;
    uint32_t tiles[SKT_SECTOR_TILES];
    uint32_t tile_count = skt_tiles_of_sector(work->mesh, sector->name, tiles);
    for (uint32_t i = 0; i < tile_count; i++) {
        sector->region_count += work->mesh->tiles[tiles[i]].region_count;
    }
    sector->is_crowded = sector->region_count >= MOST_REGIONS;
    sector->blocks = skt_alloc(sector->region_count + 1, sizeof *sector->blocks);
    if (!sector->blocks) {
        return false;
    }
    skt_block *block = sector->blocks;
    for (uint32_t i = 0; i < tile_count; i++) {
        const skt_tile *tile = &work->mesh->tiles[tiles[i]];
        for (uint32_t k = 0; k < tile->region_count; k++, block++) {
            block->region = skt_poly_id_of(tiles[i], k);
            count_gates(sector, block, tile->regions[k].gate_count);
        }
    }
    return true;
}

static void count_link_ends(const builder *work) {
    for (uint32_t i = 0; i < work->link_count; i++) {
        const skt_link *link = work->links[i].link;
        if (holds(work, link->from_poly)) {
            count_more(work->sector, &block_with(work, link->from_poly)->exit_count, 1);
        }
        if (holds(work, link->to_poly)) {
            count_more(work->sector, &block_with(work, link->to_poly)->entry_count, 1);
        }
    }
}

// The shortcuts have no limit of their own but that of their numbers.
static void count_ports(const builder *work) {
    skt_sector *sector = work->sector;
    uint32_t gates = 0;
    for (uint32_t i = 0; i < sector->region_count; i++) {
        const skt_tile *tile = skt_tile_of(work->mesh, sector->blocks[i].region);
        const skt_region *region = skt_region_of(work->mesh, sector->blocks[i].region);
        for (uint32_t k = 0; k < region->border_count; k++) {
            const skt_border *border = &tile->borders[region->first_border + k];
            gates += holds(work, border->beyond) ? 0 : border->gate_count;
        }
    }
    uint32_t entries = gates;
    uint32_t exits = gates;
    for (uint32_t i = 0; i < work->link_count; i++) {
        entries += !holds(work, work->links[i].link->from_poly);
        exits += !holds(work, work->links[i].link->to_poly);
    }
    sector->is_crowded |= entries > INT16_MAX || exits > INT16_MAX;
    sector->blocks[sector->region_count] = (skt_block){.gate_count = (uint16_t)gates,
                                                       .entry_count = (uint16_t)entries,
                                                       .exit_count = (uint16_t)exits};
}

// Gives each block its share of the arrays. Its counts then start again, as it is filled in.
static bool make_room(skt_sector *sector) {
    const skt_block ports = *skt_shortcuts_of(sector);
    uint64_t costs = 0;
    skt_block next = {0};
    for (skt_block *block = sector->blocks; block <= skt_shortcuts_of(sector); block++) {
        block->stride = (uint16_t)((block->exit_count + SKT_LANES - 1) / SKT_LANES * SKT_LANES);
        block->first_cost = (uint32_t)costs;
        block->first_entry = next.first_entry;
        block->first_exit = next.first_exit;
        block->first_end = next.first_end;
        costs += (uint64_t)block->entry_count * block->stride;
        next.first_entry += block->entry_count;
        next.first_exit += block->stride;
        next.first_end += block->entry_count + block->exit_count - 2U * block->gate_count;
        block->entry_count = 0;
        block->exit_count = 0;
    }
    sector->exits = skt_alloc(next.first_exit, sizeof *sector->exits);
    sector->points[0] = skt_alloc(next.first_exit, 3 * sizeof(float));
    sector->ends = skt_alloc(next.first_end, sizeof *sector->ends);
    sector->sources = skt_alloc(next.first_entry, sizeof *sector->sources);
    sector->port_entries = skt_alloc(ports.entry_count, sizeof *sector->port_entries);
    sector->port_exits = skt_alloc(ports.exit_count, sizeof *sector->port_exits);
    if (costs > UINT32_MAX || !sector->exits || !sector->points[0] || !sector->ends ||
        !sector->sources || !sector->port_entries || !sector->port_exits) {
        return false;
    }
    sector->points[1] = sector->points[0] + next.first_exit;
    sector->points[2] = sector->points[1] + next.first_exit;
    return true;
}

static bool add_entry(builder *work, skt_block *block, uint64_t key, bool is_port) {
    skt_sector *sector = work->sector;
    skt_entry entry = {(uint16_t)(block - sector->blocks), block->entry_count++};
    uint32_t *known = skt_index_map_at(is_port ? &sector->ports : &work->inner, key);
    if (known && is_port) {
        *known = sector->blocks[sector->region_count].entry_count++;
        sector->port_entries[*known] = entry;
    } else if (known) {
        *known = (uint32_t)entry.block << 16U | entry.index;
    }
    return known != NULL;
}

static void put_exit(skt_sector *sector, skt_block *block, skt_exit exit, vec3s point) {
    uint32_t number = block->first_exit + block->exit_count++;
    sector->exits[number] = exit;
    for (int axis = 0; axis < 3; axis++) {
        sector->points[axis][number] = point.raw[axis];
    }
}

static void add_exit(skt_sector *sector, skt_block *block, skt_exit exit, vec3s point) {
    if (exit.sector != sector->name) {
        skt_block *shortcuts = &sector->blocks[sector->region_count];
        sector->port_exits[shortcuts->exit_count] =
            (skt_exit_name){(uint16_t)(block - sector->blocks), block->exit_count};
        put_exit(sector, shortcuts, exit, point);
    }
    put_exit(sector, block, exit, point);
}

static uint64_t gate_key(const skt_border *border, uint32_t k, bool into_later_region) {
    return ((uint64_t)border->portal * SKT_MOST_GATES + k) << 1U | into_later_region;
}

static bool add_gates(builder *work, skt_block *block) {
    const skt_tile *tile = skt_tile_of(work->mesh, block->region);
    const skt_region *region = skt_region_of(work->mesh, block->region);
    for (uint32_t i = region->first_border; i < region->first_border + region->border_count; i++) {
        const skt_border *border = &tile->borders[i];
        uint16_t beyond = (uint16_t)skt_sector_of(work->mesh, border->beyond >> SKT_POLY_BITS);
        bool is_later = block->region > border->beyond;
        for (uint32_t k = 0; k < border->gate_count; k++) {
            skt_exit exit = {gate_key(border, k, !is_later), .sector = beyond,
                             .border = (uint16_t)i};
            add_exit(work->sector, block, exit, skt_gate_point(border, k));
            if (!add_entry(work, block, gate_key(border, k, is_later),
                           beyond != work->sector->name)) {
                return false;
            }
        }
    }
    return true;
}

static skt_place middle_of(const skt_navmesh *mesh, const vec3s stretch[2], skt_poly_id poly) {
    vec3s middle = glms_vec3_center(stretch[0], stretch[1]);
    return (skt_place){skt_on_segment(middle, skt_ring_centre(skt_ring_of(mesh, poly)), INSET),
                       poly};
}

static bool add_landing(builder *work, skt_sector_link item) {
    const skt_link *link = item.link;
    skt_block *block = block_with(work, link->to_poly);
    work->sector->ends[block->first_end + block->entry_count - block->gate_count] =
        (skt_link_end){middle_of(work->mesh, link->to, link->to_poly)};
    return add_entry(work, block, item.key, !holds(work, link->from_poly));
}

// A run-up costs from nothing to twice its length, by the side that a body comes from.
static void add_take_off(const builder *work, skt_sector_link item) {
    const skt_navmesh *mesh = work->mesh;
    const skt_link *link = item.link;
    skt_block *block = block_with(work, link->from_poly);
    vec3s landing = glms_vec3_center(link->to[0], link->to[1]);
    float length = glms_vec3_distance(glms_vec3_center(link->from[0], link->from[1]), landing);
    float run_up = link->run_up * skt_region_of(mesh, block->region)->price;
    uint32_t end = block->entry_count + block->exit_count - 2U * block->gate_count;
    work->sector->ends[block->first_end + end] =
        (skt_link_end){middle_of(mesh, link->from, link->from_poly),
                       length * link->cost + run_up + SKT_LINK_PENALTY};
    uint16_t beyond = (uint16_t)skt_sector_of(mesh, link->to_poly >> SKT_POLY_BITS);
    add_exit(work->sector, block, (skt_exit){item.key, .sector = beyond}, landing);
}

static void join_inner_exits(const builder *work) {
    skt_sector *sector = work->sector;
    for (uint32_t i = 0; i < sector->region_count; i++) {
        for (uint32_t k = 0; k < sector->blocks[i].exit_count; k++) {
            skt_exit *exit = &sector->exits[sector->blocks[i].first_exit + k];
            uint32_t entry = skt_index_map_get(&work->inner, exit->key);
            if (entry != SKT_NO_INDEX) {
                exit->entry = (skt_entry){(uint16_t)(entry >> 16U), (uint16_t)entry};
                sector->sources[sector->blocks[exit->entry.block].first_entry + exit->entry.index] =
                    (skt_exit_name){(uint16_t)i, (uint16_t)k};
            }
        }
    }
}

static bool fill_in(builder *work) {
    skt_sector *sector = work->sector;
    skt_index_map_clear(&sector->ports);
    skt_index_map_clear(&work->inner);
    bool ok = true;
    for (uint32_t i = 0; i < sector->region_count && ok; i++) {
        ok = add_gates(work, &sector->blocks[i]);
    }
    for (uint32_t i = 0; i < work->link_count && ok; i++) {
        ok = !holds(work, work->links[i].link->to_poly) || add_landing(work, work->links[i]);
    }
    for (uint32_t i = 0; i < work->link_count && ok; i++) {
        if (holds(work, work->links[i].link->from_poly)) {
            add_take_off(work, work->links[i]);
        }
    }
    join_inner_exits(work);
    return ok;
}

skt_sector *skt_lay_out_sector(const skt_navmesh *mesh, uint32_t name, const skt_sector_link *links,
                               uint32_t link_count) {
    skt_sector *sector = skt_alloc(1, sizeof *sector);
    if (!sector) {
        return NULL;
    }
    sector->name = (uint16_t)name;
    builder work = {mesh, sector, links, link_count};
    bool ok = list_blocks(&work);
    if (ok) {
        count_link_ends(&work);
        count_ports(&work);
        ok = sector->is_crowded || (make_room(sector) && fill_in(&work));
    }
    skt_free(work.inner.slots);
    if (!ok) {
        skt_sector_destroy(sector);
    }
    return ok ? sector : NULL;
}
