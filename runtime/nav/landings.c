#include "nav/landings.h"

#include <stdlib.h>

#include "base/memory.h"
#include "nav/brinks.h"
#include "nav/flat.h"
#include "nav/walk.h"

static void collect(uint32_t tile, uint32_t index, void *user) {
    skt_nearby *nearby = user;
    skt_poly_id id = skt_poly_id_of(tile, index);
    if (skt_nav_is_low(nearby->mesh, id)) {
        return;
    }
    if (!SKT_RESERVE(nearby->polys, nearby->capacity, nearby->count + 1)) {
        nearby->out_of_memory = true;
        return;
    }
    skt_ring ring = skt_ring_of(nearby->mesh, id);
    nearby->polys[nearby->count++] = (skt_nearby_poly){id, ring, skt_ring_bounds(ring)};
}

static int compare_ids(const void *a, const void *b) {
    skt_poly_id first = ((const skt_nearby_poly *)a)->id;
    skt_poly_id second = ((const skt_nearby_poly *)b)->id;
    return (first > second) - (first < second);
}

bool skt_gather_nearby(skt_nearby *nearby, vec3s a, vec3s b) {
    const skt_navmesh *mesh = nearby->mesh;
    float reach = skt_longest_crossing(mesh, -skt_most_fall(mesh));
    float slack = 2 * skt_storey_margin(mesh);
    vec3s min =
        glms_vec3_sub(glms_vec3_minv(a, b), skt_xyz(reach, skt_most_fall(mesh) + slack, reach));
    vec3s max =
        glms_vec3_add(glms_vec3_maxv(a, b), skt_xyz(reach, skt_most_rise(mesh) + slack, reach));
    for (int axis = 0; axis < 3; axis += 2) {
        min.raw[axis] = glm_max(min.raw[axis], mesh->grid.bounds.min.raw[axis] - slack);
        max.raw[axis] = glm_min(max.raw[axis], mesh->grid.bounds.max.raw[axis] + slack);
    }
    nearby->count = 0;
    skt_detour_overlap(mesh->detour, min.raw, max.raw, collect, nearby);
    if (nearby->count > 1) {
        qsort(nearby->polys, nearby->count, sizeof *nearby->polys, compare_ids);
    }
    return !nearby->out_of_memory;
}

// The part of a line that is inside a polygon.
typedef struct passage {
    float enter, leave;
} passage;

static bool passes_wide(skt_box box, vec3s from, vec3s direction) {
    vec3s half = glms_vec3_scale(skt_flat_offset(box.min, box.max), 0.5F);
    vec3s middle = glms_vec3_add(skt_flat_offset(from, box.min), half);
    float width = half.x * fabsf(direction.z) + half.z * fabsf(direction.x);
    float depth = half.x * fabsf(direction.x) + half.z * fabsf(direction.z);
    return fabsf(skt_flat_cross(direction, middle)) > width ||
           skt_flat_dot(direction, middle) < -depth;
}

static passage pass_through(skt_ring ring, vec3s from, vec3s direction) {
    passage inside = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s side = skt_flat_offset(ring.edges[i].start, skt_edge_end(ring, i));
        float depth = skt_flat_cross(side, skt_flat_offset(ring.edges[i].start, from));
        float rate = skt_flat_cross(side, direction);
        if (rate > 0 && -depth / rate > inside.enter) {
            inside.enter = -depth / rate;
        } else if (rate < 0) {
            inside.leave = glm_min(inside.leave, -depth / rate);
        } else if (rate == 0 && depth < 0) {
            inside.leave = -INFINITY;
        }
    }
    return inside;
}

// Edges in line with each other tie for the entry, so the point itself has to tell them apart.
static bool enters_by_open_edge(const skt_navmesh *mesh, skt_ring ring, vec3s point) {
    vec3s closest;
    return skt_is_open(mesh, &ring.edges[skt_closest_edge(ring, point, &closest)]);
}

static bool land_on(const skt_navmesh *mesh, const skt_nearby_poly *poly, vec3s from,
                    vec3s direction, float past_lip, skt_landing *landing) {
    passage inside = pass_through(poly->ring, from, direction);
    if (inside.enter > inside.leave || inside.leave <= 0) {
        return false;
    }
    bool beneath =
        poly->bounds.min.y < from.y && inside.enter < past_lip && past_lip <= inside.leave;
    float distance = beneath ? past_lip : inside.enter;
    skt_place place = {skt_along(from, direction, distance), poly->id};
    if (!beneath &&
        (distance <= mesh->hair || !enters_by_open_edge(mesh, poly->ring, place.position))) {
        return false;
    }
    skt_nav_ground(mesh, &place);
    float rise = place.position.y - from.y;
    *landing = (skt_landing){place, distance, beneath};
    return rise <= skt_most_rise(mesh) && -rise <= skt_most_fall(mesh) &&
           distance <= glm_max(skt_longest_crossing(mesh, rise), past_lip);
}

uint32_t skt_find_landings(const skt_nearby *nearby, vec3s from, vec3s direction, float lip,
                           skt_landing landings[SKT_MOST_LANDINGS]) {
    const skt_navmesh *mesh = nearby->mesh;
    uint32_t count = 0;
    for (const skt_nearby_poly *poly = nearby->polys; poly < nearby->polys + nearby->count;
         poly++) {
        skt_landing found;
        if (passes_wide(poly->bounds, from, direction) ||
            !land_on(mesh, poly, from, direction, lip + mesh->size.radius, &found)) {
            continue;
        }
        uint32_t slot = count;
        count += count < SKT_MOST_LANDINGS;
        for (; slot > 0 && landings[slot - 1].distance > found.distance; slot--) {
            if (slot < count) {
                landings[slot] = landings[slot - 1];
            }
        }
        if (slot < count) {
            landings[slot] = found;
        }
    }
    return count;
}

// The start of the open edge that ends where this one starts.
static vec3s corner_before(const skt_navmesh *mesh, skt_poly_id poly, uint32_t edge) {
    skt_ring ring = skt_ring_of(mesh, poly);
    vec3s vertex = ring.edges[edge].start;
    for (int turns = 0; turns < SKT_MOST_AROUND_VERTEX && edge < ring.count; turns++) {
        const skt_edge *before = &ring.edges[skt_previous_edge(ring, edge)];
        if (skt_is_open(mesh, before)) {
            return before->start;
        }
        ring = skt_ring_of(mesh, before->neighbour);
        edge = skt_edge_from(ring, vertex);
    }
    return vertex;
}

// Whether a point of an open edge is the nearest part of its outline to `target`, locally.
static bool juts_towards(const skt_navmesh *mesh, skt_poly_id poly, uint32_t edge, vec3s point,
                         vec3s target) {
    skt_ring ring = skt_ring_of(mesh, poly);
    vec3s start = ring.edges[edge].start;
    if (!skt_same_spot(point, start)) {
        return skt_leftness(start, skt_edge_end(ring, edge), target) < 0;
    }
    vec3s before = corner_before(mesh, poly, edge);
    return skt_leftness(before, start, skt_edge_end(ring, edge)) > 0 &&
           skt_flat_dot(skt_flat_offset(start, before), skt_flat_offset(start, target)) <= 0;
}

bool skt_find_narrows(const skt_navmesh *mesh, skt_poly_id poly, uint32_t edge,
                      skt_poly_id other_poly, uint32_t other_edge, vec3s ends[2]) {
    skt_ring ring = skt_ring_of(mesh, poly);
    skt_ring other = skt_ring_of(mesh, other_poly);
    vec3s a = ring.edges[edge].start;
    vec3s b = skt_edge_end(ring, edge);
    vec3s c = other.edges[other_edge].start;
    vec3s d = skt_edge_end(other, other_edge);

    // One end of the narrows is a corner, and each corner is the start of an open edge.
    ends[0] = a;
    ends[1] = skt_closest_on_segment(c, d, a);
    if (skt_share_along(a, b, ends[1]) > 0) {
        ends[0] = skt_closest_on_segment(a, b, c);
        ends[1] = c;
        if (skt_share_along(c, d, ends[0]) > 0) {
            return false;
        }
    }
    return !skt_same_spot(ends[0], b) && !skt_same_spot(ends[1], d) &&
           juts_towards(mesh, poly, edge, ends[0], ends[1]) &&
           juts_towards(mesh, other_poly, other_edge, ends[1], ends[0]);
}
