// Turns a mesh's primitives into triangles: morphed, then moved by its node or its skin.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "import/gltf_reader.h"

enum {
    TRIANGLES = 4, // lower modes are points and lines
    STRIP,
    FAN,
};

static skt_gltf_primitive open_primitive(skt_gltf_reader *in, skt_json json) {
    skt_json mode = skt_json_get(json, "mode");
    skt_json material = skt_json_get(json, "material");
    skt_gltf_primitive primitive = {.attributes = skt_json_require(json, "attributes"),
                                    .targets = skt_json_get(json, "targets")};
    primitive.mode = mode.value ? skt_json_whole(mode) : TRIANGLES;
    if (primitive.mode > FAN) {
        SKT_REFUSE(json, "has the unknown mode %zu", primitive.mode);
    }
    if (skt_gltf_follow(in, material, "materials").value) {
        primitive.material_name = in->material_names[skt_json_whole(material)];
    }
    skt_json positions = skt_json_get(primitive.attributes, "POSITION");
    if (primitive.mode < TRIANGLES || !positions.value) {
        return primitive;
    }
    primitive.indices = skt_gltf_open_accessor(in, skt_json_get(json, "indices"), 1);
    primitive.positions = skt_gltf_open_accessor(in, positions, 3);
    if (!primitive.positions) {
        return primitive;
    }
    size_t corners = (primitive.indices ? primitive.indices : primitive.positions)->count;
    if (primitive.mode == TRIANGLES && corners % 3 != 0) {
        SKT_REFUSE(json, "has %zu corners, not three for each triangle", corners);
    } else if (corners >= 3) {
        primitive.triangle_count = primitive.mode == TRIANGLES ? corners / 3 : corners - 2;
    }
    return primitive;
}

const skt_gltf_mesh *skt_gltf_open_mesh(skt_gltf_reader *in, skt_json index) {
    skt_json json = skt_gltf_follow(in, index, "meshes");
    if (!json.value) {
        return NULL;
    }
    skt_gltf_mesh *mesh = &in->meshes[skt_json_whole(index)];
    if (!mesh->primitives) {
        skt_json primitives = skt_json_get(json, "primitives");
        mesh->weights = skt_json_get(json, "weights");
        mesh->primitives = skt_gltf_alloc_for_each(in, primitives, sizeof *mesh->primitives);
        mesh->primitive_count = skt_json_length(primitives);
        for (size_t i = 0; i < skt_json_length(primitives); i++) {
            mesh->primitives[i] = open_primitive(in, skt_json_item(primitives, i));
        }
    }
    return skt_gltf_failed(in) ? NULL : mesh;
}

size_t skt_gltf_count_targets(const skt_gltf_placement *placed,
                              const skt_gltf_primitive *primitive) {
    size_t weights = skt_json_length(placed->weights);
    size_t targets = skt_json_length(primitive->targets);
    return weights < targets ? weights : targets;
}

// Counting three corners to a triangle, the vertex at a corner.
static size_t vertex_at(const skt_gltf_primitive *primitive, size_t corner) {
    size_t triangle = corner / 3;
    size_t place = corner % 3;
    size_t element = corner;
    if (primitive->mode == STRIP) {
        // Every second triangle of a strip runs the other way.
        element = triangle + (triangle % 2 == 1 && place > 0 ? 3 - place : place);
    } else if (primitive->mode == FAN) {
        element = place == 2 ? 0 : triangle + place + 1;
    }
    return primitive->indices ? skt_gltf_get_index(primitive->indices, element) : element;
}

// Adds the primitive's own positions, or those of a morph target, to its corners.
static void add_positions(const skt_gltf_reader *in, const skt_gltf_primitive *primitive,
                          const skt_gltf_accessor *positions, float weight, skt_vec3 *corners) {
    for (size_t i = 0; positions && i < 3 * primitive->triangle_count; i++) {
        size_t vertex = vertex_at(primitive, i);
        if (vertex >= positions->count) {
            SKT_REFUSE(in->root,
                       "vertex index %zu is out of range: accessors[%zu] has %zu vertices", vertex,
                       positions->index, positions->count);
            return;
        }
        double position[3];
        skt_gltf_get_vector(positions, vertex, position);
        if (!isfinite(position[0] + position[1] + position[2])) {
            SKT_REFUSE(in->root, "vertex %zu of accessors[%zu] is NaN or infinite", vertex,
                       positions->index);
            return;
        }
        corners[i].x += weight * (float)position[0];
        corners[i].y += weight * (float)position[1];
        corners[i].z += weight * (float)position[2];
    }
}

static void read_corners(skt_gltf_reader *in, const skt_gltf_placement *placed,
                         const skt_gltf_primitive *primitive, skt_vec3 *corners) {
    memset(corners, 0, 3 * primitive->triangle_count * sizeof *corners);
    add_positions(in, primitive, primitive->positions, 1, corners);
    for (size_t i = 0; i < skt_gltf_count_targets(placed, primitive); i++) {
        double weight = skt_json_number(skt_json_item(placed->weights, i));
        if (weight != 0) {
            skt_json offsets = skt_json_get(skt_json_item(primitive->targets, i), "POSITION");
            add_positions(in, primitive, skt_gltf_open_accessor(in, offsets, 3), (float)weight,
                          corners);
        }
    }
}

// Gives whether they were mirrored. For a skin, the last corner stands for all.
static bool place_corners(skt_gltf_reader *in, const skt_gltf_placement *placed,
                          const skt_gltf_primitive *primitive, const skt_gltf_transform *of_node,
                          skt_vec3 *corners) {
    skt_gltf_rig rig = skt_gltf_open_rig(in, placed->skin, primitive);
    skt_gltf_transform transform = *of_node;
    for (size_t i = 0; i < 3 * primitive->triangle_count && !skt_gltf_failed(in); i++) {
        if (rig.set_count > 0) {
            transform = *of_node;
            skt_gltf_blend_joints(in, &rig, vertex_at(primitive, i), &transform);
        }
        if (!skt_gltf_move_point(&transform, &corners[i])) {
            SKT_REFUSE(placed->node, "places a vertex at infinity");
        }
    }
    return skt_gltf_is_mirror(&transform);
}

static void add_primitive(skt_gltf_reader *in, const skt_gltf_placement *placed,
                          const skt_gltf_primitive *primitive,
                          const skt_gltf_transform *transform) {
    skt_model *model = in->model;
    if (!SKT_RESERVE(model->vertices, model->vertex_capacity,
                     model->vertex_count + 3 * primitive->triangle_count)) {
        skt_gltf_out_of_memory(in);
        return;
    }
    skt_vec3 *corners = model->vertices + model->vertex_count;
    read_corners(in, placed, primitive, corners);
    // A mirror turns triangles inside out.
    uint32_t mirrored = place_corners(in, placed, primitive, transform, corners);

    model->names[SKT_MATERIAL_NAME] = primitive->material_name;
    for (size_t i = 0; i < primitive->triangle_count && !skt_gltf_failed(in); i++) {
        uint32_t first = model->vertex_count;
        if (!skt_model_add_triangle(model, first, first + 1 + mirrored, first + 2 - mirrored)) {
            skt_gltf_out_of_memory(in);
        }
        model->vertex_count += 3;
    }
}

void skt_gltf_add_mesh(skt_gltf_reader *in, const skt_gltf_placement *placed,
                       const skt_gltf_transform *transform) {
    const skt_gltf_mesh *mesh = placed->mesh;
    in->model->names[SKT_GROUP_NAME] = mesh->name;
    for (size_t i = 0; i < mesh->primitive_count && !skt_gltf_failed(in); i++) {
        if (mesh->primitives[i].triangle_count > 0) {
            add_primitive(in, placed, &mesh->primitives[i], transform);
        }
    }
}
