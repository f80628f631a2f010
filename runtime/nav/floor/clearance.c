// An upright cylinder against the level's own triangles.
#include "nav/floor/floor.h"
#include "nav/mesh/flat.h"

enum {
    MOST_CORNERS = 6, // room for a triangle cut by two planes
    MOST_PUSHES = 3,
};

// A cell is floor if its middle clears walls by the radius and this much of a cell.
static const float CLEARANCE_MARGIN = 0.15F;

typedef struct cylinder {
    const skt_navmesh *mesh;
    vec3s feet;
    float low, high;
    bool wants_nearest; // and not just any wall
    bool clear;
    float distance2; // to `wall`; while it is clear, the radius squared
    vec3s wall;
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
    const skt_triangle baked = skt_baked_triangle(body->mesh, triangle);
    uint32_t count = cut(baked.corners, 3, body->low, 1, above);
    count = cut(above, count, body->high, -1, between);

    for (uint32_t i = 0; i < count; i++) {
        vec3s next = between[i + 1 < count ? i + 1 : 0];
        vec3s closest = skt_closest_on_segment(between[i], next, body->feet);
        float distance2 = skt_flat_distance2(closest, body->feet);
        if (distance2 < body->distance2) {
            body->clear = false;
            body->distance2 = distance2;
            body->wall = closest;
        }
    }
    return body->clear || body->wants_nearest;
}

static cylinder stand(const skt_navmesh *mesh, vec3s feet, float radius, float height,
                      bool wants_nearest) {
    const skt_voxels *voxels = &mesh->grid.voxels;
    float high = feet.y + height - voxels->cell_height;
    float low = glm_min(feet.y + (float)voxels->climb * voxels->cell_height, high);
    cylinder body = {.mesh = mesh,
                     .feet = feet,
                     .low = low,
                     .high = high,
                     .wants_nearest = wants_nearest,
                     .clear = true,
                     .distance2 = radius * radius};
    float lowest = skt_is_2d(&mesh->geometry->frame) ? -height : low; // where pits have their banks
    skt_box box = {skt_xyz(feet.x - radius, lowest, feet.z - radius),
                   skt_xyz(feet.x + radius, high, feet.z + radius)};
    skt_bvh_overlap(mesh->geometry->bvh, box, test_triangle, &body);
    return body;
}

static float longer_side(vec3s offset) {
    return glm_max(fabsf(offset.x), fabsf(offset.z));
}

// Pushes the body off the walls, to see whether it fits anywhere in the cell.
static bool fits_off_centre(const skt_navmesh *mesh, vec3s middle, float height) {
    vec3s feet = middle;
    for (int pushes = 0; pushes <= MOST_PUSHES; pushes++) {
        cylinder body = stand(mesh, feet, mesh->size.radius - mesh->hair, height, true);
        if (body.clear) {
            return true;
        }
        vec3s away = skt_direction_or(skt_flat_offset(body.wall, feet), SKT_ZERO);
        feet = skt_along(feet, away, mesh->size.radius - sqrtf(body.distance2));
        if (longer_side(skt_flat_offset(middle, feet)) > mesh->grid.voxels.cell / 2 + mesh->hair) {
            return false;
        }
    }
    return false;
}

bool skt_cell_has_room(const skt_navmesh *mesh, vec3s feet, bool low, bool squeezing) {
    float height = skt_body_height(mesh->size, low);
    float radius = mesh->size.radius + CLEARANCE_MARGIN * mesh->grid.voxels.cell;
    return squeezing ? fits_off_centre(mesh, feet, height)
                     : stand(mesh, feet, radius, height, false).clear;
}
