// Surface graphs, against geometry worked out apart from the BVH.
#include <cglm/ray.h>

#include "nav_levels.h"
#include "space/store/classes.h"
#include "space/surface/graph_set.h"

static const skt_surface_kinds ANY_KIND =
    1U << SKT_SURFACE_FLOOR | 1U << SKT_SURFACE_WALL | 1U << SKT_SURFACE_CEILING;

static skt_edited_graph view_of(scene *s, float radius, skt_layers avoided) {
    const skt_surfaces *graph = NULL;
    assert_int_equal(skt_level_freeze(s->level, &s->geometry, NULL), SKT_OK);
    if (skt_surfaces_for(s->geometry, radius, avoided, &graph, &s->error) != SKT_OK) {
        fail_msg("%s", s->error.message);
    }
    return (skt_edited_graph){&graph->alone, graph->sphere};
}

static vec3s at(const scene *s, float x, float y, float z) {
    return skt_point_in(&s->geometry->frame, (skt_vec3){x, y, z});
}

// Six sheets that face inwards.
static void add_room(scene *s, float x, float y, float z) {
    const skt_vec3 corners[] = {{0, 0, 0}, {x, 0, 0}, {x, 0, z}, {0, 0, z},
                                {0, y, 0}, {x, y, 0}, {x, y, z}, {0, y, z}};
    add_floor(s, 0, 0, x, z);
    add_quad(s, corners[4], corners[5], corners[6], corners[7]);
    for (int i = 0; i < 4; i++) {
        add_quad(s, corners[i], corners[(i + 1) % 4], corners[4 + (i + 1) % 4], corners[4 + i]);
    }
}

// A room with a pillar, a beam, a thin wall and stairs.
static scene furnished_room(void) {
    scene s = open_scene();
    add_room(&s, 12, 6, 10);
    add_box(&s, 2, 0, 2, 2.6F, 6, 2.6F);
    add_box(&s, 0, 4, 5, 12, 4.2F, 5.2F);
    add_box(&s, 6, 0, 0, 6.02F, 2.5F, 4);
    for (int i = 0; i < 6; i++) {
        add_box(&s, 8 + 0.3F * (float)i, 0, 6, 12, 0.2F * (float)(i + 1), 10);
    }
    return s;
}

static uint32_t node_by(const scene *s, const skt_surfaces *graph, float x, float y, float z) {
    uint32_t node = 0;
    assert_int_equal(skt_surface_nodes_near(&graph->alone, at(s, x, y, z), graph->cell, &node, 1),
                     1);
    return node;
}

static uint32_t component_by(const scene *s, const skt_surfaces *graph, float x, float y, float z) {
    return graph->patches[graph->nodes[node_by(s, graph, x, y, z)].patch].component;
}

static float distance_to_triangle(const skt_triangle *triangle, vec3s point) {
    vec3s normal = skt_triangle_normal(triangle);
    float to_rim = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        vec3s edge = glms_vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        vec3s offset = glms_vec3_sub(point, triangle->corners[i]);
        float share = glm_clamp_zo(glms_vec3_dot(offset, edge) / glms_vec3_norm2(edge));
        to_rim = fminf(to_rim, glms_vec3_norm(skt_along(offset, edge, -share)));
        is_over = is_over && glms_vec3_dot(glms_vec3_cross(edge, offset), normal) > 0;
    }
    float height = glms_vec3_dot(glms_vec3_sub(point, triangle->corners[0]), normal);
    return is_over ? fabsf(height) : to_rim;
}

static float clearance_at(const scene *s, vec3s point) {
    float least = INFINITY;
    for (uint32_t i = 0; i < s->geometry->triangle_count; i++) {
        least = fminf(least, distance_to_triangle(&s->geometry->triangles[i], point));
    }
    return least;
}

typedef struct walker {
    const scene *s;
    float radius;
    vec3s at;
} walker;

static void check_step(skt_surface_contact contact, void *user) {
    walker *walk = user;
    vec3s step = glms_vec3_sub(contact.centre, walk->at);
    assert_between(glms_vec3_norm(step), 0, 1.201 * walk->radius);
    for (uint32_t i = 0; i < walk->s->geometry->triangle_count; i++) {
        skt_triangle triangle = walk->s->geometry->triangles[i];
        float share = 0;
        assert_false(glm_ray_triangle(walk->at.raw, step.raw, triangle.corners[0].raw,
                                      triangle.corners[1].raw, triangle.corners[2].raw, &share) &&
                     share <= 1);
    }
    walk->at = contact.centre;
}

static void nodes_and_links_keep_clear(void **state) {
    (void)state;
    scene s = furnished_room();
    const float radii[] = {0.1F, 0.4F, 0.7F};
    for (size_t k = 0; k < SKT_COUNT_OF(radii); k++) {
        const skt_surfaces *graph = view_of(&s, radii[k], 0).surfaces->parts->graph;
        assert_true(graph->node_count > 400);
        for (uint32_t i = 0; i < graph->node_count; i++) {
            const skt_surface_node *node = &graph->nodes[i];
            assert_between(clearance_at(&s, node->contact.centre) / radii[k], 0.95, 1.001);
            assert_between(clearance_at(&s, skt_feet_of(node->contact, radii[k])), 0, 1e-4);
            for (uint32_t n = node->first_neighbour; n < node[1].first_neighbour; n++) {
                skt_surface_contact to = graph->nodes[graph->neighbours[n]].contact;
                walker walk = {&s, radii[k], node->contact.centre};
                assert_true(skt_can_crawl(&graph->sphere, node->contact, to, check_step, &walk));
                check_step(to, &walk);
            }
        }
    }
    close_scene(&s);
}

static void all_of_a_room_is_reached(void **state) {
    (void)state;
    scene s = furnished_room();
    const float radii[] = {0.05F, 0.2F, 0.4F};
    for (size_t k = 0; k < SKT_COUNT_OF(radii); k++) {
        float r = radii[k];
        const skt_surfaces *graph = view_of(&s, r, 0).surfaces->parts->graph;
        const vec3s spots[] = {{{6, 6 - r, 8}},    {{2.3F, 3, 2 - r}},  {{2.6F + r, 3, 2.3F}},
                               {{6, 4 - r, 5.1F}}, {{6 - r, 1.5F, 2}},  {{6.02F + r, 1.5F, 2}},
                               {{6, 2.5F + r, 2}}, {{11, 1.2F + r, 8}}, {{r, 3, 8}}};
        for (size_t i = 0; i < SKT_COUNT_OF(spots); i++) {
            assert_int_equal(component_by(&s, graph, spots[i].x, spots[i].y, spots[i].z),
                             component_by(&s, graph, 4, r, 8));
        }
    }
    const skt_surfaces *graph = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    for (int i = 0; i < 20; i++) {
        float x = 0.1F * (float)i;
        uint32_t node = node_by(&s, graph, 7.5F + x, 0.4F + x * 2 / 3, 8);
        assert_int_equal(graph->nodes[node].surface, SKT_SURFACE_FLOOR);
    }
    close_scene(&s);
}

static void a_tall_room_is_covered_once(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, 10, 20, 10);
    const skt_surfaces *graph = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    assert_int_equal(component_by(&s, graph, 5, 19.6F, 5), component_by(&s, graph, 5, 0.4F, 5));
    assert_int_equal(graph->nodes[node_by(&s, graph, 5, 19.6F, 5)].surface, SKT_SURFACE_CEILING);
    assert_int_equal(graph->nodes[node_by(&s, graph, 0.4F, 10, 5)].surface, SKT_SURFACE_WALL);
    assert_between(graph->node_count * 0.25 / (2 * 9.2 * 9.2 + 4 * 9.2 * 19.2), 0.9, 1.2);
    close_scene(&s);
}

static void an_open_sheet_has_one_side(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    const skt_surfaces *graph = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    assert_between(graph->node_count, 400, 650);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        assert_between(graph->nodes[i].contact.normal.y, -1e-3, 1.001);
    }
    close_scene(&s);
}

static skt_vec3 turned(vec3s point, float angle) {
    point = glms_vec3_rotate(point, angle, SKT_UP);
    return (skt_vec3){point.x, point.y, point.z};
}

static void turn_scene(scene *s, float angle) {
    scene made = open_scene();
    assert_int_equal(skt_level_freeze(s->level, &s->geometry, NULL), SKT_OK);
    for (uint32_t i = 0; i < s->geometry->triangle_count; i++) {
        const uint32_t indices[] = {0, 1, 2};
        skt_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            vec3s corner = glms_vec3_sub(s->geometry->triangles[i].corners[k], at(s, 0, 0, 0));
            corners[k] = turned(corner, angle);
        }
        assert_int_equal(skt_level_add_mesh(made.level, corners, 3, indices, 3, NULL, NULL),
                         SKT_OK);
    }
    close_scene(s);
    *s = made;
}

// The slit is the only way through a wall: upright, or lying half-way up it.
static bool slit_is_open(skt_random *random, float radius, float width, bool is_upright) {
    scene s = open_scene();
    float side = 3 + 10 * radius;
    float near = side / 2 + skt_random_between(random, 0, 0.5F);
    float far = near + powf(10, skt_random_between(random, -2, 0));
    float start = side / 3 + skt_random_between(random, 0, 0.7F);
    float end = start + width * radius;
    add_room(&s, side + 1, side, side);
    add_box(&s, near, 0, 0, far, is_upright ? side : start, is_upright ? start : side);
    add_box(&s, near, is_upright ? 0 : end, is_upright ? end : 0, far, side, side);
    float angle = glm_max(0, skt_random_between(random, -1, 2));
    turn_scene(&s, angle);
    const skt_surfaces *graph = view_of(&s, radius, 0).surfaces->parts->graph;
    skt_vec3 a = turned(skt_xyz(radius, radius, side / 2), angle);
    skt_vec3 b = turned(skt_xyz(side + 1 - radius, radius, side / 2), angle);
    bool is_open = component_by(&s, graph, a.x, a.y, a.z) == component_by(&s, graph, b.x, b.y, b.z);
    close_scene(&s);
    return is_open;
}

static void slits_are_open_only_if_the_body_fits(void **state) {
    (void)state;
    skt_random random = skt_random_stream(1, 0);
    for (int i = 0; i < 80; i++) {
        float radius = powf(10, skt_random_between(&random, -1.2F, 0.2F));
        if (slit_is_open(&random, radius, 1.5F, i % 2)) {
            fail_msg("narrow slit %d is open to radius %g", i, radius);
        }
        if (!slit_is_open(&random, radius, 2.2F, i % 2)) {
            fail_msg("wide slit %d is closed to radius %g", i, radius);
        }
    }
}

static void avoided_layers_are_solid_but_bare(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    assert_int_equal(
        skt_level_add_box(s.level, (skt_vec3){4, 0, 4}, (skt_vec3){6, 3, 6}, "glass", NULL),
        SKT_OK);
    const skt_surfaces *all = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    assert_int_equal(component_by(&s, all, 5, 3.4F, 5), component_by(&s, all, 1, 0.4F, 1));
    uint32_t glass = s.geometry->triangles[s.geometry->triangle_count - 1].layer;
    const skt_surfaces *graph = view_of(&s, 0.4F, (skt_layers)1 << glass).surfaces->parts->graph;
    assert_true(graph->node_count > 300);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        skt_surface_contact contact = graph->nodes[i].contact;
        assert_between(skt_feet_of(contact, 0.4F).y - at(&s, 0, 0, 0).y, -1e-4, 1e-4);
        assert_between(clearance_at(&s, contact.centre), 0.38, 0.401);
    }
    close_scene(&s);
}

static void nodes_near_are_the_nearest(void **state) {
    (void)state;
    scene s = furnished_room();
    const skt_surfaces *graph = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    for (int i = 0; i < 50; i++) {
        vec3s point = at(&s, 0.3F * (float)i, 0.1F * (float)i, (float)(i % 11));
        uint32_t nodes[5];
        assert_int_equal(skt_surface_nodes_near(&graph->alone, point, INFINITY, nodes, 5), 5);
        for (uint32_t rank = 0; rank < 5; rank++) {
            float distance = glms_vec3_distance(point, graph->nodes[nodes[rank]].contact.centre);
            uint32_t nearer = 0;
            for (uint32_t node = 0; node < graph->node_count; node++) {
                nearer += glms_vec3_distance(point, graph->nodes[node].contact.centre) < distance;
            }
            assert_true(nearer <= rank);
        }
    }
    close_scene(&s);
}

static float miss(const skt_edited_graph *view, vec3s point, skt_surface_kinds kinds, vec3s feet) {
    skt_surface_contact contact;
    assert_true(skt_surface_nearest(view, point, INFINITY, kinds, &contact));
    return glms_vec3_distance(skt_feet_of(contact, view->sphere.radius), feet);
}

static void nearest_is_the_true_closest_place(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, 12, 6, 10);
    skt_edited_graph view = view_of(&s, 0.4F, 0);
    vec3s point = at(&s, 3.13F, 1.27F, 4.41F);
    assert_between(miss(&view, point, ANY_KIND, at(&s, 3.13F, 0, 4.41F)), 0, 0.002);
    assert_between(miss(&view, point, 1U << SKT_SURFACE_WALL, at(&s, 0, 1.27F, 4.41F)), 0, 0.002);
    assert_between(miss(&view, point, 1U << SKT_SURFACE_CEILING, at(&s, 3.13F, 6, 4.41F)), 0,
                   0.002);
    assert_between(miss(&view, at(&s, 2, 0, 4.41F), 1U << SKT_SURFACE_WALL, at(&s, 0, 0.4F, 4.41F)),
                   0, 0.05);
    skt_surface_contact contact;
    assert_false(skt_surface_nearest(&view, point, 1.26F, ANY_KIND, &contact));
    assert_true(skt_surface_nearest(&view, point, 1.28F, ANY_KIND, &contact));

    skt_obb box = {{at(&s, 2, -1, 1), at(&s, 3.5F, 1, 8)}};
    view.edits = (skt_nav_edits){.obstacles = &box, .obstacle_count = 1};
    assert_between(miss(&view, point, ANY_KIND, at(&s, 3.9F, 0, 4.41F)), 0, 0.05);
    skt_nav_area area = {box.box, 1, 0};
    view.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    assert_between(miss(&view, point, ANY_KIND, at(&s, 3.5F, 0, 4.41F)), 0, 0.05);
    area.moves = 1U << SKT_MOVE_WALK;
    assert_between(miss(&view, point, ANY_KIND, at(&s, 3.13F, 0, 4.41F)), 0, 0.002);
    close_scene(&s);
}

static void random_contacts_are_even_and_reachable(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, 12, 6, 10);
    add_box(&s, 8, 0, 0, 8.1F, 6, 10);
    skt_edited_graph view = view_of(&s, 0.4F, 0);
    skt_surface_contact near = {at(&s, 7, 0.4F, 5), SKT_UP};
    skt_surface_contact contact;
    int on_ceiling = 0;
    for (int i = 0; i < 2000; i++) {
        assert_int_equal(skt_surface_random(&view, &s.random, &near, INFINITY, ANY_KIND, &contact),
                         SKT_OK);
        assert_true(contact.centre.x < at(&s, 8, 0, 0).x);
        assert_between(clearance_at(&s, contact.centre), 0.38, 0.401);
        on_ceiling += contact.normal.y < -0.9F;
        float radius = i % 2 ? 3 : 0.05F;
        assert_int_equal(skt_surface_random(&view, &s.random, &near, radius, ANY_KIND, &contact),
                         SKT_OK);
        assert_between(glms_vec3_distance(skt_feet_of(contact, 0.4F), at(&s, 7, 0, 5)), 0, radius);
    }
    double share = 7.2 * 9.2 / (2 * (7.2 * 9.2 + 7.2 * 5.2 + 9.2 * 5.2));
    assert_between(on_ceiling / 2000.0, share - 0.04, share + 0.04);
    assert_int_equal(
        skt_surface_random(&view, &s.random, &near, 5, 1U << SKT_SURFACE_CEILING, &contact),
        SKT_OFF_MESH);

    skt_nav_area area = {{at(&s, -1, -1, -1), at(&s, 9, 7, 11)}, 1, 0};
    view.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    for (int i = 0; i < 200; i++) {
        assert_int_equal(
            skt_surface_random(&view, &s.random, NULL, 0, 1U << SKT_SURFACE_WALL, &contact),
            SKT_OK);
        assert_true(contact.centre.x > area.box.max.x && fabsf(contact.normal.y) < 0.01F);
    }
    close_scene(&s);
}

static void assert_same_graph(const skt_surfaces *a, const skt_surfaces *b) {
    assert_int_equal(a->node_count, b->node_count);
    assert_int_equal(a->patch_count, b->patch_count);
    for (uint32_t i = 0; i < a->node_count; i++) {
        assert_memory_equal(&a->nodes[i], &b->nodes[i], offsetof(skt_surface_node, surface) + 1);
    }
    for (uint32_t i = 0; i < a->patch_count; i++) {
        assert_memory_equal(&a->patches[i], &b->patches[i], offsetof(skt_patch, surface) + 1);
    }
    assert_int_equal(a->hub_count, b->hub_count);
    assert_memory_equal(a->hubs, b->hubs, (a->hub_count + 1) * sizeof *a->hubs);
    for (uint32_t i = 0; i < a->hubs[a->hub_count].first_link; i++) {
        assert_int_equal(a->links[i].hub, b->links[i].hub);
        assert_memory_equal(a->links[i].lengths, b->links[i].lengths, sizeof a->links[i].lengths);
    }
    assert_memory_equal(a->neighbours, b->neighbours,
                        a->nodes[a->node_count].first_neighbour * sizeof *a->neighbours);
}

static void a_stored_graph_equals_a_baked_one(void **state) {
    (void)state;
    scene baked = furnished_room();
    scene loaded = furnished_room();
    const skt_surfaces *graph = view_of(&baked, 0.4F, 0).surfaces->parts->graph;
    assert_int_equal(skt_level_freeze(loaded.level, &loaded.geometry, NULL), SKT_OK);

    skt_bytes bytes;
    uint32_t neighbour = graph->neighbours[0];
    const uint32_t wrong[] = {graph->node_count, graph->node_count - 1, 0};
    for (size_t i = 0; i < SKT_COUNT_OF(wrong); i++) {
        graph->neighbours[0] = wrong[i];
        assert_int_equal(skt_bakes_store(baked.geometry, &bytes, NULL), SKT_OK);
        assert_int_equal(skt_bakes_load(loaded.geometry, bytes.data, bytes.size, &loaded.error),
                         SKT_BAD_DATA);
        assert_message(&loaded, "neighbour");
        skt_bytes_free(&bytes);
    }
    graph->neighbours[0] = neighbour;

    assert_int_equal(skt_bakes_store(baked.geometry, &bytes, NULL), SKT_OK);
    assert_int_equal(skt_bakes_load(loaded.geometry, bytes.data, bytes.size, NULL), SKT_OK);
    assert_int_equal(loaded.geometry->bakes->graph_count, 1);
    assert_same_graph(graph, view_of(&loaded, 0.4F, 0).surfaces->parts->graph);
    assert_int_equal(loaded.geometry->bakes->graph_count, 1);
    skt_bytes_free(&bytes);
    close_scene(&baked);
    close_scene(&loaded);
}

static void graphs_are_shared_and_capped(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 4, 4);
    const skt_surfaces *graph = view_of(&s, 0.4F, 0).surfaces->parts->graph;
    assert_true(graph->sphere.radius == 0.4F);
    assert_ptr_equal(view_of(&s, 0.395F, 0).surfaces->parts->graph, graph);
    for (int i = 1; i < SKT_MOST_GRAPHS; i++) {
        view_of(&s, 0.4F + 0.05F * (float)i, 0);
    }
    assert_int_equal(skt_surfaces_for(s.geometry, 0.2F, 0, &graph, &s.error), SKT_LIMIT);
    assert_message(&s, "kinds of crawling body");
    assert_int_not_equal(skt_surfaces_for(s.geometry, NAN, 0, &graph, &s.error), SKT_OK);
    assert_message(&s, "radius");
    close_scene(&s);
}

// A floor mesh may spill on to the back of a sheet, where nothing crawls.
static bool is_on_back_face(const scene *s, skt_place place) {
    skt_bvh_hit hit;
    vec3s centre = skt_along(place.position, SKT_UP, HUMAN.radius);
    return skt_bvh_closest(s->geometry->bvh, centre, 1, SKT_ALL_LAYERS, &hit) && hit.back_face;
}

static uint32_t component_at(const skt_surfaces *graph, skt_place place) {
    skt_surface_contact contact;
    uint32_t nodes[8];
    assert_true(skt_contact_near(&graph->sphere, place.position, SKT_UP, 1, &contact));
    uint32_t count =
        skt_surface_nodes_near(&graph->alone, contact.centre, 2 * graph->cell, nodes, 8);
    for (uint32_t i = 0; i < count; i++) {
        if (skt_can_crawl(&graph->sphere, contact, graph->nodes[nodes[i]].contact, NULL, NULL)) {
            return graph->patches[graph->nodes[nodes[i]].patch].component;
        }
    }
    fail_msg("no node by (%g, %g, %g)", place.position.x, place.position.y, place.position.z);
    return 0;
}

static void where_a_body_can_walk_it_can_crawl(void **state) {
    (void)state;
    static const struct {
        const char *name;
        float scale;
    } levels[] = {{"recast/dungeon.obj", 1},
                  {"recast/nav_test.obj", 1},
                  {"trenchfold/level.obj", 1.0F / 32},
                  {"pandora/pandora.obj", 1.0F / 8}};
    for (size_t k = 0; k < SKT_COUNT_OF(levels); k++) {
        skt_model *model = read_model(levels[k].name);
        scene s = open_level(model, levels[k].scale, skt_level_defaults().up);
        bake(&s, HUMAN);
        const skt_surfaces *graph = view_of(&s, HUMAN.radius, 0).surfaces->parts->graph;
        int compared = 0;
        for (int i = 0; i < 500; i++) {
            skt_place from = anywhere(&s);
            skt_place to = somewhere_near(&s, from, INFINITY);
            if (!is_on_back_face(&s, from) && !is_on_back_face(&s, to)) {
                assert_int_equal(component_at(graph, from), component_at(graph, to));
                compared++;
            }
        }
        assert_between(compared, 490, 500);
        close_scene(&s);
        skt_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_and_links_keep_clear),
        cmocka_unit_test(all_of_a_room_is_reached),
        cmocka_unit_test(a_tall_room_is_covered_once),
        cmocka_unit_test(an_open_sheet_has_one_side),
        cmocka_unit_test(slits_are_open_only_if_the_body_fits),
        cmocka_unit_test(avoided_layers_are_solid_but_bare),
        cmocka_unit_test(nodes_near_are_the_nearest),
        cmocka_unit_test(nearest_is_the_true_closest_place),
        cmocka_unit_test(random_contacts_are_even_and_reachable),
        cmocka_unit_test(a_stored_graph_equals_a_baked_one),
        cmocka_unit_test(graphs_are_shared_and_capped),
        cmocka_unit_test(where_a_body_can_walk_it_can_crawl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
