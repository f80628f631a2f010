// An upright cylinder against the level's own triangles.
#include "nav/bake.h"
#include "nav/flat.h"

enum {
    MOST_CORNERS = 6
}; // room for a triangle cut by two planes

typedef struct cylinder {
    const skt_bvh *bvh;
    vec3s feet;
    float radius, low, high;
    bool clear;
} cylinder;

// Keeps the part of a convex polygon above `level` (sign 1) or below it (sign -1).
static uint32_t cut(const vec3s *corners, uint32_t count, float level, float sign, vec3s *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec3s a = corners[i];
        vec3s b = corners[i + 1 < count ? i + 1 : 0];
        float a_depth = (a.y - level) * sign;
        float b_depth = (b.y - level) * sign;
        if (a_depth >= 0) {
            kept[kept_count++] = a;
        }
        if ((a_depth >= 0) != (b_depth >= 0)) {
            kept[kept_count++] = skt_on_segment(a, b, a_depth / (a_depth - b_depth));
        }
    }
    return kept_count;
}

// Only outlines are measured: the voxels have already ruled out anything right overhead.
static bool test_triangle(uint32_t triangle, void *user) {
    cylinder *body = user;
    vec3s above[MOST_CORNERS];
    vec3s between[MOST_CORNERS];
    uint32_t count = cut(skt_bvh_triangle(body->bvh, triangle)->corners, 3, body->low, 1, above);
    count = cut(above, count, body->high, -1, between);

    for (uint32_t i = 0; i < count && body->clear; i++) {
        vec3s next = between[i + 1 < count ? i + 1 : 0];
        vec3s closest = skt_closest_on_segment(between[i], next, body->feet);
        body->clear = skt_flat_distance2(closest, body->feet) >= body->radius * body->radius;
    }
    return body->clear;
}

bool skt_cylinder_fits(const skt_navmesh *mesh, vec3s feet, float radius, float height) {
    const skt_voxels *voxels = &mesh->grid.voxels;
    float high = feet.y + height - voxels->cell_height;
    float low = glm_min(feet.y + (float)voxels->climb * voxels->cell_height, high);
    cylinder body = {mesh->geometry->bvh, feet, radius, low, high, true};
    skt_box box = {skt_xyz(feet.x - radius, low, feet.z - radius),
                   skt_xyz(feet.x + radius, high, feet.z + radius)};
    skt_bvh_overlap(mesh->geometry->bvh, box, test_triangle, &body);
    return body.clear;
}

bool skt_body_fits(const skt_navmesh *mesh, vec3s feet, float radius) {
    return skt_cylinder_fits(mesh, feet, radius, mesh->size.height);
}
