// Takes a weighted corridor back from each sprint-jump to the start of its run-up, and forward
// again in line.
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/transition.h"

// A run from the very end of a stretch would have to graze whatever ends it.
static const float INSET = 0.01F; // metres

// Adds a step; one that goes straight back undoes the one before.
static bool extend(skt_weighted_corridor *weighted, skt_step step) {
    const skt_edge *last =
        weighted->count > 0 ? weighted->steps[weighted->count - 1].crossing.right : NULL;
    if (last && step.crossing.right && last->portal == step.crossing.right->portal) {
        weighted->count--;
        return true;
    }
    return SKT_APPEND(weighted->steps, weighted->count, weighted->capacity, step);
}

static bool add_mark(skt_weighted_corridor *weighted, skt_place place) {
    return extend(weighted, (skt_step){.kind = SKT_STEP_MARK, .behind = place.poly, .mark = place});
}

// The share of a crossing at which the line from `a` to `b` meets it.
static float share_met(skt_crossing crossing, vec3s a, vec3s b) {
    float right = skt_leftness(a, b, crossing.right->start);
    float left = skt_leftness(a, b, *crossing.left);
    return right != left ? glm_clamp_zo(right / (right - left)) : 0;
}

// Moves `at` along a line to `to`, or to a wall in the way. Going back, every edge crossed is a
// step; on the run itself, there is a mark wherever the floor changes.
static bool follow_line(skt_search *search, const skt_navmesh *mesh, skt_place *at, vec3s to,
                        bool running) {
    vec3s from = at->position;
    for (uint32_t i = 0; i < mesh->poly_count + SKT_MOST_AROUND_VERTEX; i++) {
        uint32_t edge = skt_exit_towards(mesh, (skt_place){from, at->poly}, to);
        search->work++;
        if (edge == SKT_NO_EDGE) {
            at->position = to;
            break;
        }
        skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, at->poly), edge);
        float share = share_met(crossing, from, to);
        at->position = skt_on_segment(crossing.right->start, *crossing.left, share);
        if (crossing.right->neighbour == SKT_NO_POLY) {
            break;
        }
        skt_step step = skt_step_across(mesh, at->poly, edge);
        step.share = share;
        at->poly = crossing.right->neighbour;
        bool ok = running ? step.kind == SKT_STEP_PASS || add_mark(&search->spare_weighted, *at)
                          : extend(&search->spare_weighted, step);
        if (!ok) {
            return false;
        }
    }
    return true;
}

static bool add_run_up(skt_search *search, const skt_navmesh *mesh, skt_step *jump) {
    const skt_link *link = jump->link;
    float width = skt_flat_distance(link->from[0], link->from[1]);
    float inset = width > 2 * INSET ? INSET / width : 0.5F;
    jump->share = glm_clamp(jump->share, inset, 1 - inset);

    vec3s take_off = skt_at_share(link->from, jump->share);
    skt_place at = {take_off, link->from_poly};
    return follow_line(search, mesh, &at, skt_run_up_start(link, jump->share), false) &&
           add_mark(&search->spare_weighted, at) && follow_line(search, mesh, &at, take_off, true);
}

bool skt_add_run_ups(skt_search *search, const skt_navmesh *mesh) {
    skt_weighted_corridor old = search->weighted;
    skt_weighted_corridor *fresh = &search->spare_weighted;
    fresh->count = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        skt_step step = old.steps[i];
        if ((skt_needs_run_up(&step) && !add_run_up(search, mesh, &step)) ||
            !SKT_APPEND(fresh->steps, fresh->count, fresh->capacity, step)) {
            return false;
        }
    }
    // Copied back and not swapped, so that a route asked for twice allocates only the first time.
    if (!SKT_RESERVE(search->weighted.steps, search->weighted.capacity, fresh->count)) {
        return false;
    }
    memcpy(search->weighted.steps, fresh->steps, fresh->count * sizeof *fresh->steps);
    search->weighted.count = fresh->count;
    return true;
}
