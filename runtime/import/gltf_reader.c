// The reader's memory, and the indices and names that every kind of glTF object has.
#include "import/gltf_reader.h"

#include <string.h>

#include "base/memory.h"

void skt_gltf_out_of_memory(const skt_gltf_reader *in) {
    skt_json_fail(in->root, SKT_NO_MEMORY, "out of memory");
}

void *skt_gltf_alloc(skt_gltf_reader *in, size_t count, size_t item_size) {
    bool has_room =
        !skt_gltf_failed(in) && SKT_RESERVE(in->blocks, in->block_capacity, in->block_count + 1);
    void *block = has_room ? skt_alloc(count, item_size) : NULL;
    if (!block) {
        skt_gltf_out_of_memory(in);
        return NULL;
    }
    in->blocks[in->block_count++] = block;
    return block;
}

void *skt_gltf_alloc_for_each(skt_gltf_reader *in, skt_json objects, size_t item_size) {
    if (skt_json_length(objects) > SKT_JSON_MAX_OBJECTS) {
        SKT_REFUSE(objects, "must hold only objects");
    }
    return skt_gltf_alloc(in, skt_json_length(objects), item_size);
}

void skt_gltf_close(skt_gltf_reader *in) {
    for (uint32_t i = 0; i < in->block_count; i++) {
        skt_free(in->blocks[i]);
    }
    skt_free(in->blocks);
    skt_json_close(in->root.file);
}

static void refuse_index(skt_json index, size_t count, const char *list) {
    SKT_REFUSE(index, "is out of range: it is %zu, and there are %zu %s", skt_json_whole(index),
               count, list);
}

skt_json skt_gltf_follow(const skt_gltf_reader *in, skt_json index, const char *list) {
    if (!index.value) {
        return index;
    }
    skt_json objects = skt_json_get(in->root, list);
    skt_json found = skt_json_item(objects, skt_json_whole(index));
    if (!found.value) {
        refuse_index(index, skt_json_length(objects), list);
    }
    return found;
}

uint32_t skt_gltf_store_name(const skt_gltf_reader *in, skt_json object, skt_name_kind kind) {
    const char *name = skt_json_string(skt_json_get(object, "name"));
    size_t length = strlen(name);
    if (length > SKT_MAX_NAME_BYTES) {
        SKT_PAST_LIMIT(in->root, "a name can be at most %d bytes long", SKT_MAX_NAME_BYTES);
    } else if (!skt_model_set_name(in->model, kind, name, length)) {
        skt_gltf_out_of_memory(in);
    }
    return in->model->names[kind];
}

// A skin asks for each joint of each corner, so this does not look the list up.
skt_gltf_node *skt_gltf_find_node(const skt_gltf_reader *in, skt_json index) {
    size_t position = skt_json_whole(index);
    if (position >= in->node_count) {
        refuse_index(index, in->node_count, "nodes");
    }
    return skt_gltf_failed(in) ? NULL : &in->nodes[position];
}
