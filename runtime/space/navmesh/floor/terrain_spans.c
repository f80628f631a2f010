// The terrain of each span, and where exactly barred terrain begins between two of them.
#include "space/navmesh/floor/spans.h"

enum {
    HALVINGS = 7
};

typedef struct probe {
    const skt_navmesh *mesh;
    float low, high;
} probe;

static skt_terrain terrain_at(const probe *self, vec3s point) {
    const skt_geometry *geometry = self->mesh->geometry;
    return skt_terrain_along(&geometry->terrain_map, geometry->bvh,
                             skt_xyz(point.x, self->high, point.z), glms_vec3_negate(SKT_UP),
                             self->high - self->low);
}

static bool is_barred(const probe *self, vec3s point) {
    return skt_nav_cost(&self->mesh->size, terrain_at(self, point)) == INFINITY;
}

static void cut_off(skt_span_grid *grid, skt_floor_span *span) {
    span->state = SKT_SPAN_CUT;
    for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
        if (span->next[direction] != SKT_NO_SPAN) {
            skt_floor_span *other = &grid->spans[span->next[direction]];
            int back = skt_turned_direction(direction, 2);
            other->barred_sides |= 1U << back;
            other->next[back] = span->next[direction] = SKT_NO_SPAN;
        }
    }
}

void skt_mark_terrain(skt_span_grid *grid) {
    const skt_navmesh *mesh = grid->mesh;
    if (skt_costs_differ(&mesh->size, &(skt_nav_size){0}) == 0) {
        return;
    }
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_floor_span *span = &grid->spans[i];
        skt_footing_query heights = skt_span_heights(grid, span);
        span->terrain =
            terrain_at(&(probe){mesh, heights.low, heights.high}, skt_span_top(grid, span));
        if (skt_nav_cost(&mesh->size, span->terrain) == INFINITY) {
            cut_off(grid, span);
        }
    }
}

// The last point that is barred, on the way from one that is to one that is not.
static vec3s last_barred(const probe *self, vec3s barred, vec3s open) {
    for (int i = 0; i < HALVINGS; i++) {
        vec3s middle = glms_vec3_center(barred, open);
        *(is_barred(self, middle) ? &barred : &open) = middle;
    }
    return barred;
}

void skt_find_terrain_edge(const skt_span_grid *grid, const skt_floor_span *span, int direction,
                           vec3s points[3]) {
    const skt_voxels *voxels = grid->voxels;
    skt_footing_query heights = skt_span_heights(grid, span);
    float rise = (float)skt_greatest_rise(voxels) * voxels->cell_height;
    float ceiling = grid->base + (float)span->ceiling * voxels->cell_height;
    probe self = {grid->mesh, heights.low - rise, glm_min(heights.high + rise, ceiling)};

    vec3s way = skt_direction_vector(direction);
    vec3s near = skt_span_top(grid, span);
    vec3s far = skt_along(near, way, voxels->cell);
    points[0] = last_barred(&self, far, near);
    // To each side it goes on for a cell, or to the terrain's corner if that comes first.
    for (int side = 1; side <= 2; side++) {
        vec3s aside = skt_direction_vector(skt_turned_direction(direction, 2 * side - 1));
        vec3s barred = skt_along(far, aside, voxels->cell);
        barred = is_barred(&self, barred) ? barred : last_barred(&self, far, barred);
        vec3s open = skt_along(barred, way, -voxels->cell);
        // In a hollow corner the other side has a barrier of its own, which this must not join.
        points[side] = is_barred(&self, open) ? points[0] : last_barred(&self, barred, open);
    }
}
