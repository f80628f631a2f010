// What a glTF file may hold, beyond the limits on every level file.
#ifndef SKT_IMPORT_GLTF_LIMITS_H
#define SKT_IMPORT_GLTF_LIMITS_H

enum {
    SKT_GLTF_MAX_NESTING = 256,     // of JSON arrays and objects
    SKT_GLTF_MAX_OBJECTS = 2000000, // in the JSON
    SKT_GLTF_MAX_VALUES = 16000000, // in the JSON
    SKT_GLTF_MAX_MATERIALS = 65536,
    SKT_GLTF_MAX_JOINT_SETS = 16,  // of four joints each, for one vertex
    SKT_GLTF_MAX_DEPTH = 256,      // of nodes
    SKT_GLTF_MAX_PIECES = 4000000, // nodes, primitives and morph targets, once for each use
};

#endif
