#include "space/navmesh/mesh/mesh.h"

// An edge on a seam is split into portals and the walls between them.
enum {
    MOST_EDGES = SKT_MAX_CORNERS * (2 * SKT_MOST_SEAM_PORTALS + 1)
};

skt_nav_size skt_navmesh_size(const skt_navmesh *mesh) {
    return mesh->size;
}

float skt_navmesh_polygons_within(const skt_navmesh *mesh, float distance) {
    float share = GLM_PIf * distance * distance / (float)mesh->area;
    return (float)mesh->poly_count * glm_min(share, 1);
}

bool skt_nav_is_low(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_poly_of(mesh, poly)->low;
}

bool skt_nav_is_barred(const skt_navmesh *mesh, vec3s feet) {
    const float close = 0.025F; // radii
    for (uint32_t i = 0; i < mesh->edits.area_count; i++) {
        const skt_nav_area *area = &mesh->edits.areas[i];
        if (!(area->moves >> SKT_MOVE_WALK & 1U) &&
            skt_distance_to_box(area->box, feet) <= close * mesh->size.radius) {
            return true;
        }
    }
    skt_terrain terrain = skt_terrain_under(mesh->geometry, mesh->geometry->bvh, feet, SKT_UP);
    return skt_nav_cost(&mesh->size, terrain) == INFINITY;
}

bool skt_navmesh_has_poly(const skt_navmesh *mesh, skt_poly_id poly) {
    return poly >> SKT_POLY_BITS < skt_tile_count(mesh) &&
           skt_index_of(poly) < skt_tile_of(mesh, poly)->poly_count;
}

void skt_navmesh_each_poly(const skt_navmesh *mesh, skt_poly_visitor *visit, void *user) {
    vec3s corners[MOST_EDGES];
    bool walls[MOST_EDGES];
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            skt_region_label label = skt_label_of(mesh, skt_poly_id_of(tile, i));
            if (label.island == SKT_NO_ISLAND) {
                continue;
            }
            skt_ring ring = skt_ring_of(mesh, skt_poly_id_of(tile, i));
            for (uint32_t k = 0; k < ring.count; k++) {
                corners[k] = ring.edges[k].start;
                walls[k] = ring.edges[k].neighbour == SKT_NO_POLY;
            }
            const skt_poly *poly = &mesh->tiles[tile].polys[i];
            skt_poly_traits traits = {label.island, label.cluster, poly->low, poly->cost};
            visit(corners, walls, ring.count, traits, user);
        }
    }
}

static uint32_t tile_at(const skt_tile_grid *grid, float position, int first_cell, uint32_t count,
                        float onward) {
    float cells = position / grid->voxels.cell - (float)first_cell;
    return (uint32_t)glm_clamp(floorf(cells / (float)grid->voxels.tile) + onward, 0, (float)count);
}

skt_tile_range skt_tiles_near(const skt_tile_grid *grid, skt_box box, float margin) {
    return (skt_tile_range){tile_at(grid, box.min.x - margin, grid->first_x, grid->columns, 0),
                            tile_at(grid, box.max.x + margin, grid->first_x, grid->columns, 1),
                            tile_at(grid, box.min.z - margin, grid->first_z, grid->rows, 0),
                            tile_at(grid, box.max.z + margin, grid->first_z, grid->rows, 1)};
}

void skt_polys_touching(const skt_navmesh *mesh, skt_box box, skt_overlap_visitor *visit,
                        void *user) {
    skt_tile_range range = skt_tiles_near(&mesh->grid, box, mesh->epsilon);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            uint32_t index = row * mesh->grid.columns + column;
            const skt_tile *tile = &mesh->tiles[index];
            for (uint32_t i = 0; i < tile->poly_count; i++) {
                if (skt_boxes_touch(tile->bounds[i], box)) {
                    visit(index, i, user);
                }
            }
        }
    }
}
