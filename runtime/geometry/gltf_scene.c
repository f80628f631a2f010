// Walks a scene that has been measured, and adds each triangle where its nodes place it.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "geometry/gltf_reader.h"

typedef struct walk {
    skt_gltf_reader *in;
    const skt_gltf_document *document;
    skt_model *model;
    // Offsets into the model's text, so that a name is stored once however often it is placed.
    uint32_t *names[SKT_NAME_KINDS];
} walk;

// A translation, a rotation and a scale.
typedef struct pose {
    float properties[SKT_GLTF_PROPERTIES][4];
} pose;

static const pose AT_REST = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

// A primitive's triangles, and where the model holds their corners.
typedef struct shape {
    const skt_gltf_primitive *primitive;
    skt_gltf_array indices;
    skt_vec3 *corners;
    size_t corner_count;
} shape;

static mat4s matrix_of_pose(const pose *from) {
    const float *t = from->properties[SKT_GLTF_TRANSLATION];
    const float *r = from->properties[SKT_GLTF_ROTATION];
    const float *s = from->properties[SKT_GLTF_SCALE];
    mat4s matrix = glms_quat_mat4(glms_quat_normalize(glms_quat_init(r[0], r[1], r[2], r[3])));
    matrix = glms_scale(matrix, (vec3s){{s[0], s[1], s[2]}});
    matrix.col[3] = (vec4s){{t[0], t[1], t[2], 1}};
    return matrix;
}

static mat4s matrix_of_node(const skt_gltf_node *node) {
    if (node->matrix.count > 0) {
        mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
        for (size_t i = 0; i < node->matrix.count; i++) {
            matrix.raw[i / 4][i % 4] = (float)node->matrix.items[i];
        }
        return matrix;
    }
    pose own = AT_REST;
    for (int property = 0; property < SKT_GLTF_PROPERTIES; property++) {
        for (size_t i = 0; i < node->properties[property].count; i++) {
            own.properties[property][i] = (float)node->properties[property].items[i];
        }
    }
    return matrix_of_pose(&own);
}

static skt_status matrix_of_instance(walk *w, const skt_gltf_node *node, size_t instance,
                                     mat4s *matrix) {
    pose own = AT_REST;
    for (int property = 0; property < SKT_GLTF_PROPERTIES; property++) {
        int accessor = node->instances[property];
        if (accessor == SKT_GLTF_NONE) {
            continue;
        }
        skt_gltf_array array;
        int width = property == SKT_GLTF_ROTATION ? 4 : 3;
        SKT_TRY(skt_gltf_open_vectors(w->in, accessor, width, &array));
        if (instance >= array.count) {
            return SKT_GLTF_REFUSE(w->in, "accessors[%d] has too few instances", accessor);
        }
        skt_gltf_get_vector(&array, instance, own.properties[property]);
    }
    *matrix = matrix_of_pose(&own);
    return SKT_OK;
}

// Counting three corners to a triangle, the vertex at a corner.
static size_t vertex_at(const shape *part, size_t corner) {
    size_t triangle = corner / 3;
    size_t place = corner % 3;
    size_t element = corner;
    if (part->primitive->mode == SKT_GLTF_STRIP) {
        // Every second triangle of a strip runs the other way.
        element = triangle + (triangle % 2 == 1 && place > 0 ? 3 - place : place);
    } else if (part->primitive->mode == SKT_GLTF_FAN) {
        element = place == 2 ? 0 : triangle + place + 1;
    }
    bool is_indexed = part->primitive->indices != SKT_GLTF_NONE;
    return is_indexed ? skt_gltf_get_index(&part->indices, element) : element;
}

// Adds the primitive's own positions, or those of a morph target, to its corners.
static skt_status add_positions(walk *w, const shape *part, int accessor, float weight) {
    skt_gltf_array positions;
    SKT_TRY(skt_gltf_open_vectors(w->in, accessor, 3, &positions));
    for (size_t i = 0; i < part->corner_count; i++) {
        size_t vertex = vertex_at(part, i);
        if (vertex >= positions.count) {
            return SKT_GLTF_REFUSE(
                w->in, "vertex index %zu is out of range: accessors[%d] has %zu vertices", vertex,
                accessor, positions.count);
        }
        vec3s position;
        skt_gltf_get_vector(&positions, vertex, position.raw);
        if (!isfinite(position.x) || !isfinite(position.y) || !isfinite(position.z)) {
            return SKT_GLTF_REFUSE(w->in, "vertex %zu of accessors[%d] is NaN or infinite", vertex,
                                   accessor);
        }
        part->corners[i].x += weight * position.x;
        part->corners[i].y += weight * position.y;
        part->corners[i].z += weight * position.z;
    }
    return SKT_OK;
}

static skt_status read_corners(walk *w, const skt_gltf_node *node, shape *part) {
    const skt_gltf_primitive *primitive = part->primitive;
    if (primitive->indices != SKT_GLTF_NONE) {
        SKT_TRY(skt_gltf_open_indices(w->in, primitive->indices, &part->indices));
    }
    // Look for a count that the file cannot back, before giving memory to it.
    skt_gltf_array positions;
    SKT_TRY(skt_gltf_open_vectors(w->in, primitive->positions, 3, &positions));
    skt_model *model = w->model;
    if (!SKT_RESERVE(model->vertices, model->vertex_capacity,
                     model->vertex_count + part->corner_count)) {
        return SKT_OUT_OF_MEMORY(w->in->error);
    }
    part->corners = model->vertices + model->vertex_count;
    memset(part->corners, 0, part->corner_count * sizeof *part->corners);

    SKT_TRY(add_positions(w, part, primitive->positions, 1));
    skt_gltf_numbers weights = skt_gltf_weights(w->document, node, primitive);
    for (size_t i = 0; i < weights.count; i++) {
        if (weights.items[i] != 0 && primitive->targets.items[i] != SKT_GLTF_NONE) {
            SKT_TRY(add_positions(w, part, primitive->targets.items[i], (float)weights.items[i]));
        }
    }
    return SKT_OK;
}

static skt_status add_primitive(walk *w, const skt_gltf_node *node,
                                const skt_gltf_primitive *primitive, const mat4s *matrix) {
    shape part = {.primitive = primitive,
                  .corner_count = 3 * skt_gltf_count_triangles(w->document, primitive)};
    if (part.corner_count == 0) {
        return SKT_OK;
    }
    SKT_TRY(read_corners(w, node, &part));
    for (skt_vec3 *corner = part.corners; corner < part.corners + part.corner_count; corner++) {
        vec3s placed = glms_mat4_mulv3(*matrix, (vec3s){{corner->x, corner->y, corner->z}}, 1);
        if (!isfinite(placed.x) || !isfinite(placed.y) || !isfinite(placed.z)) {
            return SKT_GLTF_REFUSE(w->in, "nodes[%zu] places a vertex at infinity",
                                   (size_t)(node - w->document->nodes));
        }
        *corner = (skt_vec3){placed.x, placed.y, placed.z};
    }

    skt_model *model = w->model;
    bool has_material = primitive->material != SKT_GLTF_NONE;
    model->names[SKT_MATERIAL_NAME] =
        has_material ? w->names[SKT_MATERIAL_NAME][primitive->material] : 0;
    // A mirror turns triangles inside out.
    uint32_t mirrored = glms_mat3_det(glms_mat4_pick3(*matrix)) < 0;
    for (size_t i = 0; i < part.corner_count; i += 3) {
        uint32_t first = model->vertex_count;
        if (!skt_model_add_triangle(model, first, first + 1 + mirrored, first + 2 - mirrored)) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
        model->vertex_count += 3;
    }
    return SKT_OK;
}

static skt_status add_mesh(walk *w, const skt_gltf_node *node, const mat4s *node_matrix) {
    const skt_gltf_mesh *mesh = &w->document->meshes[node->mesh];
    w->model->names[SKT_GROUP_NAME] = w->names[SKT_GROUP_NAME][node->mesh];
    size_t instances = skt_gltf_count_instances(w->document, node);
    for (size_t instance = 0; instance < instances; instance++) {
        mat4s matrix;
        SKT_TRY(matrix_of_instance(w, node, instance, &matrix));
        // A skinned mesh stays in its bind pose, which its node does not move.
        matrix = node->is_skinned ? matrix : glms_mat4_mul(*node_matrix, matrix);
        for (size_t i = 0; i < mesh->primitive_count; i++) {
            SKT_TRY(add_primitive(w, node, &mesh->primitives[i], &matrix));
        }
    }
    return SKT_OK;
}

static skt_status add_nodes(walk *w, skt_gltf_indices nodes, const mat4s *outer, int32_t parent) {
    skt_model *model = w->model;
    for (size_t i = 0; i < nodes.count; i++) {
        const skt_gltf_node *node = &w->document->nodes[nodes.items[i]];
        mat4s matrix = glms_mat4_mul(*outer, matrix_of_node(node));
        model->parent = parent;
        model->names[SKT_OBJECT_NAME] = w->names[SKT_OBJECT_NAME][nodes.items[i]];
        if (node->mesh != SKT_GLTF_NONE) {
            SKT_TRY(add_mesh(w, node, &matrix));
        }
        if (node->children.count == 0) {
            continue;
        }
        if (!skt_model_add_parent(model)) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
        SKT_TRY(add_nodes(w, node->children, &matrix, model->parent));
    }
    return SKT_OK;
}

static const char *name_of(const skt_gltf_document *document, skt_name_kind kind, size_t index) {
    if (kind == SKT_OBJECT_NAME) {
        return document->nodes[index].name;
    }
    return kind == SKT_GROUP_NAME ? document->meshes[index].name : document->material_names[index];
}

static skt_status store_names(walk *w, skt_name_kind kind, size_t count) {
    w->names[kind] = skt_alloc(count, sizeof *w->names[kind]);
    if (!w->names[kind]) {
        return SKT_OUT_OF_MEMORY(w->in->error);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = name_of(w->document, kind, i);
        size_t length = strlen(name);
        if (length > SKT_MAX_NAME_BYTES) {
            return SKT_GLTF_PAST_LIMIT(w->in, "a name can be at most %d bytes long",
                                       SKT_MAX_NAME_BYTES);
        }
        if (!skt_model_set_name(w->model, kind, name, length)) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
        w->names[kind][i] = w->model->names[kind];
    }
    return SKT_OK;
}

static skt_status add_roots(walk *w) {
    SKT_TRY(store_names(w, SKT_OBJECT_NAME, w->document->node_count));
    SKT_TRY(store_names(w, SKT_GROUP_NAME, w->document->mesh_count));
    SKT_TRY(store_names(w, SKT_MATERIAL_NAME, w->document->material_count));
    const mat4s identity = GLMS_MAT4_IDENTITY_INIT;
    return add_nodes(w, w->document->roots, &identity, SKT_NO_PARENT);
}

skt_status skt_gltf_add_scene(skt_gltf_reader *in, skt_model *model) {
    walk w = {.in = in, .document = in->document, .model = model};
    skt_status status = add_roots(&w);
    for (int kind = 0; kind < SKT_NAME_KINDS; kind++) {
        skt_free(w.names[kind]);
    }
    return status;
}
