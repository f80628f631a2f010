// A* over portals. Each visit carries the last corner that its string went round and the view from
// there, so costs are close to true walking distances however large the polygons are.
#include "nav/flat.h"
#include "nav/search.h"

static const uint32_t NO_VISIT = UINT32_MAX;
static const float CLOSED = -1;

// Landmarks measure between the middles of portals, which says little about the last stretch of a
// route. This much is taken off, in tiles, and the straight line takes over.
static float LANDMARK_SLACK = 0.5F;
static float LANDMARK_WEIGHT = 1.0F;

// What can be seen from a corner through the portals since.
typedef struct view {
    const vec3s *corner, *right, *left;
    float cost; // of the way to the corner
} view;

typedef struct skt_visit {
    skt_crossing crossing;
    view seen;
    float estimate; // of the whole route; CLOSED once expanded
    uint32_t portal, parent;
} skt_visit;

typedef struct quest {
    skt_search *search;
    const skt_navmesh *mesh;
    skt_place goal;
    skt_bearings goal_bearings;
    float bearing_scale, slack;
} quest;

static void turn_at(view *seen, const vec3s *corner, skt_crossing last) {
    seen->cost += glms_vec3_distance(*seen->corner, *corner);
    *seen = (view){corner, &last.right->start, last.left, seen->cost};
}

// Narrows a view that came through `last` to the next portal, going round corners that hide it.
static view look_through(view seen, skt_crossing last, const vec3s *right, const vec3s *left) {
    for (int turns = 0; turns < 2; turns++) {
        if (skt_leftness(*seen.corner, *seen.left, *right) > 0) {
            turn_at(&seen, seen.left, last);
        } else if (skt_leftness(*seen.corner, *seen.right, *left) < 0) {
            turn_at(&seen, seen.right, last);
        } else {
            break;
        }
    }
    seen.right = skt_leftness(*seen.corner, *seen.right, *right) >= 0 ? right : seen.right;
    seen.left = skt_leftness(*seen.corner, *seen.left, *left) <= 0 ? left : seen.left;
    return seen;
}

static float cost_to(const view *seen, vec3s point) {
    vec3s via = *seen->corner;
    if (skt_leftness(via, *seen->left, point) > 0) {
        via = *seen->left;
    } else if (skt_leftness(via, *seen->right, point) < 0) {
        via = *seen->right;
    } else {
        return seen->cost + glms_vec3_distance(via, point);
    }
    return seen->cost + glms_vec3_distance(*seen->corner, via) + glms_vec3_distance(via, point);
}

// The point of a portal on the shortest way from `from` to `to` that touches it.
static vec3s best_point(vec3s right, vec3s left, vec3s from, vec3s to) {
    vec3s span = skt_flat_offset(right, left);
    from = skt_flat_offset(right, from);
    to = skt_flat_offset(right, to);
    float from_off = fabsf(skt_flat_cross(span, from));
    float to_off = fabsf(skt_flat_cross(span, to));
    float whole = (from_off + to_off) * skt_flat_dot(span, span);
    float part = skt_flat_dot(span, from) * to_off + skt_flat_dot(span, to) * from_off;
    float share = whole > 0 ? glm_clamp_zo(part / whole) : 0;
    return skt_along(right, glms_vec3_sub(left, right), share);
}

static float landmark_distance(const quest *task, uint32_t portal) {
    const int16_t *here = task->mesh->bearings[portal].distances;
    const int16_t *goal = task->goal_bearings.distances;
    int16_t most = 0;
    for (int i = 0; i < SKT_LANDMARKS; i++) {
        int16_t ahead = (int16_t)(here[i] - goal[i]);
        int16_t behind = (int16_t)(goal[i] - here[i]);
        int16_t apart = (int16_t)(ahead > behind ? ahead : behind);
        most = (int16_t)(apart > most ? apart : most);
    }
    return (float)most * task->bearing_scale - task->slack;
}

static float estimate_through(const quest *task, const view *seen, skt_crossing crossing) {
    vec3s goal = task->goal.position;
    if (crossing.right->neighbour == task->goal.poly) {
        view last = look_through(*seen, crossing, &task->goal.position, &task->goal.position);
        return last.cost + glms_vec3_distance(*last.corner, goal);
    }
    vec3s point = best_point(crossing.right->start, *crossing.left, *seen->corner, goal);
    float rest =
        glm_max(glms_vec3_distance(point, goal), landmark_distance(task, crossing.right->portal));
    return cost_to(seen, point) + rest;
}

// The portal's visit, or `visit_count` if it has none.
static uint32_t find_visit(const skt_search *search, uint32_t portal) {
    uint32_t slot = search->slots[portal];
    bool known = slot < search->visit_count && search->visits[slot].portal == portal;
    return known ? slot : search->visit_count;
}

// Offers every way out of the polygon that a visit leads into.
static bool expand(const quest *task, const skt_visit *from, uint32_t index, skt_poly_id poly) {
    skt_search *search = task->search;
    skt_ring ring = skt_ring_of(task->mesh, poly);
    if (!SKT_RESERVE(search->visits, search->visit_capacity, search->visit_count + ring.count)) {
        return false;
    }
    for (uint32_t i = 0; i < ring.count; i++) {
        uint32_t portal = ring.edges[i].portal;
        if (ring.edges[i].neighbour == SKT_NO_POLY || portal == from->portal) {
            continue;
        }
        uint32_t slot = find_visit(search, portal);
        float known = slot < search->visit_count ? search->visits[slot].estimate : INFINITY;
        if (known == CLOSED) {
            continue;
        }
        skt_crossing crossing = skt_crossing_of(ring, i);
        view seen = look_through(from->seen, from->crossing, &crossing.right->start, crossing.left);
        float estimate = estimate_through(task, &seen, crossing);
        if (estimate < known) {
            search->visit_count += slot == search->visit_count;
            search->slots[portal] = slot;
            search->visits[slot] = (skt_visit){crossing, seen, estimate, portal, index};
            if (!skt_heap_push(&search->open, estimate, slot)) {
                return false;
            }
        }
    }
    return true;
}

static quest start_quest(skt_search *search, const skt_navmesh *mesh, skt_place goal) {
    float unit = mesh->islands[skt_poly_of(mesh, goal.poly)->island].bearing_unit;
    quest task = {search,
                  mesh,
                  goal,
                  {{0}},
                  unit * LANDMARK_WEIGHT,
                  LANDMARK_SLACK * skt_tile_size(&mesh->grid)};

    // The goal takes the bearings of the nearest portal of its polygon.
    skt_ring ring = skt_ring_of(mesh, goal.poly);
    float least = INFINITY;
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s middle = glms_vec3_center(ring.edges[i].start, skt_edge_end(ring, i));
        float distance2 = skt_flat_distance2(middle, goal.position);
        if (ring.edges[i].neighbour != SKT_NO_POLY && distance2 < least) {
            least = distance2;
            task.goal_bearings = mesh->bearings[ring.edges[i].portal];
        }
    }
    return task;
}

static bool reset(skt_search *search, const skt_navmesh *mesh) {
    search->open.count = 0;
    search->visit_count = 0;
    if (search->slot_capacity < mesh->portal_count) {
        skt_free(search->slots);
        search->slots = skt_alloc(mesh->portal_count, sizeof *search->slots);
        search->slot_capacity = search->slots ? mesh->portal_count : 0;
    }
    return search->slots != NULL;
}

static bool retrace(skt_search *search, uint32_t last) {
    skt_corridor *corridor = &search->corridor;
    uint32_t count = 0;
    for (uint32_t i = last; i != NO_VISIT; i = search->visits[i].parent) {
        count++;
    }
    if (!SKT_RESERVE(corridor->crossings, corridor->capacity, count)) {
        return false;
    }
    corridor->count = count;
    for (uint32_t i = last; i != NO_VISIT; i = search->visits[i].parent) {
        corridor->crossings[--count] = search->visits[i].crossing;
    }
    return true;
}

skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to) {
    quest task = start_quest(search, mesh, to);
    // A view with no sides yet takes in everything.
    const skt_edge start = {.start = from.position};
    skt_visit visit = {.crossing = {&start, &start.start},
                       .seen = {&start.start, &start.start, &start.start, 0},
                       .portal = UINT32_MAX};
    if (!reset(search, mesh) || !expand(&task, &visit, NO_VISIT, from.poly)) {
        return SKT_NO_MEMORY;
    }

    while (search->open.count > 0) {
        float estimate;
        uint32_t index = skt_heap_pop(&search->open, &estimate);
        if (search->visits[index].estimate != estimate) {
            continue;
        }
        search->visits[index].estimate = CLOSED;
        search->work++;
        visit = search->visits[index];
        skt_poly_id poly = visit.crossing.right->neighbour;
        if (poly == to.poly) {
            return retrace(search, index) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (!expand(&task, &visit, index, poly)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_UNREACHABLE;
}
