// What tinygltf gets when it parses JSON: a document of bounded size and depth, less the parts that
// do not shape triangles, since it would refuse a file over any of those.
#include <algorithm>
#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/memory.h"
#include "import/gltf_source.hpp"

using namespace skt::gltf;
using nlohmann::json;

constexpr int MAX_DEPTH = 256, MAX_OBJECTS = 2000000, MAX_VALUES = 16000000, MAX_MATERIALS = 65536;

// The most memory that parsing and tinygltf take.
constexpr uint64_t MEMORY_PER_BYTE = 8, MEMORY_PER_VALUE = 128, MEMORY_PER_OBJECT = 2048;

static void check_size(const char *text, const char *end) {
    const uint64_t objects = std::count(text, end, '{');
    const uint64_t values = objects + std::count(text, end, '[') + std::count(text, end, ',');
    if (objects > MAX_OBJECTS || values > MAX_VALUES) {
        SKT_THROW(SKT_LIMIT, "JSON can hold at most %d objects and %d values", MAX_OBJECTS,
                  MAX_VALUES);
    }
    // The parser allocates even as it frees, and ends the process if that fails. So find out first
    // whether the memory is there. The block is never touched.
    const uint64_t memory =
        (end - text) * MEMORY_PER_BYTE + values * MEMORY_PER_VALUE + objects * MEMORY_PER_OBJECT;
    void *trial = memory <= SIZE_MAX ? skt_resize(nullptr, memory, 1) : nullptr;
    if (!trial) {
        SKT_THROW(SKT_NO_MEMORY, "out of memory");
    }
    skt_free(trial);
}

// glTF lets an index be written as 2.0, which tinygltf would pass over.
static void make_integers(json &value, int depth) {
    if (value.is_structured()) {
        if (depth == MAX_DEPTH) {
            SKT_THROW(SKT_LIMIT, "JSON can nest at most %d deep", MAX_DEPTH);
        }
        for (json &inner : value) {
            make_integers(inner, depth + 1);
        }
    } else if (value.is_number_float()) {
        const double number = value;
        if (!std::signbit(number) && number <= INT_MAX && number == std::floor(number)) {
            value = static_cast<unsigned>(number);
        }
    }
}

static void check_version(json &root) {
    if (root.contains("tilewidth") || root.contains("tilesets")) {
        SKT_REFUSE(SKT_TILED_ADVICE);
    }
    if (!root.contains("asset") || !root["asset"].contains("version")) {
        SKT_REFUSE("this is JSON, but not glTF; export the level as glTF 2.0 or OBJ");
    }
    // Some exporters write the version as a number.
    const json &written = root["asset"]["version"];
    const std::string version = written.is_string() ? written.get<std::string>() : written.dump();
    if (version.substr(0, version.find('.')) != "2") {
        SKT_REFUSE("this is glTF %.8s; export it as glTF 2.0", version.c_str());
    }
    if (const json &least = root["asset"]["minVersion"]; least.is_string() && least > "2.0") {
        SKT_REFUSE("it needs a reader of glTF %.8s; export it as glTF 2.0",
                   least.get<std::string>().c_str());
    }
    root["asset"] = {{"version", version}};
}

// tinygltf takes a mistyped field for an absent one, which would silently move or lose triangles.
static bool is_mistyped(const std::string &key, const json &value) {
    static const std::map<std::string, size_t> LENGTHS = {
        {"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}};
    static const std::set<std::string> INDICES = {
        "scene",      "mesh",       "skin",       "mode",       "indices",  "count",
        "bufferView", "byteOffset", "byteLength", "byteStride", "POSITION", "TRANSLATION",
        "ROTATION",   "SCALE",      "material",   "buffer"};
    const bool has_numbers = LENGTHS.count(key) || key == "weights";
    // The file's "nodes" and a sparse accessor's "indices" are objects.
    const auto fits = [&](const json &item) {
        const bool is_index = item.is_number_unsigned() && item.get<uint64_t>() <= INT_MAX;
        return has_numbers ? item.is_number() : is_index || item.is_object();
    };
    if (has_numbers || key == "nodes" || key == "children" || key == "joints") {
        return !value.is_array() || !std::all_of(value.begin(), value.end(), fits) ||
               (LENGTHS.count(key) && !value.empty() && value.size() != LENGTHS.at(key));
    }
    return INDICES.count(key) && !fits(value);
}

static void trim(json &value, const std::string &key) {
    if (is_mistyped(key, value)) {
        SKT_REFUSE("\"%s\" cannot be %.60s", key.c_str(), value.dump(-1, ' ', true).c_str());
    }
    for (auto inner = value.begin(); value.is_structured() && inner != value.end();) {
        const std::string name = value.is_object() ? inner.key() : "";
        const bool is_read = name == INSTANCING || is_meshopt(name);
        const bool is_unused = name == "extras" || (key == "extensions" && !is_read);
        if (value.is_object() && (is_unused || inner->is_null())) {
            inner = value.erase(inner);
        } else {
            // A primitive's mode is a number, but meshopt's is a word.
            trim(*inner++, is_meshopt(key) && name == "mode" ? "" : name);
        }
    }
    // tinygltf refuses indices that are only sparse, but lets an attribute be.
    if (value.contains("attributes") && value.contains("indices")) {
        value["attributes"][INDICES_ATTRIBUTE] = value["indices"];
        value.erase("indices");
    }
}

// What meshopt unpacks to, which need hold no data.
static bool is_fallback(const json &buffer) {
    const json extensions = buffer.value("extensions", json::object());
    return std::any_of(extensions.begin(), extensions.end(), [](const json &settings) {
        return settings.is_object() && settings.value("fallback", json()) == true;
    });
}

// tinygltf would read every buffer, even an animation's, and takes a + in a file name for a space.
// So it gets only a GLB's own. Each other is a stub, with the URI as name and the size as extras.
static void defer_buffers(json &buffers) {
    for (json &buffer : buffers) {
        if (std::string uri = buffer.value("uri", "");
            !uri.empty() || &buffer != &buffers.front() || is_fallback(buffer)) {
            buffer = {{"name", std::move(uri)},
                      {"extras", buffer.value("byteLength", 0)},
                      {"uri", "data:application/octet-stream;base64,AA=="},
                      {"byteLength", 1U}};
        }
    }
}

json skt_gltf_parse_json(const char *text, const char *end) {
    check_size(text, end);
    json root = json::parse(text, end);
    make_integers(root, 0);
    check_version(root);
    for (const char *unused : {"images", "textures", "samplers", "animations", "cameras"}) {
        root.erase(unused);
    }
    if (root["materials"].size() > MAX_MATERIALS) {
        SKT_THROW(SKT_LIMIT, "a glTF file can have at most %d materials", MAX_MATERIALS);
    }
    for (json &material : root["materials"]) {
        material = {{"name", material["name"]}};
    }
    trim(root, "");
    defer_buffers(root["buffers"]);
    return root;
}
