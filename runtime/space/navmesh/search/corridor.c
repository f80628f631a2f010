// A* from junction to junction. A visit is the best way found so far to one portal.
#include "space/navmesh/search/search.h"

enum {
    LONGEST_PASSAGE = 8
}; // polygons
static const uint32_t NO_VISIT = UINT32_MAX;
static const float SHORTEST_START = 6; // radii
static const float CLOSED = -1;

typedef struct skt_visit {
    skt_crossing first, crossing; // of the passage from its parent: the first and the last
    skt_funnel funnel;
    float estimate; // of the whole route; CLOSED once expanded
    uint32_t portal, parent, crossing_count;
} skt_visit;

typedef struct search_query {
    skt_search *search;
    const skt_navmesh *mesh;
    skt_place goal;
    skt_poly_id hub; // the goal's polygon, or the one that its dead end opens from
} search_query;

static float estimate_through(const search_query *task, const skt_funnel *funnel,
                              skt_crossing crossing) {
    const vec3s *goal = &task->goal.position;
    if (crossing.right->neighbour == task->goal.poly) {
        skt_funnel last = skt_narrow_funnel(*funnel, crossing, goal, goal);
        return last.cost + glms_vec3_distance(*last.corner, *goal);
    }
    vec3s point = skt_best_point(crossing.right->start, *crossing.left, *funnel->corner, *goal);
    return skt_cost_to(funnel, point) + glms_vec3_distance(point, *goal);
}

// The portal's visit, or `visit_count` if it has none.
static uint32_t find_visit(const skt_search *search, uint32_t portal) {
    uint32_t slot = search->slots[portal];
    bool known = slot < search->visit_count && search->visits[slot].portal == portal;
    return known ? slot : search->visit_count;
}

// The crossing after this one in a passage.
static skt_crossing follow(const skt_navmesh *mesh, skt_crossing crossing) {
    return skt_crossing_of(skt_ring_of(mesh, crossing.right->neighbour), crossing.right->onward);
}

// Goes through an exit and along any passage beyond it, to the next junction.
static skt_visit go_through(const search_query *task, const skt_visit *from, skt_crossing exit) {
    skt_visit next = {.first = exit, .crossing = from->crossing, .funnel = from->funnel};
    for (;; exit = follow(task->mesh, exit)) {
        next.funnel = skt_narrow_funnel(next.funnel, next.crossing, &exit.right->start, exit.left);
        next.crossing = exit;
        next.crossing_count++;
        if (exit.right->onward == SKT_NO_EDGE || exit.right->neighbour == task->hub ||
            next.crossing_count == LONGEST_PASSAGE) {
            next.portal = skt_portal_number(task->mesh, exit.right->portal);
            return next;
        }
    }
}

// Whether a search has any use for an edge, at this stage.
static bool is_open(const search_query *task, const skt_edge *edge) {
    const skt_search *search = task->search;
    if (edge->neighbour == SKT_NO_POLY) {
        return false;
    }
    uint32_t slot = find_visit(search, skt_portal_number(task->mesh, edge->portal));
    return slot < search->visit_count ? search->visits[slot].estimate != CLOSED : !edge->dead_end;
}

// Keeps a visit if it is the best yet to its portal.
static bool offer(const search_query *task, skt_visit *visit) {
    skt_search *search = task->search;
    uint32_t slot = find_visit(search, visit->portal);
    float known = slot < search->visit_count ? search->visits[slot].estimate : INFINITY;
    visit->estimate = known == CLOSED ? 0 : estimate_through(task, &visit->funnel, visit->crossing);
    if (!(visit->estimate < known)) {
        return true;
    }
    search->visit_count += slot == search->visit_count;
    search->slots[visit->portal] = slot;
    search->visits[slot] = *visit;
    return skt_heap_push(&search->open, visit->estimate, slot);
}

// Offers every way out of the polygon that a visit leads into.
static bool expand(const search_query *task, const skt_visit *from, uint32_t index,
                   skt_poly_id poly) {
    skt_search *search = task->search;
    skt_ring ring = skt_ring_of(task->mesh, poly);
    bool ok = SKT_RESERVE(search->visits, search->visit_capacity, search->visit_count + ring.count);
    for (uint32_t i = 0; i < ring.count && ok; i++) {
        if (is_open(task, &ring.edges[i])) {
            skt_visit next = go_through(task, from, skt_crossing_of(ring, i));
            next.parent = index;
            search->work += next.crossing_count;
            ok = offer(task, &next);
        }
    }
    return ok;
}

// Lets the search into the dead end that holds the goal, by giving each portal on the way a visit.
static bool open_dead_end(search_query *task) {
    skt_search *search = task->search;
    task->hub = task->goal.poly;
    for (uint32_t way; (way = skt_poly_of(task->mesh, task->hub)->way_out) != SKT_NO_EDGE;) {
        if (!SKT_RESERVE(search->visits, search->visit_capacity, search->visit_count + 1)) {
            return false;
        }
        const skt_edge *exit = &skt_edges_of(task->mesh, task->hub)[way];
        uint32_t portal = skt_portal_number(task->mesh, exit->portal);
        search->slots[portal] = search->visit_count;
        search->visits[search->visit_count++] = (skt_visit){.estimate = INFINITY, .portal = portal};
        task->hub = exit->neighbour;
    }
    return true;
}

static bool retrace(skt_search *search, const skt_navmesh *mesh, uint32_t last) {
    skt_corridor *corridor = &search->corridor;
    uint32_t count = 0;
    for (uint32_t i = last; i != NO_VISIT; i = search->visits[i].parent) {
        count += search->visits[i].crossing_count;
    }
    if (!SKT_RESERVE(corridor->crossings, corridor->capacity, count)) {
        return false;
    }
    corridor->count = count;
    for (uint32_t i = last; i != NO_VISIT; i = search->visits[i].parent) {
        count -= search->visits[i].crossing_count;
        skt_crossing *passage = &corridor->crossings[count];
        passage[0] = search->visits[i].first;
        for (uint32_t k = 1; k < search->visits[i].crossing_count; k++) {
            passage[k] = follow(mesh, passage[k - 1]);
        }
    }
    return true;
}

// Its visits point into `start`.
static bool begin(search_query *task, skt_place from, skt_edge *start) {
    *start = (skt_edge){.start = from.position};
    skt_visit visit = {.crossing = {start, &start->start},
                       .funnel = skt_funnel_from(&start->start)};
    return skt_reset_search(task->search, task->mesh->portal_count) && open_dead_end(task) &&
           expand(task, &visit, NO_VISIT, from.poly);
}

// Closes the most promising open visit, and gives its index or NO_VISIT.
static inline uint32_t close_next(skt_search *search, skt_visit *visit) {
    while (search->open.count > 0) {
        float estimate = skt_heap_least(&search->open);
        uint32_t index = skt_heap_pop(&search->open);
        if (search->visits[index].estimate == estimate) {
            *visit = search->visits[index];
            search->visits[index].estimate = CLOSED;
            return index;
        }
    }
    return NO_VISIT;
}

skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to, uint32_t most_work) {
    search_query task = {.search = search, .mesh = mesh, .goal = to};
    skt_edge start;
    if (!begin(&task, from, &start)) {
        return SKT_NO_MEMORY;
    }
    skt_visit visit;
    for (uint32_t index; (index = close_next(search, &visit)) != NO_VISIT;) {
        skt_poly_id poly = visit.crossing.right->neighbour;
        if (poly == to.poly) {
            return retrace(search, mesh, index) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (search->work > most_work) {
            return SKT_LIMIT;
        }
        if (!expand(&task, &visit, index, poly)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_UNREACHABLE;
}

skt_status skt_start_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                              skt_place to, uint32_t most_work) {
    search_query task = {.search = search, .mesh = mesh, .goal = to};
    skt_edge start;
    if (!begin(&task, from, &start)) {
        return SKT_NO_MEMORY;
    }
    uint32_t nearest = NO_VISIT;
    float least_left = INFINITY;
    skt_visit visit;
    for (uint32_t index; (index = close_next(search, &visit)) != NO_VISIT;) {
        skt_poly_id poly = visit.crossing.right->neighbour;
        vec3s middle = skt_middle_of(visit.crossing);
        float left = visit.estimate - skt_cost_to(&visit.funnel, middle);
        bool is_far_enough =
            skt_flat_distance(from.position, middle) > SHORTEST_START * mesh->size.radius;
        if ((is_far_enough && left < least_left) || poly == to.poly) {
            least_left = left;
            nearest = index;
        }
        if (poly == to.poly || (search->work >= most_work && nearest != NO_VISIT)) {
            break;
        }
        if (!expand(&task, &visit, index, poly)) {
            return SKT_NO_MEMORY;
        }
    }
    if (nearest == NO_VISIT) {
        return SKT_UNREACHABLE;
    }
    return retrace(search, mesh, nearest) ? SKT_OK : SKT_NO_MEMORY;
}
