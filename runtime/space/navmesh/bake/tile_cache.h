// The state behind space/navmesh/staging.h. Staged edits become a fixture set; the tiles in which
// that differs from the committed one are baked; and a pending mesh is made beside the one in use,
// which therefore never has to be mended after a failure.
#ifndef SKT_SPACE_NAVMESH_BAKE_TILE_CACHE_H
#define SKT_SPACE_NAVMESH_BAKE_TILE_CACHE_H

#include "geometry/solids.h"
#include "space/navmesh/links/links.h"
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/sectors/sector_graph.h"

// One set of edits, without those that lie outside the level.
typedef struct skt_fixture_set {
    skt_nav_edits edits; // its arrays are those below
    skt_obb *obstacles;
    skt_nav_area *areas;
    skt_nav_link *links;
    skt_cell_change *cells;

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
    struct skt_task *task; // that is in the middle of a unit, or NULL
    uint32_t done;         // units of work

    skt_navmesh *pending; // shares all with the mesh, but for the floor of the tiles in `remade`
    uint32_t *remade;
    uint32_t remade_count;
    bool *replaced; // by tile
} skt_tile_cache;

// As skt_navmesh_destroy, but leaves its tile cache alone.
void skt_navmesh_free(skt_navmesh *mesh);

// A mesh that has the very same tiles, and nothing that is worked out from them all. NULL when
// memory runs out.
skt_navmesh *skt_navmesh_share(const skt_navmesh *source);

// Takes in the edits alone. NULL when memory runs out.
skt_fixture_set *skt_fixture_set_create(const skt_navmesh *original, const skt_nav_edits *edits);
bool skt_fixture_set_equals(const skt_fixture_set *set, const skt_nav_edits *edits);

// Fills in the rest. False when memory runs out.
bool skt_fixture_set_complete(skt_fixture_set *set, const skt_navmesh *original);
void skt_fixture_set_destroy(skt_fixture_set *set);

// Gives a tile copies of all that is made from its baked tile, in place of the arrays that it
// shares with another. When memory runs out it gives false, and the tile is fit only to be freed.
bool skt_copy_floor(skt_tile *tile);

// Frees those arrays, unless they are borrowed.
void skt_free_floor(skt_tile *tile);

// Makes the pending mesh, up to its links, once every change is baked.
skt_status skt_pending_mesh_begin(skt_navmesh *mesh, skt_error *error);

// Makes the finished pending mesh the mesh.
void skt_pending_mesh_adopt(skt_navmesh *mesh);
void skt_pending_mesh_discard(skt_tile_cache *cache);

#endif
