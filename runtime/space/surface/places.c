// Picks contacts on a surface graph: the nearest, or one at random.
#include <float.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "space/surface/graph_set.h"

static const float CLEAR = 0.95F;        // radii, from an obstacle
static const float AREA_MARGIN = 0.1F;   // radii, so that a route may end there
static const float LONGEST_SLIDE = 0.7F; // radii at a time; too short to pass through anything
static const float CLOSE_ENOUGH = 2e-3F; // radii
static const float LEAST_GAIN = 1e-6F;   // radii

enum {
    CANDIDATES = 8,
    MOST_SLIDES = 48,
    MOST_DRAWS = 32,
    ANCHORS = 16,
};

#define ANY_COMPONENT UINT32_MAX

static const skt_surface_kinds CEILINGS = 1U << SKT_SURFACE_CEILING;
static const skt_surface_kinds WALLS_AND_CEILINGS =
    1U << SKT_SURFACE_WALL | 1U << SKT_SURFACE_CEILING;

typedef struct place_filter {
    const skt_edited_graph *graph;
    skt_surface_kinds kinds;
    vec3s point;
    float reach; // of the feet from the point
    uint32_t component;
    skt_surface_kinds inside_only; // the kinds that are not wanted on the outside of the level
} place_filter;

static vec3s feet_of(const place_filter *wanted, skt_surface_contact contact) {
    return skt_feet_of(contact, wanted->graph->surfaces->sphere.radius);
}

static float gap_of(const place_filter *wanted, skt_surface_contact contact) {
    return glms_vec3_distance(feet_of(wanted, contact), wanted->point);
}

bool skt_contact_is_barred(const skt_edited_graph *graph, skt_surface_contact contact) {
    float radius = graph->surfaces->sphere.radius;
    const skt_nav_edits *edits = &graph->edits;
    float clearance = CLEAR * radius;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_distance_to_obb(edits->obstacles[i], contact.centre) < clearance) {
            return true;
        }
    }
    if (skt_crawl_is_barred(&graph->terrain, contact, radius)) {
        return true;
    }
    float margin = AREA_MARGIN * radius;
    bool is_floor = skt_surface_facing(contact.normal) == SKT_SURFACE_FLOOR;
    skt_moves moves = 1U << SKT_MOVE_CRAWL | (is_floor ? 1U << SKT_MOVE_WALK : 0);
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (!(area->moves & moves) &&
            (skt_distance_to_box(area->box, contact.centre) < margin ||
             skt_distance_to_box(area->box, skt_feet_of(contact, radius)) < margin)) {
            return true;
        }
    }
    return false;
}

static bool suits(const place_filter *wanted, skt_surface_contact contact) {
    return (wanted->kinds >> skt_surface_facing(contact.normal) & 1U) &&
           !skt_contact_is_barred(wanted->graph, contact);
}

bool skt_is_outside(const skt_graph_set *surfaces, vec3s centre) {
    skt_bvh_hit hit;
    return !skt_bvh_ray(surfaces->sphere.bvh, centre, skt_xyz(0, -1, 0), FLT_MAX, SKT_ALL_LAYERS,
                        &hit);
}

static bool node_suits(const place_filter *wanted, uint32_t node) {
    const skt_graph_set *surfaces = wanted->graph->surfaces;
    return (wanted->kinds >> skt_node_surface(surfaces, node) & 1U) &&
           (wanted->component == ANY_COMPONENT ||
            wanted->component == skt_component_of(surfaces, node)) &&
           suits(wanted, skt_node_contact(surfaces, node)) &&
           !((wanted->inside_only >> skt_node_surface(surfaces, node) & 1U) &&
             skt_is_outside(surfaces, skt_node_contact(surfaces, node).centre));
}

// Obstacles and areas are boxes, so a step that one stops may go on without one of its parts.
static bool slide(const place_filter *wanted, skt_surface_contact *contact, vec3s step,
                  vec3s point) {
    static const vec3s parts[] = {{{1, 1, 1}}, {{0, 1, 1}}, {{1, 0, 1}}, {{1, 1, 0}}};
    const skt_crawl_sphere *sphere = &wanted->graph->surfaces->sphere;
    float gap = glms_vec3_distance(point, feet_of(wanted, *contact));
    for (size_t i = 0; i < SKT_COUNT_OF(parts); i++) {
        vec3s part = glms_vec3_mul(step, parts[i]);
        skt_surface_contact next;
        if (skt_project(sphere, glms_vec3_add(contact->centre, part), 2 * sphere->radius, &next) &&
            suits(wanted, next) &&
            glms_vec3_distance(point, feet_of(wanted, next)) < gap - LEAST_GAIN * sphere->radius) {
            *contact = next;
            return true;
        }
    }
    return false;
}

// Brings the feet as near to a point as they get without leaving what is wanted.
static skt_surface_contact slide_towards(const place_filter *wanted, skt_surface_contact contact,
                                         vec3s point) {
    const skt_crawl_sphere *sphere = &wanted->graph->surfaces->sphere;
    float longest = LONGEST_SLIDE * sphere->radius;
    for (int i = 0; i < MOST_SLIDES; i++) {
        vec3s offset = glms_vec3_sub(point, feet_of(wanted, contact));
        vec3s step = skt_limit_length(skt_in_plane(offset, contact.normal), longest);
        if (glms_vec3_norm(step) < CLOSE_ENOUGH * sphere->radius) {
            break;
        }
        if (!slide(wanted, &contact, step, point)) {
            longest = glms_vec3_norm(step) / 2;
        }
    }
    return contact;
}

// How far a node's centre may be from the feet of a contact that it stands for.
static float margin_of(const skt_graph_set *surfaces) {
    return surfaces->sphere.radius + surfaces->cell;
}

typedef struct shortlist {
    place_filter wanted;
    skt_ranked_node nodes[CANDIDATES]; // nearest feet first
    uint32_t count;
} shortlist;

static float consider_node(uint32_t node, float distance, void *user) {
    (void)distance;
    shortlist *best = user;
    const skt_graph_set *surfaces = best->wanted.graph->surfaces;
    if (node_suits(&best->wanted, node)) {
        skt_ranked_node found = {node, gap_of(&best->wanted, skt_node_contact(surfaces, node))};
        SKT_RANK(best->nodes, best->count, CANDIDATES, distance, found);
    }
    return best->count > 0 ? best->nodes[0].distance + margin_of(surfaces) : INFINITY;
}

static shortlist list_nearest(place_filter wanted) {
    const skt_graph_set *surfaces = wanted.graph->surfaces;
    shortlist best = {.wanted = wanted};
    skt_each_node_near(surfaces, wanted.point, wanted.reach + margin_of(surfaces), consider_node,
                       &best);
    return best;
}

static bool pick_nearest(const shortlist *best, vec3s point, float reach,
                         skt_surface_contact *contact) {
    const skt_graph_set *surfaces = best->wanted.graph->surfaces;

    // Feet on an outer edge are the same for many contacts, so a later one must be clearly nearer.
    float tie = CLOSE_ENOUGH * surfaces->sphere.radius;
    bool found = false;
    for (uint32_t i = 0; i < best->count; i++) {
        skt_surface_contact slid =
            slide_towards(&best->wanted, skt_node_contact(surfaces, best->nodes[i].node), point);
        float gap = gap_of(&best->wanted, slid);
        if (gap <= reach) {
            *contact = slid;
            reach = gap - tie;
            found = true;
        }
    }
    return found;
}

bool skt_surface_nearest(const skt_edited_graph *graph, vec3s point, float reach,
                         skt_surface_kinds kinds, skt_surface_contact *contact) {
    const skt_graph_set *surfaces = graph->surfaces;
    shortlist best =
        list_nearest((place_filter){graph, SKT_ANY_SURFACE, point, reach, ANY_COMPONENT});

    // From inside a room, "the ceiling" is the room's own, and not the underside of its floor.
    if (kinds != SKT_ANY_SURFACE && best.count > 0) {
        place_filter wanted = {graph, kinds, point, reach,
                               skt_component_of(surfaces, best.nodes[0].node)};
        wanted.inside_only =
            skt_is_outside(surfaces, skt_node_contact(surfaces, best.nodes[0].node).centre)
                ? 0
                : CEILINGS;
        best = list_nearest(wanted);
        wanted.component = ANY_COMPONENT;
        best = best.count > 0 ? best : list_nearest(wanted);
    }

    return pick_nearest(&best, point, reach, contact);
}

// The lowest ticket wins, so only the few nodes that lead for a time need be tested.
typedef struct lottery {
    const place_filter *wanted;
    skt_random *random;
    uint64_t lowest;
    uint32_t winner;
} lottery;

static float enter_node(uint32_t node, float distance, void *user) {
    (void)distance;
    lottery *draw = user;
    uint64_t ticket = skt_random_bits(draw->random);
    if (ticket <= draw->lowest && node_suits(draw->wanted, node)) {
        draw->lowest = ticket;
        draw->winner = node;
    }
    return INFINITY;
}

// Guessing is quick where many nodes suit; where few do, all in reach are gone through.
static uint32_t draw_node(const place_filter *wanted, skt_random *random) {
    const skt_graph_set *surfaces = wanted->graph->surfaces;
    float reach = wanted->reach + margin_of(surfaces);
    for (int i = 0; i < MOST_DRAWS * MOST_DRAWS && surfaces->node_count > 0; i++) {
        uint32_t node = (uint32_t)(skt_random_bits(random) % surfaces->node_count);
        if (glms_vec3_distance(skt_node_contact(surfaces, node).centre, wanted->point) <= reach &&
            skt_mark_of_node(skt_part_with_node(surfaces, node), node) != SKT_BURIED &&
            node_suits(wanted, node)) {
            return node;
        }
    }
    lottery draw = {wanted, random, UINT64_MAX, SKT_NO_SURFACE_NODE};
    skt_each_node_near(surfaces, wanted->point, reach, enter_node, &draw);
    return draw.winner;
}

// Anywhere in the square of surface that the node stands for.
static skt_surface_contact scatter(const place_filter *wanted, skt_random *random,
                                   skt_surface_contact contact) {
    float half = wanted->graph->surfaces->cell / 2;
    vec3s axis = fabsf(contact.normal.y) > GLM_SQRT1_2f ? skt_xyz(1, 0, 0) : SKT_UP;
    vec3s along = glms_vec3_normalize(skt_in_plane(axis, contact.normal));
    vec3s point =
        skt_along(feet_of(wanted, contact), along, skt_random_between(random, -half, half));
    vec3s across = glms_vec3_cross(contact.normal, along);
    point = skt_along(point, across, skt_random_between(random, -half, half));
    return slide_towards(wanted, contact, point);
}

bool skt_find_node(const skt_edited_graph *graph, skt_surface_contact contact, uint32_t *node) {
    const skt_graph_set *surfaces = graph->surfaces;
    uint32_t nodes[ANCHORS];
    uint32_t count = skt_surface_nodes_near(surfaces, contact.centre, INFINITY, nodes, ANCHORS);
    for (uint32_t i = 0; i < count; i++) {
        if (skt_can_crawl(&graph->sphere, contact, skt_node_contact(surfaces, nodes[i]), NULL,
                          NULL)) {
            *node = nodes[i];
            return true;
        }
    }
    return false;
}

static bool find_component(const skt_edited_graph *graph, skt_surface_contact contact,
                           uint32_t *component) {
    uint32_t node;
    if (!skt_find_node(graph, contact, &node)) {
        return false;
    }
    *component = skt_component_of(graph->surfaces, node);
    return true;
}

bool skt_surface_nearest_joined(const skt_edited_graph *graph, skt_surface_contact from,
                                vec3s point, float reach, skt_surface_contact *contact) {
    place_filter wanted = {graph, SKT_ANY_SURFACE, point, reach, ANY_COMPONENT};
    // On top of an obstacle it is on no part, and any may be open to it.
    (void)find_component(graph, from, &wanted.component);
    shortlist best = list_nearest(wanted);
    return pick_nearest(&best, point, reach, contact);
}

bool skt_surfaces_lie_apart(const skt_edited_graph *graph, skt_surface_contact one,
                            skt_surface_contact other) {
    uint32_t first;
    uint32_t second;
    return find_component(graph, one, &first) && find_component(graph, other, &second) &&
           first != second;
}

skt_status skt_surface_random(const skt_edited_graph *graph, skt_random *random,
                              const skt_surface_contact *near, float radius,
                              skt_surface_kinds kinds, skt_surface_contact *contact) {
    place_filter wanted = {graph, kinds, SKT_ZERO, INFINITY, ANY_COMPONENT, WALLS_AND_CEILINGS};
    if (near) {
        wanted.point = feet_of(&wanted, *near);
        wanted.reach = radius;
        wanted.inside_only = skt_is_outside(graph->surfaces, near->centre) ? 0 : WALLS_AND_CEILINGS;
        if (!find_component(graph, *near, &wanted.component)) {
            return SKT_OFF_MESH;
        }
    }
    skt_surface_contact drawn;
    for (int i = 0; i < MOST_DRAWS; i++) {
        uint32_t node = draw_node(&wanted, random);
        // The sides of a lone block or tower are still walls.
        if (node == SKT_NO_SURFACE_NODE && wanted.inside_only == WALLS_AND_CEILINGS &&
            kinds != CEILINGS) {
            wanted.inside_only = CEILINGS;
            node = draw_node(&wanted, random);
        }
        if (node == SKT_NO_SURFACE_NODE) {
            break;
        }
        drawn = scatter(&wanted, random, skt_node_contact(graph->surfaces, node));
        if (gap_of(&wanted, drawn) > wanted.reach && i >= MOST_DRAWS / 2) {
            // So little is in reach that chance keeps missing it.
            drawn = slide_towards(&wanted, drawn, wanted.point);
        }
        if (gap_of(&wanted, drawn) <= wanted.reach) {
            *contact = drawn;
            return SKT_OK;
        }
    }
    if (near && suits(&wanted, *near)) {
        *contact = *near;
        return SKT_OK;
    }
    return SKT_OFF_MESH;
}
