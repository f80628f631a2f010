// The nearest place to a point in a pit or a wall, on the side where a body is.
#include "space/navmesh/mesh/flat.h"

enum {
    MOST_SAMPLES = 64
};

static bool is_on_floor(const skt_navmesh *mesh, vec3s point, skt_place nearest) {
    return skt_flat_distance(point, nearest.position) <= mesh->grid.voxels.cell &&
           fabsf(point.y - nearest.position.y) <= mesh->size.climb + mesh->epsilon;
}

static bool has_floor_between(const skt_navmesh *mesh, vec3s edge, vec3s point) {
    float radius = mesh->size.radius;
    int samples = (int)glm_min(skt_flat_distance(edge, point) / radius, MOST_SAMPLES);
    for (int i = 1; i < samples; i++) {
        vec3s sample = skt_on_segment(edge, point, (float)i / (float)samples);
        skt_place floor;
        if (skt_nav_nearest(mesh, sample, mesh->size.climb, &floor) &&
            skt_flat_distance(floor.position, sample) <= mesh->epsilon) {
            return true;
        }
    }
    return false;
}

// The near edge of the gap that holds the point, if the nearest place is on its far edge.
static bool find_near_edge(const skt_navmesh *mesh, skt_place from, vec3s point, skt_place nearest,
                           skt_place *edge) {
    skt_walk walk = skt_nav_trace(mesh, from, point);
    if (!walk.hit_wall) {
        return false;
    }
    *edge = skt_nav_slide(mesh, walk.end, point).end;
    skt_nav_ground(mesh, edge);
    float beyond = skt_flat_dot(skt_flat_offset(edge->position, point),
                                skt_flat_offset(point, nearest.position));
    return beyond > 0 && fabsf(edge->position.y - nearest.position.y) < mesh->size.height &&
           !skt_nav_straight(mesh, *edge, nearest) &&
           !has_floor_between(mesh, edge->position, point);
}

bool skt_nav_nearest_on_side(const skt_navmesh *mesh, skt_place from, vec3s point, float reach,
                             skt_place *place) {
    if (!skt_nav_nearest_underfoot(mesh, point, reach, place)) {
        return false;
    }
    if (from.poly == SKT_NO_POLY || is_on_floor(mesh, point, *place)) {
        return true;
    }
    skt_place own;
    if (!skt_nav_reachable(mesh, from.poly, place->poly) &&
        skt_nav_nearest_reachable(mesh, &(skt_approach_query){from, point, reach, 0}, &own)) {
        *place = own;
    }
    if (find_near_edge(mesh, from, point, *place, &own) &&
        glms_vec3_distance(own.position, point) <= reach) {
        *place = own;
    }
    return true;
}
