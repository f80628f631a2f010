// Wherever a span has no neighbour, finds what ends the floor there: a piece of wall, or an edge.
#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/floor/spans.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/level_triangles.h"

enum {
    MOST_CLIPPED = 12, // room for a triangle cut by a box
    MOST_POINTS = 48,
    MOST_STRIDES = 24,
};

// Corners are rounded to this share of a cell, so that two tiles measure one wall exactly alike.
static const double PRECISION = 1024;
static const float PAST_AN_EDGE = 1.0F / 64; // of a cell
static const float OVER_A_CRACK = 1.0F / 8;

// The points of one barrier, in cells.
typedef struct cloud {
    const skt_span_grid *grid;
    skt_box box; // in core space; what lies outside belongs to other barriers
    vec3s feet;
    vec3s points[MOST_POINTS];
    uint32_t count;
} cloud;

// Andrew's monotone chain. The products are exact, since the points are rounded and close together.
static void keep_hull(cloud *found) {
    if (found->count <= 2) {
        return;
    }
    vec3s *points = found->points;
    for (uint32_t i = 1; i < found->count; i++) {
        vec3s point = points[i];
        uint32_t at = i;
        for (; at > 0 && skt_comes_before(point, points[at - 1]); at--) {
            points[at] = points[at - 1];
        }
        points[at] = point;
    }

    vec3s hull[2 * MOST_POINTS];
    uint32_t count = 0;
    for (int half = 0; half < 2; half++) {
        uint32_t first = count;
        for (uint32_t i = 0; i < found->count; i++) {
            vec3s point = points[half == 0 ? i : found->count - 1 - i];
            while (count >= first + 2 &&
                   skt_leftness(hull[count - 2], hull[count - 1], point) <= 0) {
                count--;
            }
            hull[count++] = point;
        }
        count -= count > first + 1;
    }
    found->count = count < found->count ? count : found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        points[i] = hull[i];
    }
}

static float in_cells(float metres, float cell, int first) {
    return (float)(floor((double)metres / cell * PRECISION + 0.5) / PRECISION - first);
}

static void add_point(cloud *found, vec3s point) {
    const skt_span_grid *grid = found->grid;
    point = skt_xyz(in_cells(point.x, grid->voxels->cell, grid->first_x), 0,
                    in_cells(point.z, grid->voxels->cell, grid->first_z));
    for (uint32_t i = 0; i < found->count; i++) {
        if (skt_same_spot(found->points[i], point)) {
            return;
        }
    }
    if (found->count == MOST_POINTS) {
        keep_hull(found);
    }
    // Of a hull so round, one corner more or less makes no difference.
    found->count -= found->count == MOST_POINTS;
    found->points[found->count++] = point;
}

// Keeps the part of a convex polygon that is past `limit` on an axis (sign 1) or short of it (-1).
static uint32_t clip(const vec3s *corners, uint32_t count, int axis, float limit, float sign,
                     vec3s *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= MOST_CLIPPED; i++) {
        vec3s a = corners[i];
        vec3s b = corners[i + 1 < count ? i + 1 : 0];
        float a_depth = (a.raw[axis] - limit) * sign;
        float b_depth = (b.raw[axis] - limit) * sign;
        if (a_depth >= 0) {
            kept[kept_count++] = a;
        }
        if ((a_depth >= 0) != (b_depth >= 0)) {
            kept[kept_count++] = skt_on_segment(a, b, a_depth / (a_depth - b_depth));
        }
    }
    return kept_count;
}

static void add_clipped(cloud *found, const vec3s *corners, uint32_t count) {
    vec3s past[MOST_CLIPPED];
    vec3s within[MOST_CLIPPED];
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        count = clip(corners, count, axis, found->box.min.raw[axis], 1, past);
        count = clip(past, count, axis, found->box.max.raw[axis], -1, within);
        corners = within;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_point(found, within[i]);
    }
}

// Floor is in the way too, unless it slopes up from the feet.
static bool add_if_wall(uint32_t index, void *user) {
    cloud *found = user;
    const skt_navmesh *mesh = found->grid->mesh;
    skt_triangle triangle = skt_baked_triangle(mesh, index);
    if (!skt_is_floor(mesh, &triangle) ||
        skt_plane_height(triangle.corners[0], skt_triangle_normal(&triangle), found->feet) >
            found->box.min.y) {
        add_clipped(found, triangle.corners, 3);
    }
    return true;
}

static void find_wall(cloud *found, const skt_floor_span *span) {
    const skt_navmesh *mesh = found->grid->mesh;
    float height = skt_body_height(mesh->size, span->low);
    found->box.max.y = found->feet.y + height - mesh->epsilon;
    found->box.min.y = glm_min(found->feet.y + skt_step_limit(mesh, found->feet.y),
                               found->box.max.y - found->grid->voxels->cell_height);
    skt_box box = found->box;
    if (skt_is_2d(&mesh->geometry->frame)) {
        box.min.y = -height; // where pits have their banks
    }
    skt_bvh_overlap(mesh->geometry->bvh, box, add_if_wall, found);
}

// How far a line from inside a triangle goes before it leaves, and by which side.
static float find_exit(const skt_triangle *triangle, vec3s from, vec3s way, vec3s side[2]) {
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3s a = triangle->corners[i];
        vec3s b = triangle->corners[(i + 1) % 3];
        float closing = -skt_flat_cross(skt_flat_offset(a, b), way);
        if (closing > 0 && skt_leftness(a, b, from) / closing < least) {
            least = skt_leftness(a, b, from) / closing;
            side[0] = a;
            side[1] = b;
        }
    }
    return glm_max(least, 0);
}

// Walks over the triangles from the span before to the span after, until the floor drops away.
static void find_edge(cloud *found, const skt_floor_span *span, vec3s way) {
    const skt_navmesh *mesh = found->grid->mesh;
    float cell = found->grid->voxels->cell;
    skt_footing_query query = skt_span_heights(found->grid, span);
    query.high += (float)found->grid->voxels->slope * found->grid->voxels->cell_height;
    vec3s side[2];
    bool has_side = false;
    float height = -INFINITY;
    float along = -cell;
    for (int strides = 0; strides < MOST_STRIDES && along <= cell; strides++) {
        vec3s point = skt_along(found->feet, way, along);
        skt_footing footing = skt_find_footing(mesh, point, query);
        if (footing.support < SKT_SUPPORT_CRACK ||
            height - footing.height > skt_step_limit(mesh, footing.height)) {
            found->box.min.y = -INFINITY;
            found->box.max.y = INFINITY;
            add_clipped(found, side, has_side ? 2 : 0);
            return;
        }
        float run = OVER_A_CRACK * cell;
        height = footing.height;
        if (footing.support == SKT_SUPPORT_UNDER) {
            skt_triangle triangle = skt_bvh_triangle(mesh->geometry->bvh, footing.triangle);
            run = find_exit(&triangle, point, way, side);
            has_side = run < INFINITY;
            height -= run * glms_vec3_dot(footing.normal, way) / footing.normal.y;
        }
        along += run + glm_max(PAST_AN_EDGE * cell, 2 * mesh->epsilon);
    }
}

static bool add_barrier(skt_span_grid *grid, const cloud *found, uint32_t span, int direction) {
    if (!SKT_RESERVE(grid->barriers, grid->barrier_capacity, grid->barrier_count + 1) ||
        !SKT_RESERVE(grid->barrier_corners, grid->corner_capacity,
                     grid->corner_count + found->count)) {
        return false;
    }
    vec3s middle = skt_span_middle(&grid->spans[span]);
    grid->barriers[grid->barrier_count++] =
        (skt_floor_barrier){.first_corner = grid->corner_count,
                            .corner_count = found->count,
                            .middle = skt_along(middle, skt_direction_vector(direction), 0.5F),
                            .ground = found->feet.y,
                            .span = span,
                            .facing = skt_turned_direction(direction, 2)};
    for (uint32_t i = 0; i < found->count; i++) {
        grid->barrier_corners[grid->corner_count++] = found->points[i];
    }
    return true;
}

static bool find_barrier(skt_span_grid *grid, uint32_t index, int direction, float ground) {
    const skt_floor_span *span = &grid->spans[index];
    float cell = grid->voxels->cell;
    vec3s way = skt_direction_vector(direction);
    cloud found;
    found.grid = grid;
    found.count = 0;
    found.feet = skt_span_top(grid, span);
    found.feet.y = ground;
    // It holds both cells, and overlaps the boxes on either side.
    vec3s between = skt_along(found.feet, way, cell / 2);
    found.box = skt_box_grown((skt_box){between, between}, cell + grid->mesh->epsilon);

    if (span->barred_sides >> direction & 1U) {
        vec3s points[3];
        skt_find_terrain_edge(grid, span, direction, points);
        for (size_t i = 0; i < SKT_COUNT_OF(points); i++) {
            add_point(&found, points[i]);
        }
    } else {
        find_wall(&found, span);
    }
    if (found.count == 0) {
        find_edge(&found, span, way);
    }
    if (found.count == 0) {
        vec3s aside = skt_direction_vector(skt_turned_direction(direction, 1));
        add_point(&found, skt_along(between, aside, cell / 2));
        add_point(&found, skt_along(between, aside, -cell / 2));
    }
    keep_hull(&found);
    return add_barrier(grid, &found, index, direction);
}

static bool ends_within_grid(const skt_span_grid *grid, const skt_floor_span *span, int direction) {
    const bool is_outermost[] = {span->x == 0, span->z == grid->side - 1, span->x == grid->side - 1,
                                 span->z == 0};
    return span->next[direction] == SKT_NO_SPAN && !is_outermost[direction];
}

bool skt_find_barriers(skt_span_grid *grid) {
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        skt_floor_span *span = &grid->spans[i];
        float ground = 0;
        for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
            if (!ends_within_grid(grid, span, direction) || span->state == SKT_SPAN_CUT) {
                continue;
            }
            if (!span->has_barrier) {
                span->has_barrier = true;
                ground = skt_span_footing(grid, span).height;
            }
            if (!find_barrier(grid, i, direction, ground)) {
                return false;
            }
        }
    }
    return true;
}
