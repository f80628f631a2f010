#include "space/navmesh/links/landings.h"

#include "base/memory.h"
#include "base/sorting.h"
#include "space/navmesh/mesh/flat.h"

static float flat_gap2(skt_box a, skt_box b) {
    float x = glm_max(glm_max(a.min.x - b.max.x, b.min.x - a.max.x), 0);
    float z = glm_max(glm_max(a.min.z - b.max.z, b.min.z - a.max.z), 0);
    return x * x + z * z;
}

static bool is_across_from(const skt_navmesh *mesh, const skt_mesh_part *own, uint32_t tile) {
    const skt_mesh_part *part = skt_part_of(mesh, skt_poly_id_of(tile, 0));
    return part != own && tile != part->seam_tile && skt_takes_leaps(part);
}

typedef struct gathering {
    skt_nearby *nearby;
    skt_box column;
    float reach;
    bool out_of_memory;
} gathering;

static void gather_tile(uint32_t tile, void *user) {
    gathering *self = user;
    skt_nearby *nearby = self->nearby;
    const skt_navmesh *mesh = nearby->mesh;
    if (nearby->leaving && !is_across_from(mesh, nearby->leaving, tile)) {
        return;
    }
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        skt_poly_id id = skt_poly_id_of(tile, i);
        skt_nearby_poly poly = {.id = id, .ring = skt_ring_of(mesh, id)};
        poly.bounds = skt_ring_bounds(poly.ring);
        if (!skt_nav_is_low(mesh, id) &&
            flat_gap2(poly.bounds, self->column) <= self->reach * self->reach) {
            self->out_of_memory |=
                !SKT_APPEND(nearby->gathered, nearby->gathered_count, nearby->capacity, poly);
        }
    }
}

bool skt_gather_nearby(skt_nearby *nearby, skt_box column) {
    const skt_navmesh *mesh = nearby->mesh;
    gathering work = {nearby, column, skt_longest_crossing(mesh, -skt_most_fall(mesh))};
    skt_each_tile_near(mesh, column, work.reach, gather_tile, &work);
    if (work.out_of_memory) {
        return false;
    }
    nearby->polys = skt_alloc(nearby->gathered_count, sizeof(const skt_nearby_poly *));
    return nearby->polys != NULL;
}

void skt_nearby_free(skt_nearby *nearby) {
    skt_free(nearby->gathered);
    skt_free((void *)nearby->polys);
}

void skt_focus_nearby(skt_nearby *nearby, vec3s a, vec3s b) {
    const skt_navmesh *mesh = nearby->mesh;
    skt_box edge = skt_box_between(a, b);
    // Ground can rise and dip between corners.
    float slack = 2 * skt_storey_margin(mesh);
    float top = edge.max.y + skt_most_rise(mesh) + slack;
    float bottom = edge.min.y - skt_most_fall(mesh) - slack;
    float reach = skt_longest_crossing(mesh, -skt_most_fall(mesh));
    nearby->count = 0;
    for (uint32_t i = 0; i < nearby->gathered_count; i++) {
        skt_box bounds = nearby->gathered[i].bounds;
        nearby->polys[nearby->count] = &nearby->gathered[i];
        nearby->count += (bounds.min.y <= top) & (bounds.max.y >= bottom) &
                         (flat_gap2(bounds, edge) <= reach * reach);
    }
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
                    vec3s direction, float past_true_edge, skt_landing *landing) {
    passage inside = pass_through(poly->ring, from, direction);
    if (inside.enter > inside.leave || inside.leave <= 0) {
        return false;
    }
    bool beneath = poly->bounds.min.y < from.y && inside.enter < past_true_edge &&
                   past_true_edge <= inside.leave;
    float distance = beneath ? past_true_edge : inside.enter;
    skt_place place = {skt_along(from, direction, distance), poly->id};
    if (!beneath &&
        (distance <= mesh->epsilon || !enters_by_open_edge(mesh, poly->ring, place.position))) {
        return false;
    }
    skt_nav_ground(mesh, &place);
    float rise = place.position.y - from.y;
    *landing = (skt_landing){place, distance, beneath};
    return rise <= skt_most_rise(mesh) && -rise <= skt_most_fall(mesh) &&
           distance <= glm_max(skt_longest_crossing(mesh, rise), past_true_edge);
}

uint32_t skt_find_landings(const skt_nearby *nearby, vec3s from, vec3s direction, float true_edge,
                           skt_landing landings[SKT_MOST_LANDINGS]) {
    const skt_navmesh *mesh = nearby->mesh;
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        const skt_nearby_poly *poly = nearby->polys[i];
        skt_landing found;
        if (!passes_wide(poly->bounds, from, direction) &&
            land_on(mesh, poly, from, direction, true_edge + mesh->size.radius, &found)) {
            SKT_RANK(landings, count, SKT_MOST_LANDINGS, distance, found);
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
