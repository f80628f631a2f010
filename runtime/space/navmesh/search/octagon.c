#include "space/navmesh/search/octagon.h"

#include "space/navmesh/mesh/flat.h"

static const float DIAGONAL = 0.70710678F;
static const float LEAST_SLACK = 0.005F;

static vec3s side_normal(uint32_t side) {
    const float x[SKT_OCTAGON_SIDES] = {1, DIAGONAL, 0, -DIAGONAL, -1, -DIAGONAL, 0, DIAGONAL};
    return skt_xyz(x[side % SKT_OCTAGON_SIDES], 0, x[(side + 6) % SKT_OCTAGON_SIDES]);
}

static bool spans(const skt_octagon *octagon, float height) {
    return height > octagon->lowest && height < octagon->highest;
}

// Moves the nearest side in, until an end of the route is outside. False if it is in the blocker.
static bool leave_out(skt_octagon *octagon, const skt_blocker *blocker, vec3s end) {
    if (!spans(octagon, end.y)) {
        return true;
    }
    if (glms_vec3_norm(skt_flat(skt_offset_from_obb(blocker->shape, end))) <= blocker->radius) {
        return false;
    }
    vec3s offset = skt_flat_offset(octagon->centre, end);
    uint32_t nearest = 0;
    float least_depth = INFINITY;
    for (uint32_t i = 0; i < SKT_OCTAGON_SIDES; i++) {
        float depth = octagon->sides[i] - skt_flat_dot(side_normal(i), offset);
        if (depth < least_depth) {
            least_depth = depth;
            nearest = i;
        }
    }
    octagon->sides[nearest] -= glm_max(least_depth, 0);
    return true;
}

bool skt_octagon_near(const skt_bypass_query *query, uint32_t blocker, skt_box area,
                      skt_octagon *octagon) {
    const skt_blocker *item = &query->blockers->items[blocker];
    const skt_navmesh *mesh = query->mesh;
    float slack = LEAST_SLACK + 2 * mesh->epsilon;
    float clearance = item->radius + mesh->size.radius + slack;
    skt_box box = skt_obb_bounds(item->shape);
    if (box.min.x - clearance > area.max.x || box.max.x + clearance < area.min.x ||
        box.min.z - clearance > area.max.z || box.max.z + clearance < area.min.z) {
        return false;
    }

    // A body steps over a low obstacle, but never over an agent.
    *octagon = (skt_octagon){
        .centre = glms_vec3_center(box.min, box.max),
        .lowest = box.min.y - mesh->size.height,
        .highest = box.max.y - (item->radius > 0 ? 0 : mesh->size.climb),
        .slack = slack,
    };
    vec3s half = skt_flat_offset(octagon->centre, item->shape.box.max);
    for (uint32_t i = 0; i < SKT_OCTAGON_SIDES; i++) {
        vec3s normal = skt_unturned(item->shape.turn, side_normal(i));
        octagon->sides[i] = skt_flat_dot(glms_vec3_abs(normal), half) + clearance;
    }
    return leave_out(octagon, item, query->from) && leave_out(octagon, item, query->to);
}

vec3s skt_octagon_corner(const skt_octagon *octagon, uint32_t corner) {
    float first = octagon->sides[corner];
    float second = octagon->sides[(corner + 1) % SKT_OCTAGON_SIDES];
    vec3s on_first = skt_along(octagon->centre, side_normal(corner), first);
    return skt_along(on_first, side_normal(corner + 2), second / DIAGONAL - first);
}

static bool clip(const skt_octagon *octagon, float inset, vec3s a, vec3s b, float shares[2]) {
    vec3s start = skt_flat_offset(octagon->centre, a);
    vec3s span = skt_flat_offset(a, b);
    shares[0] = 0;
    shares[1] = 1;
    for (uint32_t i = 0; i < SKT_OCTAGON_SIDES && shares[0] < shares[1]; i++) {
        float depth = octagon->sides[i] - inset - skt_flat_dot(side_normal(i), start);
        float outwards = skt_flat_dot(side_normal(i), span);
        if (outwards > 0) {
            shares[1] = glm_min(shares[1], depth / outwards);
        } else if (outwards < 0) {
            shares[0] = glm_max(shares[0], depth / outwards);
        } else if (depth <= 0) {
            return false;
        }
    }
    return shares[0] < shares[1];
}

bool skt_octagon_clip(const skt_octagon *octagon, vec3s a, vec3s b, float shares[2]) {
    return clip(octagon, 0, a, b, shares);
}

bool skt_octagon_blocks(const skt_octagon *octagon, const skt_navmesh *mesh, skt_place from,
                        vec3s to) {
    float shares[2];
    if (!clip(octagon, octagon->slack, from.position, to, shares)) {
        return false;
    }
    // A leg is straight only from above, so its height there has to be looked up.
    const float probes[] = {(shares[0] + shares[1]) / 2, shares[0], shares[1]};
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        skt_place at = skt_nav_trace(mesh, from, skt_on_segment(from.position, to, probes[i])).end;
        skt_nav_ground(mesh, &at);
        if (spans(octagon, at.position.y)) {
            return true;
        }
    }
    return false;
}

bool skt_walk_is_blocked(const skt_bypass_query *query, skt_place from, vec3s to) {
    skt_box area = skt_box_between(from.position, to);
    for (uint32_t i = 0; i < query->blockers->count; i++) {
        skt_octagon octagon;
        if (skt_octagon_near(query, i, area, &octagon) &&
            skt_octagon_blocks(&octagon, query->mesh, from, to)) {
            return true;
        }
    }
    return false;
}
