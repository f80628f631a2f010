// Finds the bytes of buffers: in the GLB, in a data URI, or in a file beside the glTF file.
#include <algorithm>
#include <cctype>
#include <sstream>

#include "import/gltf_source.hpp"

namespace skt::gltf {

// The specification advises readers to drop line breaks, and spaces at either end.
static std::string without_blanks(std::string uri) {
    const auto is_break = [](char c) { return c == '\t' || c == '\r' || c == '\n'; };
    uri.erase(std::remove_if(uri.begin(), uri.end(), is_break), uri.end());
    uri.erase(uri.find_last_not_of(' ') + 1);
    return uri.erase(0, uri.find_first_not_of(' '));
}

// Exporters also write names as they are, with a bare % or Windows' slashes.
static std::string decode_uri(const std::string &uri) {
    const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
    std::string path;
    for (size_t i = 0; i < uri.size(); i++) {
        char c = uri[i];
        if (c == '%' && is_hex(uri[i + 1]) && is_hex(uri[i + 2])) {
            c = static_cast<char>(std::stoi(uri.substr(i + 1, 2), nullptr, 16));
            i += 2;
        }
        path += c == '\\' ? '/' : c;
    }
    return path;
}

// Takes out each "." and "..". Gives "" if the path leaves its folder.
static std::string confine(const std::string &path) {
    const auto is_barred = [](unsigned char c) { return c < ' ' || c == ':'; };
    if (path[0] == '/' || path.size() >= 1024 || std::any_of(path.begin(), path.end(), is_barred)) {
        return "";
    }
    std::string inside;
    std::istringstream steps(path);
    for (std::string step; std::getline(steps, step, '/');) {
        // Windows ignores the spaces and dots that end a name, so ".. " goes up too.
        if (step.find_first_not_of(". ") != std::string::npos) {
            inside += "/" + step;
        } else if (step.size() > 1 && inside.empty()) {
            return "";
        } else if (step.size() > 1) {
            inside.erase(inside.rfind('/'));
        }
    }
    return inside.erase(0, 1);
}

void count_bytes(source &in, uint64_t count) {
    if (count > SKT_MAX_FILE_BYTES - in.bytes_counted) {
        SKT_THROW(SKT_LIMIT, "a level file and its buffers can be at most %d MB",
                  SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    }
    in.bytes_counted += count;
}

static bytes read_beside(source &in, const std::string &uri, size_t stated_size) {
    const std::string path = confine(decode_uri(uri));
    if (path.empty()) {
        SKT_REFUSE("\"%.80s\" is not a file in or below its own folder; export it as GLB",
                   uri.c_str());
    }
    count_bytes(in, stated_size);
    const void *start = nullptr;
    size_t size = 0;
    if (!in.file.read_beside || !in.file.read_beside(path.c_str(), &start, &size, in.file.user) ||
        !start) {
        SKT_REFUSE("cannot read its buffer \"%.80s\"; keep the two together, or export it as GLB",
                   path.c_str());
    }
    if (skt_is_lfs_pointer(start, size)) {
        SKT_REFUSE("its buffer \"%.80s\" is a Git LFS pointer; run `git lfs pull`", path.c_str());
    }
    if (size < stated_size) {
        SKT_REFUSE("its buffer %.80s is cut off: it has %zu of its %zu bytes", path.c_str(), size,
                   stated_size);
    }
    count_bytes(in, size - stated_size);
    return {static_cast<const uint8_t *>(start), size};
}

// See defer_buffers for the stubs.
static bytes open_buffer(source &in, int index) {
    Buffer &buffer = at(in.buffers, index, "buffers");
    std::string uri = without_blanks(std::move(buffer.name));
    const size_t stated_size = buffer.extras.GetNumberAsInt();
    const bool is_stub = !buffer.uri.empty();
    if (is_stub && uri.rfind("data:", 0) != 0) {
        return read_beside(in, uri, stated_size);
    }
    if (is_stub) {
        // tinygltf knows only a few media types, and which one it is makes no difference.
        std::string media_type;
        uri.replace(0, uri.find(";base64,"), "data:application/octet-stream");
        if (!DecodeDataURI(&buffer.data, media_type, uri, 0, false) ||
            buffer.data.size() < stated_size) {
            SKT_REFUSE("buffers[%d] is cut off, or its data URI holds no base64 data", index);
        }
    }
    return {buffer.data.data(), buffer.data.size()};
}

bytes open_range(source &in, int view, int buffer_index, size_t offset, size_t size) {
    bytes &buffer = in.open_buffers[buffer_index];
    if (!buffer.start) {
        buffer = open_buffer(in, buffer_index);
    }
    if (offset > buffer.size || size > buffer.size - offset) {
        SKT_REFUSE("bufferViews[%d] runs past the end of its buffer", view);
    }
    return {buffer.start + offset, size};
}

} // namespace skt::gltf
