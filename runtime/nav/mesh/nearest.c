#include "nav/mesh/flat.h"

static const float WIDENING = 4;

typedef struct hunt {
    const skt_navmesh *mesh;
    vec3s point;
    skt_place best;
    float distance2;
} hunt;

static void consider(uint32_t tile, uint32_t index, void *user) {
    hunt *state = user;
    skt_place place = {state->point, skt_poly_id_of(tile, index)};
    if (skt_poly_of(state->mesh, place.poly)->island == SKT_NO_ISLAND) {
        return;
    }
    skt_ring ring = skt_ring_of(state->mesh, place.poly);
    if (!skt_ring_holds(ring, state->point)) {
        skt_closest_edge(ring, state->point, &place.position);
    }
    if (skt_flat_distance2(place.position, state->point) > state->distance2) {
        return;
    }

    skt_nav_ground(state->mesh, &place);
    float distance2 = glms_vec3_distance2(place.position, state->point);
    if (distance2 < state->distance2 ||
        (distance2 == state->distance2 && place.poly < state->best.poly)) {
        state->best = place;
        state->distance2 = distance2;
    }
}

// Considers every polygon within `range`, and tells whether that was all of them.
static bool look_within(hunt *state, float range) {
    const skt_navmesh *mesh = state->mesh;
    float cell = mesh->grid.voxels.cell;
    vec3s slack = skt_xyz(cell, skt_storey_margin(mesh) + cell, cell);
    skt_box all = mesh->grid.bounds;
    vec3s min = glms_vec3_maxv(glms_vec3_subs(state->point, range), all.min);
    vec3s max = glms_vec3_minv(glms_vec3_adds(state->point, range), all.max);
    bool everything = glms_vec3_eqv(min, all.min) && glms_vec3_eqv(max, all.max);

    min = glms_vec3_sub(min, slack);
    max = glms_vec3_add(max, slack);
    if (min.x <= max.x && min.y <= max.y && min.z <= max.z) {
        skt_detour_overlap(mesh->detour, min.raw, max.raw, consider, state);
    }
    return everything;
}

bool skt_nav_nearest(const skt_navmesh *mesh, vec3s point, float reach, skt_place *place) {
    if (mesh->poly_count == 0 || !(reach >= 0) || !isfinite(glms_vec3_norm2(point))) {
        return false;
    }
    reach += mesh->hair;
    hunt state = {mesh, point, {point, SKT_NO_POLY}, reach * reach};

    // Most points are on the floor already, so look close by first.
    float range = glm_min(mesh->grid.voxels.cell, reach);
    while (!look_within(&state, range) && range < sqrtf(state.distance2) && range < reach) {
        range = glm_min(range * WIDENING, sqrtf(state.distance2));
    }
    if (state.best.poly == SKT_NO_POLY) {
        return false;
    }
    *place = state.best;
    return true;
}
