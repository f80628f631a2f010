// A* from junction to junction, which measures every way as a string would lie. A portal keeps each
// way to it that no other outdoes, so the corridor is that of the shortest route.
#include "space/navmesh/search/search.h"

enum {
    LONGEST_PASSAGE = 8
};                                     // polygons
static const float SHORTEST_START = 6; // radii

// One way to a portal.
typedef struct skt_visit {
    skt_crossing first, crossing; // of the passage from its parent: the first and the last
    skt_string_funnel funnel;
    uint32_t portal; // its number
    uint32_t parent;
    uint32_t sibling;        // an earlier way to the same portal
    uint16_t crossing_count; // 0 for one that only holds a dead end open
    bool is_outdone;
} skt_visit;

typedef struct search_query {
    skt_search *search;
    const skt_navmesh *mesh;
    skt_place goal;
    skt_poly_id hub; // the goal's polygon, or the one that its dead end opens from
} search_query;

// The shortest way to the goal that touches a portal, with no walls beyond it. A goal on the near
// side is as far that way as its mirror image.
static float estimate_through(const search_query *task, const skt_visit *visit) {
    vec3s goal = task->goal.position;
    vec3s right = visit->crossing.right->start;
    float leftness = skt_leftness(right, *visit->crossing.left, goal);
    if (leftness > 0) {
        vec3s span = skt_flat_offset(right, *visit->crossing.left);
        vec3s foot = skt_along(right, span, skt_share_along(right, *visit->crossing.left, goal));
        goal = skt_xyz(2 * foot.x - goal.x, goal.y, 2 * foot.z - goal.z);
    }
    return skt_string_length(task->search->strings.nodes, visit->funnel, goal);
}

// The latest visit to a portal, or SKT_NO_INDEX.
static uint32_t find_visit(const skt_search *search, uint32_t portal) {
    uint32_t slot = search->slots[portal];
    bool known = slot < search->visit_count && search->visits[slot].portal == portal;
    return known ? slot : SKT_NO_INDEX;
}

// The crossing after this one in a passage.
static skt_crossing follow(const skt_navmesh *mesh, skt_crossing crossing) {
    return skt_crossing_of(skt_ring_of(mesh, crossing.right->neighbour), crossing.right->onward);
}

// Goes through an exit and along any passage beyond it, to the next junction.
static skt_visit go_through(const search_query *task, skt_string_funnel funnel, skt_crossing exit) {
    skt_visit next = {.first = exit};
    for (;; exit = follow(task->mesh, exit)) {
        funnel = skt_advance_funnel(&task->search->strings, funnel, exit);
        next.crossing_count++;
        if (exit.right->onward == SKT_NO_EDGE || exit.right->neighbour == task->hub ||
            next.crossing_count == LONGEST_PASSAGE) {
            next.crossing = exit;
            next.funnel = funnel;
            next.portal = skt_portal_number(task->mesh, exit.right->portal);
            return next;
        }
    }
}

static bool is_open(const search_query *task, const skt_edge *edge) {
    return edge->neighbour != SKT_NO_POLY &&
           (!edge->dead_end ||
            find_visit(task->search, skt_portal_number(task->mesh, edge->portal)) != SKT_NO_INDEX);
}

// Keeps a visit unless an earlier one outdoes it.
static bool offer(const search_query *task, skt_visit *visit) {
    skt_search *search = task->search;
    const skt_string_node *nodes = search->strings.nodes;
    visit->sibling = find_visit(search, visit->portal);
    for (uint32_t i = visit->sibling; i != SKT_NO_INDEX; i = search->visits[i].sibling) {
        skt_visit *rival = &search->visits[i];
        if (rival->is_outdone) {
            continue;
        }
        if (skt_funnel_outdoes(nodes, rival->funnel, visit->funnel, visit->crossing)) {
            return true;
        }
        rival->is_outdone =
            skt_funnel_outdoes(nodes, visit->funnel, rival->funnel, rival->crossing);
    }
    search->slots[visit->portal] = search->visit_count;
    search->visits[search->visit_count] = *visit;
    return skt_heap_push(&search->open, estimate_through(task, visit), search->visit_count++);
}

// Offers every other way out of the polygon that a visit leads into; with SKT_NO_INDEX, the start.
static bool expand(const search_query *task, uint32_t index, skt_poly_id poly) {
    skt_search *search = task->search;
    skt_string_tree *strings = &search->strings;
    skt_ring ring = skt_ring_of(task->mesh, poly);
    bool at_start = index == SKT_NO_INDEX;
    skt_string_funnel funnel = at_start ? (skt_string_funnel){0} : search->visits[index].funnel;
    skt_portal_id entry = at_start ? SKT_NO_PORTAL : search->visits[index].crossing.right->portal;
    bool ok =
        SKT_RESERVE(search->visits, search->visit_capacity, search->visit_count + ring.count) &&
        SKT_RESERVE(strings->nodes, strings->capacity,
                    strings->count + 2 * LONGEST_PASSAGE * ring.count);
    for (uint32_t i = 0; i < ring.count && ok; i++) {
        if (ring.edges[i].portal != entry && is_open(task, &ring.edges[i])) {
            skt_visit next = go_through(task, funnel, skt_crossing_of(ring, i));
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
        const skt_edge *exit = &skt_edges_of(task->mesh, task->hub)[way];
        skt_visit visit = {.portal = skt_portal_number(task->mesh, exit->portal),
                           .sibling = SKT_NO_INDEX,
                           .is_outdone = true};
        search->slots[visit.portal] = search->visit_count;
        if (!SKT_APPEND(search->visits, search->visit_count, search->visit_capacity, visit)) {
            return false;
        }
        task->hub = exit->neighbour;
    }
    return true;
}

static skt_status retrace(skt_search *search, const skt_navmesh *mesh, uint32_t last) {
    skt_corridor *corridor = &search->corridor;
    uint32_t count = 0;
    for (uint32_t i = last; i != SKT_NO_INDEX; i = search->visits[i].parent) {
        count += search->visits[i].crossing_count;
    }
    if (!SKT_RESERVE(corridor->crossings, corridor->capacity, count)) {
        return SKT_NO_MEMORY;
    }
    corridor->count = count;
    for (uint32_t i = last; i != SKT_NO_INDEX; i = search->visits[i].parent) {
        count -= search->visits[i].crossing_count;
        skt_crossing *passage = &corridor->crossings[count];
        passage[0] = search->visits[i].first;
        for (uint32_t k = 1; k < search->visits[i].crossing_count; k++) {
            passage[k] = follow(mesh, passage[k - 1]);
        }
    }
    return SKT_OK;
}

static bool begin(search_query *task, skt_place from) {
    return skt_reset_search(task->search, task->mesh->portal_count) &&
           skt_plant_strings(&task->search->strings, from.position) && open_dead_end(task) &&
           expand(task, SKT_NO_INDEX, from.poly);
}

// The most promising visit, or SKT_NO_INDEX.
static uint32_t take_next(skt_search *search) {
    while (search->open.count > 0) {
        uint32_t index = skt_heap_pop(&search->open);
        if (!search->visits[index].is_outdone) {
            return index;
        }
    }
    return SKT_NO_INDEX;
}

skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to, uint32_t most_work) {
    search_query task = {.search = search, .mesh = mesh, .goal = to};
    if (!begin(&task, from)) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t index; (index = take_next(search)) != SKT_NO_INDEX;) {
        skt_poly_id poly = search->visits[index].crossing.right->neighbour;
        if (poly == to.poly) {
            return retrace(search, mesh, index);
        }
        if (search->work > most_work) {
            return SKT_LIMIT;
        }
        if (!expand(&task, index, poly)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_UNREACHABLE;
}

skt_status skt_start_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                              skt_place to, uint32_t most_work) {
    search_query task = {.search = search, .mesh = mesh, .goal = to};
    if (!begin(&task, from)) {
        return SKT_NO_MEMORY;
    }
    uint32_t nearest = SKT_NO_INDEX;
    float least_left = INFINITY;
    for (uint32_t index; (index = take_next(search)) != SKT_NO_INDEX;) {
        const skt_visit *visit = &search->visits[index];
        skt_poly_id poly = visit->crossing.right->neighbour;
        vec3s middle = skt_middle_of(visit->crossing);
        float left = glms_vec3_distance(middle, to.position);
        bool is_far_enough =
            skt_flat_distance(from.position, middle) > SHORTEST_START * mesh->size.radius;
        if ((is_far_enough && left < least_left) || poly == to.poly) {
            least_left = left;
            nearest = index;
        }
        if (poly == to.poly || (search->work >= most_work && nearest != SKT_NO_INDEX)) {
            break;
        }
        if (!expand(&task, index, poly)) {
            return SKT_NO_MEMORY;
        }
    }
    return nearest == SKT_NO_INDEX ? SKT_UNREACHABLE : retrace(search, mesh, nearest);
}
