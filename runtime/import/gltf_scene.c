// Walks the scene's nodes twice. A small file can place a mesh any number of times, so the first
// walk refuses a scene that is past a limit before any memory goes to it. It also finds where the
// joints of skins stand. The second walk adds the triangles.
#include "import/gltf_reader.h"

typedef struct walk {
    skt_gltf_reader *in;
    uint64_t pieces, triangles, morphed_triangles;
} walk;

typedef struct parent {
    skt_gltf_transform transform;
    size_t depth;
    int32_t part; // in the model
} parent;

typedef void visitor(walk *w, skt_gltf_node *node, const parent *above);

// From EXT_mesh_gpu_instancing. A node without it has one instance and no accessors.
typedef struct instances {
    const skt_gltf_accessor *translations, *rotations, *scales;
    size_t count;
} instances;

// Gives false, and leaves the numbers alone, if the node has none.
static bool read_numbers(skt_json node, const char *key, double *numbers, size_t count) {
    skt_json list = skt_json_get(node, key);
    size_t length = skt_json_length(list);
    if (length > 0 && length != count) {
        SKT_REFUSE(list, "must hold %zu numbers", count);
    }
    for (size_t i = 0; i < skt_json_length(list); i++) {
        numbers[i] = skt_json_number(skt_json_item(list, i));
    }
    return length == count;
}

static skt_gltf_transform read_transform(skt_json node) {
    double matrix[16] = {0};
    if (read_numbers(node, "matrix", matrix, 16)) {
        return skt_gltf_from_columns(matrix);
    }
    skt_gltf_trs trs = SKT_GLTF_DEFAULT_TRS;
    read_numbers(node, "translation", trs.translation, 3);
    read_numbers(node, "rotation", trs.rotation, 4);
    read_numbers(node, "scale", trs.scale, 3);
    return skt_gltf_from_trs(&trs);
}

static void read_nodes(skt_gltf_reader *in) {
    skt_json nodes = skt_json_get(in->root, "nodes");
    in->nodes = skt_gltf_alloc_for_each(in, nodes, sizeof *in->nodes);
    in->node_count = skt_json_length(nodes);
    for (size_t i = 0; i < skt_json_length(nodes); i++) {
        skt_gltf_node *node = &in->nodes[i];
        node->json = skt_json_item(nodes, i);
        node->name = skt_gltf_store_name(in, node->json, SKT_OBJECT_NAME);
        // Some exporters leave joints out of the scene, where no walk reaches them.
        node->world = node->local = read_transform(node->json);
        skt_json children = skt_json_get(node->json, "children");
        for (size_t j = 0; j < skt_json_length(children); j++) {
            skt_gltf_node *child = skt_gltf_find_node(in, skt_json_item(children, j));
            if (child) {
                child->has_parent = true;
            }
        }
    }
}

static void visit_each(walk *w, skt_json indices, visitor *visit, const parent *above) {
    for (size_t i = 0; i < skt_json_length(indices); i++) {
        skt_gltf_node *node = skt_gltf_find_node(w->in, skt_json_item(indices, i));
        if (node) {
            visit(w, node, above);
        }
    }
}

// Those of the default scene, or else of the first, or else every node that has no parent.
static void visit_roots(walk *w, visitor *visit) {
    const skt_gltf_reader *in = w->in;
    const parent top = {.transform = SKT_GLTF_IDENTITY, .part = SKT_NO_PARENT};
    skt_json scene = skt_gltf_follow(in, skt_json_get(in->root, "scene"), "scenes");
    if (!scene.value) {
        scene = skt_json_item(skt_json_get(in->root, "scenes"), 0);
    }
    if (scene.value) {
        visit_each(w, skt_json_get(scene, "nodes"), visit, &top);
        return;
    }
    for (size_t i = 0; i < in->node_count && !skt_gltf_failed(in); i++) {
        if (!in->nodes[i].has_parent) {
            visit(w, &in->nodes[i], &top);
        }
    }
}

// Gives false if the node has no mesh.
static bool open_placement(skt_gltf_reader *in, skt_json node, skt_gltf_placement *placed) {
    placed->mesh = skt_gltf_open_mesh(in, skt_json_get(node, "mesh"));
    if (!placed->mesh) {
        return false;
    }
    skt_json weights = skt_json_get(node, "weights");
    placed->node = node;
    placed->skin = skt_gltf_follow(in, skt_json_get(node, "skin"), "skins");
    placed->weights = skt_json_length(weights) > 0 ? weights : placed->mesh->weights;
    return true;
}

static instances open_instances(skt_gltf_reader *in, skt_json node) {
    skt_json extension = skt_json_get(skt_json_get(node, "extensions"), "EXT_mesh_gpu_instancing");
    skt_json attributes = skt_json_get(extension, "attributes");
    instances found = {.count = 1};
    found.translations = skt_gltf_open_accessor(in, skt_json_get(attributes, "TRANSLATION"), 3);
    found.rotations = skt_gltf_open_accessor(in, skt_json_get(attributes, "ROTATION"), 4);
    found.scales = skt_gltf_open_accessor(in, skt_json_get(attributes, "SCALE"), 3);
    const skt_gltf_accessor *first = found.translations ? found.translations : found.rotations;
    if (first || found.scales) {
        found.count = (first ? first : found.scales)->count;
    }
    return found;
}

static void read_instance(const skt_gltf_reader *in, const skt_gltf_accessor *accessor,
                          size_t instance, double *numbers) {
    if (accessor && instance >= accessor->count) {
        SKT_REFUSE(in->root, "accessors[%zu] has too few instances", accessor->index);
    } else if (accessor) {
        skt_gltf_get_vector(accessor, instance, numbers);
    }
}

static void count_pieces(walk *w, uint64_t count) {
    w->pieces += count;
    if (w->pieces > SKT_GLTF_MAX_PIECES) {
        SKT_PAST_LIMIT(w->in->root,
                       "a scene can place at most %d nodes and primitives, counting every instance",
                       SKT_GLTF_MAX_PIECES);
    }
}

static void count_triangles(walk *w, uint64_t *total, uint64_t count, const char *counting) {
    *total += count;
    if (*total > SKT_MAX_TRIANGLES) {
        SKT_PAST_LIMIT(w->in->root, "a level file can have at most %d triangles, counting every %s",
                       SKT_MAX_TRIANGLES, counting);
    }
}

static void measure_mesh(walk *w, const skt_gltf_placement *placed) {
    // Walking a list is work even when there is nothing in it, or no instance of it.
    uint64_t copies = open_instances(w->in, placed->node).count;
    copies = copies > 0 ? copies : 1;
    count_pieces(w, placed->mesh->primitive_count == 0 ? copies : 0);
    for (size_t i = 0; i < placed->mesh->primitive_count && !skt_gltf_failed(w->in); i++) {
        const skt_gltf_primitive *primitive = &placed->mesh->primitives[i];
        uint64_t triangles = copies * primitive->triangle_count;
        count_pieces(w, copies * (1 + skt_gltf_count_targets(placed, primitive)));
        count_triangles(w, &w->triangles, triangles, "instance");
        for (size_t target = 0; target < skt_gltf_count_targets(placed, primitive); target++) {
            if (skt_json_number(skt_json_item(placed->weights, target)) != 0) {
                count_triangles(w, &w->morphed_triangles, triangles, "morph target");
            }
        }
    }
}

static void measure_node(walk *w, skt_gltf_node *node, const parent *above) {
    if (node->is_being_walked) {
        SKT_REFUSE(node->json, "is inside itself: the nodes form a cycle");
    } else if (above->depth == SKT_GLTF_MAX_DEPTH) {
        SKT_PAST_LIMIT(w->in->root, "nodes can nest at most %d deep", SKT_GLTF_MAX_DEPTH);
    }
    count_pieces(w, 1);
    skt_gltf_placement placed;
    if (open_placement(w->in, node->json, &placed)) {
        measure_mesh(w, &placed);
    }
    node->world = skt_gltf_compose(&above->transform, &node->local);
    const parent self = {.transform = node->world, .depth = above->depth + 1};
    node->is_being_walked = true;
    visit_each(w, skt_json_get(node->json, "children"), measure_node, &self);
    node->is_being_walked = false;
}

static void add_instances(skt_gltf_reader *in, const skt_gltf_placement *placed,
                          const skt_gltf_transform *of_node) {
    instances copies = open_instances(in, placed->node);
    for (size_t i = 0; i < copies.count && !skt_gltf_failed(in); i++) {
        skt_gltf_trs trs = SKT_GLTF_DEFAULT_TRS;
        read_instance(in, copies.translations, i, trs.translation);
        read_instance(in, copies.rotations, i, trs.rotation);
        read_instance(in, copies.scales, i, trs.scale);
        skt_gltf_transform transform = skt_gltf_from_trs(&trs);
        transform = skt_gltf_compose(of_node, &transform);
        skt_gltf_add_mesh(in, placed, &transform);
    }
}

static void add_node(walk *w, skt_gltf_node *node, const parent *above) {
    skt_model *model = w->in->model;
    model->parent = above->part;
    model->names[SKT_OBJECT_NAME] = node->name;
    // A node that has two parents stands in two places, so `world` will not do.
    parent self = {.transform = skt_gltf_compose(&above->transform, &node->local)};
    skt_gltf_placement placed;
    if (open_placement(w->in, node->json, &placed)) {
        add_instances(w->in, &placed, &self.transform);
    }
    skt_json children = skt_json_get(node->json, "children");
    if (skt_json_length(children) > 0 && !skt_model_add_parent(model)) {
        skt_gltf_out_of_memory(w->in);
    }
    self.part = model->parent;
    visit_each(w, children, add_node, &self);
}

void skt_gltf_add_scene(skt_gltf_reader *in) {
    walk w = {.in = in};
    read_nodes(in);
    visit_roots(&w, measure_node);
    visit_roots(&w, add_node);
}
