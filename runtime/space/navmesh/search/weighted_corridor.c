// A* over portals and links, on floor of any price.
//
// On floor that is all alike, lengths are measured as a string would lie. A transition's node keeps
// the funnel from before the transition, so that each way on can pass it at the point that suits
// that way.
#include "space/navmesh/search/transition.h"

enum {
    HALVINGS = 6,
    OFFER_WORK = 3, // a node here takes about as long as three polygons of a corridor
    TRANSITION_WORK = 1,
};
static const uint32_t NO_NODE = UINT32_MAX;
static const float CLOSED = -1;
// A portal keeps one way to it. On dear floor that is judged some way in from its best point, which
// is often an end that the route cannot go on from.
static const float MIDDLE_WEIGHT = 0.3F;

// A funnel that holds its own points, as they need not be vertices.
typedef struct priced_funnel {
    vec3s corner, right, left;
    skt_crossing last;
    float cost;  // of the way to the corner
    float price; // of a metre from there on
} priced_funnel;

// The best way found so far to a portal, a link or the goal.
typedef struct skt_weighted_node {
    skt_step step;
    priced_funnel funnel;
    float estimate;     // of the whole route; CLOSED once expanded
    float parent_share; // where it passed its parent, if that is a transition
    uint32_t key, parent;
    bool is_first; // to be expanded, of those that lead into its polygon
} skt_weighted_node;

typedef struct search_query {
    skt_search *search;
    const skt_navmesh *mesh;
    skt_place goal;
    uint32_t link_key, hand_key, goal_key; // the first of each; two for each portal come before
    uint32_t poly_key;                     // a polygon's slot holds the first node expanded there
} search_query;

// A node that is being expanded.
typedef struct origin {
    skt_weighted_node node;
    uint32_t index;
    skt_poly_id poly; // that it leads into
    skt_transition transition;
    vec3s corner; // the last before its transition
} origin;

static priced_funnel funnel_from(vec3s point, float cost, float price) {
    return (priced_funnel){
        .corner = point, .right = point, .left = point, .cost = cost, .price = price};
}

static priced_funnel narrow(const priced_funnel *funnel, const vec3s *right, const vec3s *left) {
    if (!funnel->last.left) { // nothing has narrowed the funnel yet
        return (priced_funnel){funnel->corner, *right,       *left,
                               funnel->last,   funnel->cost, funnel->price};
    }
    skt_funnel next = {&funnel->corner, &funnel->right, &funnel->left, 0};
    next = skt_narrow_funnel(next, funnel->last, right, left);
    float cost = funnel->cost + next.cost * funnel->price;
    return (priced_funnel){*next.corner, *next.right, *next.left,
                           funnel->last, cost,        funnel->price};
}

static float cost_to(const priced_funnel *funnel, vec3s point) {
    priced_funnel last = narrow(funnel, &point, &point);
    return last.cost + glms_vec3_distance(last.corner, point) * funnel->price;
}

static vec3s corner_before(const priced_funnel *funnel, const skt_transition *transition) {
    vec3s middle = skt_at_share(transition->from, 0.5F);
    return narrow(funnel, &middle, &middle).corner;
}

// The cost of the way to the far side of a node's transition.
static float cost_across(const skt_weighted_node *node, const skt_transition *transition,
                         float share) {
    vec3s from = skt_at_share(transition->from, share);
    priced_funnel last = narrow(&node->funnel, &from, &from);
    vec3s approach = skt_at_share(transition->approach, share);
    float walk = glms_vec3_distance(last.corner, approach) + glms_vec3_distance(approach, from);
    float leap = glms_vec3_distance(from, skt_at_share(transition->to, share)) * transition->across;
    return last.cost + walk * transition->before + (node->step.link ? leap + SKT_LINK_PENALTY : 0);
}

// The least that each metre nearer to the goal can cost, from anywhere on a stretch.
static float least_price(const search_query *task, vec3s a, vec3s b) {
    float cheapest = task->mesh->clusters->discounts.cheapest;
    if (cheapest >= 1) {
        return cheapest;
    }
    vec3s middle = glms_vec3_center(a, b);
    float length = glms_vec3_distance(middle, task->goal.position);
    float spread = glms_vec3_distance(a, middle);
    float least = skt_least_cost(task->mesh, middle, spread, task->goal.position, length);
    return length > 0 ? least / length : cheapest;
}

// Where a corner hides the best point of a portal, the best point from that corner may be better.
static float estimate_through(const priced_funnel *funnel, vec3s right, vec3s left, vec3s goal) {
    vec3s point = skt_best_point(right, left, funnel->corner, goal);
    priced_funnel last = narrow(funnel, &point, &point);
    float estimate =
        last.cost +
        (glms_vec3_distance(last.corner, point) + glms_vec3_distance(point, goal)) * funnel->price;
    if (skt_same_spot(last.corner, funnel->corner)) {
        return estimate;
    }
    point = skt_best_point(right, left, last.corner, goal);
    return glm_min(estimate,
                   cost_to(funnel, point) + glms_vec3_distance(point, goal) * funnel->price);
}

static float estimate_by_line(const search_query *task, const skt_weighted_node *node) {
    vec3s goal = task->goal.position;
    if (node->step.kind == SKT_STEP_PASS) {
        vec3s right = node->step.crossing.right->start;
        vec3s left = *node->step.crossing.left;
        if (node->funnel.price == least_price(task, right, left)) {
            return estimate_through(&node->funnel, right, left, goal);
        }
    }
    task->search->work += TRANSITION_WORK;
    skt_transition transition = skt_transition_of(task->mesh, &node->step);
    transition.after = least_price(task, transition.to[0], transition.to[1]);
    float share =
        skt_best_share(&transition, corner_before(&node->funnel, &transition), goal, HALVINGS);
    if (node->step.kind == SKT_STEP_PASS) {
        share = glm_lerp(share, 0.5F, MIDDLE_WEIGHT);
    }
    float rest = glms_vec3_distance(skt_at_share(transition.to, share), goal);
    return cost_across(node, &transition, share) + rest * transition.after;
}

// The key's node, or `node_count` if it has none.
static uint32_t find_node(const skt_search *search, uint32_t key) {
    uint32_t slot = search->slots[key];
    bool known = slot < search->node_count && search->nodes[slot].key == key;
    return known ? slot : search->node_count;
}

static bool is_closed(const skt_search *search, uint32_t key) {
    uint32_t slot = find_node(search, key);
    return slot < search->node_count && search->nodes[slot].estimate == CLOSED;
}

// Keeps a node if it is the best yet for its key.
static bool offer(skt_search *search, const skt_weighted_node *node) {
    uint32_t slot = find_node(search, node->key);
    search->work += OFFER_WORK;
    if (slot < search->node_count && !(node->estimate < search->nodes[slot].estimate)) {
        return true;
    }
    if (!SKT_RESERVE(search->nodes, search->node_capacity, slot + 1)) {
        return false;
    }
    search->node_count += slot == search->node_count;
    search->slots[node->key] = slot;
    search->nodes[slot] = *node;
    return skt_heap_push(&search->open, node->estimate, slot);
}

// A node for a way on that leads towards a point.
static skt_weighted_node head_for(const search_query *task, const origin *from, uint32_t key,
                                  vec3s point) {
    skt_weighted_node next = {.funnel = from->node.funnel, .key = key, .parent = from->index};
    if (from->node.step.kind == SKT_STEP_TRANSITION) {
        task->search->work += TRANSITION_WORK;
        float share = skt_best_share(&from->transition, from->corner, point, HALVINGS);
        next.parent_share = share;
        next.funnel =
            funnel_from(skt_at_share(from->transition.to, share),
                        cost_across(&from->node, &from->transition, share), from->transition.after);
    }
    return next;
}

static skt_weighted_node take_step(const search_query *task, const origin *from, skt_step step,
                                   uint32_t key, vec3s point) {
    skt_weighted_node next = head_for(task, from, key, point);
    next.step = step;
    if (step.kind == SKT_STEP_PASS) {
        next.funnel = narrow(&next.funnel, &step.crossing.right->start, step.crossing.left);
        next.funnel.last = step.crossing;
    }
    return next;
}

static bool offer_step(const search_query *task, const origin *from, skt_step step, uint32_t key,
                       vec3s point) {
    skt_weighted_node next = take_step(task, from, step, key, point);
    next.estimate = estimate_by_line(task, &next);
    return offer(task->search, &next);
}

// Only a transition cares where on the next stretch the route is heading.
static vec3s aim_at(const search_query *task, const origin *from, vec3s a, vec3s b) {
    bool at_transition = from->node.step.kind == SKT_STEP_TRANSITION;
    return at_transition ? skt_best_point(a, b, from->corner, task->goal.position) : a;
}

// On dear floor, the first way to a portal may reach it far from the goal. So the portal's spare
// key keeps the cheapest way to its point that is nearest to the goal.
static bool offer_nearest_point(const search_query *task, const origin *from, skt_step step) {
    const skt_edge *exit = step.crossing.right;
    uint32_t key = 2 * skt_portal_number(task->mesh, exit->portal) + 1;
    if (is_closed(task->search, key)) {
        return true;
    }
    vec3s goal = task->goal.position;
    vec3s point = skt_closest_on_segment(exit->start, *step.crossing.left, goal);
    skt_weighted_node next = take_step(task, from, step, key, point);
    float rest = glms_vec3_distance(point, goal) * least_price(task, point, point);
    next.estimate = cost_to(&next.funnel, point) + rest;
    return offer(task->search, &next);
}

static bool offer_edge(const search_query *task, const origin *from, uint32_t edge) {
    skt_step step = skt_step_across(task->mesh, from->poly, edge);
    const skt_edge *exit = step.crossing.right;
    const skt_edge *entry = from->node.step.crossing.right;
    bool goes_on = !entry || entry->portal != exit->portal;
    bool is_dear = skt_price_of(skt_poly_of(task->mesh, from->poly)) > 1;
    if (goes_on && is_dear && step.kind == SKT_STEP_PASS &&
        !offer_nearest_point(task, from, step)) {
        return false;
    }
    // A transition has a key for each direction, since a route may step on to a road and off it
    // again.
    uint32_t key = 2 * skt_portal_number(task->mesh, exit->portal) +
                   (step.kind == SKT_STEP_TRANSITION && exit->neighbour < from->poly);
    if (is_closed(task->search, key)) {
        return true;
    }
    if (goes_on) {
        return offer_step(task, from, step, key,
                          aim_at(task, from, exit->start, *step.crossing.left));
    }
    vec3s point = skt_closest_on_segment(exit->start, *step.crossing.left, task->goal.position);
    return from->transition.after >= from->transition.before ||
           offer_step(task, from, step, key, point);
}

static bool offer_links(const search_query *task, const origin *from, skt_link_run run,
                        uint32_t first_key) {
    bool ok = true;
    for (uint32_t i = run.first; i < run.end && ok; i++) {
        const skt_link *link = &run.links[i];
        if (!is_closed(task->search, first_key + i) &&
            skt_link_serves(task->search, task->mesh, link, task->goal.poly)) {
            skt_step step = {.kind = SKT_STEP_TRANSITION, .behind = from->poly, .link = link};
            ok = offer_step(task, from, step, first_key + i,
                            aim_at(task, from, link->from[0], link->from[1]));
        }
    }
    return ok;
}

static bool offer_goal(const search_query *task, const origin *from) {
    skt_weighted_node next = head_for(task, from, task->goal_key, task->goal.position);
    next.estimate = cost_to(&next.funnel, task->goal.position);
    return offer(task->search, &next);
}

static bool expand(const search_query *task, const origin *from) {
    const skt_navmesh *mesh = task->mesh;
    skt_ring ring = skt_ring_of(mesh, from->poly);
    bool ok = from->poly != task->goal.poly || offer_goal(task, from);
    for (uint32_t i = 0; i < ring.count && ok; i++) {
        ok = ring.edges[i].neighbour == SKT_NO_POLY || offer_edge(task, from, i);
    }
    uint32_t tile_key = task->link_key + mesh->before[from->poly >> SKT_POLY_BITS].links;
    return ok && offer_links(task, from, skt_generated_links_from(mesh, from->poly), tile_key) &&
           offer_links(task, from, skt_hand_links_from(mesh, from->poly), task->hand_key);
}

static origin origin_of(const search_query *task, uint32_t index) {
    origin from = {.node = task->search->nodes[index], .index = index};
    from.poly = skt_poly_ahead(&from.node.step);
    if (from.node.step.kind == SKT_STEP_TRANSITION) {
        from.transition = skt_transition_of(task->mesh, &from.node.step);
        from.corner = corner_before(&from.node.funnel, &from.transition);
    }
    return from;
}

// Whether all of a link's landing is cheaper to walk to from an earlier way into its polygon.
static bool is_outdone(const search_query *task, const origin *link, uint32_t earlier) {
    origin rival = origin_of(task, earlier);
    const float shares[] = {0.5F, 0, 1};
    for (size_t i = 0; i < SKT_COUNT_OF(shares); i++) {
        vec3s landing = skt_at_share(link->transition.to, shares[i]);
        skt_weighted_node walk = head_for(task, &rival, 0, landing);
        if (cost_to(&walk.funnel, landing) >
            cost_across(&link->node, &link->transition, shares[i])) {
            return false;
        }
    }
    return true;
}

// Many links land in one polygon and many leave it, so weighing every pair is worth avoiding.
static bool expand_node(const search_query *task, uint32_t index) {
    skt_search *search = task->search;
    origin from = origin_of(task, index);
    uint32_t *first = &search->slots[task->poly_key + skt_poly_number(task->mesh, from.poly)];
    const skt_weighted_node *known = *first < search->node_count ? &search->nodes[*first] : NULL;
    if (!known || !known->is_first || skt_poly_ahead(&known->step) != from.poly) {
        *first = index;
        search->nodes[index].is_first = true;
    } else if (from.node.step.link && is_outdone(task, &from, *first)) {
        return true;
    }
    return expand(task, &from);
}

static bool retrace(skt_search *search, uint32_t goal) {
    const skt_weighted_node *nodes = search->nodes;
    uint32_t count = 0;
    for (uint32_t i = nodes[goal].parent; i != NO_NODE; i = nodes[i].parent) {
        count++;
    }
    skt_weighted_corridor *weighted = &search->weighted;
    if (!SKT_RESERVE(weighted->steps, weighted->capacity, count)) {
        return false;
    }
    weighted->count = count;
    for (uint32_t i = goal; count-- > 0; i = nodes[i].parent) {
        weighted->steps[count] = nodes[nodes[i].parent].step;
        weighted->steps[count].share = nodes[i].parent_share;
    }
    return true;
}

static search_query start_query(skt_search *search, const skt_navmesh *mesh, skt_place goal) {
    search_query task = {
        .search = search, .mesh = mesh, .goal = goal, .link_key = 2 * mesh->portal_count};
    task.hand_key = task.link_key + mesh->before[skt_tile_count(mesh)].links;
    task.goal_key = task.hand_key + mesh->hand_link_count;
    task.poly_key = task.goal_key + 1;
    return task;
}

skt_status skt_find_weighted_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                      skt_place to, uint32_t most_work) {
    search_query task = start_query(search, mesh, to);
    origin start = {.index = NO_NODE, .poly = from.poly};
    start.node.funnel = funnel_from(from.position, 0, skt_price_of(skt_poly_of(mesh, from.poly)));
    uint32_t keys = task.poly_key + mesh->before[skt_tile_count(mesh)].polys;
    if (!skt_reset_search(search, keys) || !expand(&task, &start)) {
        return SKT_NO_MEMORY;
    }
    while (search->open.count > 0) {
        float estimate = skt_heap_least(&search->open);
        uint32_t index = skt_heap_pop(&search->open);
        if (search->nodes[index].estimate != estimate) {
            continue;
        }
        search->nodes[index].estimate = CLOSED;
        if (search->nodes[index].key == task.goal_key) {
            return retrace(search, index) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (search->work > most_work) {
            return SKT_LIMIT;
        }
        if (!expand_node(&task, index)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_UNREACHABLE;
}
