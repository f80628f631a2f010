// Tells steps from slopes. In voxels both are steps, and their heights are rounded.
#include <stdlib.h>

#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/floor/spans.h"
#include "space/navmesh/mesh/level_triangles.h"

enum {
    HALVINGS = 7
};

// The ground at a point of the line between two spans.
typedef struct sample {
    vec3s point;
    float gradient; // along the line
} sample;

typedef struct profile {
    const skt_navmesh *mesh;
    vec3s way;
    skt_footing_query query;
} profile;

static sample sample_of(const profile *line, vec3s point, skt_footing footing) {
    bool is_under = footing.support == SKT_SUPPORT_UNDER;
    float gradient = is_under ? -glms_vec3_dot(footing.normal, line->way) / footing.normal.y : 0;
    return (sample){skt_xyz(point.x, footing.height, point.z), gradient};
}

// The part of the rise from one sample to another that no slope accounts for.
static float sheer_rise(const profile *line, sample from, sample to, int halvings) {
    float run = skt_flat_distance(from.point, to.point);
    float rise = to.point.y - from.point.y;
    float sheer = rise - glm_clamp(rise, run * glm_min(from.gradient, to.gradient),
                                   run * glm_max(from.gradient, to.gradient));
    if (halvings == 0 || (from.gradient == to.gradient && fabsf(sheer) < line->mesh->epsilon)) {
        return sheer;
    }
    vec3s point = glms_vec3_center(from.point, to.point);
    skt_footing footing = skt_find_footing(line->mesh, point, line->query);
    if (footing.support == SKT_SUPPORT_NONE) {
        return sheer;
    }
    sample middle = sample_of(line, point, footing);
    return sheer_rise(line, from, middle, halvings - 1) +
           sheer_rise(line, middle, to, halvings - 1);
}

// A fence can be too thin for any sample to land on it.
static bool is_fenced(const profile *line, sample from, sample to, float limit) {
    const skt_bvh *bvh = line->mesh->geometry->bvh;
    vec3s origin = from.point;
    origin.y = glm_max(from.point.y, to.point.y) + limit;
    skt_bvh_hit contact;
    if (!skt_bvh_ray(bvh, origin, line->way, line->mesh->grid.voxels.cell, SKT_ALL_LAYERS,
                     &contact)) {
        return false;
    }
    skt_triangle met = skt_bvh_triangle(bvh, contact.triangle);
    return !skt_is_floor(line->mesh, &met);
}

// The spans' footings, found when first asked for.
typedef struct span_footings {
    skt_span_grid *grid;
    struct {
        bool is_uneven, is_found;
        skt_footing footing;
    } * spans;
} span_footings;

static sample sample_span(span_footings *ground, const profile *line, uint32_t index) {
    const skt_floor_span *span = &ground->grid->spans[index];
    if (!ground->spans[index].is_found) {
        ground->spans[index].is_found = true;
        ground->spans[index].footing = skt_span_footing(ground->grid, span);
    }
    return sample_of(line, skt_span_top(ground->grid, span), ground->spans[index].footing);
}

static bool can_step(span_footings *ground, uint32_t index, int direction) {
    const skt_span_grid *grid = ground->grid;
    uint32_t other = grid->spans[index].next[direction];
    profile line = {grid->mesh, skt_direction_vector(direction),
                    skt_span_heights(grid, &grid->spans[index])};
    skt_footing_query beyond = skt_span_heights(grid, &grid->spans[other]);
    line.query.low = glm_min(line.query.low, beyond.low);
    line.query.high = glm_max(line.query.high, beyond.high);

    sample from = sample_span(ground, &line, index);
    sample to = sample_span(ground, &line, other);
    float limit = skt_step_limit(grid->mesh, from.point.y);
    float hidden = glm_max(fabsf(from.gradient), fabsf(to.gradient)) * grid->voxels->cell;
    // Slopes are known only as well as the points on them.
    float doubt = glm_max(fabsf(from.gradient), fabsf(to.gradient)) * 2 * grid->mesh->epsilon;
    bool is_gentle = fabsf(to.point.y - from.point.y) + hidden <= limit;
    return (is_gentle || fabsf(sheer_rise(&line, from, to, HALVINGS)) <= limit + doubt) &&
           !is_fenced(&line, from, to, limit + doubt);
}

static void part(skt_span_grid *grid, uint32_t index, int direction) {
    uint32_t other = grid->spans[index].next[direction];
    if (other != SKT_NO_SPAN) {
        grid->spans[index].next[direction] = SKT_NO_SPAN;
        grid->spans[other].next[skt_turned_direction(direction, 2)] = SKT_NO_SPAN;
    }
}

// The least rise in voxels that a step just too high can show as.
static int least_doubtful_rise(const skt_voxels *voxels) {
    int rise = voxels->climb - voxels->slope - 1;
    return rise > 0 ? rise : voxels->climb >= 2;
}

// A ledge one cell deep, with a full step both down and up, is no tread to stand on.
static bool is_ledge(const skt_span_grid *grid, const skt_floor_span *span) {
    for (int direction = 0; direction < 2; direction++) {
        uint32_t behind = span->next[direction];
        uint32_t ahead = span->next[skt_turned_direction(direction, 2)];
        if (behind != SKT_NO_SPAN && ahead != SKT_NO_SPAN &&
            abs(grid->spans[ahead].y - grid->spans[behind].y) >
                skt_greatest_rise(grid->voxels) + grid->voxels->slope) {
            return true;
        }
    }
    return false;
}

bool skt_cut_high_steps(skt_span_grid *grid) {
    span_footings ground = {grid, skt_alloc(grid->span_count, sizeof *ground.spans)};
    if (!ground.spans) {
        return false;
    }
    int doubtful = least_doubtful_rise(grid->voxels);
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        for (int direction = 1; direction <= 2; direction++) {
            uint32_t other = grid->spans[i].next[direction];
            if (other != SKT_NO_SPAN && abs(grid->spans[other].y - grid->spans[i].y) >= doubtful) {
                ground.spans[i].is_uneven = ground.spans[other].is_uneven = true;
            }
        }
    }

    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        for (int direction = 1; direction <= 2; direction++) {
            uint32_t other = grid->spans[i].next[direction];
            if (other != SKT_NO_SPAN &&
                (ground.spans[i].is_uneven || ground.spans[other].is_uneven) &&
                !can_step(&ground, i, direction)) {
                part(grid, i, direction);
            }
        }
    }

    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        if (ground.spans[i].is_uneven && is_ledge(grid, &grid->spans[i])) {
            for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
                part(grid, i, direction);
            }
        }
    }
    skt_free(ground.spans);
    return true;
}
