#include "motion/probes.h"

#include <string.h>

// In radii. The mesh may end a little before the body touches.
static const float REACH_AHEAD = 2;
static const float REACH_ASIDE = 1.25F;

// A face that is turned less than this towards the body runs beside its way.
static const float LEAST_FACING = 0.1F;

// A bake may turn down a step that is a little under the body's `climb`.
static const float SURE_CLIMB_SHARE = 0.5F;

enum {
    MOST_CORNERS = 3 + 6 // a triangle, cut by each side of a box
};

// The box's axes are ahead, up and aside, from the feet.
typedef struct probe {
    const skt_bvh *bvh;
    vec3s feet, ahead, aside;
    skt_box box;
    float floor_cosine;
    bool found;
} probe;

static vec3s in_box_axes(const probe *self, vec3s vector) {
    return skt_xyz(glms_vec3_dot(vector, self->ahead), vector.y,
                   glms_vec3_dot(vector, self->aside));
}

// Keeps the part of a convex polygon in which `sign * (coordinate - limit)` is not negative.
static int clip(vec3s *corners, int count, int axis, float limit, float sign) {
    vec3s kept[MOST_CORNERS + 1];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
        vec3s from = corners[i];
        vec3s to = corners[(i + 1) % count];
        float from_depth = sign * (from.raw[axis] - limit);
        float to_depth = sign * (to.raw[axis] - limit);
        if (from_depth >= 0) {
            kept[kept_count++] = from;
        }
        if ((from_depth >= 0) != (to_depth >= 0)) {
            float share = from_depth / (from_depth - to_depth);
            kept[kept_count++] = skt_along(from, glms_vec3_sub(to, from), share);
        }
    }
    kept_count = kept_count < MOST_CORNERS ? kept_count : MOST_CORNERS;
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static bool test_triangle(uint32_t index, void *user) {
    probe *self = user;
    skt_triangle triangle = skt_bvh_triangle(self->bvh, index);
    vec3s normal = in_box_axes(self, skt_triangle_normal(&triangle));
    bool is_level = fabsf(normal.y) >= self->floor_cosine;
    if (!is_level && fabsf(normal.x) < LEAST_FACING) {
        return true;
    }

    // Low down, a level face is rising floor, and one that faces away is the cliff at its top.
    skt_box box = self->box;
    box.min.y = is_level || normal.x > 0 ? glm_max(box.min.y, box.max.y / 3) : box.min.y;
    if (normal.x > 0) {
        // Nor is the far end of a wall that it has run beside in its way.
        box.max.z /= 2;
        box.min.z /= 2;
    }
    vec3s corners[MOST_CORNERS];
    int count = 3;
    for (int i = 0; i < count; i++) {
        corners[i] = in_box_axes(self, glms_vec3_sub(triangle.corners[i], self->feet));
    }
    for (int axis = 0; axis < 3; axis++) {
        count = clip(corners, count, axis, box.min.raw[axis], 1);
        count = clip(corners, count, axis, box.max.raw[axis], -1);
    }
    self->found = count > 0;
    return !self->found;
}

bool skt_probe_wall(const skt_bvh *bvh, const skt_body *body, vec3s feet, vec3s way) {
    if (!bvh) {
        return false;
    }
    const float clear_of_floor = 0.01F;
    float lowest = glm_min(SURE_CLIMB_SHARE * body->climb, body->height / 2) + clear_of_floor;
    float ahead = REACH_AHEAD * body->radius;
    float aside = REACH_ASIDE * body->radius;
    // A bake also turns down a ceiling that is only just high enough.
    float highest = body->height + body->radius / 2;
    probe self = {
        .bvh = bvh,
        .feet = feet,
        .ahead = way,
        .aside = glms_vec3_cross(way, SKT_UP),
        .box = {skt_xyz(0, lowest, -aside), skt_xyz(ahead, highest, aside)},
        .floor_cosine = skt_cosf(glm_rad(body->slope)),
    };
    skt_box column = {skt_along(feet, SKT_UP, lowest), skt_along(feet, SKT_UP, highest)};
    skt_bvh_overlap(bvh, skt_box_grown(column, ahead + aside), test_triangle, &self);
    return self.found;
}

// The ray starts a little back, so that a point exactly on a surface finds it.
static const float LIFT = SKT_GROUND_SLACK;

skt_surface skt_probe_ground(const skt_bvh *bvh, vec3s point, vec3s wanted, float distance,
                             vec3s *normal) {
    *normal = wanted;
    skt_bvh_hit nearest;
    if (!bvh || !skt_bvh_closest(bvh, point, distance, SKT_ALL_LAYERS, &nearest)) {
        return SKT_SURFACE_AIR;
    }

    skt_bvh_hit beneath;
    bool found = skt_bvh_ray(bvh, skt_along(point, wanted, LIFT), glms_vec3_negate(wanted),
                             LIFT + 2 * distance, SKT_ALL_LAYERS, &beneath);
    *normal = found && !(beneath.back_face && beneath.distance < LIFT / 2) ? beneath.normal
                                                                           : nearest.normal;
    return skt_surface_facing(*normal);
}

float skt_depth_below(const skt_bvh *bvh, vec3s point, float reach) {
    skt_bvh_hit hit;
    bool found = bvh && skt_bvh_ray_down(bvh, skt_along(point, SKT_UP, LIFT), LIFT + reach, &hit);
    return found ? point.y - hit.position.y : INFINITY;
}
