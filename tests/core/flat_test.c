// 2D levels against brute force: a list of polygons, discs and segments.
#include "nav_scene.h"

#include "geometry/flat/lattice.h"
#include "sim/world.h"
#include "skitter/skitter.h"

enum {
    SIDE = 21,
    MOST_SHAPES = 12,
    MAPS = 24,
};

static const char *const KINDS[] = {"floor", "mud", "water", "pit", "wall"};
enum {
    FLOOR,
    MUD,
    WATER,
    PIT,
    WALL
};
static const skt_terrain_cost COSTS[] = {{"mud", 3}, {"water", INFINITY}};

typedef struct outline {
    skt_vec2 points[SKT_MOST_CELL_CORNERS];
    uint32_t count; // 2 for a line
    int kind;
} outline;

typedef struct drawing {
    skt_lattice lattice;
    int cells[SIDE * SIDE];
    outline shapes[MOST_SHAPES];
    uint32_t shape_count;
    skt_random random;
    skt_body body;
    skt_level *level;
    skt_world *world;
} drawing;

static double between(drawing *map, double low, double high) {
    return low + (high - low) * skt_random_unit(&map->random);
}

static skt_vec2 random_point(drawing *map) {
    skt_rect bounds = skt_lattice_bounds(&map->lattice);
    float x = (float)between(map, bounds.min.x, bounds.max.x);
    return (skt_vec2){x, (float)between(map, bounds.min.y, bounds.max.y)};
}

static skt_vec3 on_floor(skt_vec2 point) {
    return (skt_vec3){(float)point.x, (float)point.y, 0};
}

static int random_kind(drawing *map) {
    return (int)between(map, MUD, WALL + 2.0) > PIT ? WALL : (int)between(map, MUD, WALL);
}

// Outside the map is as a pit.
static outline cell_of(const drawing *map, int column, int row) {
    skt_cell cell = {column, row};
    outline made = {.kind = skt_lattice_has(&map->lattice, cell) ? map->cells[row * SIDE + column]
                                                                 : PIT};
    made.count = skt_cell_outline(&map->lattice, cell, made.points);
    return made;
}

static void build(drawing *map) {
    skt_level_def def = {SKT_Z_UP, 1, 8};
    assert_int_equal(skt_level_create(&def, &map->level, NULL), SKT_OK);
    assert_int_equal(skt_level_set_lattice(map->level, &map->lattice, NULL), SKT_OK);
    for (int kind = MUD; kind <= WALL; kind++) {
        skt_cell cells[SIDE * SIDE];
        size_t count = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            cells[count] = (skt_cell){i % SIDE, i / SIDE};
            count += map->cells[i] == kind;
        }
        assert_int_equal(skt_level_add_cells(map->level, KINDS[kind], NULL, cells, count, NULL),
                         SKT_OK);
    }
    for (uint32_t i = 0; i < map->shape_count; i++) {
        const outline *shape = &map->shapes[i];
        assert_int_equal((shape->count == 2 ? skt_level_add_line : skt_level_add_polygon)(
                             map->level, KINDS[shape->kind], shape->points, shape->count, NULL),
                         SKT_OK);
    }
    skt_world_def world = skt_world_defaults();
    world.level = map->level;
    assert_int_equal(skt_world_create(&world, &map->world, NULL), SKT_OK);
}

static void destroy(drawing *map) {
    skt_world_destroy(map->world);
    skt_level_release(map->level);
}

// Every lattice comes up, with bodies both narrower and wider than a cell.
static drawing random_map(int seed, bool has_shapes) {
    drawing map = {.random = skt_random_stream((uint64_t)seed, 0), .body = skt_body_defaults(1)};
    map.lattice = (skt_lattice){seed % 2 ? seed / 2 % 4 : SKT_ORTHOGONAL,
                                {-3, 5},
                                1,
                                1,
                                SIDE,
                                SIDE,
                                seed / 8 % 2,
                                seed % 3 == 0,
                                0.5};
    map.lattice.width = seed % 2 ? 1.75 : 1;
    map.body.radius = (float)(int)between(&map, 4, 14) / 20;
    map.body.costs = COSTS;
    map.body.cost_count = 2;
    for (int i = 0; i < SIDE * SIDE; i++) {
        map.cells[i] = between(&map, 0, 1) < 0.2 ? random_kind(&map) : FLOOR;
        // A shape of mud would lie over water, which the checks below do not allow for.
        map.cells[i] = has_shapes && map.cells[i] == WATER ? PIT : map.cells[i];
    }
    for (; has_shapes && map.shape_count < MOST_SHAPES; map.shape_count++) {
        outline *shape = &map.shapes[map.shape_count];
        skt_vec2 middle = random_point(&map);
        shape->count = (uint32_t)between(&map, 2, 7);
        shape->kind =
            shape->count > 2 && map.shape_count % 3 == 0 ? MUD : PIT + (map.shape_count % 3 == 1);
        for (uint32_t i = 0; i < shape->count; i++) {
            shape->points[i].x = middle.x + between(&map, -2, 2);
            shape->points[i].y = middle.y + between(&map, -2, 2);
        }
    }
    return map;
}

static bool holds(const outline *shape, skt_vec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        skt_vec2 a = shape->points[i];
        skt_vec2 b = shape->points[(i + 1) % shape->count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside && shape->count > 2;
}

static double distance_to(const outline *shape, skt_vec2 point) {
    double least = holds(shape, point) ? 0 : INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) {
        skt_vec2 a = shape->points[i];
        skt_vec2 b = shape->points[(i + 1) % shape->count];
        double share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) /
                       ((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
        skt_vec2 near = skt_point_between(a, b, fmin(fmax(share, 0), 1));
        least = fmin(least, hypot(near.x - point.x, near.y - point.y));
    }
    return least;
}

// The cells, with two rings of them outside the map, and then the shapes.
static bool outline_at(const drawing *map, uint32_t index, outline *found) {
    const uint32_t side = SIDE + 4;
    if (index < side * side) {
        *found = cell_of(map, (int)(index % side) - 2, (int)(index / side) - 2);
    } else if (index - side * side < map->shape_count) {
        *found = map->shapes[index - side * side];
    }
    return index < side * side + map->shape_count;
}

static const skt_navmesh *mesh_of(drawing *map) {
    skt_bake_counts counts;
    assert_int_equal(skt_world_prepare(map->world, &map->body, NULL, &counts, NULL), SKT_OK);
    assert_int_equal(skt_world_step(map->world, 1, NULL), SKT_OK);
    const skt_mesh_pair *pair = &map->world->scene.chunk.meshes[0];
    return pair->own ? pair->own : pair->shared;
}

static bool is_muddy(const drawing *map, skt_vec2 point) {
    bool found = false;
    outline each;
    for (uint32_t i = 0; outline_at(map, i, &each); i++) {
        found |= each.kind == MUD && holds(&each, point);
    }
    return found;
}

static void check_point(const drawing *map, const skt_navmesh *mesh, skt_vec2 point) {
    double clearance = INFINITY;
    bool is_on_map = false;
    outline each;
    for (uint32_t i = 0; outline_at(map, i, &each); i++) {
        if (fabs(each.points[0].x - point.x) < 6 && fabs(each.points[0].y - point.y) < 6) {
            double distance = distance_to(&each, point);
            clearance = each.kind >= WATER ? fmin(clearance, distance) : clearance;
            is_on_map |= i < (SIDE + 4) * (SIDE + 4) && distance == 0;
        }
    }
    clearance = is_on_map ? clearance / map->body.radius : 0;
    skt_place place;
    bool is_on_mesh =
        skt_nav_nearest(mesh, skt_xyz((float)point.x, 0, (float)-point.y), 1e-4F, &place);
    if (is_on_mesh ? clearance < 0.99 : clearance > 1.025) {
        fail_msg("(%g, %g) is %g radii of %g clear", point.x, point.y, clearance, map->body.radius);
    }
    bool agrees = !is_on_mesh;
    for (int i = 0; i < 4 && !agrees; i++) {
        skt_vec2 near = {point.x + (i % 2 ? 0.002 : -0.002), point.y + (i / 2 ? 0.002 : -0.002)};
        agrees = skt_poly_of(mesh, place.poly)->cost == (is_muddy(map, near) ? 3 : 1);
    }
    assert_true(agrees);
}

// Polygons are convex, and an edge that has floor just beyond it is a way there.
static void check_polygons(const skt_navmesh *mesh) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        const skt_baked_tile *baked = &mesh->tiles[tile].baked;
        for (uint32_t i = 0; i < baked->poly_count; i++) {
            const skt_baked_poly *poly = &baked->polys[i];
            for (uint32_t k = 0, count = poly->corner_count; k < count; k++) {
                assert_true(skt_exact_leftness(poly->corners[k], poly->corners[(k + 1) % count],
                                               poly->corners[(k + 2) % count]) > 0);
            }
            skt_ring ring = skt_ring_of(mesh, skt_poly_id_of(tile, i));
            for (uint32_t k = 0; k < ring.count; k++) {
                vec3s along = glms_vec3_sub(skt_edge_end(ring, k), ring.edges[k].start);
                vec3s out = glms_vec3_normalize(glms_vec3_cross(along, SKT_UP));
                vec3s beyond = skt_along(skt_along(ring.edges[k].start, along, 0.5F), out, 0.01F);
                skt_place place;
                assert_false(ring.edges[k].neighbour == SKT_NO_POLY &&
                             glms_vec3_norm(along) > 0.05F &&
                             skt_nav_nearest(mesh, beyond, 1e-4F, &place));
            }
        }
    }
}

static void check_ray(const drawing *map, skt_vec2 from, skt_vec2 to) {
    double least = INFINITY;
    outline each;
    for (uint32_t i = 0; outline_at(map, i, &each); i++) {
        for (uint32_t k = 0; k < each.count && each.kind == WALL; k++) {
            skt_vec2 a = each.points[k];
            skt_vec2 b = each.points[(k + 1) % each.count];
            double here = skt_side_of(a, b, from);
            double there = skt_side_of(a, b, to);
            if (here * there < 0 && skt_side_of(from, to, a) * skt_side_of(from, to, b) < 0) {
                least = fmin(least, here / (here - there) * hypot(to.x - from.x, to.y - from.y));
            }
        }
        if (each.kind == WALL && holds(&each, from)) {
            return;
        }
    }
    skt_ray_hit hit;
    assert_int_equal(
        skt_world_raycast(map->world, on_floor(from), on_floor(to), SKT_ALL_LAYERS, &hit, NULL),
        SKT_OK);
    assert_int_equal(hit.found, least < INFINITY);
    if (hit.found) {
        assert_between(hit.distance, least - 2e-3, least + 2e-3);
        assert_true(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) < 0);
    }
    vec3s ends[] = {skt_xyz((float)from.x, 1, (float)-from.y),
                    skt_xyz((float)to.x, 1, (float)-to.y)};
    assert_int_equal(
        skt_bvh_blocked(skt_scene_bvh(&map->world->scene), ends[0], ends[1], SKT_ALL_LAYERS),
        hit.found);
}

static void check_map(drawing *map) {
    const skt_navmesh *mesh = mesh_of(map);
    check_polygons(mesh);
    for (int i = 0; i < 500; i++) {
        check_point(map, mesh, random_point(map));
    }
    for (int i = 0; i < 100; i++) {
        skt_vec2 from = random_point(map);
        check_ray(map, from, skt_point_between(from, random_point(map), i % 2 ? 1 : 0.125));
    }
}

static void floor_is_where_a_disc_touches_nothing(void **state) {
    (void)state;
    for (int seed = 0; seed < MAPS; seed++) {
        drawing map = random_map(seed, seed % 4 >= 2 || seed % 5 == 0);
        build(&map);
        check_map(&map);
        destroy(&map);
    }
}

// Gives what the cell was.
static int set_tile(drawing *map, int index, int kind) {
    outline cell = cell_of(map, index % SIDE, index / SIDE);
    skt_vec2 inside = skt_point_between(cell.points[0], cell.points[2], between(map, 0.1, 0.9));
    inside = skt_point_between(inside, cell.points[3], between(map, 0.1, 0.9));
    const char *found;
    assert_int_equal(skt_world_set_tile(map->world, on_floor(inside), KINDS[kind], NULL), SKT_OK);
    assert_int_equal(skt_world_get_tile(map->world, on_floor(inside), &found, NULL), SKT_OK);
    assert_string_equal(found, KINDS[kind]);
    map->cells[index] = kind;
    return cell.kind;
}

static void set_tiles_give_the_mesh_of_a_fresh_bake(void **state) {
    (void)state;
    enum {
        CHANGES = 30
    };
    for (int seed = 0; seed < MAPS / 2; seed++) {
        drawing map = random_map(seed, false);
        build(&map);
        uint64_t first_digest = skt_navmesh_digest(mesh_of(&map));
        int indices[CHANGES];
        int kinds[CHANGES];
        for (int i = 0; i < CHANGES; i++) {
            indices[i] = (int)between(&map, 0, SIDE * SIDE);
            kinds[i] = set_tile(&map, indices[i], i % 3 ? random_kind(&map) : FLOOR);
            if (i % 10 == 0) {
                mesh_of(&map);
            }
        }
        check_map(&map);

        drawing fresh = map;
        build(&fresh);
        double area = mesh_of(&fresh)->area;
        assert_between(mesh_of(&map)->area, area - 0.02, area + 0.02);
        if (map.lattice.orientation == SKT_ORTHOGONAL && map.lattice.width == 1 &&
            map.body.radius < 0.5F) {
            assert_int_equal(skt_navmesh_digest(mesh_of(&map)),
                             skt_navmesh_digest(mesh_of(&fresh)));
        }
        destroy(&fresh);

        for (int i = CHANGES; i-- > 0;) {
            set_tile(&map, indices[i], kinds[i]);
        }
        assert_int_equal(skt_navmesh_digest(mesh_of(&map)), first_digest);
        destroy(&map);
    }
}

static void a_set_tile_lies_over_shapes(void **state) {
    (void)state;
    for (int seed = 0; seed < 8; seed++) {
        drawing map = random_map(seed, true);
        build(&map);
        for (int i = 0; i < SIDE * SIDE; i++) {
            set_tile(&map, i, map.cells[i]);
        }
        map.shape_count = 0;
        const skt_navmesh *mesh = mesh_of(&map);
        for (int i = 0; i < 500; i++) {
            check_point(&map, mesh, random_point(&map));
        }
        destroy(&map);
    }
}

static void misuse_is_refused(void **state) {
    (void)state;
    skt_level *level;
    skt_level_def def = skt_level_defaults();
    skt_lattice lattice = {.width = 1, .height = 1, .columns = 4, .rows = SKT_MAX_CELLS_ACROSS + 1};
    skt_vec2 corners[] = {{0, 0}, {1, 0}, {0, 1}, {NAN, 0}};
    assert_int_equal(skt_level_create(&def, &level, NULL), SKT_OK);
    assert_int_equal(skt_level_add_polygon(level, "wall", corners, 3, NULL), SKT_INVALID);
    skt_level_release(level);

    def = (skt_level_def){SKT_Z_UP, 1, 8};
    assert_int_equal(skt_level_create(&def, &level, NULL), SKT_OK);
    assert_int_equal(skt_level_set_lattice(level, &lattice, NULL), SKT_LIMIT);
    assert_int_equal(skt_level_add_cells(level, "wall", NULL, &(skt_cell){0}, 1, NULL),
                     SKT_INVALID);
    assert_int_equal(skt_level_add_polygon(level, "wall", corners, 4, NULL), SKT_INVALID);
    assert_int_equal(skt_level_add_polygon(level, NULL, corners, 3, NULL), SKT_INVALID);
    assert_int_equal(skt_level_add_polygon(level, "wall", corners, 3, NULL), SKT_OK);

    skt_world *world;
    skt_world_def world_def = skt_world_defaults();
    world_def.level = level;
    assert_int_equal(skt_world_create(&world_def, &world, NULL), SKT_INVALID); // it has no floor
    const skt_vec2 floor[] = {{-9, -9}, {9, -9}, {0, 9}};
    assert_int_equal(skt_level_add_polygon(level, "floor", floor, 3, NULL), SKT_OK);
    assert_int_equal(skt_world_create(&world_def, &world, NULL), SKT_OK);
    assert_int_equal(skt_level_add_line(level, "wall", corners, 2, NULL), SKT_BUSY);
    assert_int_equal(skt_world_set_tile(world, (skt_vec3){0}, "wall", NULL), SKT_INVALID);
    skt_path path;
    skt_body body = skt_body_defaults(1);
    assert_int_equal(skt_world_find_path(world, (skt_vec3){-2, 0.5F, 0}, (skt_vec3){2, 0.5F, 0},
                                         &body, NULL, &path, NULL),
                     SKT_OK);
    assert_between(path.length, 4.3, 4.5);
    skt_world_destroy(world);
    skt_level_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floor_is_where_a_disc_touches_nothing),
        cmocka_unit_test(set_tiles_give_the_mesh_of_a_fresh_bake),
        cmocka_unit_test(a_set_tile_lies_over_shapes),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
