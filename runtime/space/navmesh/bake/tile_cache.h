// The state behind space/navmesh/staging.h. Staged edits become a fixture set; the tiles in which
// that differs from the committed one are baked; and a pending mesh is made beside the one in use,
// which therefore never has to be mended after a failure.
#ifndef SKT_SPACE_NAVMESH_BAKE_TILE_CACHE_H
#define SKT_SPACE_NAVMESH_BAKE_TILE_CACHE_H

#include "geometry/solids.h"
#include "space/navmesh/links/links.h"
#include "space/navmesh/mesh/clusters.h"

// One set of edits, without those that lie outside the level.
typedef struct skt_fixture_set {
    skt_nav_edits edits; // its arrays are those below
    skt_box *obstacles;
    skt_nav_area *areas;
    skt_nav_link *links;

    skt_solids solids;
    skt_geometry geometry; // the level's, seen through `solids`
    skt_box bounds;        // of wherever floor may now be
    uint64_t *marks;       // by tile: a digest of the obstacles and areas that touch it, or 0
} skt_fixture_set;

// A tile whose mark differs.
typedef struct skt_change {
    uint32_t tile;
    uint64_t mark;
    bool is_baked;
    skt_baked_tile baked;
} skt_change;

typedef struct skt_tile_cache {
    skt_fixture_set *committed; // NULL before the first commit
    skt_fixture_set *staged;    // NULL when it would be the same

    skt_change *changes; // in the order of their tiles
    uint32_t *relinks;   // the tiles whose links may differ
    uint32_t change_count, relink_count;
    uint32_t done; // units of work

    skt_navmesh *pending; // borrows its baked tiles
    bool *replaced;       // by tile
} skt_tile_cache;

// As skt_navmesh_destroy, but leaves its tile cache alone.
void skt_navmesh_free(skt_navmesh *mesh);

// Takes in the edits alone. NULL when memory runs out.
skt_fixture_set *skt_fixture_set_create(const skt_navmesh *original, const skt_nav_edits *edits);
bool skt_fixture_set_equals(const skt_fixture_set *set, const skt_nav_edits *edits);

// Fills in the rest. False when memory runs out.
bool skt_fixture_set_complete(skt_fixture_set *set, const skt_navmesh *original);
void skt_fixture_set_destroy(skt_fixture_set *set);

// Whether a tile or one of the four beside it has another mark. `others` may be NULL, for all 0.
bool skt_marks_differ_around(const skt_tile_grid *grid, const uint64_t *marks,
                             const uint64_t *others, uint32_t tile);

// Copies a tile's polygons, edges and links. False when memory runs out.
bool skt_copy_polys(const skt_tile *source, skt_tile *tile);

// Copies all that labelling and landmarks gave to a mesh of the same tiles. Fails likewise.
bool skt_copy_islands(const skt_navmesh *source, skt_navmesh *mesh);

// Makes the pending mesh, up to its links, once every change is baked.
skt_status skt_pending_mesh_begin(skt_navmesh *mesh, skt_error *error);

// Makes the finished pending mesh the mesh.
void skt_pending_mesh_adopt(skt_navmesh *mesh);
void skt_pending_mesh_discard(skt_tile_cache *cache);

// Gives a pending mesh with labelled islands its original's landmarks. False when memory runs out.
bool skt_reuse_landmarks(skt_navmesh *pending, const uint64_t *marks);

#endif
