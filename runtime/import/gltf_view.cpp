// The bytes of buffer views, unpacked where meshopt has compressed them. The library trusts the
// sizes that it is given, so they are checked here.
#include <meshoptimizer.h>

#include <algorithm>

#include "import/gltf_source.hpp"

namespace skt::gltf {

// The first byte of attributes in the later bitstream, which only KHR_meshopt_compression allows.
constexpr uint8_t ATTRIBUTES_VERSION_1 = 0xa1;

// No mode packs tighter than this, so a small file cannot ask for much memory.
constexpr size_t GREATEST_RATIO = 128;

static size_t whole(const Value &settings, const char *key) {
    return settings.Get(key).IsNumber() ? settings.Get(key).GetNumberAsInt() : 0;
}

static std::string word(const Value &settings, const char *key) {
    return settings.Get(key).IsString() ? settings.Get(key).Get<std::string>() : "NONE";
}

static bool decode(const std::string &mode, uint8_t *out, size_t count, size_t stride, bytes in) {
    const bool fits_indices = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= 256) {
        return meshopt_decodeVertexBuffer(out, count, stride, in.start, in.size) == 0;
    }
    if (mode == "TRIANGLES" && fits_indices && count % 3 == 0) {
        return meshopt_decodeIndexBuffer(out, count, stride, in.start, in.size) == 0;
    }
    return mode == "INDICES" && fits_indices &&
           meshopt_decodeIndexSequence(out, count, stride, in.start, in.size) == 0;
}

static bool apply_filter(const std::string &filter, uint8_t *data, size_t count, size_t stride) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(data, count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(data, count, stride);
    } else {
        return filter == "NONE";
    }
    return true;
}

static const Value *find_settings(const BufferView &view) {
    for (const auto &[name, settings] : view.extensions) {
        if (is_meshopt(name) && settings.IsObject()) {
            return &settings;
        }
    }
    return nullptr;
}

// Gives nothing for a view that is to be read as it is.
static std::vector<uint8_t> unpack(source &in, int index) {
    const BufferView &view = in.bufferViews[index];
    const Value *settings = find_settings(view);
    if (!settings) {
        return {};
    }
    const bytes packed = open_range(in, index, static_cast<int>(whole(*settings, "buffer")),
                                    whole(*settings, "byteOffset"), whole(*settings, "byteLength"));
    if (packed.size > 0 && packed.start[0] == ATTRIBUTES_VERSION_1) {
        if (std::none_of(in.extensionsRequired.begin(), in.extensionsRequired.end(), is_meshopt)) {
            return {}; // the file also holds a plain copy
        }
        SKT_REFUSE("its meshes are compressed with version 1 of meshopt, which is not supported; "
                   "export it with EXT_meshopt_compression (for gltfpack, -c or -cc)");
    }

    const size_t count = whole(*settings, "count");
    const size_t stride = whole(*settings, "byteStride");
    const uint64_t size = static_cast<uint64_t>(count) * stride;
    if (size == 0 || size != view.byteLength || size / GREATEST_RATIO > packed.size) {
        SKT_REFUSE("bufferViews[%d] has a meshopt count and byteStride that do not fit it", index);
    }
    count_bytes(in, size);
    std::vector<uint8_t> unpacked(size);
    if (!decode(word(*settings, "mode"), unpacked.data(), count, stride, packed) ||
        !apply_filter(word(*settings, "filter"), unpacked.data(), count, stride)) {
        SKT_REFUSE(
            "bufferViews[%d] has meshopt data that is damaged, or not of its mode and filter",
            index);
    }
    return unpacked;
}

bytes open_view(source &in, int index) {
    const BufferView &view = at(in.bufferViews, index, "bufferViews");
    std::vector<uint8_t> &unpacked = in.unpacked[index];
    if (unpacked.empty()) {
        unpacked = unpack(in, index);
    }
    return unpacked.empty() ? open_range(in, index, view.buffer, view.byteOffset, view.byteLength)
                            : bytes{unpacked.data(), unpacked.size()};
}

} // namespace skt::gltf
