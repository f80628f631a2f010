// A* over portals and links, on floor of any price.
//
// On floor that is all alike, lengths are measured as a string would lie. A gate's node keeps the
// view from before the gate, so that each way on can pass it at the point that suits that way.
#include "space/navmesh/mesh/heuristic.h"
#include "space/navmesh/search/bounds.h"
#include "space/navmesh/search/transition.h"

enum {
    HALVINGS = 6,
    OFFER_WORK = 3, // a node here takes about as long as three polygons of a corridor
    GATE_WORK = 1,
};
static const uint32_t NO_NODE = UINT32_MAX;
static const float CLOSED = -1;
// A portal keeps one way to it. On dear floor that is judged some way in from its best point, which
// is often an end that the route cannot go on from.
static const float MIDDLE_WEIGHT = 0.3F;

// A view that holds its own points, as they need not be vertices.
typedef struct outlook {
    vec3s corner, right, left;
    skt_crossing last;
    float cost;  // of the way to the corner
    float price; // of a metre from there on
} outlook;

// The best way found so far to a portal, a link or the goal.
typedef struct skt_trail_node {
    skt_step step;
    outlook seen;
    float estimate;     // of the whole route; CLOSED once expanded
    float parent_share; // where it passed its parent, if that is a gate
    uint32_t key, parent;
    bool is_first; // to be expanded, of those that lead into its polygon
} skt_trail_node;

typedef struct quest {
    skt_search *search;
    const skt_navmesh *mesh;
    skt_place goal;
    skt_guide guide;
    uint32_t island;                       // the goal's
    uint32_t link_key, hand_key, goal_key; // the first of each; two for each portal come before
    uint32_t poly_key;                     // a polygon's slot holds the first node expanded there
} quest;

// A node that is being expanded.
typedef struct origin {
    skt_trail_node node;
    uint32_t index;
    skt_poly_id poly; // that it leads into
    skt_gate gate;
    vec3s corner; // the last before its gate
} origin;

static outlook outlook_from(vec3s point, float cost, float price) {
    return (outlook){.corner = point, .right = point, .left = point, .cost = cost, .price = price};
}

static outlook look_through(const outlook *seen, const vec3s *right, const vec3s *left) {
    if (!seen->last.left) { // nothing has narrowed the view yet
        return (outlook){seen->corner, *right, *left, seen->last, seen->cost, seen->price};
    }
    skt_view view = {&seen->corner, &seen->right, &seen->left, 0};
    view = skt_look_through(view, seen->last, right, left);
    float cost = seen->cost + view.cost * seen->price;
    return (outlook){*view.corner, *view.right, *view.left, seen->last, cost, seen->price};
}

static float cost_to(const outlook *seen, vec3s point) {
    outlook last = look_through(seen, &point, &point);
    return last.cost + glms_vec3_distance(last.corner, point) * seen->price;
}

static vec3s corner_before(const outlook *seen, const skt_gate *gate) {
    vec3s middle = skt_at_share(gate->from, 0.5F);
    return look_through(seen, &middle, &middle).corner;
}

// The cost of the way to the far side of a node's gate.
static float cost_across(const skt_trail_node *node, const skt_gate *gate, float share) {
    vec3s from = skt_at_share(gate->from, share);
    outlook last = look_through(&node->seen, &from, &from);
    vec3s approach = skt_at_share(gate->approach, share);
    float walk = glms_vec3_distance(last.corner, approach) + glms_vec3_distance(approach, from);
    float leap = glms_vec3_distance(from, skt_at_share(gate->to, share)) * gate->across;
    return last.cost + walk * gate->before + (node->step.link ? leap + SKT_LINK_PENALTY : 0);
}

// The least that each metre nearer to the goal can cost, from anywhere on a stretch.
static float least_price(const quest *task, vec3s a, vec3s b) {
    float cheapest = task->mesh->clusters->bargains.cheapest;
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
static float estimate_through(const outlook *seen, vec3s right, vec3s left, vec3s goal) {
    vec3s point = skt_best_point(right, left, seen->corner, goal);
    outlook last = look_through(seen, &point, &point);
    float estimate =
        last.cost +
        (glms_vec3_distance(last.corner, point) + glms_vec3_distance(point, goal)) * seen->price;
    if (skt_same_spot(last.corner, seen->corner)) {
        return estimate;
    }
    point = skt_best_point(right, left, last.corner, goal);
    return glm_min(estimate, cost_to(seen, point) + glms_vec3_distance(point, goal) * seen->price);
}

static float estimate_by_line(const quest *task, const skt_trail_node *node) {
    vec3s goal = task->goal.position;
    if (node->step.kind == SKT_STEP_PASS) {
        vec3s right = node->step.crossing.right->start;
        vec3s left = *node->step.crossing.left;
        if (node->seen.price == least_price(task, right, left)) {
            return estimate_through(&node->seen, right, left, goal);
        }
    }
    task->search->work += GATE_WORK;
    skt_gate gate = skt_gate_of(task->mesh, &node->step);
    gate.after = least_price(task, gate.to[0], gate.to[1]);
    float share = skt_best_share(&gate, corner_before(&node->seen, &gate), goal, HALVINGS);
    if (node->step.kind == SKT_STEP_PASS) {
        share = glm_lerp(share, 0.5F, MIDDLE_WEIGHT);
    }
    float rest = glms_vec3_distance(skt_at_share(gate.to, share), goal);
    return cost_across(node, &gate, share) + rest * gate.after;
}

// Landmarks know only of walking, and only within an island. 0 where they are of no help.
static float estimate_by_landmarks(const quest *task, const skt_trail_node *node) {
    const skt_navmesh *mesh = task->mesh;
    if (!task->guide.is_long || node->step.link ||
        skt_poly_of(mesh, node->step.behind)->island != task->island) {
        return 0;
    }
    vec3s goal = task->goal.position;
    vec3s middle = skt_middle_of(node->step.crossing);
    float walked = skt_guided_length(mesh, &task->guide, node->step.crossing.right->portal);
    float length =
        skt_least_length(&skt_region_of(mesh, task->goal.poly)->shortcuts, middle, goal, walked);
    if (length <= glms_vec3_distance(middle, goal)) {
        return 0;
    }
    // On dear floor the middle may cost far more to reach than the portal's best point.
    float spread = glms_vec3_distance(middle, *node->step.crossing.left);
    float excess = glm_max(node->seen.price - 1, 0) * spread;
    return cost_to(&node->seen, middle) - excess +
           skt_least_cost(mesh, middle, spread, goal, length);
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
static bool offer(skt_search *search, const skt_trail_node *node) {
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
static skt_trail_node head_for(const quest *task, const origin *from, uint32_t key, vec3s point) {
    skt_trail_node next = {.seen = from->node.seen, .key = key, .parent = from->index};
    if (from->node.step.kind == SKT_STEP_GATE) {
        task->search->work += GATE_WORK;
        float share = skt_best_share(&from->gate, from->corner, point, HALVINGS);
        next.parent_share = share;
        next.seen = outlook_from(skt_at_share(from->gate.to, share),
                                 cost_across(&from->node, &from->gate, share), from->gate.after);
    }
    return next;
}

static skt_trail_node take_step(const quest *task, const origin *from, skt_step step, uint32_t key,
                                vec3s point) {
    skt_trail_node next = head_for(task, from, key, point);
    next.step = step;
    if (step.kind == SKT_STEP_PASS) {
        next.seen = look_through(&next.seen, &step.crossing.right->start, step.crossing.left);
        next.seen.last = step.crossing;
    }
    return next;
}

static bool offer_step(const quest *task, const origin *from, skt_step step, uint32_t key,
                       vec3s point) {
    skt_trail_node next = take_step(task, from, step, key, point);
    next.estimate = glm_max(estimate_by_line(task, &next), estimate_by_landmarks(task, &next));
    return offer(task->search, &next);
}

// Only a gate cares where on the next stretch the route is heading.
static vec3s aim_at(const quest *task, const origin *from, vec3s a, vec3s b) {
    bool at_gate = from->node.step.kind == SKT_STEP_GATE;
    return at_gate ? skt_best_point(a, b, from->corner, task->goal.position) : a;
}

// On dear floor, the first way to a portal may reach it far from the goal. So the portal's spare
// key keeps the cheapest way to its point that is nearest to the goal.
static bool offer_nearest_point(const quest *task, const origin *from, skt_step step) {
    const skt_edge *exit = step.crossing.right;
    uint32_t key = 2 * exit->portal + 1;
    if (is_closed(task->search, key)) {
        return true;
    }
    vec3s goal = task->goal.position;
    vec3s point = skt_closest_on_segment(exit->start, *step.crossing.left, goal);
    skt_trail_node next = take_step(task, from, step, key, point);
    float rest = glms_vec3_distance(point, goal) * least_price(task, point, point);
    next.estimate = glm_max(cost_to(&next.seen, point) + rest, estimate_by_landmarks(task, &next));
    return offer(task->search, &next);
}

static bool offer_edge(const quest *task, const origin *from, uint32_t edge) {
    skt_step step = skt_step_across(task->mesh, from->poly, edge);
    const skt_edge *exit = step.crossing.right;
    const skt_edge *entry = from->node.step.crossing.right;
    bool goes_on = !entry || entry->portal != exit->portal;
    bool is_dear = skt_price_of(skt_poly_of(task->mesh, from->poly)) > 1;
    if (goes_on && is_dear && step.kind == SKT_STEP_PASS &&
        !offer_nearest_point(task, from, step)) {
        return false;
    }
    // A gate has a key for each direction, since a route may step on to a road and off it again.
    uint32_t key = 2 * exit->portal + (step.kind == SKT_STEP_GATE && exit->neighbour < from->poly);
    if (is_closed(task->search, key)) {
        return true;
    }
    if (goes_on) {
        return offer_step(task, from, step, key,
                          aim_at(task, from, exit->start, *step.crossing.left));
    }
    vec3s point = skt_closest_on_segment(exit->start, *step.crossing.left, task->goal.position);
    return from->gate.after >= from->gate.before || offer_step(task, from, step, key, point);
}

static bool offer_links(const quest *task, const origin *from, skt_link_run run,
                        uint32_t first_key) {
    bool ok = true;
    for (uint32_t i = run.first; i < run.end && ok; i++) {
        const skt_link *link = &run.links[i];
        if (!is_closed(task->search, first_key + i) &&
            skt_nav_reachable(task->mesh, link->to_poly, task->goal.poly)) {
            skt_step step = {.kind = SKT_STEP_GATE, .behind = from->poly, .link = link};
            ok = offer_step(task, from, step, first_key + i,
                            aim_at(task, from, link->from[0], link->from[1]));
        }
    }
    return ok;
}

static bool offer_goal(const quest *task, const origin *from) {
    skt_trail_node next = head_for(task, from, task->goal_key, task->goal.position);
    next.estimate = cost_to(&next.seen, task->goal.position);
    return offer(task->search, &next);
}

static bool expand(const quest *task, const origin *from) {
    const skt_navmesh *mesh = task->mesh;
    skt_ring ring = skt_ring_of(mesh, from->poly);
    bool ok = from->poly != task->goal.poly || offer_goal(task, from);
    for (uint32_t i = 0; i < ring.count && ok; i++) {
        ok = ring.edges[i].neighbour == SKT_NO_POLY || offer_edge(task, from, i);
    }
    uint32_t tile_key = task->link_key + mesh->clusters->before[from->poly >> SKT_POLY_BITS].links;
    return ok && offer_links(task, from, skt_generated_links_from(mesh, from->poly), tile_key) &&
           offer_links(task, from, skt_hand_links_from(mesh, from->poly), task->hand_key);
}

static origin origin_of(const quest *task, uint32_t index) {
    origin from = {.node = task->search->nodes[index], .index = index};
    from.poly = skt_poly_ahead(&from.node.step);
    if (from.node.step.kind == SKT_STEP_GATE) {
        from.gate = skt_gate_of(task->mesh, &from.node.step);
        from.corner = corner_before(&from.node.seen, &from.gate);
    }
    return from;
}

// Whether all of a link's landing is cheaper to walk to from an earlier way into its polygon.
static bool is_outdone(const quest *task, const origin *link, uint32_t earlier) {
    origin rival = origin_of(task, earlier);
    const float shares[] = {0.5F, 0, 1};
    for (size_t i = 0; i < SKT_COUNT_OF(shares); i++) {
        vec3s landing = skt_at_share(link->gate.to, shares[i]);
        skt_trail_node walk = head_for(task, &rival, 0, landing);
        if (cost_to(&walk.seen, landing) > cost_across(&link->node, &link->gate, shares[i])) {
            return false;
        }
    }
    return true;
}

// Many links land in one polygon and many leave it, so weighing every pair is worth avoiding.
static bool expand_node(const quest *task, uint32_t index) {
    skt_search *search = task->search;
    origin from = origin_of(task, index);
    uint32_t before = task->mesh->clusters->before[from.poly >> SKT_POLY_BITS].polys;
    uint32_t *first = &search->slots[task->poly_key + before + skt_index_of(from.poly)];
    const skt_trail_node *known = *first < search->node_count ? &search->nodes[*first] : NULL;
    if (!known || !known->is_first || skt_poly_ahead(&known->step) != from.poly) {
        *first = index;
        search->nodes[index].is_first = true;
    } else if (from.node.step.link && is_outdone(task, &from, *first)) {
        return true;
    }
    return expand(task, &from);
}

static bool retrace(skt_search *search, uint32_t goal) {
    const skt_trail_node *nodes = search->nodes;
    uint32_t count = 0;
    for (uint32_t i = nodes[goal].parent; i != NO_NODE; i = nodes[i].parent) {
        count++;
    }
    skt_trail *trail = &search->trail;
    if (!SKT_RESERVE(trail->steps, trail->capacity, count)) {
        return false;
    }
    trail->count = count;
    for (uint32_t i = goal; count-- > 0; i = nodes[i].parent) {
        trail->steps[count] = nodes[nodes[i].parent].step;
        trail->steps[count].share = nodes[i].parent_share;
    }
    return true;
}

static quest start_quest(skt_search *search, const skt_navmesh *mesh, skt_place from,
                         skt_place goal) {
    quest task = {.search = search,
                  .mesh = mesh,
                  .goal = goal,
                  .guide = skt_guide_to(mesh, from, goal),
                  .island = skt_poly_of(mesh, goal.poly)->island,
                  .link_key = 2 * mesh->portal_count};
    task.hand_key = task.link_key + mesh->clusters->before[skt_tile_count(mesh)].links;
    task.goal_key = task.hand_key + mesh->hand_link_count;
    task.poly_key = task.goal_key + 1;
    return task;
}

skt_status skt_find_trail(skt_search *search, const skt_navmesh *mesh, skt_place from,
                          skt_place to) {
    quest task = start_quest(search, mesh, from, to);
    origin start = {.index = NO_NODE, .poly = from.poly};
    start.node.seen = outlook_from(from.position, 0, skt_price_of(skt_poly_of(mesh, from.poly)));
    uint32_t keys = task.poly_key + mesh->clusters->before[skt_tile_count(mesh)].polys;
    if (!skt_reset_search(search, keys) || !expand(&task, &start)) {
        return SKT_NO_MEMORY;
    }
    while (search->open.count > 0) {
        float estimate;
        uint32_t index = skt_heap_pop(&search->open, &estimate);
        if (search->nodes[index].estimate != estimate) {
            continue;
        }
        search->nodes[index].estimate = CLOSED;
        if (search->nodes[index].key == task.goal_key) {
            return retrace(search, index) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (!expand_node(&task, index)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_UNREACHABLE;
}
