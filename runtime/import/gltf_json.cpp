#include "import/gltf_json.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "import/gltf_limits.h"

namespace skt {
namespace {

using nlohmann::json;

enum class kind {
    flag,
    text,
    number,
    whole,
    index,
    object
};

constexpr int SINGLE = 0;
constexpr int LIST = -1;

struct field {
    const char *owner, *key; // a key that ends in # takes any number there
    kind type;
    int length;         // SINGLE, LIST or an exact length
    const char *target; // the array that an index points into, or the owner that an object is
};

constexpr field FIELDS[] = {
    {"file", "scene", kind::index, SINGLE, "scenes"},
    {"file", "scenes", kind::object, LIST, "scene"},
    {"file", "nodes", kind::object, LIST, "node"},
    {"file", "meshes", kind::object, LIST, "mesh"},
    {"file", "skins", kind::object, LIST, "skin"},
    {"file", "materials", kind::object, LIST, "material"},
    {"file", "accessors", kind::object, LIST, "accessor"},
    {"file", "bufferViews", kind::object, LIST, "view"},
    {"file", "buffers", kind::object, LIST, "buffer"},
    {"scene", "nodes", kind::index, LIST, "nodes"},
    {"node", "name", kind::text},
    {"node", "mesh", kind::index, SINGLE, "meshes"},
    {"node", "skin", kind::index, SINGLE, "skins"},
    {"node", "children", kind::index, LIST, "nodes"},
    {"node", "matrix", kind::number, 16},
    {"node", "translation", kind::number, 3},
    {"node", "rotation", kind::number, 4},
    {"node", "scale", kind::number, 3},
    {"node", "weights", kind::number, LIST},
    {"node", "extensions", kind::object, SINGLE, "node extensions"},
    {"node extensions", "EXT_mesh_gpu_instancing", kind::object, SINGLE, "instancing"},
    {"instancing", "attributes", kind::object, SINGLE, "instances"},
    {"instances", "TRANSLATION", kind::index, SINGLE, "accessors"},
    {"instances", "ROTATION", kind::index, SINGLE, "accessors"},
    {"instances", "SCALE", kind::index, SINGLE, "accessors"},
    {"mesh", "name", kind::text},
    {"mesh", "weights", kind::number, LIST},
    {"mesh", "primitives", kind::object, LIST, "primitive"},
    {"primitive", "attributes", kind::object, SINGLE, "attributes"},
    {"primitive", "targets", kind::object, LIST, "attributes"},
    {"primitive", "indices", kind::index, SINGLE, "accessors"},
    {"primitive", "material", kind::index, SINGLE, "materials"},
    {"primitive", "mode", kind::whole},
    {"attributes", "POSITION", kind::index, SINGLE, "accessors"},
    {"attributes", "JOINTS_#", kind::index, SINGLE, "accessors"},
    {"attributes", "WEIGHTS_#", kind::index, SINGLE, "accessors"},
    {"skin", "joints", kind::index, LIST, "nodes"},
    {"skin", "inverseBindMatrices", kind::index, SINGLE, "accessors"},
    {"material", "name", kind::text},
    {"accessor", "bufferView", kind::index, SINGLE, "bufferViews"},
    {"accessor", "byteOffset", kind::whole},
    {"accessor", "componentType", kind::whole},
    {"accessor", "count", kind::whole},
    {"accessor", "type", kind::text},
    {"accessor", "normalized", kind::flag},
    {"accessor", "sparse", kind::object, SINGLE, "sparse"},
    {"sparse", "count", kind::whole},
    {"sparse", "indices", kind::object, SINGLE, "run"},
    {"sparse", "values", kind::object, SINGLE, "run"},
    {"run", "bufferView", kind::index, SINGLE, "bufferViews"},
    {"run", "byteOffset", kind::whole},
    {"run", "componentType", kind::whole},
    {"view", "buffer", kind::index, SINGLE, "buffers"},
    {"view", "byteOffset", kind::whole},
    {"view", "byteLength", kind::whole},
    {"view", "byteStride", kind::whole},
    {"buffer", "uri", kind::text},
    {"buffer", "byteLength", kind::whole},
};

// The required extensions that are safe to go on with. The first two are read here, and the rest
// are about something other than triangles.
constexpr const char *HARMLESS_EXTENSIONS[] = {
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_common",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_subsurface",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_materials_volume_scatter",
    "KHR_technique_webgl",
    "KHR_techniques_webgl",
    "KHR_blend",
    "ADOBE_materials_clearcoat_specular",
    "ADOBE_materials_clearcoat_tint",
    "ADOBE_materials_thin_transparency",
    "NV_materials_mdl",
    "VRMC_materials_mtoon",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "EXT_texture_astc",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "MSFT_texture_dds",
    "MSFT_packing_normalRoughnessMetallic",
    "MSFT_packing_occlusionRoughnessMetallic",
    "KHR_lights",
    "KHR_lights_punctual",
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "KHR_animation_pointer",
    "KHR_interactivity",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_node_visibility",
    "KHR_audio",
    "KHR_audio_emitter",
    "MSFT_audio_emitter",
    "OMI_audio_emitter",
    "KHR_implicit_shapes",
    "KHR_physics_rigid_bodies",
    "OMI_physics_body",
    "OMI_physics_gravity",
    "OMI_physics_joint",
    "OMI_physics_shape",
    "KHR_xmp",
    "KHR_xmp_json_ld",
};

bool holds(const std::string &text, const char *part) {
    return text.find(part) != std::string::npos;
}

const json &list_at(const json &file, const char *key) {
    static const json empty = json::array();
    auto found = file.find(key);
    return found != file.end() && found->is_array() ? *found : empty;
}

// The way from the top of the file to a value, kept on the stack until a message needs it.
struct place {
    const place *outer;
    const char *key; // or NULL for an item of a list
    size_t item;

    std::string spell() const {
        std::string start = outer ? outer->spell() : "";
        if (!key) {
            return start + "[" + std::to_string(item) + "]";
        }
        return outer ? start + "." + key : key;
    }

    void require(bool is_so, const char *what) const {
        if (!is_so) {
            throw gltf_refusal(spell() + " must be " + what);
        }
    }
};

void prune_object(const json &file, json &object, const char *owner, const place *at);

// The specification lets a whole number be written as 2.0 or 2e0, which tinygltf would ignore.
size_t make_whole(json &value, const place &at) {
    double number = value.is_number() ? value.get<double>() : -1;
    at.require(number >= 0 && number <= INT_MAX && number == std::floor(number),
               "a whole number from 0 to 2147483647");
    value = static_cast<size_t>(number);
    return static_cast<size_t>(number);
}

void check_index(const json &file, size_t index, const char *list, const place &at) {
    size_t count = list_at(file, list).size();
    if (index >= count) {
        throw gltf_refusal(at.spell() + " is out of range: it is " + std::to_string(index) +
                           ", and there are " + std::to_string(count) + " " + list);
    }
}

void prune_value(const json &file, json &value, const field &rule, const place &at) {
    switch (rule.type) {
    case kind::flag:
        return at.require(value.is_boolean(), "true or false");
    case kind::text:
        return at.require(value.is_string(), "a string");
    case kind::number:
        return at.require(value.is_number(), "a number");
    case kind::whole:
        make_whole(value, at);
        return;
    case kind::index:
        return check_index(file, make_whole(value, at), rule.target, at);
    case kind::object:
        at.require(value.is_object(), "an object");
        return prune_object(file, value, rule.target, &at);
    }
}

void prune_field(const json &file, json &value, const field &rule, const place &at) {
    if (rule.length == SINGLE) {
        return prune_value(file, value, rule, at);
    }
    at.require(value.is_array(), "an array");
    if (rule.length != LIST && !value.empty() && value.size() != static_cast<size_t>(rule.length)) {
        throw gltf_refusal(at.spell() + " must hold " + std::to_string(rule.length) + " numbers");
    }
    for (size_t i = 0; i < value.size(); i++) {
        prune_value(file, value[i], rule, place{&at, nullptr, i});
    }
}

bool is_key_of(const field &rule, const char *key) {
    const size_t stem = std::strcspn(rule.key, "#");
    if (std::strncmp(rule.key, key, stem) != 0) {
        return false;
    }
    const size_t digits = rule.key[stem] ? std::strspn(key + stem, "0123456789") : 0;
    return key[stem + digits] == '\0';
}

void prune_object(const json &file, json &object, const char *owner, const place *at) {
    for (auto member = object.begin(); member != object.end();) {
        const char *key = member.key().c_str();
        const field *rule = std::find_if(std::begin(FIELDS), std::end(FIELDS), [&](const field &f) {
            return f.key[0] == key[0] && is_key_of(f, key) && std::strcmp(f.owner, owner) == 0;
        });
        if (rule == std::end(FIELDS) || member->is_null()) {
            member = object.erase(member);
        } else {
            prune_field(file, *member, *rule, place{at, key, 0});
            ++member;
        }
    }
}

json parse(const char *text, size_t size) {
    try {
        return json::parse(text, text + size);
    } catch (const json::parse_error &failure) {
        size_t line = 1 + std::count(text, text + std::min(failure.byte, size + 1) - 1, '\n');
        if (failure.byte > size) {
            throw gltf_refusal("the JSON ends early; the file is cut off", SKT_BAD_DATA, line);
        }
        // Of "[code] place - reason; last read: bytes", the bytes may not be text.
        std::string reason = failure.what();
        reason = reason.substr(0, reason.find("; last read"));
        reason = reason.substr(reason.find(" - ") + std::strlen(" - "));
        char stopped_at = text[failure.byte - 1];
        if (holds(reason, "literal") && (stopped_at == 'N' || stopped_at == 'I')) {
            reason = "a number is NaN or infinite";
        }
        throw gltf_refusal("this is not valid JSON: " + reason, SKT_BAD_DATA, line);
    }
}

void check_version(const json &file) {
    if (file.contains("tilewidth") || file.contains("tilesets")) {
        throw gltf_refusal("this is a Tiled map; decode it and pass it to skitter.tiled_level");
    }
    if (!file.contains("asset") || !file["asset"].contains("version")) {
        throw gltf_refusal("this is JSON, but not glTF; export the level as glTF 2.0 or OBJ");
    }
    const json &version = file["asset"]["version"];
    std::string number = version.is_string() ? version.get<std::string>() : version.dump();
    if (number.substr(0, number.find('.')) != "2") {
        throw gltf_refusal("this is glTF " + number.substr(0, 8) + "; export it as glTF 2.0");
    }
    auto least = file["asset"].find("minVersion");
    if (least != file["asset"].end() && least->is_string() && least->get<std::string>() > "2.0") {
        throw gltf_refusal("it needs a reader of glTF " + least->get<std::string>().substr(0, 8) +
                           "; export it as glTF 2.0");
    }
}

// Draco leaves its accessors without data, unless the file also holds a plain copy.
bool needs_draco(const json &file) {
    const json &used = list_at(file, "extensionsUsed");
    const json &accessors = list_at(file, "accessors");
    return std::count(used.begin(), used.end(), "KHR_draco_mesh_compression") > 0 &&
           std::any_of(accessors.begin(), accessors.end(), [](const json &accessor) {
               return !accessor.contains("bufferView") && !accessor.contains("sparse");
           });
}

void check_extension(const std::string &name) {
    if (name == "KHR_draco_mesh_compression") {
        throw gltf_refusal("its meshes are compressed with Draco; export it again with "
                           "compression off");
    }
    if (name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression") {
        throw gltf_refusal("its meshes are compressed with meshopt; export it again with "
                           "compression off (for gltfpack, without -c or -cc)");
    }
    if (std::none_of(std::begin(HARMLESS_EXTENSIONS), std::end(HARMLESS_EXTENSIONS),
                     [&](const char *harmless) { return name == harmless; })) {
        throw gltf_refusal("it needs the extension " + name.substr(0, 64) +
                           ", which is not supported; export it without that");
    }
}

void pass_indices_as_attributes(json &mesh) {
    for (size_t i = 0; i < list_at(mesh, "primitives").size(); i++) {
        json &primitive = mesh["primitives"][i];
        if (primitive.contains("indices") && primitive.contains("attributes")) {
            primitive["attributes"][GLTF_INDICES_ATTRIBUTE] = primitive["indices"];
        }
        primitive.erase("indices");
    }
}

// The specification advises readers to drop line breaks and tabs, and spaces at either end.
std::string tidy_uri(std::string uri) {
    auto is_break = [](char c) { return c == '\t' || c == '\n' || c == '\r'; };
    uri.erase(std::remove_if(uri.begin(), uri.end(), is_break), uri.end());
    uri.erase(uri.find_last_not_of(' ') + 1);
    uri.erase(0, uri.find_first_not_of(' '));
    return uri;
}

} // namespace

std::string prune_gltf(const char *text, size_t size, std::vector<gltf_buffer_entry> &buffers) {
    json file = parse(text, size);
    check_version(file);
    for (const json &name : list_at(file, "extensionsRequired")) {
        check_extension(name.is_string() ? name.get<std::string>() : name.dump());
    }
    if (needs_draco(file)) {
        check_extension("KHR_draco_mesh_compression");
    }
    if (list_at(file, "materials").size() > SKT_GLTF_MAX_MATERIALS) {
        throw gltf_refusal("a glTF file can have at most " +
                               std::to_string(SKT_GLTF_MAX_MATERIALS) + " materials",
                           SKT_LIMIT);
    }
    prune_object(file, file, "file", nullptr);

    for (const json &buffer : list_at(file, "buffers")) {
        buffers.push_back(
            {tidy_uri(buffer.value("uri", "")), buffer.value("byteLength", size_t{0})});
    }
    file.erase("buffers");
    for (size_t i = 0; i < list_at(file, "meshes").size(); i++) {
        pass_indices_as_attributes(file["meshes"][i]);
    }
    // tinygltf insists on two fields of a skin that a level can do without.
    for (size_t i = 0; i < list_at(file, "skins").size(); i++) {
        file["skins"][i].emplace("inverseBindMatrices", -1);
        file["skins"][i].emplace("joints", json::array());
    }
    file["asset"]["version"] = "2.0";
    return file.dump();
}

} // namespace skt
