// Walks that unfold corners, and are priced as they go.
#include "space/surface/chain.h"

#include "base/memory.h"
#include "space/surface/flat_run.h"

enum {
    DEEPEST_SPLIT = 24,
    MOST_EDGE_STEPS = 256
};

static const float WORTH_A_RAY = 6; // radii

// In radii: the shortest flat run, how far from its plane an end may be, and its longest step.
static const float WORTH_A_RUN = 2.5F;
static const float NEAR_PLANE = 0.15F;
static const float RUN_STEP = 1.15F;

// Each half of a split is at most this share of the whole, so that a walk must end.
static const float HALVED = 0.9F;
static const float UNFOLDED = 0.98F;

// The cosines between which two planes meet at an edge that can be placed well.
static const float NEARLY_FLAT = 0.97F;
static const float NEARLY_OPPOSITE = -0.9F;

// Of the radius.
static const float OBSTACLE_CLEARANCE = 0.98F;
static const float FEET_SLACK = 0.02F;

bool skt_query_clears_obstacles(skt_crawl_query *query, vec3s centre) {
    const skt_nav_edits *edits = &query->graph->edits;
    float clearance = OBSTACLE_CLEARANCE * query->graph->sphere.radius;
    query->work += edits->obstacle_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_distance_to_obb(edits->obstacles[i], centre) < clearance) {
            return false;
        }
    }
    return true;
}

static bool touches(const skt_crawl_query *query, skt_box box, skt_surface_contact from,
                    skt_surface_contact to) {
    float radius = query->graph->sphere.radius;
    float margin = SKT_AREA_MARGIN * radius;
    if (!skt_segment_meets_box(from.centre, to.centre, box, margin)) {
        return false;
    }
    if (!skt_segment_meets_box(query->from.centre, query->from.centre, box, margin) &&
        !skt_segment_meets_box(query->to.centre, query->to.centre, box, margin)) {
        return true;
    }

    // A route may start or end right beside an area, and then need only stay out of it.
    float slack = FEET_SLACK * radius;
    return skt_segment_meets_box(from.centre, to.centre, box, slack) ||
           skt_segment_meets_box(skt_feet_of(from, radius), skt_feet_of(to, radius), box, slack);
}

bool skt_query_allows(skt_crawl_query *query, skt_surface_contact from, skt_surface_contact to,
                      skt_move move) {
    const skt_nav_edits *edits = &query->graph->edits;
    query->work += edits->area_count / 4;
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (!(area->moves >> move & 1U) && touches(query, area->box, from, to)) {
            return false;
        }
    }
    return true;
}

float skt_query_area_cost(const skt_crawl_query *query, vec3s centre, vec3s feet) {
    const skt_nav_edits *edits = &query->graph->edits;
    float slack = FEET_SLACK * query->graph->sphere.radius;
    for (uint32_t i = edits->area_count; i-- > 0;) {
        if (skt_segment_meets_box(centre, feet, edits->areas[i].box, slack)) {
            return edits->areas[i].cost;
        }
    }
    return 1;
}

bool skt_chain_add(skt_crawl_query *query, skt_chain *chain, skt_chain_point point) {
    bool added = SKT_APPEND(chain->points, chain->count, chain->capacity, point);
    query->out_of_memory |= !added;
    return added;
}

bool skt_chain_start(skt_crawl_query *query, skt_chain *chain, skt_surface_contact contact) {
    chain->count = 0;
    return skt_chain_add(query, chain,
                         (skt_chain_point){contact, 0, skt_surface_facing(contact.normal)});
}

void skt_chain_copy(skt_crawl_query *query, const skt_chain *source, uint32_t first, uint32_t last,
                    skt_chain *chain) {
    double saved = source->points[first].cost - chain->points[chain->count - 1].cost;
    for (uint32_t i = first + 1; i <= last; i++) {
        skt_chain_point point = source->points[i];
        point.cost -= saved;
        skt_chain_add(query, chain, point);
    }
}

static bool is_in_plane(skt_surface_contact plane, vec3s centre, float radius) {
    float height = glms_vec3_dot(glms_vec3_sub(centre, plane.centre), plane.normal);
    return fabsf(height) < FEET_SLACK * radius;
}

void skt_chain_keep_to_faces(skt_crawl_query *query, skt_chain *chain) {
    const skt_edited_graph *graph = query->graph;
    float radius = graph->sphere.radius;
    for (skt_chain_point *at = chain->points + 1; at + 1 < chain->points + chain->count; at++) {
        skt_surface_contact before = at[-1].contact;
        skt_surface_contact kept = {at->contact.centre, before.normal};
        if (glms_vec3_dot(at->contact.normal, before.normal) > NEARLY_FLAT ||
            query->costs[at->surface] != query->costs[at[-1].surface] ||
            !is_in_plane(before, kept.centre, radius) ||
            !is_in_plane(before, at[1].contact.centre, radius)) {
            continue;
        }
        uint32_t queries = 0;
        if (skt_is_held_up(&graph->sphere, kept.centre, kept.centre, kept.normal, &queries) &&
            skt_query_allows(query, before, kept,
                             skt_move_between(at[-1].surface, at[-1].surface)) &&
            skt_query_allows(query, kept, at[1].contact,
                             skt_move_between(at[-1].surface, at[1].surface))) {
            at->contact = kept;
            at->surface = at[-1].surface;
        }
        query->work += SKT_QUERY_WORK / 2;
    }
}

static bool step(skt_crawl_query *query, skt_chain *chain, skt_surface_contact to) {
    const skt_chain_point *last = &chain->points[chain->count - 1];
    skt_surface surface = skt_surface_facing(to.normal);
    float rate = (query->costs[last->surface] + query->costs[surface]) / 2;
    if (query->graph->edits.area_count > 0) {
        if (!skt_query_allows(query, last->contact, to, skt_move_between(last->surface, surface))) {
            return false;
        }
        skt_surface_contact middle = {glms_vec3_center(last->contact.centre, to.centre), to.normal};
        vec3s feet = skt_feet_of(middle, query->graph->sphere.radius);
        rate *= skt_query_area_cost(query, middle.centre, feet);
    }
    const skt_crawl_terrain *terrain = &query->graph->terrain;
    if (terrain->priced) {
        float radius = query->graph->sphere.radius;
        query->work += SKT_QUERY_WORK;
        if (skt_crawl_is_barred(terrain, to, radius) &&
            !skt_crawl_is_barred(terrain, last->contact, radius)) {
            return false;
        }
        rate *= (skt_crawl_terrain_cost(terrain, last->contact, radius) +
                 skt_crawl_terrain_cost(terrain, to, radius)) /
                2;
    }
    rate *= skt_exposure_at(query->graph->exposure, skt_feet_of(to, query->graph->sphere.radius),
                            to.normal);
    double cost = last->cost + rate * glms_vec3_distance(last->contact.centre, to.centre);
    return skt_chain_add(query, chain, (skt_chain_point){to, cost, surface});
}

// Where the shortest way over two contacts' planes crosses the edge between them.
static bool unfold(skt_surface_contact a, skt_surface_contact b, vec3s *crossing) {
    float cosine = glms_vec3_dot(a.normal, b.normal);
    vec3s offset = glms_vec3_sub(b.centre, a.centre);
    float b_above = glms_vec3_dot(a.normal, offset);
    float a_above = -glms_vec3_dot(b.normal, offset);
    if (cosine > NEARLY_FLAT || cosine < NEARLY_OPPOSITE || a_above * b_above <= 0) {
        return false;
    }
    vec3s edge = glms_vec3_normalize(glms_vec3_cross(a.normal, b.normal));
    vec3s to_edge = glms_vec3_cross(edge, a.normal);
    vec3s foot = skt_along(a.centre, to_edge, -a_above / glms_vec3_dot(b.normal, to_edge));
    *crossing = skt_along(foot, edge, glms_vec3_dot(edge, offset) * a_above / (a_above + b_above));
    return true;
}

static bool settles_within(skt_crawl_query *query, vec3s guess, const skt_surface_contact ends[2],
                           float most, skt_surface_contact *middle) {
    const skt_crawl_sphere *sphere = &query->graph->sphere;
    query->work += SKT_QUERY_WORK;
    return skt_project(sphere, guess, sphere->radius + most / 2, middle) &&
           glms_vec3_distance(middle->centre, ends[0].centre) <= most &&
           glms_vec3_distance(middle->centre, ends[1].centre) <= most;
}

static bool split(skt_crawl_query *query, const skt_surface_contact ends[2], float length,
                  skt_surface_contact *middle) {
    vec3s guess;
    if (unfold(ends[0], ends[1], &guess) &&
        settles_within(query, guess, ends, UNFOLDED * length, middle)) {
        return true;
    }
    guess = glms_vec3_center(ends[0].centre, ends[1].centre);
    return settles_within(query, guess, ends, HALVED * length, middle);
}

// Most long walks that fail do so at a wall, which two rays find sooner than many steps.
static bool is_walled_off(skt_crawl_query *query, const skt_surface_contact ends[2],
                          skt_surface_contact middle) {
    const skt_bvh *bvh = query->graph->sphere.bvh;
    query->work += SKT_QUERY_WORK;
    return skt_bvh_blocked(bvh, ends[0].centre, middle.centre, SKT_ALL_LAYERS) ||
           skt_bvh_blocked(bvh, middle.centre, ends[1].centre, SKT_ALL_LAYERS);
}

typedef enum run_outcome {
    NOT_FLAT,
    RUN_MADE,
    RUN_BARRED,
} run_outcome;

// Goes to within a step of the far end, if all between the two is one end's plane.
static run_outcome run(skt_crawl_query *query, skt_chain *chain, const skt_surface_contact ends[2],
                       float length) {
    const skt_crawl_sphere *sphere = &query->graph->sphere;
    vec3s way = glms_vec3_sub(ends[1].centre, ends[0].centre);
    float rises[] = {glms_vec3_dot(way, ends[0].normal), glms_vec3_dot(way, ends[1].normal)};
    int side = fabsf(rises[1]) < fabsf(rises[0]);
    if (length < WORTH_A_RUN * sphere->radius || fabsf(rises[side]) > NEAR_PLANE * sphere->radius) {
        return NOT_FLAT;
    }
    vec3s normal = ends[side].normal;
    float steps = ceilf(length / (RUN_STEP * sphere->radius));
    vec3s stride = glms_vec3_divs(skt_along(way, normal, -rises[side]), steps);
    vec3s start = skt_along(ends[0].centre, normal, side ? rises[1] : 0);
    uint32_t queries = 0;
    bool is_flat = skt_is_flat_run(sphere, glms_vec3_add(start, stride),
                                   skt_along(start, stride, steps - 1), normal, &queries);
    query->work += (uint64_t)SKT_QUERY_WORK * queries / 2;
    for (int i = 1; is_flat && i < (int)steps; i++) {
        if (!step(query, chain,
                  (skt_surface_contact){skt_along(start, stride, (float)i), normal})) {
            return RUN_BARRED;
        }
    }
    return is_flat ? RUN_MADE : NOT_FLAT;
}

static bool walk(skt_crawl_query *query, skt_chain *chain, skt_surface_contact to, double limit) {
    float radius = query->graph->sphere.radius;
    skt_surface_contact ahead[DEEPEST_SPLIT];
    float beyond[DEEPEST_SPLIT]; // the least length from each of those to the end
    ahead[0] = to;
    beyond[0] = 0;
    for (int top = 0; top >= 0;) {
        const skt_chain_point *last = &chain->points[chain->count - 1];
        const skt_surface_contact ends[2] = {last->contact, ahead[top]};
        float length = glms_vec3_distance(ends[0].centre, ends[1].centre);
        if (last->cost + query->cheapest * (length + beyond[top]) > limit) {
            return false;
        }
        run_outcome outcome = run(query, chain, ends, length);
        if (outcome != NOT_FLAT || length <= SKT_LONGEST_CRAWL_STEP * radius) {
            if (outcome == RUN_BARRED || !step(query, chain, ahead[top--])) {
                return false;
            }
            continue;
        }
        if (++top == DEEPEST_SPLIT || !split(query, ends, length, &ahead[top]) ||
            (length > WORTH_A_RAY * radius && is_walled_off(query, ends, ahead[top]))) {
            return false;
        }
        beyond[top] = beyond[top - 1] + glms_vec3_distance(ahead[top].centre, ends[1].centre);
    }
    return chain->points[chain->count - 1].cost <= limit;
}

bool skt_chain_walk(skt_crawl_query *query, skt_chain *chain, skt_surface_contact to,
                    double limit) {
    uint32_t count = chain->count;
    if (walk(query, chain, to, limit)) {
        return true;
    }
    chain->count = count;
    return false;
}

typedef struct edge_steps {
    skt_surface_contact contacts[MOST_EDGE_STEPS];
    uint32_t count;
} edge_steps;

static void note_step(skt_surface_contact contact, void *user) {
    edge_steps *steps = user;
    if (steps->count < MOST_EDGE_STEPS) {
        steps->contacts[steps->count] = contact;
    }
    steps->count++;
}

// The walk that the bake made, which may have gone either way.
static bool retrace(skt_crawl_query *query, skt_chain *chain, skt_surface_contact from,
                    skt_surface_contact to, bool backwards) {
    edge_steps steps;
    steps.count = 0;
    bool walked = skt_can_crawl(&query->graph->surfaces->sphere, backwards ? to : from,
                                backwards ? from : to, note_step, &steps) &&
                  steps.count <= MOST_EDGE_STEPS;
    query->work += (uint64_t)SKT_QUERY_WORK * (steps.count + 1);
    uint32_t count = chain->count;
    for (uint32_t i = 0; walked && i <= steps.count; i++) {
        skt_surface_contact baked =
            i == steps.count ? to : steps.contacts[backwards ? steps.count - 1 - i : i];
        skt_surface_contact contact = skt_query_contact(query, baked);
        walked = skt_query_clears_obstacles(query, contact.centre) && step(query, chain, contact);
    }
    if (!walked) {
        chain->count = count;
    }
    return walked;
}

bool skt_chain_follow(skt_crawl_query *query, skt_chain *chain, uint32_t from, uint32_t to) {
    skt_surface_contact start = skt_node_contact(query->graph->surfaces, from);
    skt_surface_contact end = skt_node_contact(query->graph->surfaces, to);
    return skt_chain_walk(query, chain, skt_query_contact(query, end), INFINITY) ||
           retrace(query, chain, start, end, false) || retrace(query, chain, start, end, true);
}
