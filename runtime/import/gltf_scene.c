// Walks a scene that has been measured, and adds each triangle where its nodes place it.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "import/gltf_skin.h"

typedef struct walk {
    skt_gltf_reader *in;
    const skt_gltf_document *document;
    skt_model *model;
    // Offsets into the model's text, so that a name is stored once however often it is placed.
    uint32_t *names[SKT_NAME_KINDS];
    skt_gltf_transform *node_transforms; // only if the file has skins
} walk;

// A primitive's triangles, and where the model holds their corners.
typedef struct shape {
    const skt_gltf_primitive *primitive;
    skt_gltf_array indices;
    skt_vec3 *corners;
    size_t corner_count;
} shape;

static skt_status transform_of_instance(walk *w, const skt_gltf_node *node, size_t instance,
                                        skt_gltf_transform *transform) {
    double values[SKT_GLTF_PROPERTIES][4];
    skt_gltf_numbers properties[SKT_GLTF_PROPERTIES] = {0};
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
        skt_gltf_get_vector(&array, instance, values[property]);
        properties[property] = (skt_gltf_numbers){values[property], (size_t)width};
    }
    *transform = skt_gltf_from_properties(properties);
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
        double position[3];
        skt_gltf_get_vector(&positions, vertex, position);
        if (!isfinite(position[0] + position[1] + position[2])) {
            return SKT_GLTF_REFUSE(w->in, "vertex %zu of accessors[%d] is NaN or infinite", vertex,
                                   accessor);
        }
        part->corners[i].x += weight * (float)position[0];
        part->corners[i].y += weight * (float)position[1];
        part->corners[i].z += weight * (float)position[2];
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

// Leaves in `transform` the one that placed the last corner.
static skt_status place_corners(walk *w, const skt_gltf_node *node, const shape *part,
                                skt_gltf_transform *transform) {
    skt_gltf_rig rig = {.skin = node->skin, .node_transforms = w->node_transforms};
    if (node->skin != SKT_GLTF_NONE) {
        SKT_TRY(skt_gltf_open_rig(w->in, part->primitive, &rig));
    }
    const skt_gltf_transform of_node = *transform;
    for (size_t i = 0; i < part->corner_count; i++) {
        if (rig.set_count > 0) {
            *transform = of_node;
            SKT_TRY(skt_gltf_blend_joints(w->in, &rig, vertex_at(part, i), transform));
        }
        if (!skt_gltf_move_point(transform, &part->corners[i])) {
            return SKT_GLTF_REFUSE(w->in, "nodes[%zu] places a vertex at infinity",
                                   (size_t)(node - w->document->nodes));
        }
    }
    return SKT_OK;
}

static skt_status add_primitive(walk *w, const skt_gltf_node *node,
                                const skt_gltf_primitive *primitive, skt_gltf_transform transform) {
    shape part = {.primitive = primitive,
                  .corner_count = 3 * skt_gltf_count_triangles(w->document, primitive)};
    if (part.corner_count == 0) {
        return SKT_OK;
    }
    SKT_TRY(read_corners(w, node, &part));
    SKT_TRY(place_corners(w, node, &part, &transform));

    skt_model *model = w->model;
    bool has_material = primitive->material != SKT_GLTF_NONE;
    model->names[SKT_MATERIAL_NAME] =
        has_material ? w->names[SKT_MATERIAL_NAME][primitive->material] : 0;
    // A mirror turns triangles inside out.
    uint32_t mirrored = skt_gltf_is_mirror(&transform);
    for (size_t i = 0; i < part.corner_count; i += 3) {
        uint32_t first = model->vertex_count;
        if (!skt_model_add_triangle(model, first, first + 1 + mirrored, first + 2 - mirrored)) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
        model->vertex_count += 3;
    }
    return SKT_OK;
}

static skt_status add_mesh(walk *w, const skt_gltf_node *node, const skt_gltf_transform *of_node) {
    const skt_gltf_mesh *mesh = &w->document->meshes[node->mesh];
    w->model->names[SKT_GROUP_NAME] = w->names[SKT_GROUP_NAME][node->mesh];
    size_t instances = skt_gltf_count_instances(w->document, node);
    for (size_t instance = 0; instance < instances; instance++) {
        skt_gltf_transform transform;
        SKT_TRY(transform_of_instance(w, node, instance, &transform));
        transform = skt_gltf_compose(of_node, &transform);
        for (size_t i = 0; i < mesh->primitive_count; i++) {
            SKT_TRY(add_primitive(w, node, &mesh->primitives[i], transform));
        }
    }
    return SKT_OK;
}

static skt_status add_nodes(walk *w, skt_gltf_indices nodes, const skt_gltf_transform *outer,
                            int32_t parent) {
    skt_model *model = w->model;
    for (size_t i = 0; i < nodes.count; i++) {
        const skt_gltf_node *node = &w->document->nodes[nodes.items[i]];
        skt_gltf_transform transform = skt_gltf_from_node(node);
        transform = skt_gltf_compose(outer, &transform);
        model->parent = parent;
        model->names[SKT_OBJECT_NAME] = w->names[SKT_OBJECT_NAME][nodes.items[i]];
        if (node->mesh != SKT_GLTF_NONE) {
            SKT_TRY(add_mesh(w, node, &transform));
        }
        if (node->children.count == 0) {
            continue;
        }
        if (!skt_model_add_parent(model)) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
        SKT_TRY(add_nodes(w, node->children, &transform, model->parent));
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
    if (w->document->skin_count > 0) {
        w->node_transforms = skt_gltf_place_nodes(w->document);
        if (!w->node_transforms) {
            return SKT_OUT_OF_MEMORY(w->in->error);
        }
    }
    return add_nodes(w, w->document->roots, &SKT_GLTF_IDENTITY, SKT_NO_PARENT);
}

skt_status skt_gltf_add_scene(skt_gltf_reader *in, skt_model *model) {
    walk w = {.in = in, .document = in->document, .model = model};
    skt_status status = add_roots(&w);
    for (int kind = 0; kind < SKT_NAME_KINDS; kind++) {
        skt_free(w.names[kind]);
    }
    skt_free(w.node_transforms);
    return status;
}
