// Levels: the solid triangles that agents stand on and cannot see through.
#ifndef SKITTER_LEVEL_H
#define SKITTER_LEVEL_H

#include "skitter/base.h"

typedef struct skt_level skt_level;

typedef enum skt_axis {
    SKT_Y_UP,
    SKT_Z_UP,
    SKT_Y_DOWN, // a 2D level seen from the side, which is drawn with skitter/flat.h; z is ignored
} skt_axis;

typedef struct skt_level_def {
    skt_axis up;           // default SKT_Y_UP
    float units_per_metre; // above 0; default 1

    // Above 0 makes a 2D level, which must be z-up: its floor is at z = 0 and its walls are this
    // high. Nothing that high is floor, and a doorway passes any body that fits it. Upright
    // triangles from the floor down to -wall_height are the banks of pits, which stop walkers as
    // walls do. Default 0.
    float wall_height;
} skt_level_def;

// A set of layers, one bit each. Layers are numbered in the order that a level first meets them.
typedef uint32_t skt_layers;
#define SKT_ALL_LAYERS UINT32_MAX
#define SKT_MAX_LAYERS 32

// Additions past these limits fail with SKT_LIMIT.
#define SKT_MAX_TRIANGLES 16000000
#define SKT_MAX_METRES 1000000 // from the origin, along each axis

SKT_API skt_level_def skt_level_defaults(void);
SKT_API skt_status skt_level_create(const skt_level_def *def, skt_level **level, skt_error *error);

// Levels count references, and each world holds one. Releasing NULL does nothing.
SKT_API void skt_level_retain(skt_level *level);
SKT_API void skt_level_release(skt_level *level);

// Geometry can be added until a world uses the level. A NULL `layer` is layer 0, "default".
// An addition that fails changes nothing. A box that is flat in one axis is a two-sided sheet.
SKT_API skt_status skt_level_add_box(skt_level *level, skt_vec3 min, skt_vec3 max,
                                     const char *layer, skt_error *error);

// Three indices, from 0, make a triangle, anticlockwise seen from outside. Triangles with no area
// are left out.
SKT_API skt_status skt_level_add_mesh(skt_level *level, const skt_vec3 *vertices,
                                      size_t vertex_count, const uint32_t *indices,
                                      size_t index_count, const char *layer, skt_error *error);

SKT_API skt_level_def skt_level_get_def(const skt_level *level);
SKT_API size_t skt_level_triangle_count(const skt_level *level);

// Both corners are zero while the level is empty.
SKT_API void skt_level_bounds(const skt_level *level, skt_vec3 *min, skt_vec3 *max);

// Gives the corners and the layer of a triangle, or false when `index` is past the last one.
// In a side view, faces with a z of 1/4, 1/2, 3/4 and 1 m are ladder, one-way, pit and wall.
SKT_API bool skt_level_get_triangle(const skt_level *level, size_t index, skt_vec3 corners[3],
                                    unsigned *layer);

// NULL when the level has no such layer.
SKT_API const char *skt_level_layer_name(const skt_level *level, unsigned layer);

// A kind of ground, such as mud, whose cost each body may set. A level numbers its terrains from 1,
// in the order that they are added.
typedef uint8_t skt_terrain;
#define SKT_NO_TERRAIN 0 // plain floor
#define SKT_MAX_TERRAINS 32
#define SKT_MAX_TERRAIN_NAME 255 // bytes

// Gives the number of a name, which is added if it is new, until a world uses the level.
SKT_API skt_status skt_level_add_terrain(skt_level *level, const char *name, skt_terrain *terrain,
                                         skt_error *error);

// In a 3D level, these give a terrain to a whole layer, with what is added to it later; or to some
// triangles, whatever their layer's is. They are numbered from 0 in the order that they were added.
SKT_API skt_status skt_level_set_layer_terrain(skt_level *level, const char *layer,
                                               skt_terrain terrain, skt_error *error);
SKT_API skt_status skt_level_set_terrain(skt_level *level, size_t first, size_t count,
                                         skt_terrain terrain, skt_error *error);

// SKT_NO_TERRAIN, and NULL, when the level has no such terrain.
SKT_API skt_terrain skt_level_find_terrain(const skt_level *level, const char *name);
SKT_API const char *skt_level_terrain_name(const skt_level *level, skt_terrain terrain);

// A model is the content of a level file, in named parts that a game can take or leave.
typedef struct skt_model skt_model;

#define SKT_NO_PARENT (-1)

// Names are "" where the file gives none, and last as long as the model. A glTF node that has
// children is a part of its own, with no triangles, and comes before them.
typedef struct skt_model_part {
    const char *object; // in glTF, the node
    const char *group;  // in glTF, the mesh
    const char *material;
    int32_t parent;     // the index of a part, or SKT_NO_PARENT
    bool group_is_list; // in OBJ, each word of `group` names a group that the part is in
} skt_model_part;

// Of a level file together with the files that it names. More fails with SKT_LIMIT.
#define SKT_MAX_FILE_BYTES 1000000000

// Gives the content of a file, or false. `path` is relative to the level file's folder, and never
// leads out of it. The bytes stay the host's, and must last until skt_model_read_file returns.
typedef bool skt_file_reader(const char *path, const void **bytes, size_t *size, void *user);

typedef struct skt_model_file {
    const void *bytes; // OBJ, glTF or GLB; they need not end in NUL
    size_t size;
    const char *name;             // for messages; may be NULL
    skt_file_reader *read_beside; // for the buffers of a glTF file; may be NULL
    void *user;
} skt_model_file;

SKT_API skt_status skt_model_read_file(const skt_model_file *file, skt_model **model,
                                       skt_error *error);

// The same, for a file that needs no other.
SKT_API skt_status skt_model_read(const void *bytes, size_t size, const char *name,
                                  skt_model **model, skt_error *error);
SKT_API void skt_model_destroy(skt_model *model);

// Says which axis points up in the file. Until then, that is y for glTF and the level's for OBJ.
SKT_API void skt_model_set_up(skt_model *model, skt_axis up);

// Gives false when `index` is past the last part.
SKT_API bool skt_model_get_part(const skt_model *model, size_t index, skt_model_part *part);

// Adds one part, with its coordinates multiplied by `scale`. If the model and the level differ in
// their up axis, it is turned about x to stand upright.
SKT_API skt_status skt_level_add_part(skt_level *level, const skt_model *model, size_t index,
                                      float scale, const char *layer, skt_error *error);

#endif
