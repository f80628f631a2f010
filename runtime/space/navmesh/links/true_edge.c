#include "space/navmesh/links/true_edge.h"

#include "space/navmesh/mesh/flat.h"

enum {
    TRUE_EDGE_STEPS = 8, // of half a radius
    TRUE_EDGE_HALVINGS = 5,
    CORNER_LINES = 9, // across a radius
};

// In radii.
static const float USUAL_TRUE_EDGE = 1.5F;
static const float CLOSE = 0.025F;

// Sets the height of `feet` to a floor triangle's, if they are over it.
static bool stand_on(const skt_triangle *triangle, vec3s *feet) {
    const vec3s *corners = triangle->corners;
    float weights[3];
    for (int i = 0; i < 3; i++) {
        weights[i] = skt_leftness(corners[(i + 1) % 3], corners[(i + 2) % 3], *feet);
    }
    float total = weights[0] + weights[1] + weights[2];
    if (!(weights[0] * total > 0 && weights[1] * total > 0 && weights[2] * total > 0)) {
        return false;
    }
    feet->y =
        (weights[0] * corners[0].y + weights[1] * corners[1].y + weights[2] * corners[2].y) / total;
    return true;
}

// Moves `feet` up or down on to floor within a step of them, if there is any. `under` is the
// triangle that they last stood on, which spares most of the rays.
static bool find_footing(const skt_navmesh *mesh, vec3s *feet, skt_triangle *under) {
    if (!stand_on(under, feet)) {
        float step = glm_max(mesh->size.climb, mesh->size.radius);
        skt_bvh_hit contact;
        if (!skt_bvh_ray(mesh->geometry->bvh, skt_along(*feet, SKT_UP, step), skt_xyz(0, -1, 0),
                         2 * step, SKT_ALL_LAYERS, &contact) ||
            contact.normal.y < mesh->least_floor_normal) {
            return false;
        }
        feet->y = contact.position.y;
        *under = skt_bvh_triangle(mesh->geometry->bvh, contact.triangle);
    }
    return !skt_nav_is_barred(mesh, *feet);
}

float skt_true_edge_distance(const skt_navmesh *mesh, vec3s feet, vec3s direction) {
    float stride = mesh->size.radius / 2;
    float distance = 0;
    int halvings = 0;
    skt_triangle under = {0};
    for (int steps = 0; halvings <= TRUE_EDGE_HALVINGS; steps++) {
        if (halvings == 0 && steps == TRUE_EDGE_STEPS) {
            return USUAL_TRUE_EDGE *
                   mesh->size.radius; // the floor goes on, under whatever ends the mesh
        }
        vec3s next = skt_along(feet, direction, stride);
        bool holds = find_footing(mesh, &next, &under);
        if (holds) {
            feet = next;
            distance += stride;
        }
        if (!holds || halvings > 0) {
            stride /= 2;
            halvings++;
        }
    }
    return distance + stride;
}

vec3s skt_farthest_true_edge(const skt_navmesh *mesh, vec3s feet, vec3s direction) {
    vec3s aside = glms_vec3_cross(SKT_UP, direction);
    vec3s best = feet;
    float farthest = 0;
    for (int i = 0; i < CORNER_LINES; i++) {
        int offset = i % 2 ? (i + 1) / 2 : -i / 2; // 0, 1, -1, 2 and so on
        vec3s start = skt_along(feet, aside, mesh->size.radius * (float)offset / CORNER_LINES);
        float true_edge = skt_true_edge_distance(mesh, start, direction);
        if (true_edge > farthest + CLOSE * mesh->size.radius) {
            farthest = true_edge;
            best = skt_along(start, direction, true_edge);
        }
    }
    return best;
}
