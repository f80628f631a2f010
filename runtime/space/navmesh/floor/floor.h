// The stages that make a mesh's floor, in the order that they run.
#ifndef SKT_SPACE_NAVMESH_FLOOR_FLOOR_H
#define SKT_SPACE_NAVMESH_FLOOR_FLOOR_H

#include "base/jobs.h"
#include "space/bake_progress.h"
#include "space/navmesh/mesh/level_triangles.h"
#include "space/navmesh/mesh/region_flood.h"

// Chooses the cell size and lays out the tiles, or refuses a level that is too large.
skt_status skt_plan_tile_grid(skt_navmesh *mesh, skt_error *error);

// A tile with its border, from the lowest floor to above the highest.
skt_box skt_tile_column(const skt_navmesh *mesh, uint32_t tile);
bool skt_tile_is_used(const skt_navmesh *mesh, uint32_t tile);

// Bakes a tile of `mesh`'s grid from its geometry and edits, and leaves the mesh alone. The result
// is empty after a failure, or where there is no floor.
skt_status skt_bake_tile(const skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked,
                         skt_error *error);

// Moves `baked` into a tile that is empty.
void skt_keep_tile(skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked);

// Applies `mesh->edits.areas` to a point of voxel floor. False if a body may not be there.
bool skt_apply_areas(const skt_navmesh *mesh, vec3s point, skt_floor_kind *kind);

// Makes a tile's edges, once the tiles around it are baked. False when memory runs out.
bool skt_stitch_tile(skt_navmesh *mesh, uint32_t tile);

// Notes which polygons of a grounded tile seem to be inside an obstacle or the level's own solids.
void skt_find_enclosed_polys(skt_navmesh *mesh, uint32_t tile);

// Names the portals within a stitched tile, and groups its polygons into regions. This and the rest
// are false when memory runs out.
bool skt_find_regions(skt_navmesh *mesh, uint32_t tile);

// The last part of that: fills in the regions from their polygons.
void skt_measure_regions(skt_tile *tile);

// Names the portals on a tile's seams, and lists its regions' borders. The tiles around must have
// their regions, and those that come earlier their borders.
bool skt_find_borders(skt_navmesh *mesh, uint32_t tile);

// Marks dead ends, and passages with one way on, within each region of a tile; and the corners of
// its walls.
void skt_find_junctions(skt_navmesh *mesh, uint32_t tile);

// Puts gates on a tile's borders, and measures the walks between them. It copies those of `old`,
// which may be NULL, if its floor is the same.
bool skt_place_gates(skt_navmesh *mesh, uint32_t tile, const skt_tile *old,
                     skt_region_flood *flood);

// Adds the names on its borders to its `gate_digest`. Call it again when those change.
void skt_digest_borders(skt_tile *tile);

// Runs the three stages above. `old` is the mesh that this one replaces, or NULL.
bool skt_connect_tile(skt_navmesh *mesh, const skt_navmesh *old, uint32_t tile,
                      skt_region_flood *flood);

// Counts what the tiles hold, and gives each region its island and its cluster.
bool skt_label_islands(skt_navmesh *mesh);

// Runs the stages from stitching on, for every tile.
bool skt_join_tiles(skt_navmesh *mesh);

// The same for some tiles, in rising order, of a mesh that shares the rest with `old`.
bool skt_rejoin_tiles(skt_navmesh *mesh, const skt_navmesh *old, const uint32_t *tiles,
                      uint32_t count);

// One tile of a stage that is spread over threads. It may write only what belongs to its own tile.
typedef skt_status skt_tile_task(uint32_t tile, void *context, skt_error *error);

// Reports progress, on the caller's thread, as it goes. Gives SKT_CANCELLED or the failure of the
// earliest tile, whatever the number of threads; some later tiles may have been done all the same.
skt_status skt_run_tile_tasks(const skt_jobs *jobs, skt_bake_progress *progress,
                              uint32_t tile_count, skt_tile_task *task, void *context,
                              skt_error *error);

#endif
