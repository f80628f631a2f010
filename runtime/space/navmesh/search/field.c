// Spreads a field: Dijkstra's search from the root, over portals and backwards along links.
#include "base/prefetch.h"
#include "space/navmesh/search/field_tree.h"

enum {
    LONGEST_PASSAGE = 8, // polygons
    TRANSITION_WORK = 3,
    CLEARED_PER_WORK = 256,
    IN_LINKS_PER_WORK = 8,
    SPREAD_BETWEEN_LOOKS = 64, // work
};

// An arrival that is being spread from.
typedef struct origin {
    skt_arrival arrival;
    uint32_t index;
    float least; // that any way through it costs
    const skt_poly *poly;
    uint32_t passage; // how many polygons have been passed since one came off the heap
} origin;

skt_field *skt_field_create(void) {
    return skt_alloc(1, sizeof(skt_field));
}

void skt_field_destroy(skt_field *field) {
    if (field) {
        SKT_FREE_ALL(field->open.keys, field->nodes, field->arrivals, field->in_links, field->costs,
                     field->last_arrivals, field->first_in_links, field);
    }
}

static void add_in_links(skt_field *field, const skt_link *links, uint32_t count,
                         skt_poly_id root) {
    for (uint32_t i = 0; i < count; i++) {
        if (skt_nav_reachable(field->mesh, links[i].to_poly, root)) {
            uint32_t *first =
                &field->first_in_links[skt_poly_number(field->mesh, links[i].to_poly)];
            field->in_links[field->in_link_count] = (skt_incoming_link){&links[i], *first};
            *first = field->in_link_count++;
        }
    }
}

static bool list_in_links(skt_field *field, skt_tally all, skt_poly_id root) {
    const skt_navmesh *mesh = field->mesh;
    uint32_t links = all.links + mesh->hand_link_count;
    field->in_link_count = 0;
    if (links == 0) {
        return true;
    }
    if (!SKT_RESERVE(field->in_links, field->in_link_capacity, links) ||
        !SKT_RESERVE(field->first_in_links, field->first_in_link_capacity, all.polys)) {
        return false;
    }
    memset(field->first_in_links, UINT8_MAX, all.polys * sizeof *field->first_in_links);
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        add_in_links(field, mesh->tiles[tile].links, mesh->tiles[tile].link_count, root);
    }
    add_in_links(field, mesh->hand_links, mesh->hand_link_count, root);
    field->work += links / IN_LINKS_PER_WORK;
    return true;
}

bool skt_field_start(skt_field *field, const skt_navmesh *mesh, skt_place root) {
    skt_tally all = mesh->before[skt_tile_count(mesh)];
    field->mesh = mesh;
    field->work = 1;
    if (!list_in_links(field, all, root.poly)) {
        return false;
    }
    field->return_key = mesh->portal_count;
    field->in_link_key = mesh->portal_count * (mesh->clusters->varied ? 2 : 1);
    uint32_t keys = field->in_link_key + field->in_link_count;

    // Room for the whole mesh, so that a field seldom allocates once it has started.
    if (!SKT_RESERVE(field->costs, field->cost_capacity, keys) ||
        !SKT_RESERVE(field->last_arrivals, field->last_arrival_capacity, all.polys) ||
        !SKT_RESERVE(field->arrivals, field->arrival_capacity, keys + keys / 2 + 1) ||
        !SKT_RESERVE(field->nodes, field->node_capacity, 2 * keys + 1) ||
        !SKT_RESERVE(field->open.keys, field->open.capacity, keys / 2 + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < keys; i++) {
        field->costs[i] = INFINITY;
    }
    memset(field->last_arrivals, UINT8_MAX, all.polys * sizeof *field->last_arrivals);
    field->work += (keys + all.polys) / CLEARED_PER_WORK;

    skt_nav_ground(mesh, &root);
    field->nodes[0] = (skt_field_node){root, 0, SKT_NO_INDEX, SKT_NO_INDEX};
    field->arrivals[0] = (skt_arrival){.poly = root.poly,
                                       .key = SKT_NO_INDEX,
                                       .parent = SKT_NO_INDEX,
                                       .is_plain = !skt_nav_is_low(mesh, root.poly)};
    field->node_count = 1;
    field->arrival_count = 1;
    field->open.count = 0;
    return skt_heap_push(&field->open, 0, 0);
}

skt_place skt_field_root(const skt_field *field) {
    return field->nodes[0].place;
}

uint32_t skt_field_work(const skt_field *field) {
    return field->work;
}

// The funnel for a way on that leads towards a point.
static skt_node_funnel funnel_towards(skt_field *field, const origin *from, vec3s point) {
    if (!from->arrival.is_transition) {
        return from->arrival.funnel;
    }
    skt_step step = skt_step_back(field, &from->arrival);
    skt_transition transition = skt_transition_of(field->mesh, &step);
    uint32_t node = field->node_count++;
    field->nodes[node] = skt_node_at_transition(field, &from->arrival, &transition, point);
    field->work += TRANSITION_WORK;
    return (skt_node_funnel){node, node, node};
}

// Moves one end of a funnel to a vertex: the left if `outward` is 1, and the right if it is -1.
static inline void move_end(skt_field *field, const origin *from, skt_node_funnel *funnel,
                            float outward, vec3s vertex) {
    skt_field_node *nodes = field->nodes;
    uint32_t *end = outward > 0 ? &funnel->left : &funnel->right;
    if (skt_same_spot(nodes[*end].place.position, vertex)) {
        return;
    }
    uint32_t parent = skt_node_on_side(nodes, *end, funnel->apex, outward, vertex);
    if (parent == funnel->apex) {
        uint32_t other = outward > 0 ? funnel->right : funnel->left;
        parent = skt_node_on_side(nodes, other, funnel->apex, -outward, vertex);
        funnel->apex = parent;
    }
    float cost = skt_cost_by(&nodes[parent], vertex, skt_price_of(from->poly));
    *end = field->node_count++;
    nodes[*end] = (skt_field_node){{vertex, from->arrival.poly}, cost, parent, SKT_NO_INDEX};
}

// Makes room for an arrival and its nodes.
static bool make_room(skt_field *field) {
    return SKT_RESERVE(field->arrivals, field->arrival_capacity, field->arrival_count + 1) &&
           SKT_RESERVE(field->nodes, field->node_capacity, field->node_count + 3);
}

// Keeps an arrival if it is the best yet for its key; otherwise gives back its nodes.
static bool keep(skt_field *field, const skt_arrival *arrival, uint32_t first_node) {
    field->work++;
    if (!(arrival->cost < field->costs[arrival->key])) {
        field->node_count = first_node;
        return false;
    }
    field->costs[arrival->key] = arrival->cost;
    field->arrivals[field->arrival_count++] = *arrival;
    return true;
}

static bool offer_transition(skt_field *field, const origin *from, skt_poly_id poly, uint32_t key) {
    if (field->costs[key] <= from->least) {
        return true;
    }
    if (!make_room(field)) {
        return false;
    }
    uint32_t first_node = field->node_count;
    skt_arrival next = {.poly = poly, .key = key, .parent = from->index, .is_transition = true};
    skt_step step = skt_step_back(field, &next);
    skt_transition transition = skt_transition_of(field->mesh, &step);
    next.funnel = funnel_towards(field, from, skt_at_share(transition.to, 0.5F));
    next.cost = skt_cost_from_transition(field, &next, &transition, 0.5F);
    if (!keep(field, &next, first_node)) {
        return true;
    }
    float ends = glm_min(skt_cost_from_transition(field, &next, &transition, 0),
                         skt_cost_from_transition(field, &next, &transition, 1));
    field->work++;
    return skt_heap_push(&field->open, glm_min(ends, next.cost), field->arrival_count - 1);
}

static bool spread_from(skt_field *field, uint32_t index, float least, uint32_t passage);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the longest passage
static bool offer_pass(skt_field *field, const origin *from, skt_crossing crossing, uint32_t key) {
    const skt_edge *edge = crossing.right;
    if (field->costs[key] <= from->least) {
        return true;
    }
    if (!make_room(field)) {
        return false;
    }
    uint32_t first_node = field->node_count;
    vec3s middle = skt_middle_of(crossing);
    skt_arrival next = {.funnel = funnel_towards(field, from, middle),
                        .poly = edge->neighbour,
                        .key = key,
                        .parent = from->index,
                        .is_plain = from->arrival.is_plain};
    move_end(field, from, &next.funnel, -1, edge->start);
    move_end(field, from, &next.funnel, 1, *crossing.left);

    const skt_field_node *nodes = field->nodes;
    next.cost = skt_cost_by(&nodes[skt_node_before(nodes, next.funnel, middle)], middle,
                            skt_price_of(from->poly));
    if (!keep(field, &next, first_node)) {
        return true;
    }
    float least = glm_min(nodes[next.funnel.right].cost, nodes[next.funnel.left].cost);
    least = glm_min(least, next.cost);

    // Where there is no choice to make, the heap has nothing to add.
    bool has_no_choice = edge->onward != SKT_NO_EDGE || edge->dead_end ||
                         (from->passage > 0 && from->poly->way_out != SKT_NO_EDGE);
    return has_no_choice && from->passage < LONGEST_PASSAGE
               ? spread_from(field, field->arrival_count - 1, least, from->passage + 1)
               : skt_heap_push(&field->open, least, field->arrival_count - 1);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool offer_edge(skt_field *field, const origin *from, skt_crossing crossing) {
    const skt_navmesh *mesh = field->mesh;
    const skt_edge *edge = crossing.right;
    uint32_t key = skt_portal_number(mesh, edge->portal);
    if (!mesh->clusters->varied || skt_alike(from->poly, skt_poly_of(mesh, edge->neighbour))) {
        return key == from->arrival.key || offer_pass(field, from, crossing, key);
    }
    // A transition has a key for each direction, since a route may step on to a road and off it
    // again.
    uint32_t keys[] = {key, field->return_key + key};
    bool returns = edge->neighbour < from->arrival.poly;
    return keys[!returns] == from->arrival.key ||
           offer_transition(field, from, edge->neighbour, keys[returns]);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool spread_from(skt_field *field, uint32_t index, float least, uint32_t passage) {
    const skt_navmesh *mesh = field->mesh;
    skt_poly_id poly = field->arrivals[index].poly;
    uint32_t number = skt_poly_number(mesh, poly);
    field->arrivals[index].sibling = field->last_arrivals[number];
    field->last_arrivals[number] = index;

    origin from = {field->arrivals[index], index, least, skt_poly_of(mesh, poly), passage};
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour != SKT_NO_POLY) {
            SKT_PREFETCH_LINE(skt_poly_of(mesh, ring.edges[i].neighbour));
            SKT_PREFETCH_LINE(&field->costs[skt_portal_number(mesh, ring.edges[i].portal)]);
        }
    }
    bool ok = true;
    for (uint32_t i = 0; i < ring.count && ok; i++) {
        ok = ring.edges[i].neighbour == SKT_NO_POLY ||
             offer_edge(field, &from, skt_crossing_of(ring, i));
    }
    uint32_t first = field->in_link_count > 0 ? field->first_in_links[number] : SKT_NO_INDEX;
    for (uint32_t i = first; i != SKT_NO_INDEX && ok; i = field->in_links[i].sibling) {
        ok = offer_transition(field, &from, field->in_links[i].link->from_poly,
                              field->in_link_key + i);
    }
    return ok;
}

// Whether a route from anywhere on a link's take-off does better to leave by an earlier arrival.
// Many links leave one polygon and many land in it, so weighing every pair is worth avoiding.
static bool is_outdone(skt_field *field, const skt_arrival *arrival) {
    skt_step step = skt_step_back(field, arrival);
    skt_transition transition = skt_transition_of(field->mesh, &step);
    const float shares[] = {0.5F, 0, 1};
    for (uint32_t i = field->last_arrivals[skt_poly_number(field->mesh, arrival->poly)];
         i != SKT_NO_INDEX; i = field->arrivals[i].sibling) {
        const skt_arrival *rival = &field->arrivals[i];
        bool loses = true;
        for (size_t k = 0; k < SKT_COUNT_OF(shares) && loses; k++) {
            field->work += rival->is_transition ? TRANSITION_WORK : 1;
            loses = skt_cost_through(field, rival, skt_at_share(transition.from, shares[k])) <=
                    skt_cost_from_transition(field, arrival, &transition, shares[k]);
        }
        if (loses) {
            return true;
        }
    }
    return false;
}

static bool is_worth_spreading(skt_field *field, const skt_arrival *arrival) {
    if (arrival->parent == SKT_NO_INDEX) {
        return true;
    }
    return arrival->cost == field->costs[arrival->key] &&
           (arrival->key < field->in_link_key || !is_outdone(field, arrival));
}

// The front hops all over the mesh, so waiting for memory would take a third of the time.
static void prefetch_next(const skt_field *field) {
    if (field->open.count > 0) {
        skt_poly_id poly = field->arrivals[skt_heap_next(&field->open)].poly;
        skt_ring ring = skt_ring_of(field->mesh, poly);
        SKT_PREFETCH_LINE(ring.edges);
        SKT_PREFETCH_LINE(&ring.edges[ring.count / 2]);
        SKT_PREFETCH_LINE(&ring.edges[ring.count - 1]);
    }
}

// Every turn adds to the work, so that the work tells exactly how far a field has spread.
bool skt_field_spread(skt_field *field, uint32_t work) {
    while (field->work < work && field->open.count > 0) {
        float least = skt_heap_least(&field->open);
        uint32_t index = skt_heap_pop(&field->open);
        prefetch_next(field);
        field->work++;
        if (is_worth_spreading(field, &field->arrivals[index]) &&
            !spread_from(field, index, least, 0)) {
            return false;
        }
    }
    return true;
}

bool skt_field_spread_to(skt_field *field, skt_place place, uint32_t work) {
    while (field->work < work && !skt_field_has_settled(field, place)) {
        if (!skt_field_spread(field, field->work + SPREAD_BETWEEN_LOOKS)) {
            return false;
        }
    }
    return true;
}
