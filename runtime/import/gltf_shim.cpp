// Runs tinygltf and shows its result to C. No exception leaves this file.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "import/gltf_document.h"
#include "import/gltf_json.hpp"
#include "import/gltf_library.h"
#include "import/gltf_limits.h"

namespace {

// What the document's pointers point into.
struct storage : skt_gltf_document {
    tinygltf::Model source;
    std::vector<skt::gltf_buffer_entry> buffer_entries;
    std::vector<std::vector<unsigned char>> decoded;
    std::vector<std::vector<int>> index_lists;
    std::vector<std::vector<skt_gltf_primitive>> primitive_lists;

    std::vector<skt_gltf_buffer> buffer_list;
    std::vector<skt_gltf_view> view_list;
    std::vector<skt_gltf_accessor> accessor_list;
    std::vector<skt_gltf_mesh> mesh_list;
    std::vector<skt_gltf_skin> skin_list;
    std::vector<skt_gltf_node> node_list;
    std::vector<const char *> material_list;
    std::vector<int> root_list;
};

skt_gltf_indices show(const std::vector<int> &list) {
    return {list.data(), list.size()};
}

skt_gltf_numbers show(const std::vector<double> &list) {
    return {list.data(), list.size()};
}

skt_gltf_buffer show(skt::gltf_buffer_entry &entry, storage &kept) {
    if (entry.uri.compare(0, sizeof "data:" - 1, "data:") != 0) {
        return {entry.uri.c_str(), entry.size, nullptr, 0};
    }
    // tinygltf knows only a few media types, and which one it is makes no difference.
    entry.uri.replace(0, entry.uri.find(";base64,"), "data:application/octet-stream");
    std::vector<unsigned char> bytes;
    std::string media_type;
    if (!tinygltf::DecodeDataURI(&bytes, media_type, entry.uri, 0, false) && entry.size > 0) {
        throw skt::gltf_refusal("a buffer's data URI holds no base64 data");
    }
    kept.decoded.push_back(std::move(bytes));
    return {"", entry.size, kept.decoded.back().data(), kept.decoded.back().size()};
}

skt_gltf_accessor show(const tinygltf::Accessor &from) {
    skt_gltf_accessor to = {};
    to.elements = {from.bufferView, from.byteOffset, from.componentType};
    to.count = from.count;
    to.width = from.type == TINYGLTF_TYPE_MAT2 ? 0 : tinygltf::GetNumComponentsInType(from.type);
    to.normalised = from.normalized;
    if (from.sparse.isSparse) {
        const auto &indices = from.sparse.indices;
        const auto &values = from.sparse.values;
        to.sparse_count = from.sparse.count;
        to.sparse_indices = {indices.bufferView, static_cast<size_t>(indices.byteOffset),
                             indices.componentType};
        to.sparse_values = {values.bufferView, static_cast<size_t>(values.byteOffset),
                            from.componentType};
    }
    return to;
}

int accessor_of(const std::map<std::string, int> &attributes, const std::string &name) {
    auto found = attributes.find(name);
    return found == attributes.end() ? SKT_GLTF_NONE : found->second;
}

skt_gltf_indices keep(std::vector<int> list, storage &kept) {
    if (list.empty()) {
        return {};
    }
    kept.index_lists.push_back(std::move(list));
    return show(kept.index_lists.back());
}

void show_joint_sets(const tinygltf::Primitive &from, storage &kept, skt_gltf_primitive &to) {
    std::vector<int> joints;
    std::vector<int> weights;
    for (;;) {
        const std::string set = std::to_string(joints.size());
        const int joint_accessor = accessor_of(from.attributes, "JOINTS_" + set);
        const int weight_accessor = accessor_of(from.attributes, "WEIGHTS_" + set);
        if (joint_accessor == SKT_GLTF_NONE || weight_accessor == SKT_GLTF_NONE) {
            break;
        }
        joints.push_back(joint_accessor);
        weights.push_back(weight_accessor);
    }
    if (joints.size() > SKT_GLTF_MAX_JOINT_SETS) {
        const std::string most = std::to_string(4 * SKT_GLTF_MAX_JOINT_SETS);
        throw skt::gltf_refusal("a vertex can have at most " + most + " joints", SKT_LIMIT);
    }
    to.joints = keep(std::move(joints), kept);
    to.joint_weights = keep(std::move(weights), kept);
}

skt_gltf_primitive show(const tinygltf::Primitive &from, storage &kept) {
    std::vector<int> targets;
    targets.reserve(from.targets.size());
    for (const auto &target : from.targets) {
        targets.push_back(accessor_of(target, "POSITION"));
    }
    skt_gltf_primitive to = {};
    to.positions = accessor_of(from.attributes, "POSITION");
    to.indices = accessor_of(from.attributes, skt::GLTF_INDICES_ATTRIBUTE);
    to.material = from.material;
    to.mode = from.mode;
    to.targets = keep(std::move(targets), kept);
    show_joint_sets(from, kept, to);
    return to;
}

skt_gltf_mesh show(const tinygltf::Mesh &from, storage &kept) {
    std::vector<skt_gltf_primitive> list;
    list.reserve(from.primitives.size());
    for (const tinygltf::Primitive &primitive : from.primitives) {
        list.push_back(show(primitive, kept));
    }
    kept.primitive_lists.push_back(std::move(list));
    return {from.name.c_str(), kept.primitive_lists.back().data(), from.primitives.size(),
            show(from.weights)};
}

int instances_of(const tinygltf::Node &node, const char *property) {
    auto found = node.extensions.find("EXT_mesh_gpu_instancing");
    if (found == node.extensions.end() || !found->second.Has("attributes")) {
        return SKT_GLTF_NONE;
    }
    const tinygltf::Value &attributes = found->second.Get("attributes");
    return attributes.Has(property) ? attributes.Get(property).GetNumberAsInt() : SKT_GLTF_NONE;
}

skt_gltf_node show(const tinygltf::Node &from) {
    return {from.name.c_str(),
            from.mesh,
            from.skin,
            show(from.children),
            show(from.matrix),
            {show(from.translation), show(from.rotation), show(from.scale)},
            show(from.weights),
            {instances_of(from, "TRANSLATION"), instances_of(from, "ROTATION"),
             instances_of(from, "SCALE")}};
}

// The default scene, or else the first, or else every node that has no parent.
std::vector<int> find_roots(const tinygltf::Model &source) {
    if (!source.scenes.empty()) {
        return source.scenes[std::max(source.defaultScene, 0)].nodes;
    }
    std::vector<bool> has_parent(source.nodes.size());
    for (const tinygltf::Node &node : source.nodes) {
        for (int child : node.children) {
            has_parent[child] = true;
        }
    }
    std::vector<int> roots;
    for (size_t i = 0; i < has_parent.size(); i++) {
        if (!has_parent[i]) {
            roots.push_back(static_cast<int>(i));
        }
    }
    return roots;
}

void show_all(storage &kept) {
    const tinygltf::Model &source = kept.source;
    for (skt::gltf_buffer_entry &entry : kept.buffer_entries) {
        kept.buffer_list.push_back(show(entry, kept));
    }
    for (const tinygltf::BufferView &view : source.bufferViews) {
        kept.view_list.push_back({view.buffer, view.byteOffset, view.byteLength, view.byteStride});
    }
    for (const tinygltf::Accessor &accessor : source.accessors) {
        kept.accessor_list.push_back(show(accessor));
    }
    for (const tinygltf::Mesh &mesh : source.meshes) {
        kept.mesh_list.push_back(show(mesh, kept));
    }
    for (const tinygltf::Skin &skin : source.skins) {
        kept.skin_list.push_back({show(skin.joints), skin.inverseBindMatrices});
    }
    for (const tinygltf::Node &node : source.nodes) {
        kept.node_list.push_back(show(node));
    }
    for (const tinygltf::Material &material : source.materials) {
        kept.material_list.push_back(material.name.c_str());
    }
    kept.root_list = find_roots(source);

    static_cast<skt_gltf_document &>(kept) = {
        kept.buffer_list.data(),   kept.view_list.data(),   kept.accessor_list.data(),
        kept.mesh_list.data(),     kept.skin_list.data(),   kept.node_list.data(),
        kept.material_list.data(), kept.buffer_list.size(), kept.mesh_list.size(),
        kept.skin_list.size(),     kept.node_list.size(),   kept.material_list.size(),
        show(kept.root_list),
    };
}

void load(const char *text, size_t size, storage &kept) {
    std::string json = skt::prune_gltf(text, size, kept.buffer_entries);
    std::string failure;
    std::string warning;
    tinygltf::TinyGLTF loader;
    if (!loader.LoadASCIIFromString(&kept.source, &failure, &warning, json.data(),
                                    static_cast<unsigned>(json.size()), "") ||
        !failure.empty()) {
        throw skt::gltf_refusal("this is not valid glTF: " + failure.substr(0, failure.find('\n')));
    }
    show_all(kept);
}

void describe(skt_gltf_fault *fault, size_t line, const char *cause) {
    fault->line = line;
    std::snprintf(fault->cause, sizeof fault->cause, "%s", cause);
}

} // namespace

skt_status skt_gltf_parse(const char *json, size_t size, skt_gltf_document **document,
                          skt_gltf_fault *fault) {
    try {
        auto kept = std::make_unique<storage>();
        load(json, size, *kept);
        *document = kept.release();
        return SKT_OK;
    } catch (const std::bad_alloc &) {
        return SKT_NO_MEMORY;
    } catch (const skt::gltf_refusal &refusal) {
        describe(fault, refusal.line, refusal.what());
        return refusal.status;
    } catch (const std::exception &failure) {
        describe(fault, 0, failure.what());
        return SKT_BAD_DATA;
    }
}

void skt_gltf_destroy(skt_gltf_document *document) {
    delete static_cast<storage *>(document);
}
