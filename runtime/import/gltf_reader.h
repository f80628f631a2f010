// What the files of the glTF reader share.
#ifndef SKT_IMPORT_GLTF_READER_H
#define SKT_IMPORT_GLTF_READER_H

#include "base/error.h"
#include "import/gltf_document.h"
#include "import/gltf_limits.h"
#include "import/model.h"

typedef struct skt_gltf_reader {
    const skt_model_file *file;
    skt_gltf_document *document;
    size_t bytes_read; // of the file and of those that it has named
    skt_error *error;
} skt_gltf_reader;

void skt_gltf_describe(const skt_gltf_reader *in, skt_status status, const char *format, ...)
    SKT_PRINTF(3);

#define SKT_GLTF_REFUSE(in, ...) (skt_gltf_describe(in, SKT_BAD_DATA, __VA_ARGS__), SKT_BAD_DATA)
#define SKT_GLTF_PAST_LIMIT(in, ...) (skt_gltf_describe(in, SKT_LIMIT, __VA_ARGS__), SKT_LIMIT)

static inline uint32_t skt_gltf_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

// Gives a view's bytes, reading its buffer if this is the first use.
skt_status skt_gltf_open_view(skt_gltf_reader *in, int view, const uint8_t **bytes);

// Elements that have been found to lie inside their buffer.
typedef struct skt_gltf_span {
    const uint8_t *start; // NULL for zeros
    size_t stride, component_size;
} skt_gltf_span;

typedef struct skt_gltf_array {
    const skt_gltf_accessor *accessor;
    size_t count;
    skt_gltf_span elements, sparse_indices, sparse_values;
} skt_gltf_array;

// These check an accessor, so that every element below its count is safe to get.
skt_status skt_gltf_open_vectors(skt_gltf_reader *in, int accessor, int width,
                                 skt_gltf_array *array);
skt_status skt_gltf_open_indices(skt_gltf_reader *in, int accessor, skt_gltf_array *array);

void skt_gltf_get_vector(const skt_gltf_array *array, size_t element, double *components);
uint32_t skt_gltf_get_index(const skt_gltf_array *array, size_t element);

// Refuses a scene that loops or is past a limit, before any memory goes to it.
skt_status skt_gltf_measure_scene(const skt_gltf_reader *in);

// How many times a node places its mesh, and how many triangles a primitive has.
size_t skt_gltf_count_instances(const skt_gltf_document *document, const skt_gltf_node *node);
size_t skt_gltf_count_triangles(const skt_gltf_document *document,
                                const skt_gltf_primitive *primitive);

// The weights of a primitive's morph targets, as a node places it.
skt_gltf_numbers skt_gltf_weights(const skt_gltf_document *document, const skt_gltf_node *node,
                                  const skt_gltf_primitive *primitive);

enum {
    SKT_GLTF_TRIANGLES = 4, // lower modes are points and lines
    SKT_GLTF_STRIP,
    SKT_GLTF_FAN,
};

skt_status skt_gltf_add_scene(skt_gltf_reader *in, skt_model *model);

#endif
