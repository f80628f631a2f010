// A glTF file as tinygltf has read it. Whatever fails here throws skt_error.
#ifndef SKT_IMPORT_GLTF_SOURCE_HPP
#define SKT_IMPORT_GLTF_SOURCE_HPP

// tinygltf as skitter builds it: no files and no images. CMake compiles its body, once.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
// A game that links the static library may have a tinygltf of its own.
#define tinygltf skt_tinygltf
#ifdef TINYGLTF_IMPLEMENTATION
#include <fstream> // its writer needs this, even with no files
#include <nlohmann/json.hpp>
// tinygltf has no switch to limit a file or leave parts out, so its one json::parse becomes ours.
nlohmann::json skt_gltf_parse_json(const char *text, const char *end);
#define parse(text, end, callback, throws) value_type(skt_gltf_parse_json(text, end))
#endif
#include <tiny_gltf.h>

#include "base/error.h"
#include "import/gltf_mesh.h"

#define SKT_THROW(status, ...)                                                                     \
    do {                                                                                           \
        skt_error thrown;                                                                          \
        skt_describe(&thrown, status, __VA_ARGS__);                                                \
        throw skt_error(thrown);                                                                   \
    } while (0)
#define SKT_REFUSE(...) SKT_THROW(SKT_BAD_DATA, __VA_ARGS__)

namespace skt::gltf {

using namespace tinygltf;

constexpr int NONE = -1; // tinygltf's absent index
constexpr const char *INSTANCING = "EXT_mesh_gpu_instancing";
constexpr const char *INDICES_ATTRIBUTE = "_SKT_INDICES"; // where gltf_json.cpp puts them

inline bool is_meshopt(const std::string &extension) {
    return extension == "EXT_meshopt_compression" || extension == "KHR_meshopt_compression";
}

struct bytes {
    const uint8_t *start;
    size_t size;
};

struct source : Model {
    explicit source(const skt_model_file &from);
    const skt_model_file &file;
    size_t bytes_counted;
    std::map<int, bytes> open_buffers;
    std::map<int, std::vector<uint8_t>> unpacked;  // the bytes of compressed views
    std::map<int, std::vector<uint8_t>> filled_in; // the elements of sparse accessors
};

void count_bytes(source &in, uint64_t count); // towards the limit on a file's size
bytes open_range(source &in, int view, int buffer, size_t offset, size_t size);
bytes open_view(source &in, int index);
skt_gltf_accessor open_accessor(source &in, int index, int width, size_t least_count = 0);

// tinygltf checks hardly any of a file's indices.
template <typename List> auto &at(List &list, int index, const char *name) {
    if (static_cast<size_t>(index) >= list.size()) {
        SKT_REFUSE("%s[%d] is out of range: there are %zu", name, index, list.size());
    }
    return list[index];
}

} // namespace skt::gltf

#endif
