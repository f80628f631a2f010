// The stages of a bake, in the order that they run.
#ifndef SKT_NAV_BAKE_H
#define SKT_NAV_BAKE_H

#include "nav/mesh.h"

// `jobs` may be NULL, here and below, and makes no difference to the result.
skt_status skt_navmesh_bake(const skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                            skt_navmesh **result, skt_error *error);

// A mesh with its grid laid out, and every tile empty.
skt_status skt_navmesh_create(const skt_geometry *geometry, skt_nav_size size, skt_navmesh **result,
                              skt_error *error);

// What a bake would give for `other`'s body with other leaps. Both are a level's own meshes.
skt_status skt_navmesh_relink(const skt_navmesh *other, skt_nav_leaps leaps, const skt_jobs *jobs,
                              skt_navmesh **result, skt_error *error);

// Chooses the cell size and lays out the tiles, or refuses a level that is too large.
skt_status skt_plan_tile_grid(skt_navmesh *mesh, skt_error *error);

// A tile with its border, from the lowest floor to above the highest.
skt_box skt_tile_column(const skt_navmesh *mesh, uint32_t tile);
bool skt_tile_is_used(const skt_navmesh *mesh, uint32_t tile);

// Bakes a tile of `mesh`'s grid from any geometry and edits, and leaves the mesh alone. The result
// is empty after a failure, or where there is no floor.
skt_status skt_bake_tile(const skt_navmesh *mesh, const skt_geometry *geometry,
                         const skt_nav_edits *edits, uint32_t tile, skt_baked_tile *baked,
                         skt_error *error);

// Moves `baked` into a tile that is empty, and adds it to Detour. When memory runs out it gives
// false and changes nothing.
bool skt_keep_tile(skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked);

// Whether the body has room on the cell of voxel floor whose middle is `feet`: at the middle with
// some to spare or, when `squeezing`, anywhere in the cell.
bool skt_cell_has_room(const skt_navmesh *mesh, vec3s feet, bool low, bool squeezing);

// Applies `mesh->edits.areas` to a point of voxel floor. False if a body may not be there.
bool skt_apply_areas(const skt_navmesh *mesh, vec3s point, skt_floor_kind *kind);

// Makes a tile's edges, once the tiles around it are baked. False when memory runs out.
bool skt_stitch_tile(skt_navmesh *mesh, uint32_t tile);

// Sets the heights of a linked tile's corners, and finds its flat and its enclosed polygons.
void skt_ground_tile(skt_navmesh *mesh, uint32_t tile);

// Whether a grounded polygon is inside one of `mesh->edits.obstacles` or the level's own solids.
bool skt_is_enclosed(const skt_navmesh *mesh, skt_poly_id poly);

// Counts polygons and area, and numbers the islands and portals. False when memory runs out.
bool skt_label_islands(skt_navmesh *mesh);

// Stitches and grounds every tile, and labels the islands. False when memory runs out.
bool skt_join_tiles(skt_navmesh *mesh);

// Marks dead ends, and passages with one way on.
void skt_find_junctions(skt_navmesh *mesh);

// Groups the polygons and works out what leads where, once the links are in place. It may be run
// again at any time. False when memory runs out, and then the mesh must not be queried.
bool skt_find_clusters(skt_navmesh *mesh);

// Fills in the bearings. False when memory runs out.
bool skt_place_landmarks(skt_navmesh *mesh);

// Replaces a tile's generated links. When memory runs out it gives false, and leaves none.
bool skt_link_tile(skt_navmesh *mesh, uint32_t tile);

// Tells each polygon which of its tile's links leave it.
void skt_index_links(skt_tile *tile);

// How far from a tile, as seen from above, a change can alter its links; 0 with no leaps.
float skt_link_reach(const skt_navmesh *mesh);

// Replaces the links that come of `mesh->edits`. Fails as skt_link_tile does.
bool skt_place_hand_links(skt_navmesh *mesh);

// Both of the above, for the whole mesh.
bool skt_link_mesh(skt_navmesh *mesh, const skt_jobs *jobs);

uint32_t skt_count_links(const skt_navmesh *mesh);
uint64_t skt_digest_links(const skt_navmesh *mesh, uint64_t digest);

// Twice the triangle's area in length.
static inline vec3s skt_area_normal(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

static inline vec3s skt_triangle_centre(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return glms_vec3_divs(glms_vec3_add(glms_vec3_add(corners[0], corners[1]), corners[2]), 3);
}

// Of a 2D level's wall height, which changes of units round.
#define SKT_WALL_TOLERANCE 1e-3F

// A triangle as the bake sees it. The banks of a 2D level's pits are stood up as walls, so that a
// body keeps as clear of them, and a pit thinner than a cell still counts.
static inline skt_triangle skt_baked_triangle(const skt_navmesh *mesh, uint32_t index) {
    skt_triangle triangle = *skt_bvh_triangle(mesh->geometry->bvh, index);
    const skt_frame *frame = &mesh->geometry->frame;
    if (skt_is_2d(frame)) {
        skt_box box = skt_triangle_bounds(&triangle);
        float error = glm_max(fabsf(box.max.y), fabsf(box.min.y + frame->wall_height));
        for (int k = 0; k < 3 && error < SKT_WALL_TOLERANCE * frame->wall_height; k++) {
            triangle.corners[k].y = -triangle.corners[k].y;
        }
    }
    return triangle;
}

static inline bool skt_is_floor(const skt_navmesh *mesh, const skt_triangle *triangle) {
    const skt_frame *frame = &mesh->geometry->frame;
    float wall_top = (1 - SKT_WALL_TOLERANCE) * frame->wall_height;
    if (skt_is_2d(frame) && triangle->corners[0].y >= wall_top) {
        return false;
    }
    vec3s normal = skt_area_normal(triangle);
    return normal.y > mesh->least_floor_normal * glms_vec3_norm(normal);
}

#endif
