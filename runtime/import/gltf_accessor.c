// Reads the elements of accessors in place: packed, interleaved, sparse or quantised.
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "import/gltf_reader.h"

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
};

// 0 for a type that glTF does not have.
static size_t size_of(int component_type) {
    switch (component_type) {
    case BYTE:
    case UNSIGNED_BYTE:
        return 1;
    case SHORT:
    case UNSIGNED_SHORT:
        return 2;
    case UNSIGNED_INT:
    case FLOAT:
        return 4;
    default:
        return 0;
    }
}

static bool is_unsigned(int component_type) {
    return component_type == UNSIGNED_BYTE || component_type == UNSIGNED_SHORT ||
           component_type == UNSIGNED_INT;
}

static skt_status open_span(skt_gltf_reader *in, int accessor, skt_gltf_run run, size_t count,
                            int width, skt_gltf_span *span) {
    *span = (skt_gltf_span){.component_size = size_of(run.component_type)};
    if (span->component_size == 0) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] has the unknown componentType %d", accessor,
                               run.component_type);
    }
    if (run.view == SKT_GLTF_NONE || count == 0) {
        return SKT_OK;
    }
    const skt_gltf_view *view = &in->document->views[run.view];
    size_t element_size = span->component_size * (size_t)width;
    span->stride = view->stride > 0 ? view->stride : element_size;
    if (span->stride < element_size) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] has elements wider than its byteStride",
                               accessor);
    }
    if (run.offset + (uint64_t)(count - 1) * span->stride + element_size > view->size) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] runs past the end of its bufferView", accessor);
    }
    const uint8_t *bytes;
    SKT_TRY(skt_gltf_open_view(in, run.view, &bytes));
    span->start = bytes + run.offset;
    return SKT_OK;
}

static uint32_t sparse_index(const skt_gltf_array *array, size_t entry) {
    const skt_gltf_span *span = &array->sparse_indices;
    return skt_gltf_unsigned(span->start + entry * span->stride, span->component_size);
}

static skt_status open_sparse(skt_gltf_reader *in, int index, skt_gltf_array *array) {
    skt_gltf_accessor *accessor = &in->document->accessors[index];
    size_t count = accessor->sparse_count;
    if (!is_unsigned(accessor->sparse_indices.component_type)) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] must have unsigned sparse indices", index);
    }
    SKT_TRY(open_span(in, index, accessor->sparse_indices, count, 1, &array->sparse_indices));
    SKT_TRY(open_span(in, index, accessor->sparse_values, count, accessor->width,
                      &array->sparse_values));
    if (accessor->sparse_is_checked) {
        return SKT_OK;
    }
    // Any number of accessors may share these bytes, so they count again for each.
    if (count > SKT_MAX_FILE_BYTES - in->bytes_read) {
        return SKT_GLTF_PAST_LIMIT(in, "a level file and its sparse data can be at most %d MB",
                                   SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    }
    in->bytes_read += count;
    for (size_t i = 0; i < count; i++) {
        uint32_t element = sparse_index(array, i);
        if (element >= accessor->count || (i > 0 && element <= sparse_index(array, i - 1))) {
            return SKT_GLTF_REFUSE(
                in, "accessors[%d] has sparse indices that are out of range or out of order",
                index);
        }
    }
    accessor->sparse_is_checked = true;
    return SKT_OK;
}

static skt_status open_array(skt_gltf_reader *in, int index, skt_gltf_array *array) {
    const skt_gltf_accessor *accessor = &in->document->accessors[index];
    *array = (skt_gltf_array){.accessor = accessor, .count = accessor->count};
    SKT_TRY(open_span(in, index, accessor->elements, accessor->count, accessor->width,
                      &array->elements));
    return accessor->sparse_count > 0 ? open_sparse(in, index, array) : SKT_OK;
}

skt_status skt_gltf_open_vectors(skt_gltf_reader *in, int accessor, int width,
                                 skt_gltf_array *array) {
    if (in->document->accessors[accessor].width != width) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] must be of type %s%d", accessor,
                               width > 4 ? "MAT" : "VEC", width > 4 ? 4 : width);
    }
    return open_array(in, accessor, array);
}

skt_status skt_gltf_open_indices(skt_gltf_reader *in, int accessor, skt_gltf_array *array) {
    const skt_gltf_accessor *found = &in->document->accessors[accessor];
    if (found->width != 1 || !is_unsigned(found->elements.component_type)) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] holds indices, so must be an unsigned SCALAR",
                               accessor);
    }
    return open_array(in, accessor, array);
}

static const uint8_t *find_element(const skt_gltf_array *array, size_t element) {
    static const uint8_t zeros[16 * sizeof(float)];
    size_t low = 0;
    size_t high = array->accessor->sparse_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t found = sparse_index(array, middle);
        if (found == element) {
            return array->sparse_values.start + middle * array->sparse_values.stride;
        }
        if (found < element) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const skt_gltf_span *span = &array->elements;
    return span->start ? span->start + element * span->stride : zeros;
}

static double to_number(uint32_t bits, const skt_gltf_accessor *accessor) {
    int type = accessor->elements.component_type;
    if (type == FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    int64_t range = (int64_t)1 << (8 * size_of(type));
    int64_t largest = (is_unsigned(type) ? range : range / 2) - 1;
    int64_t value = bits > largest ? bits - range : bits;
    return accessor->normalised ? skt_fmax((double)value / (double)largest, -1) : (double)value;
}

void skt_gltf_get_vector(const skt_gltf_array *array, size_t element, double *components) {
    const uint8_t *bytes = find_element(array, element);
    size_t size = array->elements.component_size;
    for (int i = 0; i < array->accessor->width; i++, bytes += size) {
        components[i] = to_number(skt_gltf_unsigned(bytes, size), array->accessor);
    }
}

uint32_t skt_gltf_get_index(const skt_gltf_array *array, size_t element) {
    return skt_gltf_unsigned(find_element(array, element), array->elements.component_size);
}
