#include "space/navmesh/mesh/baked_tile.h"

#include "base/memory.h"

// A place between two samples of a row or a column.
typedef struct interval {
    uint32_t before, after;
    float share;
} interval;

static interval locate(const skt_voxels *voxels, float cells, uint16_t first, uint16_t count) {
    float place = (cells - 0.5F) / (float)voxels->stride + 1 - (float)first;
    place = place > 0 ? glm_min(place, (float)(count - 1)) : 0;
    uint32_t before = (uint32_t)place;
    return (interval){before, before + 1 < count ? before + 1 : before, place - (float)before};
}

static float blend(float before, float after, float share) {
    return before + (after - before) * share;
}

float skt_baked_height(const skt_voxels *voxels, const skt_baked_tile *tile, uint32_t poly, float x,
                       float z) {
    const skt_height_map *map = &tile->height_maps[tile->polys[poly].height_map];
    interval column = locate(voxels, x, map->first_column, map->columns);
    interval row = locate(voxels, z, map->first_row, map->rows);
    const float *near = &tile->samples[map->first_sample + row.before * map->columns];
    const float *far = &tile->samples[map->first_sample + row.after * map->columns];
    return blend(blend(near[column.before], near[column.after], column.share),
                 blend(far[column.before], far[column.after], column.share), row.share);
}

void skt_baked_height_range(const skt_voxels *voxels, const skt_baked_tile *tile, uint32_t poly,
                            float *low, float *high) {
    const skt_baked_poly *outline = &tile->polys[poly];
    const skt_height_map *map = &tile->height_maps[outline->height_map];
    skt_box box = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
    for (uint32_t i = 0; i < outline->corner_count; i++) {
        vec3s corner = skt_xyz(outline->corners[i].x, 0, outline->corners[i].z);
        corner = glms_vec3_divs(corner, SKT_CELL_UNITS);
        box = skt_box_join(box, (skt_box){corner, corner});
    }

    uint32_t first_column = locate(voxels, box.min.x, map->first_column, map->columns).before;
    uint32_t last_column = locate(voxels, box.max.x, map->first_column, map->columns).after;
    uint32_t first_row = locate(voxels, box.min.z, map->first_row, map->rows).before;
    uint32_t last_row = locate(voxels, box.max.z, map->first_row, map->rows).after;
    *low = INFINITY;
    *high = -INFINITY;
    for (uint32_t row = first_row; row <= last_row; row++) {
        for (uint32_t column = first_column; column <= last_column; column++) {
            float height = tile->samples[map->first_sample + row * map->columns + column];
            *low = glm_min(*low, height);
            *high = glm_max(*high, height);
        }
    }
}

bool skt_baked_tile_copy(const skt_baked_tile *tile, skt_baked_tile *copy) {
    *copy = (skt_baked_tile){0};
    if (tile->poly_count == 0) {
        return true;
    }
    *copy = *tile;
    copy->polys = skt_duplicate(tile->polys, tile->poly_count, sizeof *tile->polys);
    copy->height_maps =
        skt_duplicate(tile->height_maps, tile->height_map_count, sizeof *tile->height_maps);
    copy->samples = skt_duplicate(tile->samples, tile->sample_count, sizeof *tile->samples);
    bool copied = copy->polys && copy->height_maps && copy->samples;
    if (!copied) {
        skt_baked_tile_free(copy);
    }
    return copied;
}

void skt_baked_tile_free(skt_baked_tile *tile) {
    SKT_FREE_ALL(tile->polys, tile->height_maps, tile->samples);
    *tile = (skt_baked_tile){0};
}
