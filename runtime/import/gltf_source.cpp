// Runs tinygltf, and refuses a file that needs what this reader does not have.
#include "import/gltf_source.hpp"

#include <algorithm>

namespace skt::gltf {

constexpr size_t GLB_SIZE_AT = 8, GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20, CHUNK_HEADER_SIZE = 8;
constexpr const char *DRACO = "KHR_draco_mesh_compression";

// How the names start of extensions that leave triangles alone.
// clang-format off
constexpr const char *HARMLESS_EXTENSIONS[] = {
    "KHR_materials_", "ADOBE_materials_", "NV_materials_", "VRMC_materials_", "KHR_technique",
    "KHR_blend", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "MSFT_packing_", "KHR_lights",
    "EXT_lights_", "KHR_audio", "MSFT_audio_", "OMI_audio_", "KHR_animation_", "KHR_interactivity",
    "KHR_node_", "KHR_implicit_shapes", "KHR_physics_", "OMI_physics_", "KHR_xmp"};
// clang-format on

static void require_extension(const std::string &name) {
    if (name == DRACO) {
        SKT_REFUSE("its meshes are compressed with Draco; export it again with compression off");
    }
    const auto starts_name = [&](const char *start) { return name.rfind(start, 0) == 0; };
    if (name != "KHR_mesh_quantization" && name != INSTANCING && !is_meshopt(name) &&
        std::none_of(std::begin(HARMLESS_EXTENSIONS), std::end(HARMLESS_EXTENSIONS), starts_name)) {
        SKT_REFUSE("it needs the extension %.64s, which is not supported; export it without that",
                   name.c_str());
    }
}

// tinygltf does not say that a GLB is cut off, and lets its binary chunk run past the end.
static void check_glb_size(const uint8_t *glb, size_t size) {
    const auto word_at = [&](uint64_t offset) -> uint64_t {
        return offset + 4 <= size ? skt_little_endian(glb + offset, 4) : 0;
    };
    if (size < GLB_JSON_AT || size < word_at(GLB_SIZE_AT)) {
        SKT_REFUSE("the file is cut off after %zu bytes", size);
    }
    const uint64_t binary_at = GLB_JSON_AT + word_at(GLB_JSON_SIZE_AT);
    const bool overruns =
        word_at(binary_at) && binary_at + CHUNK_HEADER_SIZE + word_at(binary_at) > size;
    if (overruns || size >= word_at(GLB_SIZE_AT) + 4) {
        SKT_REFUSE("this is not GLB 2.0, or is damaged, perhaps by being copied as text");
    }
}

source::source(const skt_model_file &from) : file(from), bytes_counted(from.size) {
    const auto *text = static_cast<const char *>(file.bytes);
    const auto size = static_cast<unsigned>(file.size);
    TinyGLTF loader;
    std::string failure;
    bool loaded = false;
    if (size >= 4 && std::equal(text, text + 4, "glTF")) {
        const auto *glb = static_cast<const uint8_t *>(file.bytes);
        check_glb_size(glb, size);
        loaded = loader.LoadBinaryFromMemory(this, &failure, nullptr, glb, size);
    } else {
        loaded = loader.LoadASCIIFromString(this, &failure, nullptr, text, size, "");
    }
    std::for_each(extensionsRequired.begin(), extensionsRequired.end(), require_extension);
    // tinygltf leaves out a primitive that it cannot read, and goes on.
    if (!loaded || failure.find("'attributes'") != std::string::npos) {
        // Of the parser's "[code] reason; last read: bytes", the bytes may not be text.
        failure.erase(0, failure[0] == '[' ? failure.find(' ') + 1 : 0);
        failure.resize(std::min({failure.size(), failure.find('\n'), failure.find("; last read")}));
        SKT_REFUSE("invalid glTF: %s", failure.empty() ? "a skin has no joints" : failure.c_str());
    }
    // Draco leaves its accessors without data, unless the file also holds a plain copy.
    const auto is_empty = [](auto &it) { return it.bufferView == NONE && !it.sparse.isSparse; };
    if (std::count(extensionsUsed.begin(), extensionsUsed.end(), DRACO) > 0 &&
        std::any_of(accessors.begin(), accessors.end(), is_empty)) {
        require_extension(DRACO);
    }
}

} // namespace skt::gltf
