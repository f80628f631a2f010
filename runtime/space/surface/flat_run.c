#include "space/surface/flat_run.h"

// In radii: how far the surface may be from where it is expected.
static const float SLACK = 0.03F;

// How far a line from a point on a triangle goes before it leaves that.
static float distance_across(const skt_triangle *triangle, vec3s point, vec3s direction,
                             vec3s normal) {
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3s corner = triangle->corners[i];
        vec3s outward =
            glms_vec3_cross(glms_vec3_sub(triangle->corners[(i + 1) % 3], corner), normal);
        float pace = glms_vec3_dot(outward, direction);
        if (pace > 0) {
            least = glm_min(least, glms_vec3_dot(outward, glms_vec3_sub(corner, point)) / pace);
        }
    }
    return least < INFINITY ? glm_max(least, 0) : 0;
}

// One ray serves for as far as the triangle that it meets goes.
bool skt_is_held_up(const skt_crawl_sphere *sphere, vec3s from, vec3s to, vec3s normal,
                    uint32_t *queries) {
    float radius = sphere->radius;
    float length = glms_vec3_distance(from, to);
    vec3s direction = skt_direction_or(glms_vec3_sub(to, from), SKT_ZERO);
    float reached = 0;
    while (true) {
        skt_bvh_hit hit;
        ++*queries;
        if (!skt_bvh_ray(sphere->bvh, skt_along(from, direction, reached), glms_vec3_negate(normal),
                         (1 + SLACK) * radius, SKT_ALL_LAYERS, &hit) ||
            hit.back_face) {
            return false;
        }
        skt_triangle under = skt_bvh_triangle(sphere->bvh, hit.triangle);
        if (sphere->avoided >> under.layer & 1U) {
            return false;
        }
        float across = distance_across(&under, hit.position, direction, normal);
        float fall = fabsf(glms_vec3_dot(hit.normal, direction));
        reached += fall * across > SLACK * radius ? SLACK * radius / fall : across;
        if (reached >= length) {
            return true;
        }
        reached = glm_min(reached + radius, length);
    }
}

bool skt_is_flat_run(const skt_crawl_sphere *sphere, vec3s from, vec3s to, vec3s normal,
                     uint32_t *queries) {
    *queries += 2;
    return !skt_bvh_touches(sphere->bvh, from, to, (1 - SLACK) * sphere->radius) &&
           skt_is_held_up(sphere, from, to, normal, queries);
}
