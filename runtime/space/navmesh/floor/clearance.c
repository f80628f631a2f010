#include "space/navmesh/floor/clearance.h"

#include "base/task.h"
#include "space/navmesh/mesh/flat.h"

enum {
    SPREAD = 2, // cells beyond the radius
    GAP_ROUNDS = 3,
};

// Two barriers can bound a passage if their normals are at least this far apart.
static const float FACING_COSINE = 0.3F;
// Half a cell, and some for a passage whose middle line bends.
static const float CELL_REACH = 0.6F;
static const float MUCH_NEARER = 0.9F; // in cells, squared
static const float HIDDEN_TOLERANCE = 0.02F;
static const float OFF_CENTRE_WEIGHT = 0.01F;

// From a barrier's nearest point to `point`. It is worked out from differences alone, so that it is
// the same in any tile's cells.
static vec3s offset_from(const skt_span_grid *grid, uint32_t index, vec3s point) {
    skt_floor_barrier barrier = grid->barriers[index];
    const vec3s *corners = &grid->barrier_corners[barrier.first_corner];
    uint32_t sides = barrier.corner_count == 2 ? 1 : barrier.corner_count;
    vec3s nearest = SKT_ZERO;
    float least = INFINITY;
    vec3s from = skt_flat_offset(corners[barrier.corner_count - 1], point);
    for (uint32_t i = 0; i < sides; i++) {
        vec3s to = skt_flat_offset(corners[i], point);
        vec3s offset = skt_closest_on_segment(from, to, SKT_ZERO);
        if (skt_flat_dot(offset, offset) < least) {
            least = skt_flat_dot(offset, offset);
            nearest = offset;
        }
        from = to;
    }
    return nearest;
}

static skt_clearance clearance_from(const skt_span_grid *grid, uint32_t barrier, vec3s point) {
    vec3s offset = offset_from(grid, barrier, point);
    return (skt_clearance){glms_vec3_norm(offset), skt_direction_or(offset, SKT_ZERO), barrier};
}

// Barriers overlap. Of those equally near, the one that goes on farthest to both sides wins. False
// if the span has one that is much nearer.
static bool offer(skt_span_grid *grid, uint32_t barrier, skt_floor_span *span) {
    vec3s middle = skt_span_middle(span);
    vec3s offset = offset_from(grid, barrier, middle);
    float off_centre2 =
        skt_flat_distance2(grid->barriers[barrier].middle, glms_vec3_sub(middle, offset));
    float distance2 = skt_flat_dot(offset, offset) + OFF_CENTRE_WEIGHT * off_centre2;
    if (distance2 < span->clearance2) {
        span->clearance2 = distance2;
        span->barrier = barrier;
    }
    return distance2 < span->clearance2 + MUCH_NEARER;
}

static void spread_ahead(skt_span_grid *grid, uint32_t barrier, int reach) {
    uint32_t span = grid->barriers[barrier].span;
    for (int out = 0; out < reach && span != SKT_NO_SPAN; out++) {
        (void)offer(grid, barrier, &grid->spans[span]);
        span = grid->spans[span].next[grid->barriers[barrier].facing];
    }
}

static void spread_aside(skt_span_grid *grid, uint32_t barrier, int reach) {
    uint32_t span = grid->barriers[barrier].span;
    int facing = grid->barriers[barrier].facing;
    for (int out = 0; out < reach && span != SKT_NO_SPAN; out++) {
        for (int quarters = 1; quarters < SKT_DIRECTIONS; quarters += 2) {
            int aside = skt_turned_direction(facing, quarters);
            uint32_t near = grid->spans[span].next[aside];
            for (int gap = 0; gap * gap + out * out < reach * reach && near != SKT_NO_SPAN &&
                              offer(grid, barrier, &grid->spans[near]);
                 gap++) {
                near = grid->spans[near].next[aside];
            }
        }
        span = grid->spans[span].next[facing];
    }
}

// Gives each span its nearest barrier. Barriers spread along the floor, and so reach neither
// through walls nor to other storeys. Once all have gone straight ahead, few get far to the sides.
static void spread_barriers(skt_span_grid *grid) {
    int reach = grid->voxels->radius + SPREAD;
    for (uint32_t i = 0; i < grid->barrier_count; i++) {
        spread_ahead(grid, i, reach);
    }
    for (uint32_t i = 0; i < grid->barrier_count; i++) {
        spread_aside(grid, i, reach);
    }
}

static void add_nearest_of(skt_near_barriers *around, uint32_t span) {
    uint32_t barrier = span == SKT_NO_SPAN ? SKT_NO_BARRIER : around->grid->spans[span].barrier;
    bool is_new = barrier != SKT_NO_BARRIER;
    for (uint32_t i = 0; i < around->count; i++) {
        is_new &= around->barriers[i] != barrier;
    }
    if (is_new) {
        around->barriers[around->count++] = barrier;
    }
}

static bool has_opposite_barriers(const skt_near_barriers *around) {
    unsigned facings = 0;
    for (uint32_t i = 0; i < around->count; i++) {
        facings |= 1U << around->grid->barriers[around->barriers[i]].facing;
    }
    return (facings & facings >> 2) != 0;
}

skt_near_barriers skt_barriers_near(const skt_span_grid *grid, uint32_t span) {
    skt_near_barriers around = {.grid = grid, .span = span};
    add_nearest_of(&around, span);
    for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
        add_nearest_of(&around, skt_span_beside(grid, span, direction));
        add_nearest_of(&around, skt_span_diagonal(grid, span, direction));
    }
    return around;
}

skt_clearance skt_clearance_at(const skt_near_barriers *around, vec3s point) {
    uint32_t nearest = SKT_NO_BARRIER;
    float least = INFINITY;
    for (uint32_t i = 0; i < around->count; i++) {
        vec3s offset = offset_from(around->grid, around->barriers[i], point);
        if (skt_flat_dot(offset, offset) < least) {
            least = skt_flat_dot(offset, offset);
            nearest = around->barriers[i];
        }
    }
    return nearest == SKT_NO_BARRIER ? (skt_clearance){INFINITY, SKT_ZERO, SKT_NO_BARRIER}
                                     : clearance_from(around->grid, nearest, point);
}

static bool clears_every_barrier(const skt_near_barriers *around, vec3s point) {
    const skt_span_grid *grid = around->grid;
    float reach = grid->radius + SPREAD;
    float height = skt_span_top(grid, &grid->spans[around->span]).y;
    // A wall of the floor below is no wall to the floor on top of it.
    float same_floor = glm_min(grid->mesh->size.climb, 2 * grid->voxels->cell_height);
    for (uint32_t i = 0; i < grid->barrier_count; i++) {
        const skt_floor_barrier *barrier = &grid->barriers[i];
        if (skt_flat_distance2(barrier->middle, point) < reach * reach &&
            fabsf(barrier->ground - height) < same_floor &&
            glms_vec3_norm(offset_from(grid, i, point)) < grid->radius - HIDDEN_TOLERANCE) {
            return false;
        }
    }
    return true;
}

bool skt_has_room_farther(const skt_near_barriers *around, vec3s point) {
    if (around->count == 0 || !skt_has_room_at(around, point)) {
        return around->count == 0;
    }
    // In a passage the sides are nearest to every span, and hide a wall at its end.
    if (has_opposite_barriers(around) && !clears_every_barrier(around, point)) {
        return false;
    }
    uint32_t span = skt_span_towards(around->grid, around->span, (int)point.x, (int)point.z);
    if (span == around->span) {
        return true;
    }
    skt_near_barriers there = skt_barriers_near(around->grid, span);
    return skt_has_room_at(&there, point);
}

static skt_clearance find_facing(const skt_near_barriers *around, vec3s point, vec3s normal) {
    skt_clearance facing = {INFINITY, SKT_ZERO, SKT_NO_BARRIER};
    for (uint32_t i = 0; i < around->count; i++) {
        skt_clearance each = clearance_from(around->grid, around->barriers[i], point);
        if (each.distance < facing.distance && skt_flat_dot(each.normal, normal) < FACING_COSINE) {
            facing = each;
        }
    }
    return facing;
}

// Goes to and fro between two barriers, to where they are closest.
static float gap_between(const skt_span_grid *grid, uint32_t first, uint32_t second, vec3s point) {
    vec3s offset = SKT_ZERO;
    for (int i = 0; i < 2 * GAP_ROUNDS; i++) {
        offset = offset_from(grid, i % 2 == 0 ? first : second, point);
        point = glms_vec3_sub(point, offset);
    }
    return glms_vec3_norm(offset);
}

// A passage may leave the body so little room that it misses the middle of every cell. The cells
// that its middle line crosses are kept, and their contour is drawn in to the true width later.
static bool is_in_passage(const skt_span_grid *grid, uint32_t span) {
    skt_near_barriers around = skt_barriers_near(grid, span);
    vec3s middle = skt_span_middle(&grid->spans[span]);
    skt_clearance near = clearance_from(grid, grid->spans[span].barrier, middle);
    skt_clearance far = find_facing(&around, middle, near.normal);
    vec3s across = glms_vec3_sub(near.normal, far.normal);
    float excess = far.distance - near.distance;
    if (excess > CELL_REACH * (fabsf(across.x) + fabsf(across.z))) {
        return false;
    }
    float least_gap = 2 * grid->radius + 3.0F / SKT_CELL_UNITS;
    if (gap_between(grid, near.barrier, far.barrier, middle) < least_gap) {
        return false;
    }
    vec3s on_line = skt_along(middle, across, excess / skt_flat_dot(across, across));
    float bend = 1 / (2 * grid->radius); // the most that taking arcs for lines can be out by
    return skt_clearance_at(&around, on_line).distance >= grid->radius - bend;
}

void skt_erode_spans(skt_span_grid *grid) {
    spread_barriers(grid);
    // With this much to spare at two middles, the line between them clears any corner.
    float enough = grid->radius + 1 / (6 * grid->radius);
    float hopeless = grid->radius - 1;
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        skt_floor_span *span = &grid->spans[i];
        bool is_tight = span->has_barrier || span->clearance2 < enough * enough;
        if (is_tight && (span->clearance2 < hopeless * hopeless || !is_in_passage(grid, i))) {
            span->state = SKT_SPAN_ERODED;
        }
    }
}
