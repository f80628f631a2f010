// Takes a glTF or GLB file from bytes to a model, stage by stage.
#include "import/gltf.h"

#include <string.h>

#include "import/gltf_reader.h"

enum {
    WORD_SIZE = 4,
    GLB_VERSION_AT = 4,
    GLB_SIZE_AT = 8,
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

// Gives the size that the header states, or 0 if it fails.
static size_t read_glb_header(const skt_gltf_reader *in, skt_gltf_bytes glb) {
    if (glb.size < GLB_HEADER_SIZE) {
        SKT_REFUSE(in->root, "the file is cut off inside its header");
        return 0;
    }
    size_t version = skt_little_endian(glb.start + GLB_VERSION_AT, WORD_SIZE);
    size_t size = skt_little_endian(glb.start + GLB_SIZE_AT, WORD_SIZE);
    if (version != 2) {
        SKT_REFUSE(in->root, "this is GLB version %zu; export it as glTF 2.0", version);
    } else if (glb.size < size) {
        SKT_REFUSE(in->root, "the file is cut off: it has %zu of its %zu bytes", glb.size, size);
    } else if (glb.size - size >= WORD_SIZE) {
        SKT_REFUSE(in->root,
                   "the file has %zu bytes, but its header says %zu; it is damaged, "
                   "perhaps by being copied as text",
                   glb.size, size);
    }
    return skt_gltf_failed(in) ? 0 : size;
}

// Gives the JSON chunk, and keeps the binary one.
static skt_gltf_bytes split_glb(skt_gltf_reader *in, skt_gltf_bytes glb) {
    skt_gltf_bytes json = {0};
    size_t size = read_glb_header(in, glb);
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *type = glb.start + at + WORD_SIZE;
        skt_gltf_bytes chunk = {type + WORD_SIZE, skt_little_endian(glb.start + at, WORD_SIZE)};
        at += CHUNK_HEADER_SIZE;
        if (chunk.size > size - at) {
            SKT_REFUSE(in->root, "a chunk runs past the end of the file, which is damaged");
            break;
        }
        at += chunk.size;
        if (!json.start && memcmp(type, "JSON", WORD_SIZE) == 0) {
            json = chunk;
        } else if (!in->binary_chunk.start && memcmp(type, "BIN", WORD_SIZE) == 0) {
            in->binary_chunk = chunk;
        }
    }
    if (json.size == 0) {
        SKT_REFUSE(in->root, "the file has no JSON chunk");
    }
    return json;
}

static void read_lists(skt_gltf_reader *in) {
    skt_json meshes = skt_json_get(in->root, "meshes");
    skt_json materials = skt_json_get(in->root, "materials");
    if (skt_json_length(materials) > SKT_GLTF_MAX_MATERIALS) {
        SKT_PAST_LIMIT(in->root, "a glTF file can have at most %d materials",
                       SKT_GLTF_MAX_MATERIALS);
    }
    in->buffers =
        skt_gltf_alloc_for_each(in, skt_json_get(in->root, "buffers"), sizeof *in->buffers);
    in->accessors =
        skt_gltf_alloc_for_each(in, skt_json_get(in->root, "accessors"), sizeof *in->accessors);
    in->meshes = skt_gltf_alloc_for_each(in, meshes, sizeof *in->meshes);
    in->material_names = skt_gltf_alloc_for_each(in, materials, sizeof *in->material_names);
    for (size_t i = 0; i < skt_json_length(meshes); i++) {
        in->meshes[i].name = skt_gltf_store_name(in, skt_json_item(meshes, i), SKT_GROUP_NAME);
    }
    for (size_t i = 0; i < skt_json_length(materials); i++) {
        in->material_names[i] =
            skt_gltf_store_name(in, skt_json_item(materials, i), SKT_MATERIAL_NAME);
    }
}

skt_status skt_gltf_read(const skt_model_file *file, skt_model *model, skt_error *error) {
    skt_json_file json = {.name = file->name, .error = error};
    skt_gltf_reader in = {
        .file = file, .model = model, .root = {.file = &json}, .bytes_read = file->size};
    skt_gltf_bytes text = {file->bytes, file->size};
    if (text.size >= WORD_SIZE && memcmp(text.start, "glTF", WORD_SIZE) == 0) {
        text = split_glb(&in, text);
    }
    in.root = skt_json_parse(&json, (const char *)text.start, text.size);
    skt_gltf_check_version(in.root);
    skt_gltf_check_extensions(in.root);
    read_lists(&in);
    skt_model_set_up(model, SKT_Y_UP);
    skt_gltf_add_scene(&in);
    if (model->index_count == 0) {
        SKT_REFUSE(in.root,
                   "its scene has no triangles; nothing was exported, or only lines and points");
    }
    skt_gltf_close(&in);
    return json.status;
}
