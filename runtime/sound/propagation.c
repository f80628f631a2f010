#include "sound/propagation.h"

#include "base/memory.h"
#include "sound/taut_path.h"

// In metres. Sound starts and ends this far off a surface, so that it clears rubble.
static const float LIFT_IN_SPACE = 0.25F;
static const float LIFT_IN_2D = 0.02F;
static const float DEEPEST_IN_A_WALL = 0.15F;
static const float LONGEST_DETOUR_IN_SPACE = 100;
static const float LONGEST_DETOUR_IN_2D = 500;

// The lattice's way may be this much longer than the true one, and these cells more.
static const float SLACK = 1.08F;
static const float SPARE_CELLS = 4;

void skt_acoustics_free(skt_acoustics *self) {
    skt_air_grid_free(&self->grid);
    skt_wavefront_free(&self->wave);
    SKT_FREE_ALL(self->ears, self->baffles, self->points);
    *self = (skt_acoustics){0};
}

static vec3s in_plane(const skt_air_grid *grid, vec3s point) {
    point.raw[grid->core_axes[2]] = grid->is_flat ? grid->plane : point.raw[grid->core_axes[2]];
    return point;
}

// A noise is often made on a surface, or by rounding just behind one. In space, a back face may be
// a wall with no thickness, so only a hair behind it counts.
static vec3s lift_source(const skt_air_grid *grid, vec3s source) {
    float lift = grid->is_flat ? LIFT_IN_2D : LIFT_IN_SPACE;
    skt_bvh_hit near;
    source = in_plane(grid, source);
    if (!grid->level ||
        !skt_bvh_closest(grid->level, source, grid->is_flat ? DEEPEST_IN_A_WALL : lift,
                         SKT_ALL_LAYERS, &near)) {
        return source;
    }
    bool is_behind = near.back_face && (grid->is_flat || near.distance < LIFT_IN_2D);
    if (!is_behind && near.distance >= lift) {
        return source;
    }
    vec3s way = is_behind ? glms_vec3_negate(near.normal) : near.normal;
    vec3s start = skt_along(near.position, way, LIFT_IN_2D / 2);
    skt_bvh_hit beyond;
    bool is_tight = skt_bvh_ray(grid->level, start, way, 2 * lift, SKT_ALL_LAYERS, &beyond);
    return in_plane(grid,
                    skt_along(start, way, is_tight ? beyond.distance / 2 : lift - LIFT_IN_2D / 2));
}

// What makes a noise does not stop it.
static skt_medium medium_for(skt_acoustics *self, const skt_sound_space *space, vec3s source) {
    bool is_plain = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->baffle_count; i++) {
        skt_obb shape = self->baffles[i].shape;
        bool holds =
            skt_box_holds(skt_box_grown(shape.box, -LIFT_IN_2D / 2), skt_into_obb(shape, source));
        is_plain &= !holds && self->baffles[i].muffle == INFINITY;
        self->baffles[count] = self->baffles[i];
        count += !holds;
    }
    return (skt_medium){is_plain ? space->solids : space->level, is_plain, self->baffles, count};
}

// A noise on an obstacle's face is made on that side of it.
static vec3s step_off_obstacles(const skt_acoustics *self, vec3s source) {
    for (uint32_t i = 0; i < self->baffle_count; i++) {
        skt_obb shape = self->baffles[i].shape;
        skt_box box = shape.box;
        if (skt_distance_to_obb(shape, source) > LIFT_IN_2D) {
            continue;
        }
        source = skt_into_obb(shape, source);
        for (int axis = 0; axis < 3 && skt_box_holds(skt_box_grown(box, LIFT_IN_2D / 2), source);
             axis++) {
            if (source.raw[axis] <= box.min.raw[axis] + LIFT_IN_2D / 2) {
                source.raw[axis] = box.min.raw[axis] - LIFT_IN_2D;
            } else if (source.raw[axis] >= box.max.raw[axis] - LIFT_IN_2D / 2) {
                source.raw[axis] = box.max.raw[axis] + LIFT_IN_2D;
            }
        }
        source = skt_out_of_obb(shape, source);
    }
    return source;
}

// Round the ellipsoid that holds every way of some length between two points.
static skt_box bounds_of_ways(vec3s a, vec3s b, float length) {
    vec3s half = glms_vec3_scale(glms_vec3_sub(b, a), 0.5F);
    float minor_squared = glm_max(length * length / 4 - glms_vec3_norm2(half), 0);
    vec3s extent = glms_vec3_sqrt(glms_vec3_adds(glms_vec3_mul(half, half), minor_squared));
    vec3s centre = glms_vec3_center(a, b);
    return (skt_box){glms_vec3_sub(centre, extent), glms_vec3_add(centre, extent)};
}

// The longest way round that could be of use to an ear; 0 if there is none.
static float detour_for(const skt_air_grid *grid, const skt_ear *ear, vec3s source) {
    float longest = glm_min(glm_min(ear->length, ear->reach),
                            grid->is_flat ? LONGEST_DETOUR_IN_2D : LONGEST_DETOUR_IN_SPACE);
    return longest > glms_vec3_distance(source, ear->point) ? longest : 0;
}

static bool follow_back(skt_acoustics *self, skt_ear *ear, vec3s source) {
    skt_wavefront *wave = &self->wave;
    if (!SKT_RESERVE(self->points, self->point_capacity, 2 * (3 * (size_t)wave->steps + 4))) {
        return false;
    }
    uint32_t count = 0;
    self->points[count++] = ear->point;
    for (uint32_t way = SKT_WAYS + 1; way != SKT_WAYS;) {
        skt_air_node node = ear->node;
        uint32_t next = skt_retrace_wave(wave, &ear->node, &ear->brick);
        if (next != way) {
            self->points[count++] = skt_node_position(&self->grid, node);
        }
        way = next;
    }
    self->points[count++] = source;
    float length = skt_pull_taut(wave->medium, self->points, &count, self->grid.is_flat);
    if (length < ear->length) {
        ear->length = length;
        ear->opening = self->points[1];
    }
    ear->brick.block = NULL;
    return true;
}

// Gives how many ears are still waiting, or -1 when memory runs out.
static int listen(skt_acoustics *self, vec3s source) {
    int waiting = 0;
    float travelled = ((float)self->wave.steps - SPARE_CELLS) * self->grid.cell / SLACK;
    for (skt_ear *ear = self->ears; ear < self->ears + self->ear_count; ear++) {
        if (!ear->brick.block) {
            continue;
        }
        if (!(skt_flooded(ear->brick)->reached & skt_bit_of(&self->grid, ear->node))) {
            waiting += travelled < glm_min(ear->reach, ear->length);
        } else if (!follow_back(self, ear, source)) {
            return -1;
        }
    }
    return waiting;
}

static bool flood(skt_acoustics *self, const skt_medium *medium, skt_box things, vec3s source) {
    skt_box bounds = {source, source};
    float longest = 0;
    for (uint32_t i = 0; i < medium->baffle_count; i++) {
        things = skt_box_join(things, skt_obb_bounds(medium->baffles[i].shape));
    }
    for (const skt_ear *ear = self->ears; ear < self->ears + self->ear_count; ear++) {
        float detour = detour_for(&self->grid, ear, source);
        if (detour > 0) {
            bounds = skt_box_join(bounds, bounds_of_ways(source, ear->point, detour));
            things = skt_box_join(things, skt_box_between(source, ear->point));
            longest = glm_max(longest, detour);
        }
    }
    if (longest == 0) {
        return true;
    }

    skt_wavefront *wave = &self->wave;
    skt_start_wave(
        wave, &self->grid, medium, source,
        (skt_box){glms_vec3_maxv(bounds.min, things.min), glms_vec3_minv(bounds.max, things.max)});
    for (skt_ear *ear = self->ears; ear < self->ears + self->ear_count; ear++) {
        if (detour_for(&self->grid, ear, source) > 0 &&
            skt_node_in_view(wave, ear->point, &ear->node)) {
            ear->brick = skt_brick_at(wave, ear->node);
        }
    }

    // The ears are asked every few steps, since that takes as long as a step.
    const uint32_t most_steps = (uint32_t)(SLACK * longest / self->grid.cell + SPARE_CELLS);
    int waiting = 1;
    for (bool goes_on = true; goes_on && waiting > 0;) {
        goes_on = skt_advance_wave(wave) && wave->steps < most_steps;
        waiting = goes_on && wave->steps % 4 != 0 ? waiting : listen(self, source);
    }
    return waiting >= 0 && !wave->out_of_memory;
}

bool skt_propagate(skt_acoustics *self, const skt_sound_space *space, vec3s source) {
    const skt_air_grid *grid = &self->grid;
    skt_open_air_grid(&self->grid, space->level);
    vec3s start = in_plane(grid, step_off_obstacles(self, lift_source(grid, source)));
    skt_medium medium = medium_for(self, space, start);
    for (skt_ear *ear = self->ears; ear < self->ears + self->ear_count; ear++) {
        ear->point = in_plane(
            grid, skt_along(ear->feet, ear->up, grid->is_flat ? 4 * LIFT_IN_2D : LIFT_IN_SPACE));
        ear->length = skt_sound_length(&medium, start, ear->point);
        ear->opening = start;
        ear->brick.block = NULL;
    }
    if (!flood(self, &medium, space->bounds, start)) {
        return false;
    }

    // A straight way is measured between the very points that were given.
    for (skt_ear *ear = self->ears; ear < self->ears + self->ear_count; ear++) {
        if (glms_vec3_eqv(ear->opening, start)) {
            ear->length +=
                glms_vec3_distance(source, ear->feet) - glms_vec3_distance(start, ear->point);
            ear->opening = source;
        } else {
            ear->opening = glms_vec3_add(ear->opening, glms_vec3_sub(ear->feet, ear->point));
        }
    }
    return true;
}
