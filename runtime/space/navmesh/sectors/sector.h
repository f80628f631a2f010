// The graph that long routes are found on, in two levels, as in customisable route planning.
//
// A block is a table of costs, from each way into some floor to each way out. On the lower level
// there is one for every region: its entries are its gates and then the landings of links, and its
// exits are the same gates and then take-offs. A sector is a square of tiles. Its ports are the
// entries and exits that join it to other sectors, and its shortcuts are one more block, over
// those.
//
// A sector never changes once it is made, and names what lies outside it only by keys. So meshes
// share the sectors in which they do not differ.
#ifndef SKT_SPACE_NAVMESH_SECTORS_SECTOR_H
#define SKT_SPACE_NAVMESH_SECTORS_SECTOR_H

#include "base/index_map.h"
#include "space/navmesh/mesh/mesh.h"

typedef struct skt_block {
    skt_region_id region;
    uint32_t first_cost, first_entry, first_exit, first_end; // in its sector's arrays
    uint16_t gate_count, entry_count, exit_count;
    uint16_t stride; // of its rows and its exits: whole lanes, padded with INFINITY
} skt_block;

typedef struct skt_entry {
    uint16_t block, index;
} skt_entry;

typedef struct skt_exit {
    uint64_t key;    // of the entry that it leads to
    skt_entry entry; // that entry, if it is in the same sector
    uint16_t sector; // that it leads to
    uint16_t border; // of a gate, among its tile's
} skt_exit;

// A landing or a take-off.
typedef struct skt_link_end {
    skt_place place;
    float toll; // of a take-off: what the link costs
} skt_link_end;

// An exit, by its block and its place in that.
typedef struct skt_exit_name {
    uint16_t block, index;
} skt_exit_name;

// A way costs at least so much for each metre between its ends, less a saving.
typedef struct skt_cost_bound {
    float price, saving;
} skt_cost_bound;

typedef struct skt_sector {
    uint64_t signature;   // of all that it is made from
    uint32_t users;       // the graphs that own it
    uint16_t name;        // its first tile
    bool is_crowded;      // too much so for tables: it has none, and its graph cannot be searched
    skt_cost_bound bound; // for this and the next, see cost_bound.h
    float detour;

    skt_block *blocks; // by region, in order; and then the shortcuts
    uint32_t region_count;
    float *costs;
    skt_exit *exits;
    float *points[3];       // by axis and exit: where it leads
    skt_link_end *ends;     // of each block: its landings, and then its take-offs
    skt_exit_name *sources; // by entry: the exit that leads to it from within the sector

    skt_index_map ports; // from a key to its entry of the shortcuts
    skt_entry *port_entries;
    skt_exit_name *port_exits;

    // By entry of the shortcuts, and exit of a region: the region's entry on the best way there.
    // NULL if the sector has no shortcuts, and is always crossed region by region.
    uint8_t *trees;
} skt_sector;

static inline const skt_block *skt_shortcuts_of(const skt_sector *sector) {
    return &sector->blocks[sector->region_count];
}

static inline const skt_link_end *skt_landing_of(const skt_sector *sector, const skt_block *block,
                                                 uint32_t entry) {
    return &sector->ends[block->first_end + entry - block->gate_count];
}

static inline const skt_link_end *skt_take_off_of(const skt_sector *sector, const skt_block *block,
                                                  uint32_t exit) {
    return skt_landing_of(sector, block, block->entry_count) + (exit - block->gate_count);
}

// The region is in the sector.
static inline uint32_t skt_block_of(const skt_sector *sector, skt_region_id region) {
    uint32_t index = 0;
    SKT_BISECT(index, sector->region_count, sector->blocks[index].region < region);
    return index;
}

#endif
