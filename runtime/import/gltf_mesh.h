// Turns a primitive into triangles: morphed, then moved by its node or its skin.
#ifndef SKT_IMPORT_GLTF_MESH_H
#define SKT_IMPORT_GLTF_MESH_H

#include "import/gltf_transform.h"
#include "import/model.h"

#define SKT_GLTF_MAX_JOINT_SETS 16 // of four joints each, for one vertex

// Every element below the count is safe to read.
typedef struct skt_gltf_accessor {
    const uint8_t *start; // NULL if the file has no such accessor
    size_t stride, count;
    int index, width, component_size; // the width is the components in an element
    bool is_float, is_signed, normalised;
} skt_gltf_accessor;

typedef struct skt_gltf_target {
    skt_gltf_accessor offsets;
    float weight;
} skt_gltf_target;

// As one node shows it. Targets, joints and weights have an element for each position.
typedef struct skt_gltf_primitive {
    skt_gltf_accessor positions, indices;
    bool is_strip, is_fan;
    const skt_gltf_target *targets;
    skt_gltf_accessor joints[SKT_GLTF_MAX_JOINT_SETS], weights[SKT_GLTF_MAX_JOINT_SETS];
    const skt_matrix *pose; // how each joint moves a vertex
    size_t triangle_count, target_count, joint_set_count, joint_count;
} skt_gltf_primitive;

SKT_C_LINKAGE uint32_t skt_little_endian(const uint8_t *bytes, size_t size);
SKT_C_LINKAGE uint32_t skt_gltf_get_index(const skt_gltf_accessor *from, size_t element);
// Gives `components`, filled in, or NULL if there is no accessor.
SKT_C_LINKAGE double *skt_gltf_get_vector(const skt_gltf_accessor *from, size_t element,
                                          double *components);
SKT_C_LINKAGE skt_status skt_gltf_add_primitive(skt_model *model, const skt_gltf_primitive *from,
                                                const skt_matrix *of_node, skt_error *error);

#endif
