// Readies a file's JSON for tinygltf, which refuses a whole file over an image or an animation
// that it dislikes, and passes over a mistyped field without a word.
#ifndef SKT_IMPORT_GLTF_JSON_HPP
#define SKT_IMPORT_GLTF_JSON_HPP

#include <stdexcept>
#include <string>
#include <vector>

#include "skitter/base.h"

namespace skt {

struct gltf_refusal : std::runtime_error {
    explicit gltf_refusal(const std::string &cause, skt_status why = SKT_BAD_DATA, size_t at = 0)
        : std::runtime_error(cause), status(why), line(at) {
    }
    skt_status status;
    size_t line;
};

struct gltf_buffer_entry {
    std::string uri;
    size_t size;
};

// tinygltf refuses indices that have no bufferView, so it is given them as this attribute.
constexpr const char *GLTF_INDICES_ATTRIBUTE = "_INDICES";

// Gives JSON that holds only the fields that shape triangles, each of the right type and in range.
// Buffers are taken out, so that tinygltf neither opens nor copies them. Throws gltf_refusal.
std::string prune_gltf(const char *text, size_t size, std::vector<gltf_buffer_entry> &buffers);

} // namespace skt

#endif
