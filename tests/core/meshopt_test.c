// glTF files whose data meshoptimizer's own encoders have compressed.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>

#include "skitter/skitter.h"

enum {
    SIDE = 20,
    VERTICES = SIDE * SIDE,
    INDICES = (SIDE - 1) * (SIDE - 1) * 6
};

// A hilly floor, drawn once by a node's instancing, which may turn it.
typedef struct sample {
    float positions[VERTICES][3];
    unsigned indices[INDICES];
    unsigned char buffer[32768];
    size_t size;
    char json[4096];
} sample;

typedef struct recipe {
    const char *extension, *position_filter, *index_mode;
    bool is_turned;
} recipe;

static void make_floor(sample *file) {
    static const unsigned QUAD[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
    size_t count = 0;
    for (unsigned i = 0; i < VERTICES; i++) {
        unsigned column = i % SIDE;
        unsigned row = i / SIDE;
        memcpy(file->positions[i], (float[]){(float)column, (float)(i * 7 % 5) / 4, (float)row},
               sizeof *file->positions);
        for (int corner = 0; corner < 6 && column < SIDE - 1 && row < SIDE - 1; corner++) {
            file->indices[count++] = i + QUAD[corner];
        }
    }
}

// Takes in the `size` bytes that an encoder has just written, and describes their view.
static void add_view(sample *file, const recipe *how, size_t size, int count, int stride,
                     const char *mode, const char *filter) {
    size_t length = strlen(file->json);
    snprintf(file->json + length, sizeof file->json - length,
             "%s{\"buffer\":0,\"byteLength\":%d,\"extensions\":{\"%s\":{\"buffer\":1,"
             "\"byteOffset\":%d,\"byteLength\":%d,\"byteStride\":%d,\"count\":%d,"
             "\"mode\":\"%s\",\"filter\":\"%s\"}}}",
             file->size ? "," : "", count * stride, how->extension, (int)file->size, (int)size,
             stride, count, mode, filter);
    file->size += size;
}

static void add_attributes(sample *file, const recipe *how, const void *data, int count, int stride,
                           const char *filter) {
    size_t size = meshopt_encodeVertexBuffer(file->buffer + file->size,
                                             sizeof file->buffer - file->size, data, count, stride);
    add_view(file, how, size, count, stride, "ATTRIBUTES", filter);
}

static void compress(sample *file, recipe how) {
    *file = (sample){.json = "{\"asset\":{\"version\":\"2.0\"},\"bufferViews\":["};
    make_floor(file);
    float positions[VERTICES][3];
    memcpy(positions, file->positions, sizeof positions);
    if (strcmp(how.position_filter, "EXPONENTIAL") == 0) {
        meshopt_encodeFilterExp(positions, VERTICES, 12, 16, *file->positions,
                                meshopt_EncodeExpSeparate);
    }
    add_attributes(file, &how, positions, VERTICES, 12, how.position_filter);

    size_t size =
        (*how.index_mode == 'T' ? meshopt_encodeIndexBuffer : meshopt_encodeIndexSequence)(
            file->buffer + file->size, sizeof file->buffer - file->size, file->indices, INDICES);
    add_view(file, &how, size, INDICES, 2, how.index_mode, "NONE");

    int16_t rotation[4];
    const float quarter_turn[] = {0, sqrtf(0.5F), 0, sqrtf(0.5F)};
    meshopt_encodeFilterQuat(rotation, 1, 8, 16,
                             how.is_turned ? quarter_turn : (float[]){0, 0, 0, 1});
    add_attributes(file, &how, rotation, 1, 8, "QUATERNION");

    size_t length = strlen(file->json);
    snprintf(file->json + length, sizeof file->json - length,
             "],\"extensionsRequired\":[\"%s\"],\"buffers\":[{\"byteLength\":9999,\"extensions\":"
             "{\"%s\":{\"fallback\":true}}},{\"uri\":\"a.bin\",\"byteLength\":%d}],\"accessors\":["
             "{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%d},"
             "{\"bufferView\":1,\"componentType\":5123,\"type\":\"SCALAR\",\"count\":%d},"
             "{\"bufferView\":2,\"componentType\":5122,\"type\":\"VEC4\",\"count\":1,"
             "\"normalized\":true}],"
             "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
             "\"nodes\":[{\"mesh\":0,\"extensions\":{\"EXT_mesh_gpu_instancing\":{\"attributes\":"
             "{\"ROTATION\":2}}}}],\"scenes\":[{\"nodes\":[0]}]}",
             how.extension, how.extension, (int)file->size, VERTICES, INDICES);
}

static bool read_buffer(const char *path, const void **bytes, size_t *size, void *user) {
    const sample *file = user;
    *bytes = file->buffer;
    *size = file->size;
    return strcmp(path, "a.bin") == 0;
}

static skt_model *read_sample(sample *file, skt_error *error) {
    const skt_model_file source = {
        .bytes = file->json, .size = strlen(file->json), .read_beside = read_buffer, .user = file};
    skt_model *model;
    skt_model_read_file(&source, &model, error);
    return model;
}

// The triangle codec may start a triangle at another corner, so their middles are compared.
static void assert_same_floor(recipe how) {
    static sample file;
    compress(&file, how);
    skt_error error;
    skt_model *model = read_sample(&file, &error);
    assert_non_null(model);
    skt_level_def def = skt_level_defaults();
    skt_level *level;
    assert_int_equal(skt_level_create(&def, &level, &error), SKT_OK);
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        assert_int_equal(skt_level_add_part(level, model, i, 1, NULL, &error), SKT_OK);
    }

    assert_int_equal(skt_level_triangle_count(level), INDICES / 3);
    for (size_t i = 0; i < INDICES / 3; i++) {
        skt_vec3 corners[3];
        unsigned layer;
        skt_level_get_triangle(level, i, corners, &layer);
        float miss[3] = {0};
        for (size_t corner = 0; corner < 3; corner++) {
            const float *wanted = file.positions[file.indices[3 * i + corner]];
            miss[0] += corners[corner].x - (how.is_turned ? wanted[2] : wanted[0]);
            miss[1] += corners[corner].y - wanted[1];
            miss[2] += corners[corner].z - (how.is_turned ? -wanted[0] : wanted[2]);
        }
        assert_true(fabsf(miss[0]) + fabsf(miss[1]) + fabsf(miss[2]) < 0.02F);
    }
    skt_level_release(level);
    skt_model_destroy(model);
}

static const recipe PLAIN = {"EXT_meshopt_compression", "NONE", "TRIANGLES", false};

static void every_mode_and_filter_gives_the_floor_back(void **state) {
    (void)state;
    assert_same_floor(PLAIN);
    assert_same_floor((recipe){"EXT_meshopt_compression", "EXPONENTIAL", "INDICES", true});
    assert_same_floor((recipe){"KHR_meshopt_compression", "EXPONENTIAL", "TRIANGLES", true});
}

static void assert_refused(sample *file, const char *cause) {
    skt_error error;
    assert_null(read_sample(file, &error));
    if (!strstr(error.message, cause)) {
        fail_msg("wanted \"%s\", got \"%s\"", cause, error.message);
    }
}

static void settings_that_do_not_fit_are_refused(void **state) {
    (void)state;
    static const char *const EDITS[][3] = {
        {"\"count\":400,", "\"count\":401,", "do not fit"},
        {"\"byteStride\":12,\"count\":400", "\"byteStride\":10,\"count\":480", "damaged"},
        {"\"byteStride\":2,\"count\":2166", "\"byteStride\":3,\"count\":1444", "damaged"},
        {"ATTRIBUTES", "ATTRIBUTED", "damaged"},
        {"\"byteOffset\":0,\"byteLength\":", "\"byteOffset\":99999999,\"abc\":", "past the end"},
        {"\"buffer\":1", "\"buffer\":7", "out of range"},
    };
    static sample file;
    for (size_t i = 0; i < sizeof EDITS / sizeof *EDITS; i++) {
        compress(&file, PLAIN);
        memcpy(strstr(file.json, EDITS[i][0]), EDITS[i][1], strlen(EDITS[i][0]));
        assert_refused(&file, EDITS[i][2]);
    }
    compress(&file, PLAIN);
    file.buffer[0]++;
    assert_refused(&file, "version 1 of meshopt");
}

static void damaged_data_gives_a_model_or_a_message(void **state) {
    (void)state;
    static sample file;
    compress(&file, PLAIN);
    int refused = 0;
    int accepted = 0;
    for (size_t i = 0; i < file.size; i += 7) {
        skt_error error;
        file.buffer[i] ^= 0xf5;
        skt_model *model = read_sample(&file, &error);
        file.buffer[i] ^= 0xf5;
        accepted += model != NULL;
        refused += !model && error.status == SKT_BAD_DATA;
        skt_model_destroy(model);
    }
    assert_true(refused > 10 && accepted > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_and_filter_gives_the_floor_back),
        cmocka_unit_test(settings_that_do_not_fit_are_refused),
        cmocka_unit_test(damaged_data_gives_a_model_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
