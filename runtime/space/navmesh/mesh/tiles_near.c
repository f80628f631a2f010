// Finds the tiles and polygons near a place, in a grid or among the parts of a composite.
#include "space/navmesh/mesh/mesh.h"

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

static void each_in_grid(const skt_tile_grid *grid, skt_box box, float margin, uint32_t first,
                         skt_tile_visitor *visit, void *user) {
    skt_tile_range range = skt_tiles_near(grid, box, margin);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            visit(first + row * grid->columns + column, user);
        }
    }
}

void skt_each_tile_near(const skt_navmesh *mesh, skt_box box, float margin, skt_tile_visitor *visit,
                        void *user) {
    const skt_mesh_parts *parts = mesh->parts;
    if (!parts) {
        each_in_grid(&mesh->grid, box, margin, 0, visit, user);
        return;
    }
    skt_box column = skt_box_grown(box, margin);
    column.min.y = -INFINITY;
    column.max.y = INFINITY;
    for (uint32_t cursor = 1, i; skt_box_tree_next(&parts->tree, &cursor, column, &i);) {
        const skt_mesh_part *part = &parts->items[i];
        each_in_grid(&part->source->grid, skt_unposed_box(part->pose, box), margin,
                     part->first_tile, visit, user);
        visit(part->seam_tile, user);
    }
}

typedef struct overlap {
    const skt_navmesh *mesh;
    skt_box box;
    skt_overlap_visitor *visit;
    void *user;
} overlap;

static void visit_touching(uint32_t index, void *user) {
    const overlap *self = user;
    const skt_tile *tile = &self->mesh->tiles[index];
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        if (skt_boxes_touch(tile->bounds[i], self->box)) {
            self->visit(index, i, self->user);
        }
    }
}

void skt_polys_touching(const skt_navmesh *mesh, skt_box box, skt_overlap_visitor *visit,
                        void *user) {
    skt_each_tile_near(mesh, box, mesh->epsilon, visit_touching,
                       &(overlap){mesh, box, visit, user});
}
