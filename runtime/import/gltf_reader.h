// What the files of the glTF reader share. They read only the parts of the JSON that the scene's
// triangles need, so a broken image or animation does not matter. As in json.h, the first failure
// is kept: a call that gives a pointer gives NULL if it fails, or if its index is absent.
#ifndef SKT_IMPORT_GLTF_READER_H
#define SKT_IMPORT_GLTF_READER_H

#include "import/gltf_transform.h"
#include "import/json.h"
#include "import/model.h"

enum {
    SKT_GLTF_MAX_MATERIALS = 65536,
    SKT_GLTF_MAX_JOINT_SETS = 16,  // of four joints each, for one vertex
    SKT_GLTF_MAX_DEPTH = 256,      // of nodes
    SKT_GLTF_MAX_PIECES = 4000000, // nodes, primitives and morph targets, once for each use
};

typedef struct skt_gltf_bytes {
    const uint8_t *start;
    size_t size;
} skt_gltf_bytes;

// Elements that have been found to lie inside their buffer.
typedef struct skt_gltf_span {
    const uint8_t *start; // NULL for zeros
    size_t stride;
    const struct skt_gltf_component *component;
} skt_gltf_span;

typedef struct skt_gltf_accessor {
    size_t index, count, sparse_count;
    int width; // components in an element
    bool normalised;
    skt_gltf_span elements, sparse_indices, sparse_values;
} skt_gltf_accessor;

typedef struct skt_gltf_primitive {
    skt_json attributes, targets;
    const skt_gltf_accessor *positions, *indices;
    size_t mode, triangle_count;
    uint32_t material_name;
} skt_gltf_primitive;

typedef struct skt_gltf_mesh {
    skt_gltf_primitive *primitives;
    size_t primitive_count;
    skt_json weights;
    uint32_t name;
} skt_gltf_mesh;

typedef struct skt_gltf_node {
    skt_json json;
    skt_gltf_transform local, world;
    uint32_t name;
    bool has_parent, is_being_walked;
} skt_gltf_node;

typedef struct skt_gltf_reader {
    const skt_model_file *file;
    skt_model *model;
    skt_json root;
    skt_gltf_bytes binary_chunk;
    size_t bytes_read; // of the file and of those that it has named
    void **blocks;     // all the memory that closing frees
    uint32_t block_count, block_capacity;

    // One for each in the JSON. The first three are filled in when they are first used.
    skt_gltf_bytes *buffers;
    skt_gltf_accessor *accessors;
    skt_gltf_mesh *meshes;
    skt_gltf_node *nodes;
    uint32_t *material_names;
    size_t node_count;
} skt_gltf_reader;

static inline bool skt_gltf_failed(const skt_gltf_reader *in) {
    return in->root.file->status != SKT_OK;
}

static inline uint32_t skt_little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

// gltf_reader.c
void skt_gltf_out_of_memory(const skt_gltf_reader *in);
void *skt_gltf_alloc(skt_gltf_reader *in, size_t count, size_t item_size);
void *skt_gltf_alloc_for_each(skt_gltf_reader *in, skt_json objects, size_t item_size);
void skt_gltf_close(skt_gltf_reader *in);
// The object that `index` stands for, in one of the file's lists, such as "meshes".
skt_json skt_gltf_follow(const skt_gltf_reader *in, skt_json index, const char *list);
skt_gltf_node *skt_gltf_find_node(const skt_gltf_reader *in, skt_json index);
// Gives an offset into the model's text, so that a name is stored once however often it is used.
uint32_t skt_gltf_store_name(const skt_gltf_reader *in, skt_json object, skt_name_kind kind);

// gltf_version.c
void skt_gltf_check_version(skt_json root);
void skt_gltf_check_extensions(skt_json root);

// gltf_buffer.c
const uint8_t *skt_gltf_open_view(skt_gltf_reader *in, skt_json view);

// gltf_accessor.c. Once it is open, every element below its count is safe to get. The width is 1
// for indices, 3 or 4 for vectors and 16 for matrices.
const skt_gltf_accessor *skt_gltf_open_accessor(skt_gltf_reader *in, skt_json index, int width);
void skt_gltf_get_vector(const skt_gltf_accessor *accessor, size_t element, double *components);
uint32_t skt_gltf_get_index(const skt_gltf_accessor *accessor, size_t element);

// gltf_skin.c. A rig is what places the vertices of one primitive.
typedef struct skt_gltf_rig {
    skt_json joint_nodes;
    const skt_gltf_accessor *inverse_binds; // NULL if the skin has none
    const skt_gltf_accessor *joints[SKT_GLTF_MAX_JOINT_SETS], *weights[SKT_GLTF_MAX_JOINT_SETS];
    int set_count;
} skt_gltf_rig;

skt_gltf_rig skt_gltf_open_rig(skt_gltf_reader *in, skt_json skin,
                               const skt_gltf_primitive *primitive);
// Leaves `transform` as it is for a vertex that no joint holds.
void skt_gltf_blend_joints(const skt_gltf_reader *in, const skt_gltf_rig *rig, size_t vertex,
                           skt_gltf_transform *transform);

// gltf_mesh.c. A placement is a mesh as one node shows it.
typedef struct skt_gltf_placement {
    const skt_gltf_mesh *mesh;
    skt_json node, skin, weights;
} skt_gltf_placement;

const skt_gltf_mesh *skt_gltf_open_mesh(skt_gltf_reader *in, skt_json index);
size_t skt_gltf_count_targets(const skt_gltf_placement *placed,
                              const skt_gltf_primitive *primitive);
void skt_gltf_add_mesh(skt_gltf_reader *in, const skt_gltf_placement *placed,
                       const skt_gltf_transform *transform);

// gltf_scene.c
void skt_gltf_add_scene(skt_gltf_reader *in);

#endif
