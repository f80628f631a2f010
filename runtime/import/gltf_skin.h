// A skinned mesh is placed by its joints, as they stand in the scene, and not by its own node.
#ifndef SKT_IMPORT_GLTF_SKIN_H
#define SKT_IMPORT_GLTF_SKIN_H

#include "import/gltf_reader.h"
#include "import/gltf_transform.h"

// What places the vertices of one primitive.
typedef struct skt_gltf_rig {
    int skin;
    const skt_gltf_transform *node_transforms;
    skt_gltf_array inverse_binds; // with no accessor if the skin has none
    skt_gltf_array joints[SKT_GLTF_MAX_JOINT_SETS], weights[SKT_GLTF_MAX_JOINT_SETS];
    int set_count;
} skt_gltf_rig;

// Where each node stands in a scene that has been measured, or NULL when memory runs out. Free it.
skt_gltf_transform *skt_gltf_place_nodes(const skt_gltf_document *document);

// Fills in the rest of a rig, given its skin and its node transforms.
skt_status skt_gltf_open_rig(skt_gltf_reader *in, const skt_gltf_primitive *primitive,
                             skt_gltf_rig *rig);

// Leaves `transform` as it is for a vertex that no joint holds.
skt_status skt_gltf_blend_joints(const skt_gltf_reader *in, const skt_gltf_rig *rig, size_t vertex,
                                 skt_gltf_transform *transform);

#endif
