// A skinned mesh is placed by its joints, as they stand in the scene, and not by its own node.
#include <stdio.h>

#include "import/gltf_reader.h"

enum {
    JOINTS_IN_SET = 4,
    MATRIX_SIZE = 16,
};

static const skt_gltf_accessor *open_at_least(skt_gltf_reader *in, skt_json index, int width,
                                              size_t count) {
    const skt_gltf_accessor *accessor = skt_gltf_open_accessor(in, index, width);
    if (accessor && accessor->count < count) {
        SKT_REFUSE(in->root, "accessors[%zu] has %zu elements, and its skin needs %zu",
                   accessor->index, accessor->count, count);
    }
    return accessor;
}

// Such as JOINTS_0.
static skt_json get_set(const skt_gltf_primitive *primitive, const char *name, int set) {
    char key[32];
    (void)snprintf(key, sizeof key, "%s_%d", name, set);
    return skt_json_get(primitive->attributes, key);
}

skt_gltf_rig skt_gltf_open_rig(skt_gltf_reader *in, skt_json skin,
                               const skt_gltf_primitive *primitive) {
    skt_gltf_rig rig = {.joint_nodes = skt_json_get(skin, "joints")};
    rig.inverse_binds = open_at_least(in, skt_json_get(skin, "inverseBindMatrices"), MATRIX_SIZE,
                                      skt_json_length(rig.joint_nodes));
    size_t vertices = primitive->positions->count;
    for (; skin.value; rig.set_count++) {
        skt_json joints = get_set(primitive, "JOINTS", rig.set_count);
        skt_json weights = get_set(primitive, "WEIGHTS", rig.set_count);
        if (!joints.value || !weights.value) {
            break;
        }
        if (rig.set_count == SKT_GLTF_MAX_JOINT_SETS) {
            SKT_PAST_LIMIT(in->root, "a vertex can have at most %d joints",
                           JOINTS_IN_SET * SKT_GLTF_MAX_JOINT_SETS);
            break;
        }
        rig.joints[rig.set_count] = open_at_least(in, joints, JOINTS_IN_SET, vertices);
        rig.weights[rig.set_count] = open_at_least(in, weights, JOINTS_IN_SET, vertices);
    }
    return rig;
}

// An accessor of joints may be of any type, so the joint may be any number.
static skt_gltf_transform joint_transform(const skt_gltf_reader *in, const skt_gltf_rig *rig,
                                          double joint) {
    size_t count = skt_json_length(rig->joint_nodes);
    if (!(joint >= 0 && joint < (double)count)) {
        SKT_REFUSE(in->root, "joint %g is out of range: its skin has %zu joints", joint, count);
        return SKT_GLTF_IDENTITY;
    }
    const skt_gltf_node *node =
        skt_gltf_find_node(in, skt_json_item(rig->joint_nodes, (size_t)joint));
    if (!node || !rig->inverse_binds) {
        return node ? node->world : SKT_GLTF_IDENTITY;
    }
    double matrix[MATRIX_SIZE];
    skt_gltf_get_vector(rig->inverse_binds, (size_t)joint, matrix);
    skt_gltf_transform inverse_bind = skt_gltf_from_columns(matrix);
    return skt_gltf_compose(&node->world, &inverse_bind);
}

// Moves `mean` a share of the way to `other`.
static void mix(skt_gltf_transform *mean, const skt_gltf_transform *other, double share) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            double *value = &mean->rows[row][column];
            *value = *value * (1 - share) + other->rows[row][column] * share;
        }
    }
}

void skt_gltf_blend_joints(const skt_gltf_reader *in, const skt_gltf_rig *rig, size_t vertex,
                           skt_gltf_transform *transform) {
    double total = 0;
    for (int set = 0; set < rig->set_count; set++) {
        double joints[JOINTS_IN_SET];
        double weights[JOINTS_IN_SET];
        skt_gltf_get_vector(rig->joints[set], vertex, joints);
        skt_gltf_get_vector(rig->weights[set], vertex, weights);
        for (int i = 0; i < JOINTS_IN_SET; i++) {
            if (weights[i] <= 0) {
                continue;
            }
            skt_gltf_transform joint = joint_transform(in, rig, joints[i]);
            total += weights[i];
            mix(transform, &joint, weights[i] / total);
        }
    }
}
