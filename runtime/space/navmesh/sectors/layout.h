// Lays out a sector: its blocks, what each exit leads to, and its ports.
#ifndef SKT_SPACE_NAVMESH_SECTORS_LAYOUT_H
#define SKT_SPACE_NAVMESH_SECTORS_LAYOUT_H

#include "space/navmesh/sectors/sector.h"

// A link that starts or ends in a sector.
typedef struct skt_sector_link {
    const skt_link *link;
    uint64_t key;
} skt_sector_link;

// The sector has all but its costs and its trees. No two links may have one key. NULL when memory
// runs out.
skt_sector *skt_lay_out_sector(const skt_navmesh *mesh, uint32_t name, const skt_sector_link *links,
                               uint32_t link_count);

void skt_sector_destroy(skt_sector *sector);

#endif
