#include "space/navmesh/mesh/flat.h"

static const float WIDENING = 4;

// The bake moves an edge by up to a cell, so a smaller difference tells nothing.
static const float TIE_CELLS = 1.1F;
static const float SAME_SIDE_COSINE = 0.7F;

typedef struct hunt {
    const skt_navmesh *mesh;
    skt_poly_id from; // unless SKT_NO_POLY, only floor that this leads to counts
    vec3s point;
    skt_place best;
    float distance2;
} hunt;

static void consider(uint32_t tile, uint32_t index, void *user) {
    hunt *state = user;
    skt_place place = {state->point, skt_poly_id_of(tile, index)};
    if (skt_island_of(state->mesh, place.poly) == SKT_NO_ISLAND ||
        (state->from != SKT_NO_POLY && !skt_nav_reachable(state->mesh, state->from, place.poly))) {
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

// Visits every polygon within `range`, and tells whether that was all of them.
static bool each_poly_within(const skt_navmesh *mesh, vec3s point, float range,
                             skt_overlap_visitor *visit, void *user) {
    float cell = mesh->grid.voxels.cell;
    vec3s slack = skt_xyz(cell, skt_storey_margin(mesh) + cell, cell);
    skt_box all = mesh->grid.bounds;
    vec3s min = glms_vec3_maxv(glms_vec3_subs(point, range), all.min);
    vec3s max = glms_vec3_minv(glms_vec3_adds(point, range), all.max);
    bool everything = glms_vec3_eqv(min, all.min) && glms_vec3_eqv(max, all.max);

    min = glms_vec3_sub(min, slack);
    max = glms_vec3_add(max, slack);
    if (min.x <= max.x && min.y <= max.y && min.z <= max.z) {
        skt_polys_touching(mesh, (skt_box){min, max}, visit, user);
    }
    return everything;
}

static bool run_hunt(hunt *state, float reach) {
    const skt_navmesh *mesh = state->mesh;
    vec3s point = state->point;
    if (mesh->poly_count == 0 || !(reach >= 0) || !isfinite(glms_vec3_norm2(point))) {
        return false;
    }
    reach += mesh->epsilon;
    state->best = (skt_place){point, SKT_NO_POLY};
    state->distance2 = reach * reach;

    // Most points are on the floor already, so look close by first.
    float range = glm_min(mesh->grid.voxels.cell, reach);
    while (!each_poly_within(mesh, point, range, consider, state) &&
           range < sqrtf(state->distance2) && range < reach) {
        range = glm_min(range * WIDENING, sqrtf(state->distance2));
    }
    return state->best.poly != SKT_NO_POLY;
}

bool skt_nav_nearest(const skt_navmesh *mesh, vec3s point, float reach, skt_place *place) {
    hunt state = {.mesh = mesh, .from = SKT_NO_POLY, .point = point};
    if (!run_hunt(&state, reach)) {
        return false;
    }
    *place = state.best;
    return true;
}

bool skt_nav_nearest_underfoot(const skt_navmesh *mesh, vec3s point, float reach,
                               skt_place *place) {
    if (!skt_nav_nearest(mesh, point, reach, place)) {
        return false;
    }
    float step = mesh->size.climb + mesh->grid.voxels.cell;
    if (skt_same_spot(place->position, point) || fabsf(place->position.y - point.y) > step ||
        skt_flat_distance(place->position, point) > step + mesh->size.radius) {
        return true;
    }
    skt_place beyond = skt_nav_slide(mesh, *place, point).end;
    skt_nav_ground(mesh, &beyond);
    bool is_nearer =
        skt_flat_distance2(beyond.position, point) < skt_flat_distance2(place->position, point);
    if (is_nearer && glms_vec3_distance(beyond.position, point) <= reach) {
        *place = beyond;
    }
    return true;
}

// Looks among the places that are about as near as the best, for the one nearest to the body.
typedef struct tie_break {
    const hunt *found;
    vec3s body;
    float limit2; // the square of the farthest from the point that counts as a tie
    skt_place best;
} tie_break;

static void consider_tie(uint32_t tile, uint32_t index, void *user) {
    tie_break *state = user;
    hunt one = *state->found;
    one.best.poly = SKT_NO_POLY;
    one.distance2 = state->limit2;
    consider(tile, index, &one);
    if (one.best.poly == SKT_NO_POLY) {
        return;
    }
    float own = glms_vec3_distance2(one.best.position, state->body);
    float known = glms_vec3_distance2(state->best.position, state->body);
    if (own < known || (own == known && one.best.poly < state->best.poly)) {
        state->best = one.best;
    }
}

static skt_place break_tie(const hunt *found, const skt_approach_query *query) {
    float distance = sqrtf(found->distance2);
    float limit = glm_min(distance + TIE_CELLS * found->mesh->grid.voxels.cell, query->reach);
    limit = distance <= query->enough ? glm_min(limit, query->enough) : limit;
    tie_break state = {found, query->from.position, limit * limit, found->best};
    each_poly_within(found->mesh, found->point, limit, consider_tie, &state);

    // Along one edge the very nearest place is the better.
    vec3s side = skt_direction_or(skt_flat_offset(found->point, found->best.position), SKT_ZERO);
    vec3s other = skt_direction_or(skt_flat_offset(found->point, state.best.position), SKT_ZERO);
    bool is_other_side = !glms_vec3_eq(side, 0) && skt_flat_dot(side, other) < SAME_SIDE_COSINE;
    return is_other_side ? state.best : found->best;
}

bool skt_nav_nearest_reachable(const skt_navmesh *mesh, const skt_approach_query *query,
                               skt_place *place) {
    hunt state = {.mesh = mesh, .from = query->from.poly, .point = query->point};
    if (!run_hunt(&state, query->reach)) {
        return false;
    }
    *place = break_tie(&state, query);
    return true;
}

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

void skt_nav_settle(const skt_navmesh *mesh, skt_place *place) {
    skt_ring ring = skt_ring_of(mesh, place->poly);
    if (!skt_ring_holds(ring, place->position)) {
        skt_closest_edge(ring, place->position, &place->position);
    }
    skt_nav_ground(mesh, place);
}
