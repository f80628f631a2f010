// Reads the elements of accessors in place: packed, interleaved, sparse or quantised.
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "import/gltf_reader.h"

typedef struct skt_gltf_component {
    size_t type, size;
    uint32_t largest; // 0 for a float
    bool is_unsigned;
} component;

static const component COMPONENTS[] = {
    {5120, 1, INT8_MAX, false},  {5121, 1, UINT8_MAX, true},  {5122, 2, INT16_MAX, false},
    {5123, 2, UINT16_MAX, true}, {5125, 4, UINT32_MAX, true}, {5126, 4, 0, false},
};

static const char *const TYPE_OF_WIDTH[] = {
    [1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};

static const component *find_component(skt_json owner) {
    size_t type = skt_json_whole(skt_json_require(owner, "componentType"));
    for (size_t i = 0; i < SKT_COUNT_OF(COMPONENTS); i++) {
        if (COMPONENTS[i].type == type) {
            return &COMPONENTS[i];
        }
    }
    SKT_REFUSE(owner, "has the unknown componentType %zu", type);
    return COMPONENTS;
}

// The owner is an accessor, or its sparse indices or values.
static skt_gltf_span open_span(skt_gltf_reader *in, skt_json owner, const component *of,
                               size_t count, int width) {
    skt_gltf_span span = {.component = of};
    skt_json view = skt_gltf_follow(in, skt_json_get(owner, "bufferView"), "bufferViews");
    if (!view.value || count == 0) {
        return span;
    }
    size_t element_size = of->size * (size_t)width;
    size_t offset = skt_json_whole(skt_json_get(owner, "byteOffset"));
    size_t stride = skt_json_whole(skt_json_get(view, "byteStride"));
    size_t view_size = skt_json_whole(skt_json_require(view, "byteLength"));
    span.stride = stride > 0 ? stride : element_size;
    if (span.stride < element_size) {
        SKT_REFUSE(owner, "has elements wider than its byteStride");
    } else if (offset + (uint64_t)(count - 1) * span.stride + element_size > view_size) {
        SKT_REFUSE(owner, "runs past the end of its bufferView");
    }
    const uint8_t *bytes = skt_gltf_open_view(in, view);
    span.start = bytes ? bytes + offset : NULL;
    return span;
}

static uint32_t sparse_index(const skt_gltf_accessor *accessor, size_t entry) {
    const skt_gltf_span *span = &accessor->sparse_indices;
    return skt_little_endian(span->start + entry * span->stride, span->component->size);
}

static void open_sparse(skt_gltf_reader *in, skt_json sparse, skt_gltf_accessor *accessor) {
    size_t count = skt_json_whole(skt_json_require(sparse, "count"));
    skt_json indices = skt_json_require(sparse, "indices");
    skt_json values = skt_json_require(sparse, "values");
    skt_json_require(indices, "bufferView");
    skt_json_require(values, "bufferView");
    accessor->sparse_count = count;
    accessor->sparse_indices = open_span(in, indices, find_component(indices), count, 1);
    accessor->sparse_values =
        open_span(in, values, accessor->elements.component, count, accessor->width);
    if (!accessor->sparse_indices.component->is_unsigned) {
        SKT_REFUSE(indices, "must be unsigned");
    }
    // Any number of accessors may share these bytes, so they count again for each.
    if (count > SKT_MAX_FILE_BYTES - in->bytes_read) {
        SKT_PAST_LIMIT(in->root, "a level file and its sparse data can be at most %d MB",
                       SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    }
    in->bytes_read += count;
    for (size_t i = 0; i < count && !skt_gltf_failed(in); i++) {
        uint32_t element = sparse_index(accessor, i);
        if (element >= accessor->count || (i > 0 && element <= sparse_index(accessor, i - 1))) {
            SKT_REFUSE(sparse, "has sparse indices that are out of range or out of order");
        }
    }
}

const skt_gltf_accessor *skt_gltf_open_accessor(skt_gltf_reader *in, skt_json index, int width) {
    skt_json json = skt_gltf_follow(in, index, "accessors");
    if (!json.value) {
        return NULL;
    }
    skt_gltf_accessor *accessor = &in->accessors[skt_json_whole(index)];
    if (accessor->width == width) {
        return accessor;
    }
    const component *of = find_component(json);
    const char *type = skt_json_string(skt_json_require(json, "type"));
    if (strcmp(type, TYPE_OF_WIDTH[width]) != 0 || (width == 1 && !of->is_unsigned)) {
        SKT_REFUSE(json, "must be %s %s", width == 1 ? "an unsigned" : "of type",
                   TYPE_OF_WIDTH[width]);
        return NULL;
    }
    accessor->index = skt_json_whole(index);
    accessor->width = width;
    accessor->count = skt_json_whole(skt_json_require(json, "count"));
    accessor->normalised = skt_json_boolean(skt_json_get(json, "normalized"));
    accessor->elements = open_span(in, json, of, accessor->count, width);
    skt_json sparse = skt_json_get(json, "sparse");
    if (sparse.value) {
        open_sparse(in, sparse, accessor);
    }
    return skt_gltf_failed(in) ? NULL : accessor;
}

static const uint8_t *find_element(const skt_gltf_accessor *accessor, size_t element) {
    static const uint8_t zeros[16 * sizeof(float)];
    size_t low = 0;
    size_t high = accessor->sparse_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t found = sparse_index(accessor, middle);
        if (found == element) {
            return accessor->sparse_values.start + middle * accessor->sparse_values.stride;
        }
        if (found < element) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const skt_gltf_span *span = &accessor->elements;
    return span->start ? span->start + element * span->stride : zeros;
}

static double to_number(uint32_t bits, const component *of, bool normalised) {
    if (of->largest == 0) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    // Only a negative number, in two's complement, has bits above the largest.
    double value = bits > of->largest ? bits - 2 * (of->largest + 1.0) : bits;
    return normalised ? skt_fmax(value / of->largest, -1) : value;
}

void skt_gltf_get_vector(const skt_gltf_accessor *accessor, size_t element, double *components) {
    const uint8_t *bytes = find_element(accessor, element);
    const component *of = accessor->elements.component;
    for (int i = 0; i < accessor->width; i++, bytes += of->size) {
        components[i] = to_number(skt_little_endian(bytes, of->size), of, accessor->normalised);
    }
}

uint32_t skt_gltf_get_index(const skt_gltf_accessor *accessor, size_t element) {
    return skt_little_endian(find_element(accessor, element), accessor->elements.component->size);
}
