// Turns an accessor into a run of bytes that is known to lie inside its buffer.
#include <cstring>

#include "import/gltf_source.hpp"

namespace skt::gltf {

// The elements of accessor `index`, or its sparse indices or values.
static skt_gltf_accessor open_run(source &in, int index, int view, size_t offset, int type,
                                  size_t count, int width) {
    static const uint8_t ZEROS[16 * sizeof(float)] = {};
    const bool is_signed =
        type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT;
    const bool is_float = type == TINYGLTF_COMPONENT_TYPE_FLOAT;
    const int size = GetComponentSizeInBytes(type);
    const bool is_known = size > 0 && size <= 4 && type != TINYGLTF_COMPONENT_TYPE_INT;
    if (!is_known || (width == 1 && (is_signed || is_float))) {
        SKT_REFUSE("accessors[%d] cannot have the componentType %d", index, type);
    }
    skt_gltf_accessor run = {ZEROS, 0, count, index, width, size, is_float, is_signed};
    if (view != NONE && count > 0) {
        const bytes found = open_view(in, view);
        const size_t element_size = static_cast<size_t>(size) * width;
        const size_t stride = in.bufferViews[view].byteStride;
        run.stride = stride > 0 ? stride : element_size;
        if (run.stride < element_size) {
            SKT_REFUSE("accessors[%d] has elements wider than its byteStride", index);
        }
        if (offset + static_cast<uint64_t>(count - 1) * run.stride + element_size > found.size) {
            SKT_REFUSE("accessors[%d] runs past the end of its bufferView", index);
        }
        run.start = found.start + offset;
    }
    return run;
}

// A packed copy of the elements, with the sparse values written over it.
static std::vector<uint8_t> fill_in(source &in, const skt_gltf_accessor &base, size_t stride) {
    const Accessor &from = in.accessors[base.index];
    const auto &[count, is_sparse, where, what] = from.sparse;
    const auto indices =
        open_run(in, base.index, where.bufferView, where.byteOffset, where.componentType, count, 1);
    const auto values = open_run(in, base.index, what.bufferView, what.byteOffset,
                                 from.componentType, count, base.width);
    count_bytes(in, static_cast<uint64_t>(base.count) * stride);
    std::vector<uint8_t> packed(base.count * stride);
    for (size_t i = 0; i < base.count; i++) {
        std::memcpy(&packed[i * stride], base.start + i * base.stride, stride);
    }
    for (size_t i = 0; i < indices.count; i++) {
        const size_t element = skt_gltf_get_index(&indices, i);
        if (element >= base.count || (i > 0 && element <= skt_gltf_get_index(&indices, i - 1))) {
            SKT_REFUSE("accessors[%d] has sparse indices that are out of range or out of order",
                       base.index);
        }
        std::memcpy(&packed[element * stride], values.start + i * values.stride, stride);
    }
    return packed;
}

skt_gltf_accessor open_accessor(source &in, int index, int width, size_t least_count) {
    if (index == NONE) {
        return {};
    }
    const Accessor &from = at(in.accessors, index, "accessors");
    if (GetNumComponentsInType(from.type) != width) {
        SKT_REFUSE("accessors[%d] must have a type of width %d", index, width);
    }
    if (from.count < least_count) {
        SKT_REFUSE("accessors[%d] has %zu elements, and needs %zu", index, from.count, least_count);
    }
    auto run = open_run(in, index, from.bufferView, from.byteOffset, from.componentType, from.count,
                        width);
    run.normalised = from.normalized;
    if (from.sparse.isSparse && from.count > 0) {
        const size_t element_size = static_cast<size_t>(run.component_size) * width;
        std::vector<uint8_t> &packed = in.filled_in[index];
        if (packed.empty()) {
            packed = fill_in(in, run, element_size);
        }
        run.start = packed.data();
        run.stride = element_size;
    }
    return run;
}

} // namespace skt::gltf
