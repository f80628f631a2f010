// Stored bakes: the same meshes come back, and bad bytes are refused by name.
#include <stdio.h>
#include <stdlib.h>

#include "nav_scene.h"
#include "skitter/bakes.h"
#include "space/store/classes.h"
#include "space/store/store_fields.h"

enum {
    REVISION_OFFSET = 16,
    CHECKSUM_SIZE = 8
};

static const float CRAWLER_RADIUS = 1.5F;
static const skt_nav_size ATHLETE = {0.4F, 1.8F, 0.4F, 45, 1, {1.2F, 3, 0, 4}};

// Two tiles, with a gap, a beam, a slope and a block that has room inside.
static scene open_path(void) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 14, 4);
    add_ramp(&s, 16, 0, 0, 20, 0.5F, 4);
    add_box(&s, 0, 0, 0, 3, 6, 4);
    add_box(&s, 8, 1.3F, 0, 8.5F, 6, 4);
    assert_int_equal(skt_level_freeze(s.level, &s.geometry, NULL), SKT_OK);
    return s;
}

static uint32_t class_count(const scene *s) {
    return s->geometry->bakes ? s->geometry->bakes->count : 0;
}

static skt_bytes store(const scene *s) {
    skt_bytes bytes;
    assert_int_equal(skt_level_store_bakes(s->level, &bytes, NULL), SKT_OK);
    return bytes;
}

static skt_bytes stored_path(void) {
    scene s = open_path();
    bake(&s, ATHLETE);
    const skt_surfaces *graph;
    assert_int_equal(skt_surfaces_for(s.geometry, CRAWLER_RADIUS, 0, &graph, NULL), SKT_OK);
    assert_true(skt_surfaces_node_count(skt_set_of_graph(graph)) > 0);
    skt_bytes bytes = store(&s);
    close_scene(&s);
    return bytes;
}

static skt_status load(scene *s, skt_bytes bytes) {
    return skt_level_load_bakes(s->level, bytes.data, bytes.size, &s->error);
}

static void assert_refused(scene *s, skt_bytes bytes, const char *part) {
    assert_int_equal(load(s, bytes), SKT_BAD_DATA);
    assert_message(s, part);
    assert_int_equal(class_count(s), 0);
}

static void flip(skt_bytes bytes, size_t offset, uint8_t bits) {
    ((uint8_t *)bytes.data)[offset] ^= bits;
}

static void mend_checksum(skt_bytes bytes) {
    size_t checked = bytes.size - CHECKSUM_SIZE;
    uint64_t checksum = skt_digest(bytes.data, checked);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        ((uint8_t *)bytes.data)[checked + i] = (uint8_t)(checksum >> (8 * i));
    }
}

static void assert_same_routes(scene *baked, scene *loaded) {
    assert_int_equal(skt_navmesh_digest(baked->mesh), skt_navmesh_digest(loaded->mesh));
    skt_nav_counts counts[] = {skt_navmesh_counts(baked->mesh), skt_navmesh_counts(loaded->mesh)};
    assert_memory_equal(&counts[0], &counts[1], sizeof *counts);
    loaded->random = baked->random;
    for (int i = 0; i < 200; i++) {
        skt_route routes[2];
        scene *both[] = {baked, loaded};
        for (int k = 0; k < 2; k++) {
            skt_place from = anywhere(both[k]);
            routes[k] = route_between(both[k], from, somewhere_near(both[k], from, INFINITY));
        }
        assert_int_equal(routes[0].work, routes[1].work);
        assert_int_equal(routes[0].count, routes[1].count);
        assert_memory_equal(routes[0].corners, routes[1].corners,
                            routes[0].count * sizeof(skt_place));
    }
}

static scene open_field(void) {
    scene s = open_scene();
    scatter_boxes(&s, 60, 80);
    add_box(&s, 20, 1.3F, 0, 21, 3, 60);
    add_box(&s, 30, 0, 30, 36, 3, 36);
    add_ramp(&s, 60, 0, 0, 70, 3, 10);
    return s;
}

static void loaded_meshes_are_the_baked_ones(void **state) {
    (void)state;
    const skt_nav_size sizes[] = {HUMAN, ATHLETE, {0.8F, 2.5F, 0.4F, 45}};
    scene baked = open_field();
    scene loaded = open_field();
    for (size_t i = 0; i < SKT_COUNT_OF(sizes); i++) {
        bake(&baked, sizes[i]);
    }
    skt_bytes bytes = store(&baked);
    assert_int_equal(load(&loaded, bytes), SKT_OK);
    skt_bytes again = store(&loaded);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);

    for (size_t i = 0; i < SKT_COUNT_OF(sizes); i++) {
        bake(&baked, sizes[i]);
        bake(&loaded, sizes[i]);
        assert_int_equal(class_count(&loaded), SKT_COUNT_OF(sizes));
        assert_int_equal(skt_navmesh_counts(loaded.mesh).links > 0, sizes[i].leaps.drop > 0);
        assert_same_routes(&baked, &loaded);
    }
    skt_bytes_free(&bytes);
    skt_bytes_free(&again);
    close_scene(&baked);
    close_scene(&loaded);
}

static void loading_adds_only_what_is_missing(void **state) {
    (void)state;
    skt_bytes bytes = stored_path();
    scene s = open_path();
    skt_bytes none = store(&s);
    assert_int_equal(load(&s, none), SKT_OK);
    bake(&s, HUMAN);
    assert_int_equal(load(&s, bytes), SKT_OK);
    assert_int_equal(class_count(&s), 2);

    bake(&s, ATHLETE);
    const skt_navmesh *in_use = s.mesh;
    assert_int_equal(load(&s, bytes), SKT_OK);
    bake(&s, ATHLETE);
    assert_ptr_equal(s.mesh, in_use);
    assert_int_equal(class_count(&s), 2);
    skt_bytes_free(&none);
    skt_bytes_free(&bytes);
    close_scene(&s);
}

static void a_level_with_no_floor_is_stored_too(void **state) {
    (void)state;
    scene baked = open_scene();
    scene loaded = open_scene();
    bake(&baked, HUMAN);
    skt_bytes bytes = store(&baked);
    assert_int_equal(load(&loaded, bytes), SKT_OK);
    assert_int_equal(skt_level_freeze(loaded.level, &loaded.geometry, NULL), SKT_OK);
    assert_int_equal(class_count(&loaded), 1);
    skt_bytes_free(&bytes);
    close_scene(&baked);
    close_scene(&loaded);
}

static void stale_and_damaged_bytes_are_refused_by_name(void **state) {
    (void)state;
    skt_bytes bytes = stored_path();
    scene other = open_scene();
    add_floor(&other, 0, 0, 14, 4);
    assert_int_equal(skt_level_freeze(other.level, &other.geometry, NULL), SKT_OK);
    assert_refused(&other, bytes, "stale: it was made from a different level");
    close_scene(&other);

    scene s = open_path();
    assert_refused(&s, (skt_bytes){NULL, 0}, "empty");
    assert_refused(&s, (skt_bytes){bytes.data, bytes.size - 1}, "cut off");
    flip(bytes, REVISION_OFFSET, 0x80);
    assert_refused(&s, bytes, "checksum");
    mend_checksum(bytes);
    assert_refused(&s, bytes, "stale: this build of skitter bakes differently");
    skt_bytes_free(&bytes);
    close_scene(&s);
}

static void use_mesh(scene *s) {
    s->mesh = s->geometry->bakes->meshes[0];
    for (int i = 0; i < 4; i++) {
        skt_place from = anywhere(s);
        skt_place to = anywhere(s);
        skt_route route;
        skt_status status = skt_nav_route(s->search, s->mesh, from, to, &route);
        assert_true(status == SKT_OK || status == SKT_UNREACHABLE);
        assert_true(
            skt_navmesh_has_poly(s->mesh, skt_nav_slide(s->mesh, from, to.position).end.poly));
    }
}

// With the checksum mended, only the checks on fields stand between a bad byte and a crash.
static void any_altered_byte_is_refused_or_harmless(void **state) {
    (void)state;
    const uint8_t changes[] = {0x01, 0x40, 0xff};
    skt_bytes bytes = stored_path();
    size_t refused = 0;
    for (size_t offset = 0; offset < bytes.size - CHECKSUM_SIZE; offset++) {
        for (size_t i = 0; i < SKT_COUNT_OF(changes); i++) {
            scene s = open_path();
            flip(bytes, offset, changes[i]);
            mend_checksum(bytes);
            skt_status status = load(&s, bytes);
            if (status == SKT_OK) {
                use_mesh(&s);
            } else {
                assert_int_equal(status, SKT_BAD_DATA);
                assert_int_equal(class_count(&s), 0);
                refused++;
            }
            flip(bytes, offset, changes[i]);
            close_scene(&s);
        }
    }
    assert_true(refused > bytes.size);
    skt_bytes_free(&bytes);
}

// Counted in cells, such a climb would not fit an int.
static void a_climb_above_the_body_is_refused(void **state) {
    (void)state;
    scene forged = open_path();
    bake(&forged, HUMAN);
    forged.geometry->bakes->meshes[0]->size.climb = 5e8F;
    skt_bytes bytes = store(&forged);
    scene s = open_path();
    assert_refused(&s, bytes, "a body's size is impossible");
    skt_bytes_free(&bytes);
    close_scene(&forged);
    close_scene(&s);
}

typedef struct ration {
    long left, live;
} ration;

static void *rationed(void *block, size_t size, void *user) {
    ration *memory = user;
    if (size == 0) {
        memory->live--;
        free(block);
        return NULL;
    }
    if (memory->left-- == 0) {
        return NULL;
    }
    memory->live += block == NULL;
    return realloc(block, size);
}

static void running_out_of_memory_changes_nothing_and_leaks_nothing(void **state) {
    (void)state;
    skt_bytes bytes = stored_path();
    ration memory = {0};
    skt_set_allocator(rationed, &memory);
    for (long allowed = 0; memory.left <= 0; allowed++) {
        memory.left = -1;
        scene s = open_path();
        memory.left = allowed;
        skt_status status = load(&s, bytes);
        assert_int_equal(class_count(&s), status == SKT_OK);
        skt_bytes again = {0};
        status = status == SKT_OK ? skt_level_store_bakes(s.level, &again, NULL) : status;
        assert_int_equal(status, memory.left < 0 ? SKT_NO_MEMORY : SKT_OK);
        skt_bytes_free(&again);
        close_scene(&s);
        assert_int_equal(memory.live, 0);
    }
    skt_set_allocator(NULL, NULL);
    skt_bytes_free(&bytes);
}

static void baking_a_graph_survives_running_out_of_memory(void **state) {
    (void)state;
    ration memory = {0};
    skt_set_allocator(rationed, &memory);
    for (long allowed = 0; memory.left <= 0; allowed++) {
        memory.left = -1;
        scene s = open_path();
        assert_int_equal(skt_level_freeze(s.level, &s.geometry, NULL), SKT_OK);
        memory.left = allowed;
        const skt_surfaces *graph;
        skt_status status = skt_surfaces_for(s.geometry, CRAWLER_RADIUS, 0, &graph, NULL);
        assert_int_equal(status, memory.left < 0 ? SKT_NO_MEMORY : SKT_OK);
        close_scene(&s);
        assert_int_equal(memory.live, 0);
    }
    skt_set_allocator(NULL, NULL);
}

static FILE *open_golden(const char *mode) {
    FILE *file = fopen(GOLDEN_FILES "/course.v1.bake", mode);
    assert_non_null(file);
    return file;
}

// Once the way of baking has changed the file is stale, but it is never taken for damaged.
static void the_golden_file_opens(void **state) {
    (void)state;
    uint8_t data[1 << 14];
    FILE *file = open_golden("rb");
    skt_bytes bytes = {data, fread(data, 1, sizeof data, file)};
    fclose(file);

    scene s = open_path();
    if (data[REVISION_OFFSET] != SKT_BAKE_REVISION) {
        assert_refused(&s, bytes, "stale");
    } else if (load(&s, bytes) != SKT_OK) {
        fail_msg("%s; after a change to the bake, raise SKT_BAKE_REVISION", s.error.message);
    } else {
        bake(&s, ATHLETE);
        assert_int_equal(class_count(&s), 1);
        assert_true(skt_nav_is_low(s.mesh, place_at(&s, 8.2F, 0, 2).poly));
        assert_true(skt_navmesh_counts(s.mesh).links >= 2);
        skt_route route = route_between(&s, place_at(&s, 4, 0, 2), place_at(&s, 13, 0, 2));
        assert_between(route.length, 8.99, 9.01);
    }
    close_scene(&s);
}

static int write_golden(void) {
    skt_bytes bytes = stored_path();
    FILE *file = open_golden("wb");
    bool written = fwrite(bytes.data, bytes.size, 1, file) == 1;
    skt_bytes_free(&bytes);
    return fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--write-golden") == 0) {
        return write_golden();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaded_meshes_are_the_baked_ones),
        cmocka_unit_test(loading_adds_only_what_is_missing),
        cmocka_unit_test(a_level_with_no_floor_is_stored_too),
        cmocka_unit_test(stale_and_damaged_bytes_are_refused_by_name),
        cmocka_unit_test(any_altered_byte_is_refused_or_harmless),
        cmocka_unit_test(a_climb_above_the_body_is_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing_and_leaks_nothing),
        cmocka_unit_test(baking_a_graph_survives_running_out_of_memory),
        cmocka_unit_test(the_golden_file_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
