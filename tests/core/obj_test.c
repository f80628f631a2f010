#include <stdio.h>

#include "geometry_support.h"

#define CORNERS "v 0 0 0\nv 0 0 1.5\nv 2.25 0 1.5\nv 2.25 -0.001 0\n"
#define CLEAN CORNERS "f 1 2 3\nf 1 3 4\n"
#define PARTS                                                                                      \
    CORNERS "f 1 2 3\no Front door \ng frame\nusemtl Glass #2\nf 1 2 3\nusemtl Glass #2\n"         \
            "f 1 3 4\nusemtl unused\no Café\nusemtl flags/clip\nf 1 2 3 4\n"

// Copies to a block of the exact size, so that a sanitiser sees any read past the end.
static skt_status read_exactly(const void *bytes, size_t size, skt_model **model,
                               skt_error *error) {
    void *copy = memcpy(malloc(size ? size : 1), bytes, size);
    skt_status status = skt_model_read(copy, size, "crypt.obj", model, error);
    free(copy);
    return status;
}

static skt_model *read_model(const void *bytes, size_t size) {
    skt_model *model;
    skt_error error;
    if (read_exactly(bytes, size, &model, &error) != SKT_OK) {
        fail_msg("%s", error.message);
    }
    return model;
}

static skt_level *load(const void *bytes, size_t size) {
    skt_model *model = read_model(bytes, size);
    skt_level *level = new_level(SKT_Y_UP, 1);
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        assert_int_equal(skt_level_add_part(level, model, i, 1, NULL, NULL), SKT_OK);
    }
    skt_model_destroy(model);
    return level;
}

static void assert_same_as_clean(const void *bytes, size_t size) {
    const skt_vec3 expected[2][3] = {{{0, 0, 0}, {0, 0, 1.5F}, {2.25F, 0, 1.5F}},
                                     {{0, 0, 0}, {2.25F, 0, 1.5F}, {2.25F, -0.001F, 0}}};
    skt_level *level = load(bytes, size);
    assert_int_equal(skt_level_triangle_count(level), 2);
    for (size_t i = 0; i < 2; i++) {
        skt_vec3 corners[3];
        skt_level_get_triangle(level, i, corners, NULL);
        assert_memory_equal(corners, expected[i], sizeof corners);
    }
    skt_level_release(level);
}

static void dialects_give_the_same_level(void **state) {
    (void)state;
    static const char *const files[] = {
        CLEAN,
        "\xef\xbb\xbf" CLEAN,
        "# first\n\xef\xbb\xbf" CLEAN,
        "v 0 0 0\r\nv 0 0 1.5\r\nv 2.25 0 1.5\r\nv 2.25 -0.001 0\r\nf 1 2 \\\r\n3 4\r\n",
        "v 0 0 0\rv 0 0 1.5\rv 2.25 0 1.5\rv 2.25 -0.001 0\rf 1 2 3 4\r",
        "\n\tv\t0\t0  0 \n v 0 0 1.5\t\n\nv 2.25 0 1.5\nv 2.25 -0.001 0\nf\t1\t2\t3\t4",
        "v 0 \\\n0 0\nv 0 0\\ \n 1.5\nv 2.25 0 1.5\nv 2.25 -0.001 0\nf \\\n1 2\\\n3 4\n",
        "v -0 0. .0\nv 0e999 +0 15E-1\nv 0.0225e+2 0 1.5\nv 2.25 -1e-3 0\nf 1 2 3 4\n",
        "v 0 0 0\nv 0 0 1.50000000000000000000000001\nv 225000000000000000000000e-23 0 1.5\n"
        "v 00000000000000000000002.25 -0.001 0\nf 1 2 3 4\n",
        "v 0 0 0 1 0 0\nv 0 0 1.5 0.5 0.5 0.5\nv 2.25 0 1.5 1.0\nv 2.25 -0.001 0\nf 1 2 3 4\n",
        "v 0,0 0,0 0,0\nv 0 0 1,5\nv 2,25 0 1,5\nv 2,25 -1,0e-3 0\nf 1 2 3 4\n",
        "v 0 0 0\nv 0 0 1.5\nv 2.25 0 1.5\nf -3 -2 -1\nv 2.25 -0.001 0\nf -4 -2 -1\n",
        CORNERS "vn 0 1 0\nvt nan 0\nf 1//1 2//1 3//1\nf 1/1/1 3/1/1 4/1/1",
        "mtllib absent.mtl\n" CORNERS "s off\nl 1 2 \\\n3\np 4\nf 1/1 2/1 3/1 4/1\nl 1 2",
        "# C:\\levels\\\n" CORNERS "f 1 2 3 # a note\nf 1 3 4# another\n# the end",
        "f 1 2 3 4\nv 0 0 0\nv 0 0 1.5\nv 2.25 0 1.5\nv 2.25 -0.001 0",
        CLEAN "f 1 1 2\nf 2 2 2 2 2\n",
    };
    for (size_t i = 0; i < SKT_COUNT_OF(files); i++) {
        assert_same_as_clean(files[i], strlen(files[i]));
    }
    assert_same_as_clean(CLEAN, sizeof CLEAN);
}

static void utf16_is_read_in_either_order_with_or_without_a_mark(void **state) {
    (void)state;
    static const uint_least16_t text[] = u"\ufeffo \u00e9\u6d1e\U0001f577\r\n" CLEAN;
    unsigned char bytes[sizeof text - 2];
    for (size_t variant = 0; variant < 4; variant++) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (unsigned char)(text[i / 2] >> (i % 2 == variant % 2 ? 8 : 0));
        }
        size_t start = variant < 2 ? 0 : 2;
        assert_same_as_clean(bytes + start, sizeof bytes - start);
        skt_model *model = read_model(bytes + start, sizeof bytes - start);
        skt_model_part part;
        assert_true(skt_model_get_part(model, 0, &part));
        assert_string_equal(part.object, "\xc3\xa9\xe6\xb4\x9e\xf0\x9f\x95\xb7");
        skt_model_destroy(model);
    }
}

static void parts_carry_their_names(void **state) {
    (void)state;
    const skt_model_part expected[] = {
        {"", "", ""}, {"Front door", "frame", "Glass #2"}, {"Café", "", "flags/clip"}};
    skt_model *model = read_model(PARTS, strlen(PARTS));
    skt_model_part part;
    for (size_t i = 0; i < SKT_COUNT_OF(expected); i++) {
        assert_true(skt_model_get_part(model, i, &part));
        assert_string_equal(part.object, expected[i].object);
        assert_string_equal(part.group, expected[i].group);
        assert_string_equal(part.material, expected[i].material);
    }
    assert_false(skt_model_get_part(model, 3, &part));

    skt_level *level = new_level(SKT_Y_UP, 1);
    assert_int_equal(skt_level_add_part(level, model, 3, 1, NULL, NULL), SKT_INVALID);
    assert_int_equal(skt_level_add_part(level, model, 1, 0, NULL, NULL), SKT_INVALID);
    assert_int_equal(skt_level_add_part(level, model, 1, 4, "glass", NULL), SKT_OK);
    assert_int_equal(freeze(level)->triangle_count, 2);
    assert_int_equal(freeze(level)->triangles[1].layer, 1);
    assert_xyz(freeze(level)->bounds.max, 9, 0, 6, 0);
    skt_level_release(level);
    skt_model_destroy(model);
}

typedef struct outline {
    int count;
    double area;
    int points[16][2];
} outline;

// Writes the outline as one face, which looks along `axis`, or against it when `sign` is -1.
static skt_level *load_outline(const outline *shape, int first, int axis, int sign) {
    char text[1024];
    int size = 0;
    for (int i = 0; i < shape->count; i++) {
        int at[3] = {7, 7, 7};
        at[(axis + 1) % 3] = shape->points[i][0];
        at[(axis + 2) % 3] = shape->points[i][1] * sign;
        size += snprintf(text + size, sizeof text - size, "v %d %d %d\n", at[0], at[1], at[2]);
    }
    text[size++] = 'f';
    for (int i = 0; i < shape->count; i++) {
        size += snprintf(text + size, sizeof text - size, " %d", (first + i) % shape->count + 1);
    }
    return load(text, size);
}

// Triangles that all face the right way and add up to the area cannot stray outside the face.
static void concave_faces_are_covered_exactly(void **state) {
    (void)state;
    static const outline shapes[] = {
        {4, 4, {{0, 0}, {2, 1}, {4, 0}, {2, 3}}},
        {6, 5, {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}},
        {6, 3, {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}},
        {8, 5, {{0, 0}, {1, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 1}, {1, 3}, {0, 3}}},
        {12,
         11,
         {{0, 0},
          {5, 0},
          {5, 3},
          {4, 3},
          {4, 1},
          {3, 1},
          {3, 3},
          {2, 3},
          {2, 1},
          {1, 1},
          {1, 3},
          {0, 3}}},
        {10, 32, {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}},
        {7, 16, {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {4, 2}, {4, 4}, {0, 4}}},
    };
    for (const outline *shape = shapes; shape < shapes + SKT_COUNT_OF(shapes); shape++) {
        for (int variant = 0; variant < 6 * shape->count; variant++) {
            int axis = variant % 3;
            int sign = variant % 2 ? 1 : -1;
            skt_level *level = load_outline(shape, variant / 6, axis, sign);
            const skt_geometry *geometry = freeze(level);
            double area = 0;
            for (uint32_t i = 0; i < geometry->triangle_count; i++) {
                const vec3s *at = geometry->triangles[i].corners;
                vec3s cross =
                    glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
                assert_true(cross.raw[axis] * sign > 0);
                area += glms_vec3_norm(cross) / 2;
            }
            assert_near(area, shape->area, 0);
            skt_level_release(level);
        }
    }
}

static void assert_refused(const char *bytes, size_t size, int line, const char *cause) {
    skt_model *model;
    skt_error error;
    assert_int_equal(read_exactly(bytes, size, &model, &error), SKT_BAD_DATA);
    assert_null(model);
    char place[32];
    snprintf(place, sizeof place, "crypt.obj:%d: ", line);
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
}

static void a_bad_file_gets_its_line_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int line;
        const char *cause;
    } cases[] = {
        {CLEAN "f 1 2 5\n", 7, "index 5 is out of range: there are 4"},
        {CLEAN "f 1 2 -5/1\n", 7, "index -5 is out of range"},
        {CLEAN "f 1 2 4294967297\n", 7, "out of range"},
        {CLEAN "f 1 2 99999999999999999999999\n", 7, "out of range"},
        {CLEAN "f 0 1 2\n", 7, "start at 1"},
        {CLEAN "f 1 2 \\\n3.5\n", 8, "\"3.5\" is not a vertex index"},
        {"#\r\n#\r#\nv 0 -nan(ind) 0\n", 4, "y is NaN"},
        {"v 0 0 1.#QNAN\n" CLEAN, 1, "z is NaN"},
        {"v Infinity 0 0\n", 1, "infinite"},
        {"v 1e999 0 0\n", 1, "too large"},
        {"v 1,2,3\n", 1, "\"1,2,3\" is not a number"},
        {"v 1 2\n" CLEAN, 1, "needs 3 coordinates"},
        {CLEAN "v 1 2", 7, "cut off"},
        {CLEAN "v 1 2 3e", 7, "cut off"},
        {CLEAN "vn 0 1", 7, "cut off"},
        {CLEAN "f 1 2", 7, "cut off"},
        {CLEAN "f 1/1/1 2/2/2 3/3/", 7, "cut off"},
        {CORNERS "l 1 2\n", 5, "no faces"},
        {"", 1, "empty"},
        {"Not Found", 1, "not an OBJ file"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", 1, "git lfs pull"},
        {"Kaydara FBX Binary  ", 1, "FBX file; export"},
        {"; FBX 7.4.0 project file\n", 1, "FBX file; export"},
        {"BLENDER-v402", 1, "File > Export"},
        {"\x28\xb5\x2f\xfd", 1, ".blend"},
        {"<?xml version=\"1.0\"?>\n<map version=\"1.10\">", 1, "this is a Tiled map"},
        {"<!DOCTYPE html>", 1, "web page"},
        {"solid wall\nfacet normal 0 0 1\n", 1, "STL file; export"},
        {"# Blender MTL File\nnewmtl stone\n", 1, "load the .obj"},
        {"newmtl stone\n" CLEAN "f 1 2 5\n", 8, "out of range"},
    };
    for (size_t i = 0; i < SKT_COUNT_OF(cases); i++) {
        assert_refused(cases[i].text, strlen(cases[i].text), cases[i].line, cases[i].cause);
    }
    const char zero_filled[] = CLEAN "\0\0\0";
    assert_refused(zero_filled, sizeof zero_filled, 7, "binary data");
}

static void a_long_path_leaves_room_for_the_cause(void **state) {
    (void)state;
    char path[1000] = {0};
    memset(path, 'a', sizeof path - 1);
    skt_model *model;
    skt_error error;
    assert_int_equal(skt_model_read("v x\n", 4, path, &model, &error), SKT_BAD_DATA);
    assert_contains(error.message, "aaa:1: \"x\" is not a number");
}

static void damaged_files_are_read_or_refused(void **state) {
    (void)state;
    static const char noise[] = "vf0123456789-/\\.,e# \r\n\xff";
    skt_random random = skt_random_stream(12, 0);
    for (int i = 0; i < 20000; i++) {
        char text[] = PARTS "f 1 3 2 4 2 -1\n";
        for (int j = 0; j < i % 5; j++) {
            size_t at = skt_random_bits(&random) % sizeof text;
            text[at] = noise[skt_random_bits(&random) % sizeof noise];
        }
        skt_model *model;
        skt_status status = read_exactly(text, i % sizeof text, &model, NULL);
        assert_int_equal(status, model ? SKT_OK : SKT_BAD_DATA);
        skt_model_destroy(model);
    }
}

static skt_status read_parts(void) {
    static const uint_least16_t text[] = u"" PARTS "v 1 0 1\nf 1 2 3 5 4\n";
    skt_model *model;
    skt_status status = skt_model_read(text, sizeof text - 2, "crypt.obj", &model, NULL);
    skt_model_destroy(model);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    fail_each_allocation(read_parts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dialects_give_the_same_level),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(parts_carry_their_names),
        cmocka_unit_test(concave_faces_are_covered_exactly),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(a_long_path_leaves_room_for_the_cause),
        cmocka_unit_test(damaged_files_are_read_or_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
