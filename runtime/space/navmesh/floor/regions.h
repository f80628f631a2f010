// Regions: connected floor of one kind, within a tile, that nowhere lies over itself.
#ifndef SKT_SPACE_NAVMESH_FLOOR_REGIONS_H
#define SKT_SPACE_NAVMESH_FLOOR_REGIONS_H

#include "space/navmesh/floor/spans.h"

typedef struct skt_span_region {
    uint32_t first_member, member_count;
    bool keeps_corners; // its borders with other regions are not straightened
} skt_span_region;

typedef struct skt_span_regions {
    skt_span_region *items;
    uint32_t count, capacity;
    uint32_t *members; // spans, region by region
} skt_span_regions;

// Sets every span's `region`. False when memory runs out; free the result in any case.
bool skt_grow_regions(skt_span_grid *grid, skt_span_regions *regions);
void skt_regions_free(skt_span_regions *regions);

// Gives the tile a height map for each region. False when memory runs out.
bool skt_map_heights(const skt_span_grid *grid, const skt_span_regions *regions,
                     skt_baked_tile *tile);

// The samples of a height map that points in and just around a span's cell are blended from.
typedef struct skt_sample_range {
    int first_column, last_column, first_row, last_row;
} skt_sample_range;

static inline skt_sample_range skt_samples_around(const skt_voxels *voxels,
                                                  const skt_floor_span *span) {
    int stride = voxels->stride;
    int x = span->x - voxels->border + stride;
    int z = span->z - voxels->border + stride;
    return (skt_sample_range){(x - 1) / stride, x / stride + 1, (z - 1) / stride, z / stride + 1};
}

#endif
