// Simplifies walls in two ways, both of which only take floor away, so that a body stays as clear
// of the barriers as it was: a corner of the floor is cut off, or two corners that jut into the
// floor become one, where the edges beside them meet.
#include "base/memory.h"
#include "space/navmesh/floor/contour.h"
#include "space/navmesh/mesh/flat.h"

enum {
    PASSES = 5 // each allows twice what the one before did, so that the cheapest changes go first
};

// In cells: how far a wall may move out, for points that are in line but for rounding.
static const float SLACK = 0.012F;
// A wall moves in by at most this share of the floor that is left in front of it.
static const float NARROWING = 0.2F;

// There is one for each point of the contour, which keeps the places that they started in.
typedef struct node {
    vec3s position;
    uint32_t previous, next;
    uint32_t last;  // the last of the points that it stands for
    uint32_t after; // the point that followed it at first
    float outset;   // how far its edge has moved out
    bool is_gone;
} node;

typedef struct simplifier {
    skt_contour *contour;
    node *nodes;
    uint32_t *living;
    uint32_t living_count;
} simplifier;

// The nodes between `from` and `to` give way to `apex`, or to nothing if that is at `from`.
typedef struct change {
    uint32_t from, to;
    vec3s apex;
    vec3s lost[3]; // the triangle of floor that goes
    float depth;
} change;

static float distance_to_segment(vec3s a, vec3s b, vec3s point) {
    return skt_flat_distance(skt_closest_on_segment(a, b, point), point);
}

// How far the new edges are from the points as they were traced.
static float depth_of(const simplifier *work, const change *plan) {
    const node *nodes = work->nodes;
    float depth = 0;
    float apex_depth = INFINITY;
    vec3s before = work->contour->points[nodes[plan->from].last].position;
    for (uint32_t i = nodes[nodes[plan->from].last].after;; i = nodes[i].after) {
        vec3s point = work->contour->points[i].position;
        apex_depth = glm_min(apex_depth, distance_to_segment(before, point, plan->apex));
        if (i == plan->to) {
            break;
        }
        depth = glm_max(depth,
                        glm_min(distance_to_segment(nodes[plan->from].position, plan->apex, point),
                                distance_to_segment(plan->apex, nodes[plan->to].position, point)));
        before = point;
    }
    return skt_same_spot(plan->apex, nodes[plan->from].position) ? depth
                                                                 : glm_max(depth, apex_depth);
}

static bool is_in_triangle(const vec3s corners[3], vec3s point) {
    return skt_leftness(corners[0], corners[1], point) >= 0 &&
           skt_leftness(corners[1], corners[2], point) >= 0 &&
           skt_leftness(corners[2], corners[0], point) >= 0;
}

static bool is_part_of(const simplifier *work, const change *plan, uint32_t index) {
    const node *nodes = work->nodes;
    return index == plan->from || index == plan->to || index == nodes[plan->from].next ||
           index == nodes[plan->to].previous;
}

// Whether the rest of the contour stays out of the floor that goes, and passages stay wide.
static bool leaves_room(const simplifier *work, const change *plan) {
    vec3s from = work->nodes[plan->from].position;
    vec3s to = work->nodes[plan->to].position;
    bool has_apex = !skt_same_spot(plan->apex, from);
    vec3s way =
        has_apex ? skt_flat_offset(plan->lost[0], plan->lost[1]) : skt_flat_offset(from, to);
    float needed = plan->depth / NARROWING;
    skt_box near = skt_box_join(skt_box_between(plan->lost[0], plan->lost[1]),
                                (skt_box){plan->lost[2], plan->lost[2]});
    near = skt_box_grown(near, needed + SLACK);

    for (uint32_t i = 0; i < work->living_count; i++) {
        const node *other = &work->nodes[work->living[i]];
        vec3s end = work->nodes[other->next].position;
        if (other->is_gone || !skt_boxes_touch(near, skt_box_between(other->position, end))) {
            continue;
        }
        bool is_own = is_part_of(work, plan, work->living[i]);
        if (!is_own && is_in_triangle(plan->lost, other->position)) {
            return false;
        }
        bool is_replaced = is_own && work->living[i] != plan->to;
        if (has_apex && !is_replaced &&
            distance_to_segment(other->position, end, plan->apex) < plan->depth + SLACK) {
            return false;
        }
        bool faces_it = skt_flat_dot(skt_flat_offset(other->position, end), way) < 0 &&
                        skt_leftness(other->position, end, plan->lost[1]) > 0;
        if (!faces_it || is_own || is_part_of(work, plan, other->next)) {
            continue;
        }
        float gap = has_apex ? distance_to_segment(other->position, end, plan->apex)
                             : glm_min(distance_to_segment(from, to, other->position),
                                       distance_to_segment(other->position, end, plan->lost[1]));
        if (gap < needed) {
            return false;
        }
    }
    return true;
}

static bool is_wall(const simplifier *work, uint32_t index) {
    return work->contour->points[index].beyond == SKT_BEYOND_WALL;
}

static bool is_movable(const simplifier *work, uint32_t index) {
    const node *nodes = work->nodes;
    bool is_in_triangle_ring = nodes[nodes[index].next].next == nodes[index].previous;
    return is_wall(work, index) && is_wall(work, nodes[index].previous) && !is_in_triangle_ring &&
           nodes[index].next != nodes[index].previous;
}

static void remove_node(simplifier *work, uint32_t index, float outset) {
    node *gone = &work->nodes[index];
    node *before = &work->nodes[gone->previous];
    gone->is_gone = true;
    before->next = gone->next;
    before->outset = glm_max(before->outset, gone->outset) + outset;
    work->nodes[gone->next].previous = gone->previous;
}

static void drop_if_in_line(simplifier *work, uint32_t index) {
    const node *own = &work->nodes[index];
    const node *before = &work->nodes[own->previous];
    vec3s after = work->nodes[own->next].position;
    float aside = distance_to_segment(before->position, after, own->position);
    float outset = skt_leftness(before->position, after, own->position) > 0 ? aside : 0;
    if (aside < SLACK / 4 && glm_max(before->outset, own->outset) + outset < SLACK) {
        remove_node(work, index, outset);
    }
}

// Where a wall runs along a seam, the two can overlap. The seam then ends where the wall leaves it.
static bool drop_if_doubled_back(simplifier *work, uint32_t index) {
    const node *own = &work->nodes[index];
    skt_contour_point *points = work->contour->points;
    bool ends_seam = skt_is_seam(points[own->previous].beyond) && is_wall(work, index);
    bool starts_seam = skt_is_seam(points[index].beyond) && is_wall(work, own->previous);
    if (own->is_gone || (!ends_seam && !starts_seam) || own->next == own->previous) {
        return false;
    }
    vec3s far_end = work->nodes[ends_seam ? own->previous : own->next].position;
    vec3s wall_end = work->nodes[ends_seam ? own->next : own->previous].position;
    if (distance_to_segment(own->position, far_end, wall_end) > SLACK / 3) {
        return false;
    }
    if (starts_seam) {
        points[own->previous].beyond = points[index].beyond;
    }
    remove_node(work, index, 0);
    return true;
}

static void drop_needless(simplifier *work) {
    for (uint32_t i = 0; i < work->contour->count; i++) {
        if (is_movable(work, i)) {
            drop_if_in_line(work, i);
        }
    }
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (uint32_t i = 0; i < work->contour->count; i++) {
            dropped |= drop_if_doubled_back(work, i);
        }
    }
}

static bool cut_corner(simplifier *work, uint32_t index, float tolerance) {
    const node *own = &work->nodes[index];
    const node *before = &work->nodes[own->previous];
    vec3s after = work->nodes[own->next].position;
    change plan = {
        own->previous, own->next, before->position, {before->position, own->position, after}};
    float aside = distance_to_segment(before->position, after, own->position);
    bool juts = skt_leftness(before->position, after, own->position) > 0;
    if (aside > tolerance || (juts && glm_max(before->outset, own->outset) + aside > SLACK)) {
        return false;
    }
    plan.depth = depth_of(work, &plan);
    if (plan.depth > tolerance || (!juts && !leaves_room(work, &plan))) {
        return false;
    }
    remove_node(work, index, juts ? aside : 0);
    return true;
}

static bool merge_corners(simplifier *work, uint32_t index, float tolerance) {
    node *first = &work->nodes[index];
    const node *second = &work->nodes[first->next];
    vec3s in = skt_flat_offset(work->nodes[first->previous].position, first->position);
    vec3s across = skt_flat_offset(first->position, second->position);
    vec3s out = skt_flat_offset(second->position, work->nodes[second->next].position);
    if (!is_movable(work, first->next) || skt_flat_cross(in, across) >= 0 ||
        skt_flat_cross(across, out) >= 0 || skt_flat_cross(in, out) >= 0) {
        return false;
    }
    vec3s apex =
        skt_along(first->position, in, skt_flat_cross(across, out) / skt_flat_cross(in, out));
    if (!(distance_to_segment(first->position, second->position, apex) <= tolerance)) {
        return false;
    }
    change plan = {first->previous, second->next, apex, {first->position, second->position, apex}};
    plan.depth = depth_of(work, &plan);
    if (plan.depth > tolerance || !leaves_room(work, &plan)) {
        return false;
    }
    first->position = apex;
    first->last = second->last;
    remove_node(work, first->next, 0);
    return true;
}

static void link_nodes(simplifier *work) {
    const skt_contour *contour = work->contour;
    for (uint32_t ring = 0; ring < contour->ring_count; ring++) {
        uint32_t start = skt_ring_start(contour, ring);
        uint32_t end = contour->ring_ends[ring];
        for (uint32_t i = start; i < end; i++) {
            uint32_t next = i + 1 < end ? i + 1 : start;
            work->nodes[i] = (node){.position = contour->points[i].position,
                                    .previous = (i > start ? i : end) - 1,
                                    .next = next,
                                    .last = i,
                                    .after = next};
        }
    }
}

static void keep_living(simplifier *work) {
    skt_contour *contour = work->contour;
    uint32_t count = 0;
    uint32_t i = 0;
    for (uint32_t ring = 0; ring < contour->ring_count; ring++) {
        for (; i < contour->ring_ends[ring]; i++) {
            if (!work->nodes[i].is_gone) {
                contour->points[count] = contour->points[i];
                contour->points[count++].position = work->nodes[i].position;
            }
        }
        contour->ring_ends[ring] = count;
    }
    contour->count = count;
}

static bool run_pass(simplifier *work, float tolerance) {
    work->living_count = 0;
    for (uint32_t i = 0; i < work->contour->count; i++) {
        if (!work->nodes[i].is_gone) {
            work->living[work->living_count++] = i;
        }
    }
    bool changed = false;
    for (uint32_t i = 0; i < work->living_count; i++) {
        uint32_t index = work->living[i];
        if (!work->nodes[index].is_gone && is_movable(work, index)) {
            changed |= cut_corner(work, index, tolerance) || merge_corners(work, index, tolerance);
        }
    }
    return changed;
}

bool skt_simplify_walls(skt_contour *contour, float tolerance) {
    simplifier work = {contour, skt_alloc(contour->count, sizeof *work.nodes),
                       skt_alloc(contour->count, sizeof *work.living)};
    bool ok = work.nodes && work.living;
    if (ok) {
        link_nodes(&work);
        drop_needless(&work);
        for (int pass = PASSES - 1; pass >= 0;) {
            pass -= !run_pass(&work, tolerance / (float)(1 << pass));
        }
        keep_living(&work);
    }
    skt_free(work.nodes);
    skt_free(work.living);
    return ok;
}
