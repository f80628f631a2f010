#include "space/navmesh/mesh/heuristic.h"

// Landmarks measure to the middles of portals, which says little about a short route or the last
// stretch of a long one. There the straight line to the goal guides the search instead.
static const float SHORT_ROUTE = 4;       // tiles
static const float LANDMARK_SLACK = 0.5F; // tiles
// Trusting landmarks this much halves the search, and makes routes under 1% longer on average.
static const float LANDMARK_WEIGHT = 1.1F;

static void lower_distances(skt_landmark_distances *landmarks, const skt_landmark_distances *portal,
                            int rest) {
    for (int k = 0; k < SKT_LANDMARKS; k++) {
        int through = portal->distances[k] + rest;
        int known = landmarks->distances[k];
        landmarks->distances[k] = (int16_t)(through < known ? through : known);
    }
}

static skt_landmark_distances distances_of(const skt_navmesh *mesh, skt_place place, float unit) {
    skt_landmark_distances landmarks;
    for (int k = 0; k < SKT_LANDMARKS; k++) {
        landmarks.distances[k] = INT16_MAX;
    }
    skt_ring ring = skt_ring_of(mesh, place.poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour != SKT_NO_POLY) {
            vec3s middle = skt_middle_of(skt_crossing_of(ring, i));
            float rest = glms_vec3_distance(middle, place.position) / unit;
            lower_distances(&landmarks, &mesh->landmarks[ring.edges[i].portal],
                            (int)glm_min(rest, INT16_MAX));
        }
    }
    return landmarks;
}

skt_heuristic skt_heuristic_to(const skt_navmesh *mesh, skt_place from, skt_place goal) {
    uint32_t island = skt_island_of(mesh, goal.poly);
    float unit = mesh->islands[island].landmark_unit;
    float tile = skt_tile_size(&mesh->grid);
    skt_heuristic heuristic = {.goal = distances_of(mesh, goal, unit),
                               .scale = unit * LANDMARK_WEIGHT,
                               .slack = LANDMARK_SLACK * tile};
    float length = glms_vec3_distance(from.position, goal.position);
    if (skt_island_of(mesh, from.poly) == island) {
        skt_landmark_distances start = distances_of(mesh, from, unit);
        length = skt_landmark_bound(&start, &heuristic.goal) * unit;
    }
    heuristic.is_long = length > SHORT_ROUTE * tile;
    return heuristic;
}

bool skt_is_shortcut(const skt_navmesh *mesh, const skt_link *link) {
    uint32_t island = skt_island_of(mesh, link->from_poly);
    if (skt_island_of(mesh, link->to_poly) != island) {
        return true;
    }
    float unit = mesh->islands[island].landmark_unit;
    skt_place from = {glms_vec3_center(link->from[0], link->from[1]), link->from_poly};
    skt_place to = {glms_vec3_center(link->to[0], link->to[1]), link->to_poly};
    skt_landmark_distances near = distances_of(mesh, from, unit);
    skt_landmark_distances far = distances_of(mesh, to, unit);
    float gain =
        skt_landmark_bound(&near, &far) * unit - glms_vec3_distance(from.position, to.position);
    return gain > LANDMARK_SLACK * skt_tile_size(&mesh->grid);
}
