// Routes over the surface graph, against geometry on paper and a test of every triangle.
#include <stdlib.h>

#include "base/heap.h"
#include "geometry/solids.h"
#include "nav_levels.h"
#include "space/surface/graph.h"

enum {
    PAIRS = 500,
    ANY_KIND = 1 << SKT_SURFACE_FLOOR | 1 << SKT_SURFACE_WALL | 1 << SKT_SURFACE_CEILING
};

typedef struct crawler {
    scene scene;
    skt_edited_graph view;
    skt_crawl costs;
    skt_crawl_search *search;
    skt_obb obstacle;
    skt_solids solids;
    skt_route route;
} crawler;

static crawler open_crawler(scene s, float radius) {
    crawler c = {s, .costs = {SKT_CRAWL_SURFACE, 1, 1, 1}, .search = skt_crawl_search_create()};
    assert_int_equal(skt_level_freeze(s.level, &c.scene.geometry, NULL), SKT_OK);
    const skt_surfaces *graph;
    assert_int_equal(skt_surfaces_for(c.scene.geometry, radius, 0, &graph, NULL), SKT_OK);
    c.view.surfaces = skt_set_of_graph(graph);
    c.view.sphere = (skt_crawl_sphere){c.scene.geometry->bvh, radius, 0};
    return c;
}

static void close_crawler(crawler *c) {
    skt_solids_free(&c->solids);
    skt_crawl_search_destroy(c->search);
    close_scene(&c->scene);
}

// Six sheets that face inwards.
static void add_room(scene *s, double x0, double x1, double y, double z) {
    const skt_vec3 p[] = {{x0, 0, 0}, {x1, 0, 0}, {x1, 0, z}, {x0, 0, z},
                          {x0, y, 0}, {x1, y, 0}, {x1, y, z}, {x0, y, z}};
    static const int faces[6][4] = {{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {3, 0, 4, 7}, {1, 2, 6, 5}};
    for (int i = 0; i < 6; i++) {
        add_quad(s, p[faces[i][0]], p[faces[i][1]], p[faces[i][2]], p[faces[i][3]]);
    }
}

static crawler open_room(float x, float y, float z, float radius) {
    scene s = open_scene();
    add_room(&s, 0, x, y, z);
    return open_crawler(s, radius);
}

static vec3s at(const crawler *c, float x, float y, float z) {
    return skt_point_in(&c->scene.geometry->frame, (skt_vec3){x, y, z});
}

static void set_obstacle(crawler *c, const skt_box *box) {
    c->obstacle.box = *box;
    skt_solids_free(&c->solids);
    assert_true(skt_solids_build(&c->solids, c->scene.geometry->bvh, &c->obstacle, 1));
    c->view.sphere.bvh = c->solids.bvh;
    c->view.edits.obstacles = &c->obstacle;
    c->view.edits.obstacle_count = 1;
}

// Six times the signed volume.
static double volume(vec3s a, vec3s b, vec3s c, vec3s d) {
    skt_triangle base = {{a, b, c}, 0};
    skt_area_vector area = skt_triangle_area(&base);
    return area.x * ((double)d.x - a.x) + area.y * ((double)d.y - a.y) +
           area.z * ((double)d.z - a.z);
}

static bool pierces(vec3s from, vec3s to, const vec3s t[3]) {
    if (volume(t[0], t[1], t[2], from) * volume(t[0], t[1], t[2], to) >= 0) {
        return false;
    }
    double a = volume(from, to, t[0], t[1]);
    double b = volume(from, to, t[1], t[2]);
    double c = volume(from, to, t[2], t[0]);
    return (a > 0 && b > 0 && c > 0) || (a < 0 && b < 0 && c < 0);
}

static bool overlap(skt_box a, skt_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
           a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static vec3s above(const crawler *c, uint32_t corner, float radii) {
    return skt_along(c->route.corners[corner].position, c->route.legs[corner].normal,
                     radii * c->view.sphere.radius);
}

static void assert_nothing_crossed(const crawler *c) {
    skt_box bounds = {above(c, 0, 1), above(c, 0, 1)};
    for (uint32_t k = 0; k < c->route.count; k++) {
        bounds =
            skt_box_join(bounds, (skt_box){glms_vec3_subs(above(c, k, 1), c->view.sphere.radius),
                                           glms_vec3_adds(above(c, k, 1), c->view.sphere.radius)});
    }
    vec3s(*lines)[2] = skt_alloc(c->route.count, sizeof *lines);
    skt_box *legs = skt_alloc(c->route.count, sizeof *legs);
    for (uint32_t k = 0; k < c->route.count; k++) {
        lines[k][0] = above(c, k, 1);
        lines[k][1] = above(c, k, 0.5F);
        legs[k] = (skt_box){lines[k][0], lines[k][0]};
        for (uint32_t i = k > 0 ? 0 : 2; i < 4; i++) {
            vec3s point = lines[k + i / 2 - 1][i % 2];
            legs[k] = skt_box_join(legs[k], (skt_box){point, point});
        }
    }
    for (uint32_t i = 0; i < c->scene.geometry->triangle_count; i++) {
        const skt_triangle *triangle = &c->scene.geometry->triangles[i];
        skt_box box = skt_triangle_bounds(triangle);
        for (uint32_t k = overlap(box, bounds) ? 1 : c->route.count; k < c->route.count; k++) {
            if (overlap(box, legs[k])) {
                assert_false(pierces(lines[k - 1][0], lines[k][0], triangle->corners));
                assert_false(pierces(lines[k - 1][1], lines[k][1], triangle->corners));
            }
        }
    }
    skt_free(lines);
    skt_free(legs);
}

static void check_crawl_leg(const crawler *c, uint32_t corner) {
    const skt_leg *leg = &c->route.legs[corner];
    bool on_floor = leg[-1].surface == SKT_SURFACE_FLOOR && leg->surface == SKT_SURFACE_FLOOR;
    assert_true(leg->clings);
    assert_int_equal(leg->move, on_floor ? SKT_MOVE_WALK : SKT_MOVE_CRAWL);
    float radius = c->view.sphere.radius;
    vec3s from = above(c, corner - 1, 1);
    vec3s to = above(c, corner, 1);
    int samples = 2 + (int)(3 * glms_vec3_distance(from, to) / radius);
    for (int i = 0; i <= samples; i++) {
        vec3s centre = glms_vec3_lerp(from, to, (float)i / (float)samples);
        skt_bvh_hit hit;
        assert_true(
            skt_bvh_closest(c->view.sphere.bvh, centre, 1.65F * radius, SKT_ALL_LAYERS, &hit));
        assert_between(hit.distance / radius, 0.72, 1.65);
        for (uint32_t k = 0; k < c->view.edits.area_count; k++) {
            const skt_nav_area *area = &c->view.edits.areas[k];
            if (!(area->moves >> leg->move & 1U)) {
                assert_false(overlap(area->box, (skt_box){centre, centre}));
                assert_false(overlap(area->box, (skt_box){hit.position, hit.position}));
            }
        }
    }
}

static skt_status crawl_between(crawler *c, skt_surface_contact from, skt_surface_contact to) {
    skt_status status = skt_surface_route(c->search, &c->view, &c->costs, from, to, &c->route);
    assert_true(c->route.work > 0);
    if (status != SKT_OK) {
        return status;
    }
    assert_true(c->route.count >= 2);
    assert_between(glms_vec3_distance(above(c, 0, 1), from.centre), 0, 1e-3);
    assert_between(glms_vec3_distance(above(c, c->route.count - 1, 1), to.centre), 0, 1e-3);
    double length = 0;
    for (uint32_t k = 1; k < c->route.count; k++) {
        check_crawl_leg(c, k);
        length += glms_vec3_distance(above(c, k - 1, 0), above(c, k, 0));
    }
    assert_between(c->route.length, length - 0.01, length + 0.01);
    assert_nothing_crossed(c);
    return status;
}

static skt_surface_contact contact_at(const crawler *c, vec3s point) {
    skt_surface_contact contact;
    assert_true(skt_contact_near(&c->view.sphere, point, SKT_UP, 0.5F, &contact));
    return contact;
}

static skt_status crawl(crawler *c, vec3s from, vec3s to) {
    return crawl_between(c, contact_at(c, from), contact_at(c, to));
}

static float length_of(crawler *c, vec3s from, vec3s to) {
    assert_int_equal(crawl(c, from, to), SKT_OK);
    return c->route.length;
}

static float length_on(const crawler *c, skt_surface surface) {
    float length = 0;
    for (uint32_t k = 1; k < c->route.count; k++) {
        if (c->route.legs[k - 1].surface == surface && c->route.legs[k].surface == surface) {
            length += glms_vec3_distance(above(c, k - 1, 0), above(c, k, 0));
        }
    }
    return length;
}

static void the_spider_reaches_the_fly(void **state) {
    (void)state;
    static const float radii[] = {0.1F, 0.15F, 0.25F};
    for (size_t i = 0; i < SKT_COUNT_OF(radii); i++) {
        crawler c = open_room(30, 12, 12, radii[i]);
        float length = length_of(&c, at(&c, 0, 11, 6), at(&c, 30, 1, 6));
        print_message("radius %.2f: %.2f m\n", radii[i], length);
        // The feet cut each of at most four corners by less than two radii.
        assert_between(length, 40 - 8 * radii[i], 42.5);
        close_crawler(&c);
    }
}

static void a_tall_room_is_climbed(void **state) {
    (void)state;
    crawler c = open_room(10, 20, 10, 0.4F);
    assert_between(length_of(&c, at(&c, 5, 0, 5), at(&c, 5, 20, 5)), 29, 30.3);
    assert_int_equal(c.route.legs[c.route.count - 1].surface, SKT_SURFACE_CEILING);
    assert_between(length_of(&c, at(&c, 1, 0, 1), at(&c, 7, 0, 9)), 9.99, 10.01);
    assert_int_equal(c.route.count, 2);
    assert_between(length_of(&c, at(&c, 1, 0, 1), at(&c, 1, 0, 1)), 0, 0);
    close_crawler(&c);
}

static void a_cheap_ceiling_is_kept_to(void **state) {
    (void)state;
    crawler c = open_room(40, 4, 6, 0.3F);
    c.costs = (skt_crawl){SKT_CRAWL_SURFACE, 5, 3, 1};
    length_of(&c, at(&c, 3, 0, 3), at(&c, 37, 0, 3));
    assert_between(length_on(&c, SKT_SURFACE_CEILING), 26, 42);
    c.costs = (skt_crawl){SKT_CRAWL_SURFACE, 1, 3, 5};
    length_of(&c, at(&c, 3, 4, 3), at(&c, 37, 4, 3));
    assert_between(length_on(&c, SKT_SURFACE_FLOOR), 26, 42);
    close_crawler(&c);
}

static void obstacles_are_passed_climbed_or_shut(void **state) {
    (void)state;
    crawler c = open_room(20, 4, 8, 0.3F);
    vec3s from = at(&c, 2, 0, 4);
    vec3s to = at(&c, 18, 0, 4);
    skt_box crate = {at(&c, 9, 0, 3), at(&c, 11, 3, 5)};
    set_obstacle(&c, &crate);
    assert_between(length_of(&c, from, to), 16.1, 16.6);
    assert_between(length_of(&c, from, at(&c, 10, 3, 4)), 10, 11.5);
    assert_between(length_of(&c, at(&c, 10, 3, 4), to), 10, 11.5);

    skt_box barrier = {at(&c, 9, -1, -1), at(&c, 10, 1, 9)};
    set_obstacle(&c, &barrier);
    assert_between(length_of(&c, from, to), 17, 18.2);

    skt_box door = {at(&c, 10, 0, 0), at(&c, 10.05F, 4, 8)};
    set_obstacle(&c, &door);
    assert_int_equal(crawl(&c, from, to), SKT_UNREACHABLE);
    close_crawler(&c);
}

static void areas_bar_moves_and_multiply_costs(void **state) {
    (void)state;
    crawler c = open_room(20, 4, 8, 0.3F);
    vec3s from = at(&c, 2, 0, 4);
    vec3s to = at(&c, 18, 0, 4);
    skt_nav_area area = {{at(&c, 8, 0, 2), at(&c, 12, 0.05F, 6)}, 10, SKT_ALL_MOVES};
    c.view.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    assert_between(length_of(&c, from, to), 16.5, 17.2);
    area.cost = 1;
    assert_between(length_of(&c, from, to), 15.99, 16.01);
    area.moves = 0;
    assert_between(length_of(&c, from, to), 16.6, 17.3);
    assert_between(length_of(&c, at(&c, 7.9F, 0, 4), from), 5.89, 5.91);
    assert_int_equal(crawl(&c, from, at(&c, 10, 0, 4)), SKT_UNREACHABLE);

    area.box = (skt_box){at(&c, 8, -1, -1), at(&c, 12, 5, 9)};
    assert_int_equal(crawl(&c, from, to), SKT_UNREACHABLE);
    area.moves = 1U << SKT_MOVE_CRAWL;
    assert_between(length_of(&c, from, to), 17, 21);
    area.moves = 1U << SKT_MOVE_WALK;
    length_of(&c, at(&c, 2, 4, 4), at(&c, 18, 4, 4));
    assert_between(length_on(&c, SKT_SURFACE_FLOOR), 4, 16);
    close_crawler(&c);
}

static void a_shut_corridor_widens_the_search(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 40, 40);
    crawler c = open_crawler(s, 0.4F);
    skt_nav_area area = {{at(&c, 19.9F, -2, -2), at(&c, 20.1F, 2, 37)}, 1, 0};
    c.view.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    assert_between(length_of(&c, at(&c, 15, 0, 2), at(&c, 25, 0, 2)), 70.7, 73);
    close_crawler(&c);
}

static void sealed_rooms_are_unreachable_at_once(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, 0, 30, 4, 30);
    add_room(&s, 30.1, 60, 4, 30);
    crawler c = open_crawler(s, 0.4F);
    assert_int_equal(crawl(&c, at(&c, 15, 0, 15), at(&c, 45, 0, 15)), SKT_UNREACHABLE);
    assert_true(c.route.work < skt_surfaces_node_count(c.view.surfaces) / 2);
    close_crawler(&c);
}

enum {
    MAZE_SIDE = 6,
    MOST_DOORS = 2 * MAZE_SIDE * MAZE_SIDE
};

// Roofed rooms of 8 m, with a doorway in each wall between two. Gives how many.
static uint32_t add_maze(scene *s, skt_box doorways[MOST_DOORS]) {
    const float far = 8 * MAZE_SIDE;
    uint32_t count = 0;
    add_room(s, 0, far, 3, far);
    for (int line = 1; line < MAZE_SIDE; line++) {
        for (int room = 0; room < MAZE_SIDE; room++) {
            float low = 8 * (float)line - 0.2F;
            float high = low + 0.4F;
            float start = 8 * (float)room;
            float door = start + skt_random_between(&s->random, 1, 5);
            add_box(s, low, 0, start, high, 3, door);
            add_box(s, low, 0, door + 2, high, 3, start + 8);
            add_box(s, start, 0, low, door, 3, high);
            add_box(s, door + 2, 0, low, start + 8, 3, high);
            doorways[count++] = (skt_box){{{low, 0, door}}, {{high, 3, door + 2}}};
            doorways[count++] = (skt_box){{{door, 0, low}}, {{door + 2, 3, high}}};
        }
    }
    return count;
}

static bool is_edge_shut(const crawler *c, vec3s from, vec3s to) {
    for (uint32_t i = 0; i < c->view.edits.obstacle_count; i++) {
        if (skt_segment_meets_obb(from, to, c->view.edits.obstacles[i], 0.2F)) {
            return true;
        }
    }
    return false;
}

// Plain Dijkstra over every node. The caller frees the lengths.
static float *measure_from(const crawler *c, uint32_t start) {
    const skt_surfaces *graph = c->view.surfaces->parts->graph;
    float *lengths = skt_alloc(graph->node_count, sizeof *lengths);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        lengths[i] = i == start ? 0 : INFINITY;
    }
    skt_heap open = {0};
    assert_true(skt_heap_push(&open, 0, start));
    while (open.count > 0) {
        uint32_t index = skt_heap_pop(&open);
        const skt_surface_node *node = &graph->nodes[index];
        for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
            uint32_t next = graph->neighbours[i];
            vec3s there = graph->nodes[next].contact.centre;
            float length = lengths[index] + glms_vec3_distance(node->contact.centre, there);
            if (length < lengths[next] && !is_edge_shut(c, node->contact.centre, there)) {
                lengths[next] = length;
                assert_true(skt_heap_push(&open, length, next));
            }
        }
    }
    skt_free(open.keys);
    return lengths;
}

static uint32_t draw_free_node(crawler *c) {
    const skt_surfaces *graph = c->view.surfaces->parts->graph;
    while (true) {
        uint32_t node = (uint32_t)(skt_random_bits(&c->scene.random) % graph->node_count);
        bool is_free = true;
        for (uint32_t i = 0; i < c->view.edits.obstacle_count; i++) {
            is_free &= skt_distance_to_obb(c->view.edits.obstacles[i],
                                           graph->nodes[node].contact.centre) > 0.4F;
        }
        if (is_free) {
            return node;
        }
    }
}

static float length_of_centre(const crawler *c) {
    float length = 0;
    for (uint32_t k = 1; k < c->route.count; k++) {
        length += glms_vec3_distance(above(c, k - 1, 1), above(c, k, 1));
    }
    return length;
}

// It has to end about as near to the goal as any node that can be reached.
static void check_route_towards(crawler *c, const float *lengths, skt_surface_contact from,
                                skt_surface_contact to) {
    const skt_surfaces *graph = c->view.surfaces->parts->graph;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        float gap = glms_vec3_distance(graph->nodes[i].contact.centre, to.centre);
        nearest = lengths[i] < INFINITY ? glm_min(nearest, gap) : nearest;
    }
    skt_near_goal goal = {skt_feet_of(to, c->view.sphere.radius), INFINITY};
    assert_int_equal(
        skt_surface_route_towards(c->search, &c->view, &c->costs, from, &goal, &c->route), SKT_OK);
    assert_nothing_crossed(c);
    assert_between(glms_vec3_distance(above(c, c->route.count - 1, 1), to.centre), nearest - 0.6,
                   nearest + 0.6);
}

// Gives the sum of the routes' lengths as shares of Dijkstra's, and counts them.
static double check_trips_from(crawler *c, uint32_t start, uint32_t *found, uint32_t *shut) {
    const skt_surface_node *nodes = c->view.surfaces->parts->graph->nodes;
    float *lengths = measure_from(c, start);
    double shares = 0;
    for (int trip = 0; trip < 8; trip++) {
        uint32_t goal = draw_free_node(c);
        skt_status status = crawl_between(c, nodes[start].contact, nodes[goal].contact);
        assert_int_equal(status, lengths[goal] < INFINITY ? SKT_OK : SKT_UNREACHABLE);
        if (status == SKT_OK) {
            assert_between(length_of_centre(c), 0.85 * lengths[goal], 1.05 * lengths[goal] + 0.3);
            shares += length_of_centre(c) / lengths[goal];
            ++*found;
        } else {
            check_route_towards(c, lengths, nodes[start].contact, nodes[goal].contact);
            ++*shut;
        }
    }
    skt_free(lengths);
    return shares;
}

static void routes_among_shut_doors_agree_with_dijkstra(void **state) {
    (void)state;
    scene s = open_scene();
    skt_box doorways[MOST_DOORS];
    uint32_t doorway_count = add_maze(&s, doorways);
    crawler c = open_crawler(s, 0.35F);
    uint32_t found = 0;
    uint32_t shut = 0;
    double shares = 0;
    for (int round = 0; round < 24; round++) {
        skt_obb doors[MOST_DOORS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < doorway_count; i++) {
            vec3s min = doorways[i].min;
            vec3s max = doorways[i].max;
            doors[count] = (skt_obb){
                skt_box_between(at(&c, min.x, min.y, min.z), at(&c, max.x, max.y, max.z))};
            count += i == 0 || skt_random_unit(&c.scene.random) < (float)(round % 6) / 9;
        }
        skt_solids_free(&c.solids);
        assert_true(skt_solids_build(&c.solids, c.scene.geometry->bvh, doors, count));
        c.view.sphere.bvh = c.solids.bvh;
        c.view.edits = (skt_nav_edits){.obstacles = doors, .obstacle_count = count};
        shares += check_trips_from(&c, draw_free_node(&c), &found, &shut);
    }
    print_message("%u routes, at %.3f of Dijkstra's length; %u shut\n", found, shares / found,
                  shut);
    assert_true(found > 50 && shut > 10);
    assert_between(shares / found, 0.9, 1);
    close_crawler(&c);
}

static void links_are_as_long_as_the_ways_between_hubs(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, 0, 12, 3, 9);
    add_box(&s, 5, 0, 0, 5.1F, 2, 6);
    crawler c = open_crawler(s, 0.35F);
    const skt_surfaces *graph = c.view.surfaces->parts->graph;
    for (uint32_t index = 0; index < graph->hub_count; index++) {
        const skt_hub *hub = &graph->hubs[index];
        float *lengths = measure_from(&c, hub->node);
        uint32_t in_reach = 0;
        for (uint32_t i = 0; i < graph->node_count; i++) {
            const skt_surface_node *node = &graph->nodes[i];
            assert_true(node->hub != index || lengths[i] <= SKT_HUB_SPACING * graph->cell);
            in_reach +=
                graph->hubs[node->hub].node == i && lengths[i] < SKT_HUB_REACH * graph->cell;
        }
        assert_int_equal(hub[1].first_link - hub->first_link, in_reach - 1);
        for (uint32_t i = hub->first_link; i < hub[1].first_link; i++) {
            const uint8_t *parts = graph->links[i].lengths;
            float way = lengths[graph->hubs[graph->links[i].hub].node];
            assert_between(skt_link_unit(graph) * (float)(parts[0] + parts[1] + parts[2]),
                           0.92 * way - 0.03, way + 0.03);
        }
        skt_free(lengths);
    }
    close_crawler(&c);
}

// A run over one plane is not walked step by step, and must still not bridge a hole.
static void a_hole_in_a_flat_floor_is_gone_round(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 14, 10);
    add_floor(&s, 16, 0, 30, 10);
    add_floor(&s, 14, 8, 16, 10);
    crawler c = open_crawler(s, 0.3F);
    assert_between(length_of(&c, at(&c, 2, 0, 2), at(&c, 28, 0, 2)), 28.4, 29.2);
    close_crawler(&c);
}

static void *refuse(void *block, size_t size, void *user) {
    (void)user;
    if (size == 0) {
        free(block);
    }
    return NULL;
}

static void a_grown_search_repeats_itself_without_memory(void **state) {
    (void)state;
    crawler c = open_room(10, 4, 10, 0.4F);
    skt_surface_contact from = contact_at(&c, at(&c, 1, 0, 2));
    skt_surface_contact to = contact_at(&c, at(&c, 7, 4, 8));
    skt_route routes[3];
    skt_status statuses[3];
    for (int i = 0; i < 3; i++) {
        skt_set_allocator(i == 1 ? NULL : refuse, NULL);
        statuses[i] = skt_surface_route(c.search, &c.view, &c.costs, from, to, &routes[i]);
    }
    skt_set_allocator(NULL, NULL);
    assert_int_equal(statuses[0], SKT_NO_MEMORY);
    assert_int_equal(statuses[1], SKT_OK);
    assert_int_equal(statuses[2], SKT_OK);
    assert_true(routes[1].length == routes[2].length && routes[1].work == routes[2].work);
    close_crawler(&c);
}

typedef struct real_level {
    const char *file;
    float scale, radius;
} real_level;

static void routes_keep_to_the_surface_of(void **state) {
    const real_level *level = *state;
    skt_model *model = read_model(level->file);
    crawler c = open_crawler(open_level(model, level->scale, SKT_Y_UP), level->radius);
    skt_random *random = &c.scene.random;
    for (int i = 0; i < PAIRS; i++) {
        skt_surface_contact from;
        skt_surface_contact to;
        assert_int_equal(skt_surface_random(&c.view, random, NULL, 0, ANY_KIND, &from), SKT_OK);
        assert_int_equal(skt_surface_random(&c.view, random, &from, INFINITY, ANY_KIND, &to),
                         SKT_OK);
        c.costs.floor = i % 4 == 0 ? 4 : 1;
        assert_int_equal(crawl_between(&c, from, to), SKT_OK);
    }
    close_crawler(&c);
    skt_model_destroy(model);
}

int main(void) {
    static real_level levels[] = {{"recast/dungeon.obj", 1, 0.4F},
                                  {"recast/nav_test.obj", 1, 0.33F},
                                  {"trenchfold/level.obj", 1 / 32.0F, 0.25F},
                                  {"pandora/pandora.obj", 1 / 8.0F, 0.4F}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spider_reaches_the_fly),
        cmocka_unit_test(a_tall_room_is_climbed),
        cmocka_unit_test(a_cheap_ceiling_is_kept_to),
        cmocka_unit_test(obstacles_are_passed_climbed_or_shut),
        cmocka_unit_test(areas_bar_moves_and_multiply_costs),
        cmocka_unit_test(a_shut_corridor_widens_the_search),
        cmocka_unit_test(sealed_rooms_are_unreachable_at_once),
        cmocka_unit_test(routes_among_shut_doors_agree_with_dijkstra),
        cmocka_unit_test(links_are_as_long_as_the_ways_between_hubs),
        cmocka_unit_test(a_hole_in_a_flat_floor_is_gone_round),
        cmocka_unit_test(a_grown_search_repeats_itself_without_memory),
        cmocka_unit_test_prestate(routes_keep_to_the_surface_of, &levels[0]),
        cmocka_unit_test_prestate(routes_keep_to_the_surface_of, &levels[1]),
        cmocka_unit_test_prestate(routes_keep_to_the_surface_of, &levels[2]),
        cmocka_unit_test_prestate(routes_keep_to_the_surface_of, &levels[3]),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
