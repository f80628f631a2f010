// Stands in for the glTF reader, whose parser is C++ and has no SIMD.
#include "base/error.h"
#include "geometry/gltf.h"

skt_status skt_gltf_read(const skt_model_file *file, skt_model *model, skt_error *error) {
    (void)model;
    return SKT_FAIL(error, SKT_BAD_DATA, "%s: this build reads no glTF", file->name);
}
