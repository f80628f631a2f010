#ifndef SKT_IMPORT_GLTF_H
#define SKT_IMPORT_GLTF_H

#include "import/model.h"

// Reads glTF 2.0, as JSON or as GLB, into an empty model.
SKT_C_LINKAGE skt_status skt_gltf_read(const skt_model_file *file, skt_model *model,
                                       skt_error *error);

#endif
