// The parts of a glTF file's JSON that shape its triangles, as plain C. Every index in here is in
// range, or is SKT_GLTF_NONE where the file gives none. Offsets and sizes are unchecked, but are
// all below 2^31.
#ifndef SKT_IMPORT_GLTF_DOCUMENT_H
#define SKT_IMPORT_GLTF_DOCUMENT_H

#include "base/linkage.h"
#include "skitter/base.h"

enum {
    SKT_GLTF_NONE = -1
};

typedef struct skt_gltf_indices {
    const int *items;
    size_t count;
} skt_gltf_indices;

typedef struct skt_gltf_numbers {
    const double *items;
    size_t count;
} skt_gltf_numbers;

typedef struct skt_gltf_buffer {
    const char *uri; // "" for a data URI or a GLB's own chunk
    size_t stated_size;
    const uint8_t *bytes; // NULL until it is read
    size_t size;
} skt_gltf_buffer;

typedef struct skt_gltf_view {
    int buffer;
    size_t offset, size, stride;
} skt_gltf_view;

// Where a run of elements starts.
typedef struct skt_gltf_run {
    int view;
    size_t offset;
    int component_type;
} skt_gltf_run;

typedef struct skt_gltf_accessor {
    skt_gltf_run elements;
    size_t count;
    int width; // components in an element
    bool normalised;

    size_t sparse_count;
    skt_gltf_run sparse_indices, sparse_values;
    bool sparse_is_checked;
} skt_gltf_accessor;

typedef struct skt_gltf_primitive {
    int positions, indices, material, mode;
    skt_gltf_indices targets;               // the positions of each morph target
    skt_gltf_indices joints, joint_weights; // as many of each, up to SKT_GLTF_MAX_JOINT_SETS
} skt_gltf_primitive;

typedef struct skt_gltf_skin {
    skt_gltf_indices joints; // nodes
    int inverse_binds;
} skt_gltf_skin;

typedef struct skt_gltf_mesh {
    const char *name;
    const skt_gltf_primitive *primitives;
    size_t primitive_count;
    skt_gltf_numbers weights;
} skt_gltf_mesh;

typedef enum skt_gltf_property {
    SKT_GLTF_TRANSLATION,
    SKT_GLTF_ROTATION,
    SKT_GLTF_SCALE,
    SKT_GLTF_PROPERTIES,
} skt_gltf_property;

typedef struct skt_gltf_node {
    const char *name;
    int mesh, skin;
    skt_gltf_indices children;
    skt_gltf_numbers matrix, properties[SKT_GLTF_PROPERTIES]; // each empty, or of the right length
    skt_gltf_numbers weights;
    int instances[SKT_GLTF_PROPERTIES]; // accessors, from EXT_mesh_gpu_instancing
} skt_gltf_node;

typedef struct skt_gltf_document {
    skt_gltf_buffer *buffers;
    const skt_gltf_view *views;
    skt_gltf_accessor *accessors;
    const skt_gltf_mesh *meshes;
    const skt_gltf_skin *skins;
    const skt_gltf_node *nodes;
    const char *const *material_names;
    size_t buffer_count, mesh_count, skin_count, node_count, material_count;
    skt_gltf_indices roots; // of the scene to load
} skt_gltf_document;

// Why a parse failed.
typedef struct skt_gltf_fault {
    size_t line; // 0 if no one line is to blame
    char cause[200];
} skt_gltf_fault;

// Fails with SKT_BAD_DATA or SKT_LIMIT, which fill in `fault`, or with SKT_NO_MEMORY.
SKT_C_LINKAGE skt_status skt_gltf_parse(const char *json, size_t size, skt_gltf_document **document,
                                        skt_gltf_fault *fault);
SKT_C_LINKAGE void skt_gltf_destroy(skt_gltf_document *document);

#endif
