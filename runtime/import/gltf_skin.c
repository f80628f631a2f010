#include "import/gltf_skin.h"

#include "base/memory.h"

enum {
    JOINTS_IN_SET = 4,
    MATRIX_SIZE = 16,
};

static void place(const skt_gltf_document *document, skt_gltf_indices nodes,
                  skt_gltf_transform outer, skt_gltf_transform *transforms) {
    for (size_t i = 0; i < nodes.count; i++) {
        int index = nodes.items[i];
        skt_gltf_transform own = skt_gltf_from_node(&document->nodes[index]);
        transforms[index] = skt_gltf_compose(&outer, &own);
        place(document, document->nodes[index].children, transforms[index], transforms);
    }
}

skt_gltf_transform *skt_gltf_place_nodes(const skt_gltf_document *document) {
    skt_gltf_transform *transforms = skt_alloc(document->node_count, sizeof *transforms);
    if (!transforms) {
        return NULL;
    }
    // Some exporters leave joints out of the scene.
    for (size_t i = 0; i < document->node_count; i++) {
        transforms[i] = skt_gltf_from_node(&document->nodes[i]);
    }
    place(document, document->roots, SKT_GLTF_IDENTITY, transforms);
    return transforms;
}

static skt_status open_at_least(skt_gltf_reader *in, int accessor, int width, size_t count,
                                skt_gltf_array *array) {
    SKT_TRY(skt_gltf_open_vectors(in, accessor, width, array));
    if (array->count < count) {
        return SKT_GLTF_REFUSE(in, "accessors[%d] has %zu elements, and its skin needs %zu",
                               accessor, array->count, count);
    }
    return SKT_OK;
}

skt_status skt_gltf_open_rig(skt_gltf_reader *in, const skt_gltf_primitive *primitive,
                             skt_gltf_rig *rig) {
    const skt_gltf_skin *skin = &in->document->skins[rig->skin];
    if (skin->inverse_binds != SKT_GLTF_NONE) {
        SKT_TRY(open_at_least(in, skin->inverse_binds, MATRIX_SIZE, skin->joints.count,
                              &rig->inverse_binds));
    }
    size_t vertices = in->document->accessors[primitive->positions].count;
    for (size_t set = 0; set < primitive->joints.count; set++) {
        int joints = primitive->joints.items[set];
        int weights = primitive->joint_weights.items[set];
        SKT_TRY(open_at_least(in, joints, JOINTS_IN_SET, vertices, &rig->joints[set]));
        SKT_TRY(open_at_least(in, weights, JOINTS_IN_SET, vertices, &rig->weights[set]));
        rig->set_count++;
    }
    return SKT_OK;
}

static skt_gltf_transform joint_transform(const skt_gltf_rig *rig, const skt_gltf_skin *skin,
                                          size_t joint) {
    const skt_gltf_transform *placed = &rig->node_transforms[skin->joints.items[joint]];
    if (!rig->inverse_binds.accessor) {
        return *placed;
    }
    double matrix[MATRIX_SIZE];
    skt_gltf_get_vector(&rig->inverse_binds, joint, matrix);
    skt_gltf_transform inverse_bind = skt_gltf_from_columns(matrix);
    return skt_gltf_compose(placed, &inverse_bind);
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

skt_status skt_gltf_blend_joints(const skt_gltf_reader *in, const skt_gltf_rig *rig, size_t vertex,
                                 skt_gltf_transform *transform) {
    double total = 0;
    for (int set = 0; set < rig->set_count; set++) {
        const skt_gltf_skin *skin = &in->document->skins[rig->skin];
        double joints[JOINTS_IN_SET];
        double weights[JOINTS_IN_SET];
        skt_gltf_get_vector(&rig->joints[set], vertex, joints);
        skt_gltf_get_vector(&rig->weights[set], vertex, weights);
        for (int i = 0; i < JOINTS_IN_SET; i++) {
            if (weights[i] <= 0) {
                continue;
            }
            if (!(joints[i] >= 0 && joints[i] < (double)skin->joints.count)) {
                return SKT_GLTF_REFUSE(in, "joint %g is out of range: skins[%d] has %zu joints",
                                       joints[i], rig->skin, skin->joints.count);
            }
            skt_gltf_transform joint = joint_transform(rig, skin, (size_t)joints[i]);
            total += weights[i];
            mix(transform, &joint, weights[i] / total);
        }
    }
    return SKT_OK;
}
