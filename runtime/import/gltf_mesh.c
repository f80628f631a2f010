#include "import/gltf_mesh.h"

#include <string.h>

#include "base/error.h"
#include "base/maths.h"

uint32_t skt_little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}

uint32_t skt_gltf_get_index(const skt_gltf_accessor *from, size_t element) {
    return skt_little_endian(from->start + element * from->stride, from->component_size);
}

double *skt_gltf_get_vector(const skt_gltf_accessor *from, size_t element, double *components) {
    if (!from->start) {
        return NULL;
    }
    size_t size = from->component_size;
    double largest = UINT32_MAX >> (32 - 8 * size + from->is_signed);
    for (int i = 0; i < from->width; i++) {
        uint32_t bits = skt_little_endian(from->start + element * from->stride + i * size, size);
        float real;
        memcpy(&real, &bits, sizeof real);
        // Only a negative number, in two's complement, has bits above the largest.
        double whole = bits > largest ? bits - 2 * (largest + 1) : bits;
        double quantised = from->normalised ? skt_fmax(whole / largest, -1) : whole;
        components[i] = from->is_float ? real : quantised;
    }
    return components;
}

static size_t vertex_at(const skt_gltf_primitive *from, size_t triangle, size_t corner) {
    size_t element = 3 * triangle + corner;
    if (from->is_strip) {
        // Every second triangle of a strip runs the other way.
        element = triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    } else if (from->is_fan) {
        element = corner == 2 ? 0 : triangle + corner + 1;
    }
    return from->indices.start ? skt_gltf_get_index(&from->indices, element) : element;
}

static void add_position(skt_vec3 *sum, const skt_gltf_accessor *positions, size_t vertex,
                         float weight) {
    double position[3] = {0};
    skt_gltf_get_vector(positions, vertex, position);
    sum->x += weight * (float)position[0];
    sum->y += weight * (float)position[1];
    sum->z += weight * (float)position[2];
}

// A skinned vertex is placed by its joints, as they stand in the scene, and not by its own node.
static skt_status blend_joints(const skt_gltf_primitive *from, size_t vertex, skt_matrix *mean,
                               skt_error *error) {
    double total = 0;
    for (size_t set = 0; set < from->joint_set_count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        skt_gltf_get_vector(&from->joints[set], vertex, joints);
        skt_gltf_get_vector(&from->weights[set], vertex, weights);
        for (int i = 0; i < 4; i++) {
            if (weights[i] <= 0) {
                continue;
            }
            if (!(joints[i] >= 0 && joints[i] < (double)from->joint_count)) {
                return SKT_FAIL(error, SKT_BAD_DATA, "joint %g is out of range", joints[i]);
            }
            const skt_matrix *joint = &from->pose[(size_t)joints[i]];
            total += weights[i];
            double share = weights[i] / total;
            for (int k = 0; k < 16; k++) {
                mean->at[k] = mean->at[k] * (1 - share) + joint->at[k] * share;
            }
        }
    }
    return SKT_OK;
}

static skt_status add_vertex(skt_model *model, const skt_gltf_primitive *from, size_t vertex,
                             skt_matrix *transform, skt_error *error) {
    const skt_gltf_accessor *positions = &from->positions;
    if (vertex >= positions->count) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "vertex index %zu is out of range: accessors[%d] has %zu vertices", vertex,
                        positions->index, positions->count);
    }
    skt_vec3 point = {0};
    add_position(&point, positions, vertex, 1);
    for (size_t i = 0; i < from->target_count; i++) {
        add_position(&point, &from->targets[i].offsets, vertex, from->targets[i].weight);
    }
    SKT_TRY(blend_joints(from, vertex, transform, error));
    if (!skt_matrix_move_point(transform, &point)) {
        return SKT_FAIL(error, SKT_BAD_DATA, "vertex %zu of accessors[%d] is NaN or at infinity",
                        vertex, positions->index);
    }
    return skt_model_add_vertex(model, point) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_gltf_add_primitive(skt_model *model, const skt_gltf_primitive *from,
                                  const skt_matrix *of_node, skt_error *error) {
    uint32_t first = model->vertex_count;
    skt_matrix transform = *of_node;
    for (size_t i = 0; i < 3 * from->triangle_count; i++) {
        transform = *of_node;
        SKT_TRY(add_vertex(model, from, vertex_at(from, i / 3, i % 3), &transform, error));
    }
    // A mirror turns triangles inside out. For a skin, the last corner stands for all.
    uint32_t mirrored = skt_matrix_is_mirror(&transform);
    for (; first < model->vertex_count; first += 3) {
        if (!skt_model_add_triangle(model, first, first + 1 + mirrored, first + 2 - mirrored)) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    return SKT_OK;
}
