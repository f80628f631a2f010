// Counts what a scene would come to. A small file can place a mesh any number of times.
#include "import/gltf_reader.h"

typedef struct tally {
    const skt_gltf_reader *in;
    uint64_t triangles, morphed_triangles, pieces;
    int path[SKT_GLTF_MAX_DEPTH];
} tally;

size_t skt_gltf_count_instances(const skt_gltf_document *document, const skt_gltf_node *node) {
    for (int i = 0; i < SKT_GLTF_PROPERTIES; i++) {
        if (node->instances[i] != SKT_GLTF_NONE) {
            return document->accessors[node->instances[i]].count;
        }
    }
    return 1;
}

static size_t count_corners(const skt_gltf_document *document,
                            const skt_gltf_primitive *primitive) {
    if (primitive->positions == SKT_GLTF_NONE || primitive->mode < SKT_GLTF_TRIANGLES) {
        return 0;
    }
    bool is_indexed = primitive->indices != SKT_GLTF_NONE;
    return document->accessors[is_indexed ? primitive->indices : primitive->positions].count;
}

size_t skt_gltf_count_triangles(const skt_gltf_document *document,
                                const skt_gltf_primitive *primitive) {
    size_t corners = count_corners(document, primitive);
    if (corners < 3) {
        return 0;
    }
    return primitive->mode == SKT_GLTF_TRIANGLES ? corners / 3 : corners - 2;
}

skt_gltf_numbers skt_gltf_weights(const skt_gltf_document *document, const skt_gltf_node *node,
                                  const skt_gltf_primitive *primitive) {
    skt_gltf_numbers weights =
        node->weights.count > 0 ? node->weights : document->meshes[node->mesh].weights;
    if (weights.count > primitive->targets.count) {
        weights.count = primitive->targets.count;
    }
    return weights;
}

static skt_status add_pieces(tally *sum, uint64_t count) {
    sum->pieces += count;
    if (sum->pieces > SKT_GLTF_MAX_PIECES) {
        return SKT_GLTF_PAST_LIMIT(
            sum->in, "a scene can place at most %d nodes and primitives, counting every instance",
            SKT_GLTF_MAX_PIECES);
    }
    return SKT_OK;
}

static skt_status measure_primitive(tally *sum, const skt_gltf_node *node,
                                    const skt_gltf_primitive *primitive, uint64_t instances) {
    const skt_gltf_document *document = sum->in->document;
    if (primitive->mode > SKT_GLTF_FAN) {
        return SKT_GLTF_REFUSE(sum->in, "meshes[%d] has the unknown mode %d", node->mesh,
                               primitive->mode);
    }
    size_t corners = count_corners(document, primitive);
    if (primitive->mode == SKT_GLTF_TRIANGLES && corners % 3 != 0) {
        return SKT_GLTF_REFUSE(sum->in, "meshes[%d] has %zu corners, not three for each triangle",
                               node->mesh, corners);
    }
    skt_gltf_numbers weights = skt_gltf_weights(document, node, primitive);
    SKT_TRY(add_pieces(sum, instances * (1 + weights.count)));

    uint64_t triangles = instances * skt_gltf_count_triangles(document, primitive);
    sum->triangles += triangles;
    for (size_t i = 0; i < weights.count && sum->morphed_triangles <= SKT_MAX_TRIANGLES; i++) {
        sum->morphed_triangles += weights.items[i] != 0 ? triangles : 0;
    }
    if (sum->triangles > SKT_MAX_TRIANGLES || sum->morphed_triangles > SKT_MAX_TRIANGLES) {
        return SKT_GLTF_PAST_LIMIT(
            sum->in, "a level file can have at most %d triangles, counting every %s",
            SKT_MAX_TRIANGLES, sum->triangles > SKT_MAX_TRIANGLES ? "instance" : "morph target");
    }
    return SKT_OK;
}

static skt_status refuse_depth(const tally *sum, int index) {
    for (size_t i = 0; i < SKT_GLTF_MAX_DEPTH; i++) {
        if (sum->path[i] == index) {
            return SKT_GLTF_REFUSE(sum->in, "nodes[%d] is inside itself: the nodes form a cycle",
                                   index);
        }
    }
    return SKT_GLTF_PAST_LIMIT(sum->in, "nodes can nest at most %d deep", SKT_GLTF_MAX_DEPTH);
}

static skt_status measure_mesh(tally *sum, const skt_gltf_node *node) {
    const skt_gltf_mesh *mesh = &sum->in->document->meshes[node->mesh];
    size_t instances = skt_gltf_count_instances(sum->in->document, node);
    // Walking a list is work even when there is nothing in it, or no instance of it.
    instances = instances > 0 ? instances : 1;
    SKT_TRY(add_pieces(sum, mesh->primitive_count == 0 ? instances : 0));
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        SKT_TRY(measure_primitive(sum, node, &mesh->primitives[i], instances));
    }
    return SKT_OK;
}

static skt_status measure_nodes(tally *sum, skt_gltf_indices nodes, size_t depth) {
    SKT_TRY(add_pieces(sum, nodes.count));
    for (size_t i = 0; i < nodes.count; i++) {
        if (depth == SKT_GLTF_MAX_DEPTH) {
            return refuse_depth(sum, nodes.items[i]);
        }
        sum->path[depth] = nodes.items[i];
        const skt_gltf_node *node = &sum->in->document->nodes[nodes.items[i]];
        SKT_TRY(measure_nodes(sum, node->children, depth + 1));
        if (node->mesh != SKT_GLTF_NONE) {
            SKT_TRY(measure_mesh(sum, node));
        }
    }
    return SKT_OK;
}

skt_status skt_gltf_measure_scene(const skt_gltf_reader *in) {
    tally sum = {.in = in};
    return measure_nodes(&sum, in->document->roots, 0);
}
