// What a file reader fills in: vertices, and triangles grouped into named parts.
#ifndef SKT_IMPORT_MODEL_H
#define SKT_IMPORT_MODEL_H

#include "base/linkage.h"
#include "skitter/level.h"

#define SKT_TILED_ADVICE "this is a Tiled map, for Lua's skitter.load_level or skitter.tiled_level"

enum {
    SKT_MEGABYTE = 1000000,
    SKT_MAX_NAME_BYTES = 4096,
};

typedef enum skt_name_kind {
    SKT_OBJECT_NAME,
    SKT_GROUP_NAME,
    SKT_MATERIAL_NAME,
    SKT_NAME_KINDS,
} skt_name_kind;

typedef struct skt_part {
    uint32_t names[SKT_NAME_KINDS]; // offsets into the model's text
    uint32_t first_index, index_count;
    int32_t parent;
} skt_part;

struct skt_model {
    skt_vec3 *vertices;
    uint32_t vertex_count, vertex_capacity;
    uint32_t *indices;
    uint32_t index_count, index_capacity;
    skt_part *parts;
    uint32_t part_count, part_capacity;
    char *text;
    uint32_t text_size, text_capacity;
    bool has_up; // otherwise it shares the level's
    skt_axis up;
    bool groups_are_lists;

    // Of the triangles to come.
    uint32_t names[SKT_NAME_KINDS];
    int32_t parent;
};

// These give NULL or false when memory runs out.
skt_model *skt_model_create(void);
bool skt_model_add_vertex(skt_model *model, skt_vec3 vertex);
SKT_C_LINKAGE bool skt_model_set_name(skt_model *model, skt_name_kind kind, const char *name,
                                      size_t length);
bool skt_model_add_triangle(skt_model *model, uint32_t a, uint32_t b, uint32_t c);

// Adds a part with no triangles, named as the current object, and makes it the current parent.
SKT_C_LINKAGE bool skt_model_add_parent(skt_model *model);

#define SKT_LFS_POINTER "version https://git-lfs"

SKT_C_LINKAGE bool skt_is_lfs_pointer(const void *bytes, size_t size);

#endif
