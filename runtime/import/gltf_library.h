// tinygltf as skitter builds it: no files and no images. CMake compiles its body, once.
#ifndef SKT_IMPORT_GLTF_LIBRARY_H
#define SKT_IMPORT_GLTF_LIBRARY_H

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
#endif
#include <tiny_gltf.h>

#endif
