// Takes a glTF or GLB file from bytes to a model, stage by stage.
#include "import/gltf.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "import/gltf_reader.h"

enum {
    WORD_SIZE = 4,
    GLB_VERSION_AT = 4,
    GLB_SIZE_AT = 8,
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

// Upper bounds on the memory that parsing takes, for each thing in the JSON.
enum {
    MEMORY_PER_BYTE = 8,
    MEMORY_PER_VALUE = 128,
    MEMORY_PER_OBJECT = 1536,
};

typedef struct chunk {
    const uint8_t *bytes;
    size_t size;
} chunk;

typedef struct json_counts {
    size_t objects, values, nesting;
} json_counts;

void skt_gltf_describe(const skt_gltf_reader *in, skt_status status, const char *format, ...) {
    char cause[sizeof in->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    skt_describe(in->error, status, "%s: %s", in->file->name, cause);
}

// Gives the size that the header states.
static skt_status read_glb_header(const skt_gltf_reader *in, chunk file, size_t *size) {
    if (file.size < GLB_HEADER_SIZE) {
        return SKT_GLTF_REFUSE(in, "the file is cut off inside its header");
    }
    size_t version = skt_gltf_unsigned(file.bytes + GLB_VERSION_AT, WORD_SIZE);
    if (version != 2) {
        return SKT_GLTF_REFUSE(in, "this is GLB version %zu; export it as glTF 2.0", version);
    }
    *size = skt_gltf_unsigned(file.bytes + GLB_SIZE_AT, WORD_SIZE);
    if (file.size < *size) {
        return SKT_GLTF_REFUSE(in, "the file is cut off: it has %zu of its %zu bytes", file.size,
                               *size);
    }
    if (file.size - *size >= WORD_SIZE) {
        return SKT_GLTF_REFUSE(in,
                               "the file has %zu bytes, but its header says %zu; it is damaged, "
                               "perhaps by being copied as text",
                               file.size, *size);
    }
    return SKT_OK;
}

static skt_status split_glb(const skt_gltf_reader *in, chunk file, chunk *json, chunk *binary) {
    size_t size;
    SKT_TRY(read_glb_header(in, file, &size));
    *json = (chunk){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *type = file.bytes + at + WORD_SIZE;
        chunk found = {type + WORD_SIZE, skt_gltf_unsigned(file.bytes + at, WORD_SIZE)};
        at += CHUNK_HEADER_SIZE;
        if (found.size > size - at) {
            return SKT_GLTF_REFUSE(in, "a chunk runs past the end of the file, which is damaged");
        }
        at += found.size;
        if (!json->bytes && memcmp(type, "JSON", WORD_SIZE) == 0) {
            *json = found;
        } else if (!binary->bytes && memcmp(type, "BIN", WORD_SIZE) == 0) {
            *binary = found;
        }
    }
    return json->size > 0 ? SKT_OK : SKT_GLTF_REFUSE(in, "the file has no JSON chunk");
}

static json_counts count_json(chunk json) {
    json_counts counts = {.values = 1};
    size_t nesting = 0;
    bool in_string = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t c = json.bytes[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\';
        } else if (c == '{' || c == '[') {
            counts.objects += c == '{';
            counts.values++;
            nesting++;
            counts.nesting = nesting > counts.nesting ? nesting : counts.nesting;
        } else if (c == '}' || c == ']') {
            nesting -= nesting > 0;
        } else {
            counts.values += c == ',';
        }
    }
    return counts;
}

static skt_status check_json_size(const skt_gltf_reader *in, chunk json) {
    json_counts counts = count_json(json);
    if (counts.nesting > SKT_GLTF_MAX_NESTING) {
        return SKT_GLTF_PAST_LIMIT(in, "JSON can nest at most %d deep", SKT_GLTF_MAX_NESTING);
    }
    if (counts.objects > SKT_GLTF_MAX_OBJECTS || counts.values > SKT_GLTF_MAX_VALUES) {
        return SKT_GLTF_PAST_LIMIT(in, "JSON can hold at most %d objects and %d values",
                                   SKT_GLTF_MAX_OBJECTS, SKT_GLTF_MAX_VALUES);
    }
    // The JSON library allocates even as it frees, and ends the process if that fails. So find out
    // first whether the memory is there. The block is never touched.
    uint64_t needed = (uint64_t)json.size * MEMORY_PER_BYTE +
                      (uint64_t)counts.values * MEMORY_PER_VALUE +
                      (uint64_t)counts.objects * MEMORY_PER_OBJECT;
    void *trial = (size_t)needed == needed ? skt_resize(NULL, (size_t)needed, 1) : NULL;
    if (!trial) {
        return SKT_OUT_OF_MEMORY(in->error);
    }
    skt_free(trial);
    return SKT_OK;
}

static skt_status parse(skt_gltf_reader *in, chunk json) {
    SKT_TRY(check_json_size(in, json));
    skt_gltf_fault fault;
    skt_status status = skt_gltf_parse((const char *)json.bytes, json.size, &in->document, &fault);
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(in->error);
    }
    if (status != SKT_OK && fault.line > 0) {
        return SKT_FAIL(in->error, status, "%s:%zu: %s", in->file->name, fault.line, fault.cause);
    }
    if (status != SKT_OK) {
        skt_gltf_describe(in, status, "%s", fault.cause);
    }
    return status;
}

static skt_status read_scene(skt_gltf_reader *in, skt_model *model) {
    SKT_TRY(skt_gltf_measure_scene(in));
    skt_model_set_up(model, SKT_Y_UP);
    SKT_TRY(skt_gltf_add_scene(in, model));
    if (model->index_count == 0) {
        return SKT_GLTF_REFUSE(in, "its scene has no triangles; nothing was exported, or only "
                                   "lines and points");
    }
    return SKT_OK;
}

skt_status skt_gltf_read(const skt_model_file *file, skt_model *model, skt_error *error) {
    skt_gltf_reader in = {.file = file, .bytes_read = file->size, .error = error};
    chunk json = {file->bytes, file->size};
    chunk binary = {0};
    if (file->size >= WORD_SIZE && memcmp(file->bytes, "glTF", WORD_SIZE) == 0) {
        SKT_TRY(split_glb(&in, json, &json, &binary));
    }
    SKT_TRY(parse(&in, json));

    skt_gltf_buffer *first = in.document->buffers;
    if (in.document->buffer_count > 0 && !first->bytes && first->uri[0] == '\0') {
        first->bytes = binary.bytes;
        first->size = binary.size;
    }
    skt_status status = read_scene(&in, model);
    skt_gltf_destroy(in.document);
    return status;
}
