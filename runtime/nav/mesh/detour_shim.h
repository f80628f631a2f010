// Detour's copy of the tiles, which knows the polygons near a point and their surface's height.
// The queries use none of Detour's scratch memory, so they may run on many threads at once.
#ifndef SKT_NAV_MESH_DETOUR_SHIM_H
#define SKT_NAV_MESH_DETOUR_SHIM_H

#include "base/linkage.h"
#include "nav/mesh/recast_shim.h"

typedef struct skt_detour skt_detour;

// `origin` is the least corner of tile (0, 0). NULL when memory runs out.
SKT_C_LINKAGE skt_detour *skt_detour_create(const float origin[3], float tile_size,
                                            uint32_t tile_count);
SKT_C_LINKAGE void skt_detour_destroy(skt_detour *detour);

// The most polygons that a tile can have: the more tiles, the fewer.
SKT_C_LINKAGE uint32_t skt_detour_poly_limit(const skt_detour *detour);
SKT_C_LINKAGE uint32_t skt_detour_poly_limit_for(uint32_t tile_count);
SKT_C_LINKAGE uint32_t skt_detour_tile_limit(const skt_detour *detour);

// Adds a tile, which queries will call `number`. Polygon i of it has the reference `*first + i`.
// False when memory runs out.
SKT_C_LINKAGE bool skt_detour_add(skt_detour *detour, const skt_voxels *voxels,
                                  const skt_baked_tile *tile, uint32_t number, uint64_t *first);

// The same for a tile of another, which is quicker than making it again.
SKT_C_LINKAGE bool skt_detour_add_copy(skt_detour *detour, const skt_detour *source,
                                       uint64_t source_first, uint64_t *first);

// A tile that is not in the mesh; `data` is NULL for none.
typedef struct skt_detour_tile {
    unsigned char *data;
    int size;
} skt_detour_tile;

// False when memory runs out.
SKT_C_LINKAGE bool skt_detour_make(const skt_detour *detour, const skt_voxels *voxels,
                                   const skt_baked_tile *tile, uint32_t number,
                                   skt_detour_tile *made);

// Neither allocates, so an exchange can always be undone. Putting gives the first reference,
// or 0 if there is no room.
SKT_C_LINKAGE skt_detour_tile skt_detour_take(skt_detour *detour, uint64_t first);
SKT_C_LINKAGE uint64_t skt_detour_put(skt_detour *detour, skt_detour_tile tile);
SKT_C_LINKAGE void skt_detour_tile_free(skt_detour_tile tile);

// Calls `visit` at least once for each polygon whose bounds touch a box.
typedef void skt_detour_visitor(uint32_t tile, uint32_t poly, void *user);
SKT_C_LINKAGE void skt_detour_overlap(const skt_detour *detour, const float min[3],
                                      const float max[3], skt_detour_visitor *visit, void *user);

// The height of a polygon's surface over a point, or at its nearest edge.
SKT_C_LINKAGE float skt_detour_height(const skt_detour *detour, uint64_t reference,
                                      const float point[3]);

#ifdef __cplusplus
class dtNavMesh;

// For comparing answers with Detour's own.
const dtNavMesh *skt_detour_mesh(const skt_detour *detour);
#endif

#endif
