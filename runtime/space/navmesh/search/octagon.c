#include "space/navmesh/search/octagon.h"

#include "space/navmesh/mesh/flat.h"

static const float DIAGONAL = 0.70710678F;
static const float LEAST_SLACK = 0.005F;

static vec3s side_normal(uint32_t side) {
    const float x[SKT_OUTLINE_SIDES] = {1, DIAGONAL, 0, -DIAGONAL, -1, -DIAGONAL, 0, DIAGONAL};
    return skt_xyz(x[side % SKT_OUTLINE_SIDES], 0, x[(side + 6) % SKT_OUTLINE_SIDES]);
}

static bool spans(const skt_outline *outline, float height) {
    return height > outline->lowest && height < outline->highest;
}

// Moves the nearest side in, until an end of the trip is outside. False if it is in the blocker.
static bool leave_out(skt_outline *outline, const skt_blocker *blocker, vec3s end) {
    if (!spans(outline, end.y)) {
        return true;
    }
    if (skt_flat_distance(skt_box_clamp(blocker->box, end), end) <= blocker->radius) {
        return false;
    }
    vec3s offset = skt_flat_offset(outline->centre, end);
    uint32_t nearest = 0;
    float least_depth = INFINITY;
    for (uint32_t i = 0; i < SKT_OUTLINE_SIDES; i++) {
        float depth = outline->sides[i] - skt_flat_dot(side_normal(i), offset);
        if (depth < least_depth) {
            least_depth = depth;
            nearest = i;
        }
    }
    outline->sides[nearest] -= glm_max(least_depth, 0);
    return true;
}

bool skt_outline_near(const skt_bypass_query *query, uint32_t blocker, skt_box area,
                      skt_outline *outline) {
    const skt_blocker *item = &query->blockers->items[blocker];
    const skt_navmesh *mesh = query->mesh;
    float slack = LEAST_SLACK + 2 * mesh->hair;
    float clearance = item->radius + mesh->size.radius + slack;
    skt_box box = item->box;
    if (box.min.x - clearance > area.max.x || box.max.x + clearance < area.min.x ||
        box.min.z - clearance > area.max.z || box.max.z + clearance < area.min.z) {
        return false;
    }

    // A body steps over a low obstacle, but never over an agent.
    *outline = (skt_outline){
        .centre = glms_vec3_center(box.min, box.max),
        .lowest = box.min.y - mesh->size.height,
        .highest = box.max.y - (item->radius > 0 ? 0 : mesh->size.climb),
        .slack = slack,
    };
    vec3s half = skt_flat_offset(outline->centre, box.max);
    for (uint32_t i = 0; i < SKT_OUTLINE_SIDES; i++) {
        outline->sides[i] = skt_flat_dot(glms_vec3_abs(side_normal(i)), half) + clearance;
    }
    return leave_out(outline, item, query->from) && leave_out(outline, item, query->to);
}

vec3s skt_outline_corner(const skt_outline *outline, uint32_t corner) {
    float first = outline->sides[corner];
    float second = outline->sides[(corner + 1) % SKT_OUTLINE_SIDES];
    vec3s on_first = skt_along(outline->centre, side_normal(corner), first);
    return skt_along(on_first, side_normal(corner + 2), second / DIAGONAL - first);
}

static bool clip(const skt_outline *outline, float inset, vec3s a, vec3s b, float shares[2]) {
    vec3s start = skt_flat_offset(outline->centre, a);
    vec3s span = skt_flat_offset(a, b);
    shares[0] = 0;
    shares[1] = 1;
    for (uint32_t i = 0; i < SKT_OUTLINE_SIDES && shares[0] < shares[1]; i++) {
        float depth = outline->sides[i] - inset - skt_flat_dot(side_normal(i), start);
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

bool skt_outline_clip(const skt_outline *outline, vec3s a, vec3s b, float shares[2]) {
    return clip(outline, 0, a, b, shares);
}

bool skt_outline_stops(const skt_outline *outline, const skt_navmesh *mesh, skt_place from,
                       vec3s to) {
    float shares[2];
    if (!clip(outline, outline->slack, from.position, to, shares)) {
        return false;
    }
    // A leg is straight only from above, so its height there has to be looked up.
    const float probes[] = {(shares[0] + shares[1]) / 2, shares[0], shares[1]};
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        skt_place at = skt_nav_trace(mesh, from, skt_on_segment(from.position, to, probes[i])).end;
        skt_nav_ground(mesh, &at);
        if (spans(outline, at.position.y)) {
            return true;
        }
    }
    return false;
}

bool skt_walk_is_blocked(const skt_bypass_query *query, skt_place from, vec3s to) {
    skt_box area = skt_box_between(from.position, to);
    for (uint32_t i = 0; i < query->blockers->count; i++) {
        skt_outline outline;
        if (skt_outline_near(query, i, area, &outline) &&
            skt_outline_stops(&outline, query->mesh, from, to)) {
            return true;
        }
    }
    return false;
}
