// Walks tinygltf's scene, and hands each primitive to C. No exception leaves this file.
//
// A small file can place a mesh any number of times, so a first walk refuses a scene that is past a
// limit before any memory goes to it. It also finds where joints stand. The second adds triangles.
#include "import/gltf.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "import/gltf_source.hpp"

namespace skt::gltf {

constexpr int MAX_NODE_DEPTH = 256;
constexpr int MAX_PIECES = 4000000; // nodes, primitives and morph targets, once for each use
constexpr skt_matrix IDENTITY = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

struct walk {
    source in;
    skt_model *model;
    bool is_adding;
    uint64_t pieces, triangles;
    std::vector<skt_matrix> node_transforms;
    std::map<int, std::vector<skt_matrix>> poses; // of skins
    std::map<const std::string *, uint32_t> stored_names;
};

static void count(walk &w, uint64_t pieces, uint64_t triangles) {
    w.pieces += pieces;
    w.triangles += triangles;
    if (w.pieces > MAX_PIECES) {
        SKT_THROW(SKT_LIMIT, "a scene can place at most %d nodes and primitives", MAX_PIECES);
    }
    if (w.triangles > SKT_MAX_TRIANGLES) {
        SKT_THROW(SKT_LIMIT, "a scene can place or morph at most %d triangles", SKT_MAX_TRIANGLES);
    }
}

// A name is stored once, however often it is used.
static void set_name(walk &w, skt_name_kind kind, const std::string &name) {
    if (name.size() > SKT_MAX_NAME_BYTES) {
        SKT_THROW(SKT_LIMIT, "a name can be at most %d bytes long", SKT_MAX_NAME_BYTES);
    }
    if (w.stored_names.count(&name)) {
        w.model->names[kind] = w.stored_names[&name];
    } else if (!skt_model_set_name(w.model, kind, name.c_str(), strlen(name.c_str()))) {
        throw std::bad_alloc();
    }
    w.stored_names[&name] = w.model->names[kind];
}

static int find(const std::map<std::string, int> &attributes, const std::string &name) {
    return attributes.count(name) ? attributes.at(name) : NONE;
}

static skt_gltf_primitive open_triangles(source &in, const Primitive &from) {
    skt_gltf_primitive to = {};
    if (from.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        SKT_REFUSE("a primitive has the unknown mode %d", from.mode);
    }
    if (from.mode < TINYGLTF_MODE_TRIANGLES || !from.attributes.count("POSITION")) {
        return to;
    }
    to.positions = open_accessor(in, find(from.attributes, "POSITION"), 3);
    to.indices = open_accessor(in, find(from.attributes, INDICES_ATTRIBUTE), 1);
    to.is_strip = from.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
    to.is_fan = from.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    const size_t corners = (to.indices.start ? to.indices : to.positions).count;
    if (from.mode == TINYGLTF_MODE_TRIANGLES && corners % 3 != 0) {
        SKT_REFUSE("a primitive has %zu corners, not three for each triangle", corners);
    }
    to.triangle_count = corners >= 3 && (to.is_strip || to.is_fan) ? corners - 2 : corners / 3;
    return to;
}

static void open_skin(walk &w, int index, const Primitive &from, skt_gltf_primitive &to) {
    const Skin &skin = at(w.in.skins, index, "skins");
    const auto binds = open_accessor(w.in, skin.inverseBindMatrices, 16, skin.joints.size());
    std::vector<skt_matrix> &pose = w.poses[index];
    for (size_t i = pose.size(); i < skin.joints.size(); i++) {
        skt_matrix bind = IDENTITY;
        skt_gltf_get_vector(&binds, i, bind.at);
        pose.push_back(skt_matrix_multiply(at(w.node_transforms, skin.joints[i], "nodes"), bind));
    }
    to.pose = pose.data();
    to.joint_count = pose.size();
    for (size_t &set = to.joint_set_count;; set++) {
        const int joints = find(from.attributes, "JOINTS_" + std::to_string(set));
        const int weights = find(from.attributes, "WEIGHTS_" + std::to_string(set));
        if (joints == NONE || weights == NONE) {
            return;
        }
        if (set == SKT_GLTF_MAX_JOINT_SETS) {
            SKT_THROW(SKT_LIMIT, "a vertex can have at most %zu joints", 4 * set);
        }
        to.joints[set] = open_accessor(w.in, joints, 4, to.positions.count);
        to.weights[set] = open_accessor(w.in, weights, 4, to.positions.count);
    }
}

// The first walk only counts it, once for each of its `uses`.
static void visit_primitive(walk &w, const Node &node, const Primitive &from,
                            const skt_matrix &transform, uint64_t uses) {
    skt_gltf_primitive to = open_triangles(w.in, from);
    const auto &weights = node.weights.empty() ? w.in.meshes[node.mesh].weights : node.weights;
    const size_t target_count = std::min(weights.size(), from.targets.size());
    std::vector<skt_gltf_target> targets;
    for (size_t i = 0; i < target_count; i++) {
        if (const int offsets = find(from.targets[i], "POSITION"); weights[i] != 0) {
            targets.push_back({open_accessor(w.in, offsets, 3, to.positions.count),
                               static_cast<float>(weights[i])});
        }
    }
    to.targets = targets.data();
    to.target_count = targets.size();
    if (!w.is_adding) {
        count(w, uses * (1 + target_count),
              uses * to.triangle_count * std::max<size_t>(to.target_count, 1));
        return;
    }
    if (node.skin != NONE) {
        open_skin(w, node.skin, from, to);
    }
    w.model->names[SKT_MATERIAL_NAME] = 0;
    if (from.material != NONE) {
        set_name(w, SKT_MATERIAL_NAME, at(w.in.materials, from.material, "materials").name);
    }
    if (skt_error error; skt_gltf_add_primitive(w.model, &to, &transform, &error) != SKT_OK) {
        throw skt_error(error);
    }
}

static int find_instances(const Node &node, const char *name) {
    const auto found = node.extensions.find(INSTANCING);
    const bool has = found != node.extensions.end() && found->second.Get("attributes").Has(name);
    return has ? found->second.Get("attributes").Get(name).GetNumberAsInt() : NONE;
}

static void visit_mesh(walk &w, const Node &node, const skt_matrix &world) {
    const Mesh &mesh = at(w.in.meshes, node.mesh, "meshes");
    set_name(w, SKT_GROUP_NAME, mesh.name);
    const auto moves = open_accessor(w.in, find_instances(node, "TRANSLATION"), 3);
    const auto turns = open_accessor(w.in, find_instances(node, "ROTATION"), 4, moves.count);
    const auto &leading = moves.start ? moves : turns;
    const auto scales = open_accessor(w.in, find_instances(node, "SCALE"), 3, leading.count);
    const size_t instances = leading.start ? leading.count : scales.start ? scales.count : 1;
    const size_t visits = w.is_adding ? instances : std::min<size_t>(instances, 1);
    for (size_t i = 0; i < visits && !mesh.primitives.empty(); i++) {
        double translation[3], rotation[4], scale[3];
        const skt_matrix local = skt_matrix_from_trs(skt_gltf_get_vector(&moves, i, translation),
                                                     skt_gltf_get_vector(&turns, i, rotation),
                                                     skt_gltf_get_vector(&scales, i, scale));
        for (const Primitive &primitive : mesh.primitives) {
            visit_primitive(w, node, primitive, skt_matrix_multiply(world, local), instances);
        }
    }
}

// gltf_json.cpp has checked how many numbers each list holds.
static skt_matrix local_transform(const Node &node) {
    const auto given = [](auto &numbers) { return numbers.empty() ? nullptr : numbers.data(); };
    auto local =
        skt_matrix_from_trs(given(node.translation), given(node.rotation), given(node.scale));
    std::copy(node.matrix.begin(), node.matrix.end(), local.at);
    return local;
}

static void visit_nodes(walk &w, const std::vector<int> &indices, skt_matrix above, int depth) {
    const int32_t parent = w.model->parent;
    for (const int index : indices) {
        const Node &node = at(w.in.nodes, index, "nodes");
        if (depth == MAX_NODE_DEPTH) {
            SKT_THROW(SKT_LIMIT, "nodes can nest at most %d deep; maybe nodes[%d] is inside itself",
                      depth, index);
        }
        const skt_matrix world = skt_matrix_multiply(above, local_transform(node));
        if (!w.is_adding) {
            count(w, 1, 0);
            w.node_transforms[index] = world;
        }
        w.model->parent = parent;
        set_name(w, SKT_OBJECT_NAME, node.name);
        if (node.mesh != NONE) {
            visit_mesh(w, node, world);
        }
        if (w.is_adding && !node.children.empty() && !skt_model_add_parent(w.model)) {
            throw std::bad_alloc();
        }
        visit_nodes(w, node.children, world, depth + 1);
    }
}

// Those of the default scene, or else of the first, or else every node that has no parent.
static std::vector<int> find_roots(const source &in) {
    if (!in.scenes.empty() || in.defaultScene != NONE) {
        return at(in.scenes, std::max(in.defaultScene, 0), "scenes").nodes;
    }
    std::set<int> roots;
    for (size_t i = 0; i < in.nodes.size(); i++) {
        roots.insert(static_cast<int>(i));
    }
    for (const Node &node : in.nodes) {
        std::for_each(node.children.begin(), node.children.end(), [&](int i) { roots.erase(i); });
    }
    return {roots.begin(), roots.end()};
}

static void add_scene(const skt_model_file &file, skt_model *model) {
    walk w = {source(file), model};
    // Some exporters leave joints out of the scene, where no walk reaches them.
    for (const Node &node : w.in.nodes) {
        w.node_transforms.push_back(local_transform(node));
    }
    for (const bool is_adding : {false, true}) {
        w.is_adding = is_adding;
        visit_nodes(w, find_roots(w.in), IDENTITY, 0);
    }
    if (model->index_count == 0) {
        SKT_REFUSE("its scene has no triangles; nothing was exported, or only lines and points");
    }
    skt_model_set_up(model, SKT_Y_UP);
}

} // namespace skt::gltf

skt_status skt_gltf_read(const skt_model_file *file, skt_model *model, skt_error *error) {
    try {
        skt::gltf::add_scene(*file, model);
        return SKT_OK;
    } catch (const skt_error &cause) {
        return SKT_FAIL(error, cause.status, "%s: %s", file->name, cause.message);
    } catch (const std::bad_alloc &) {
        return SKT_OUT_OF_MEMORY(error);
    } catch (const std::exception &cause) {
        return SKT_FAIL(error, SKT_BAD_DATA, "%s: invalid glTF: %s", file->name, cause.what());
    }
}
